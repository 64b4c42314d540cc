"""Finding a block of earlier rows at the start or the end of a further file. Scattered equal rows are data."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.data.cells import Cells
from linreg_gui.data.hashes import Hashes, cell_hashes, row_hashes

_FEWEST_ROWS = 2
_SAME_SHARE = 0.8
"""A block is the same but for a few corrections if this share of its rows are equal."""
_LEAST_SURPRISE = math.log(1e5)
"""Where columns have few values, a few rows are equal by chance. A block must be this much less likely."""
_LEAST_SURPRISE_OF_ALL_ROWS = math.log(100)
"""That a file has all the earlier rows is what one expects of it."""
_VOTING_ROWS, _MOST_SHIFTS = 1000, 3


@dataclass(frozen=True, eq=False)
class Repeat:
    rows: Rows
    """Of the new ones."""
    is_changed: Mask
    """For each of these."""


def repeated_block(earlier: Sequence[Cells], new: Sequence[Cells]) -> Repeat | None:
    """Both have the same columns. The block reaches, on each side, to where one of the two ends."""
    old_rows, new_rows = row_hashes(earlier), row_hashes(new)
    if not (len(old_rows) and len(new_rows)):
        return None
    best = None
    for shift in _likely_shifts(old_rows, new_rows):
        rows = np.arange(max(shift, 0), min(len(new_rows), len(old_rows) + shift))
        is_equal = new_rows[rows] == old_rows[rows - shift]
        is_block = len(rows) >= _FEWEST_ROWS and is_equal.mean() >= _SAME_SHARE
        is_longer = best is None or len(rows) > len(best.rows)
        needed = _LEAST_SURPRISE_OF_ALL_ROWS if len(rows) == len(old_rows) else _LEAST_SURPRISE
        if is_block and is_longer and _surprise(earlier, new, rows[is_equal]) >= needed:
            best = Repeat(rows, ~is_equal)
    return best


def _likely_shifts(old_rows: Hashes, new_rows: Hashes) -> set[int]:
    """From a row's old place to its new one: both begin or end alike, or overlap where the end rows vote."""
    shifts = {0, len(new_rows) - len(old_rows)}
    voters = np.union1d(np.arange(len(new_rows))[:_VOTING_ROWS], np.arange(len(new_rows))[-_VOTING_ROWS:])
    candidates = np.flatnonzero(np.isin(old_rows, new_rows[voters]))
    for order in (candidates, candidates[::-1]):
        # Of equal rows, the first and then the last.
        places = dict(zip(old_rows[order].tolist(), order.tolist(), strict=True))
        votes = [
            row - places[mark]
            for row, mark in zip(voters.tolist(), new_rows[voters].tolist(), strict=True)
            if mark in places
        ]
        values, counts = np.unique(np.array(votes, dtype=int), return_counts=True)
        shifts.update(values[np.argsort(-counts)[:_MOST_SHIFTS]].tolist())
    return shifts


def _surprise(earlier: Sequence[Cells], new: Sequence[Cells], rows: Rows) -> float:
    """Minus the logarithm of the chance that these new rows would each equal a given earlier one."""
    total = 0.0
    for old_cells, new_cells in zip(earlier, new, strict=True):
        old_values, values = np.sort(cell_hashes(old_cells)), cell_hashes(new_cells)[rows]
        counts = old_values.searchsorted(values, "right") - old_values.searchsorted(values)
        total -= float(np.log(counts / len(old_values)).sum())
    return total

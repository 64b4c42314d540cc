"""Finding the earlier rows that a further file has again: as a block, or nearly all. Scattered equal rows are data."""

import math
from collections.abc import Mapping, Sequence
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
_DISTINCT_SHARE = 0.95
"""If this share of a file's rows have no twin in it, chance won't give most of them one in another file."""
_NO_ROW = -1


@dataclass(frozen=True, eq=False)
class Repeat:
    rows: Rows
    """Of the new ones."""
    is_changed: Mask
    """For each of these."""


class Twins:
    """The rows that occur twice among all the sources, found in one pass. Most pairs then need no comparing."""

    def __init__(self, sources: Sequence[Mapping[int, Cells]]) -> None:
        self._keys = [sorted(cells) for cells in sources]
        rows = [
            np.sort(row_hashes([cells[key] for key in keys])) if keys else np.empty(0, dtype=np.uint64)
            for cells, keys in zip(sources, self._keys, strict=True)
        ]
        ordered = np.sort(np.concatenate(rows))
        twins = ordered[1:][ordered[1:] == ordered[:-1]]
        self._twins = [_those_among(own, twins) for own in rows]

    def may_share_rows(self, one: int, other: int) -> bool:
        """By their places. It can't tell for sources whose columns differ."""
        return self._keys[one] != self._keys[other] or len(_those_among(self._twins[one], self._twins[other])) > 0


def _those_among(rows: Hashes, ordered: Hashes) -> Hashes:
    return np.asarray(rows[ordered.searchsorted(rows) < ordered.searchsorted(rows, "right")])


def repeated_block(earlier: Sequence[Cells], new: Sequence[Cells]) -> Repeat | None:
    """Both have the same columns. A row that is new is not among the result's, even if it stands amid them."""
    old_rows, new_rows = row_hashes(earlier), row_hashes(new)
    if not (len(old_rows) and len(new_rows)):
        return None
    ways = (_shifted_places(earlier, new, old_rows, new_rows), _moved_places(earlier, new, old_rows, new_rows))
    places = max(ways, key=lambda places: np.count_nonzero(places != _NO_ROW))
    is_equal = places != _NO_ROW
    if not is_equal.any():
        return None
    rows = np.flatnonzero(is_equal | _are_corrected(earlier, new, places))
    return Repeat(rows, ~is_equal[rows])


def _shifted_places(earlier: Sequence[Cells], new: Sequence[Cells], old_rows: Hashes, new_rows: Hashes) -> Rows:
    """Each new row's earlier place, in a block that reaches on each side to where one of the two ends."""
    places, longest = np.full(len(new_rows), _NO_ROW), 0
    for shift in _likely_shifts(old_rows, new_rows):
        rows = np.arange(max(shift, 0), min(len(new_rows), len(old_rows) + shift))
        equal = rows[new_rows[rows] == old_rows[rows - shift]]
        is_block = len(rows) >= _FEWEST_ROWS and len(equal) >= _SAME_SHARE * len(rows)
        needed = _LEAST_SURPRISE_OF_ALL_ROWS if len(rows) == len(old_rows) else _LEAST_SURPRISE
        if is_block and len(rows) > longest and _surprise(earlier, new, equal) >= needed:
            places, longest = np.full(len(new_rows), _NO_ROW), len(rows)
            places[equal] = equal - shift
    return places


def _moved_places(earlier: Sequence[Cells], new: Sequence[Cells], old_rows: Hashes, new_rows: Hashes) -> Rows:
    """The same, where rows were inserted, deleted or sorted."""
    places, is_single = _places_of_equals(old_rows, new_rows)
    rows, singles = np.flatnonzero(places != _NO_ROW), np.flatnonzero(is_single)
    nowhere = np.full(len(new_rows), _NO_ROW)
    if len(singles) < max(_FEWEST_ROWS, len(rows) / 2):
        return nowhere
    has_nearly_all = len(rows) >= _SAME_SHARE * len(old_rows)
    is_at_an_end = rows[0] == 0 or rows[-1] == len(new_rows) - 1
    if not (has_nearly_all or (is_at_an_end and _is_dense(rows) and _is_dense(places[rows]))):
        return nowhere
    follows_on = np.abs(np.diff(places[rows])) == 1
    if follows_on.mean() > 0.5:
        surprise = _surprise(earlier, new, rows[1:][follows_on & is_single[rows[1:]]])
    elif _are_distinct(old_rows) and _are_distinct(new_rows):
        # Out of order, a row may equal any of the earlier ones.
        surprise = _surprise(earlier, new, singles) - len(singles) * math.log(len(old_rows))
    else:
        return nowhere
    return places if surprise >= _LEAST_SURPRISE else nowhere


def _places_of_equals(old_rows: Hashes, new_rows: Hashes) -> tuple[Rows, Mask]:
    """Of several equal rows the first goes to the first. Also, which new rows occur just once on each side."""
    old_order, new_order = np.argsort(old_rows, kind="stable"), np.argsort(new_rows, kind="stable")
    old_sorted, new_sorted = old_rows[old_order], new_rows[new_order]
    old_start, new_start = old_sorted.searchsorted(new_sorted), new_sorted.searchsorted(new_sorted)
    old_count = old_sorted.searchsorted(new_sorted, "right") - old_start
    new_count = new_sorted.searchsorted(new_sorted, "right") - new_start
    turn = np.arange(len(new_rows)) - new_start
    has_equal = turn < old_count
    places, is_single = np.full(len(new_rows), _NO_ROW), np.zeros(len(new_rows), dtype=bool)
    places[new_order[has_equal]] = old_order[(old_start + turn)[has_equal]]
    is_single[new_order] = (old_count == 1) & (new_count == 1)
    return places, is_single


def _is_dense(rows: Rows) -> bool:
    return bool(len(rows) >= _SAME_SHARE * (np.ptp(rows) + 1))


def _are_distinct(rows: Hashes) -> bool:
    return len(np.unique(rows)) >= _DISTINCT_SHARE * len(rows)


def _are_corrected(earlier: Sequence[Cells], new: Sequence[Cells], places: Rows) -> Mask:
    """The new rows that stand where an earlier one is missing: between the same neighbours, or with half its cells."""
    equal, others = np.flatnonzero(places != _NO_ROW), np.flatnonzero(places == _NO_ROW)
    direction = -1 if 2 * np.count_nonzero(np.diff(places[equal]) < 0) >= len(equal) else 1
    is_missing = np.ones(len(earlier[0]), dtype=bool)
    is_missing[places[equal]] = False
    following = equal.searchsorted(others)
    above, below = equal[np.maximum(following - 1, 0)], equal[np.minimum(following, len(equal) - 1)]
    by_above, by_below = (places[neighbour] + direction * (others - neighbour) for neighbour in (above, below))
    is_enclosed = (above != below) & (by_above == by_below)
    is_corrected = np.zeros(len(places), dtype=bool)
    for expected in (by_above, by_below):
        asked = np.flatnonzero(np.isin(expected, np.flatnonzero(is_missing)) & ~is_corrected[others])
        same_cells = np.zeros(len(asked), dtype=int)
        for old_cells, new_cells in zip(earlier, new, strict=True):
            same_cells += cell_hashes(old_cells.take(expected[asked])) == cell_hashes(new_cells.take(others[asked]))
        corrected = asked[is_enclosed[asked] | (2 * same_cells >= len(new))]
        is_corrected[others[corrected]], is_missing[expected[corrected]] = True, False
    return is_corrected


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

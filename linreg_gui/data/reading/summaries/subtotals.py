"""Subtotals that no word marks, as a district's row under its towns. Only their figures tell them."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data.number_style import last_place

Counts = NDArray[np.int64]

# As a share: how near a rounded subtotal must come to its rows.
_SUBTOTAL_SLACK = 0.002
FEWEST_PARTS = 3
# For each row of the table, the odds against a sum that agrees by chance.
_ODDS_PER_ROW = 100
_FEWEST_GROUPS, _LEAST_COVERED_SHARE = 2, 0.1
# Columns whose parts differ by less than this share of their sum are in proportion.
_SAME_SHARE = 0.01
_LARGEST_EXACT_SUM = 2.0**53


def covering_subtotals(amounts: list[Array]) -> list[int]:
    """Their places, if each stands above its rows and the groups fill the table. The amounts are all positive."""
    votes = Counter(group for values in amounts for group in _summed_groups(values))
    groups = sorted(group for group, columns in votes.items() if columns >= max(2, len(amounts) / 2))
    # The first row, or the last, may be a grand total.
    chain = [(first, last) for first, last in groups if first <= 1][-1:]
    while chain and (following := [(first, last) for first, last in groups if first == chain[-1][1] + 1]):
        chain.append(following[0])
    covers_table = len(chain) > 1 and chain[-1][1] >= len(amounts[0]) - 2
    return [first for first, _ in chain] if covers_table else []


def _summed_groups(values: Array) -> list[tuple[int, int]]:
    """The place of each value that is the sum of the next few, with the place of the last of those."""
    running, places = np.cumsum(values), np.arange(len(values))
    last = np.minimum(np.searchsorted(running, running + values * (1 - _SUBTOTAL_SLACK)), len(values) - 1)
    fits = (np.abs(running[last] - running - values) <= _SUBTOTAL_SLACK * values) & (last - places >= FEWEST_PARTS)
    return list(zip(places[fits].tolist(), last[fits].tolist(), strict=True))


def scattered_subtotals(amounts: list[Array]) -> list[int]:
    """As `covering_subtotals`, where only some rows are in groups. These sums must be exact, and beyond chance."""
    columns = [counts for values in amounts if (counts := _in_last_places(values)) is not None]
    if len(columns) < 2 or max(int(column.max()) for column in columns) ** 2 < _ODDS_PER_ROW * len(columns[0]):
        return []
    counts, ends = np.array(columns), np.array([_exact_group_ends(column) for column in columns])
    fewest_columns, groups = max(2, len(amounts) / 2), list[tuple[int, int]]()
    for first in np.flatnonzero((ends >= 0).sum(axis=0) >= fewest_columns).tolist():
        last = Counter(end for end in ends[:, first].tolist() if end >= 0).most_common(1)[0][0]
        parts = counts[ends[:, first] == last, first + 1 : last + 1]
        if len(parts) < fewest_columns or not _is_beyond_chance(parts, counts.shape[1]):
            continue
        if groups and first <= groups[-1][1]:
            # Each term of a series may be the sum of those before it.
            return []
        groups.append((first, last))
    covered = sum(last - first + 1 for first, last in groups)
    if len(groups) < _FEWEST_GROUPS or covered < _LEAST_COVERED_SHARE * counts.shape[1]:
        return []
    return sorted({first for first, _ in groups}.union(_subtotals_of_one_row(counts)))


def _in_last_places(values: Array) -> Counts | None:
    place = last_place(values)
    if not place or values.sum() > place * _LARGEST_EXACT_SUM:
        return None
    return np.rint(values / place).astype(np.int64)


def _exact_group_ends(counts: Counts) -> Rows:
    """For each value that is the sum of the next two or more, the place of the last of those; otherwise -1."""
    running = np.cumsum(counts)
    last = np.minimum(np.searchsorted(running, running + counts), len(counts) - 1)
    return np.where((running[last] - running == counts) & (last - np.arange(len(counts)) >= 2), last, -1)


def _is_beyond_chance(parts: Counts, row_count: int) -> bool:
    """Small or round figures add up easily, and two columns in proportion are one coincidence."""
    odds = parts.mean(axis=1) / np.gcd.reduce(parts, axis=1)
    finest = np.argsort(odds)[-2:]
    shares = parts[finest] / parts[finest].sum(axis=1, keepdims=True)
    return bool(odds[finest].prod() >= _ODDS_PER_ROW * row_count and np.ptp(shares, axis=0).max() > _SAME_SHARE)


def _subtotals_of_one_row(counts: Counts) -> list[int]:
    """They equal the next row, in a table whose rows are otherwise all different."""
    places = np.flatnonzero((counts[:, :-1] == counts[:, 1:]).all(axis=0))
    repeats = counts.shape[1] - np.unique(counts, axis=1).shape[1]
    return places.tolist() if repeats == len(places) and (np.diff(places) > 1).all() else []

"""Which column a user most likely wants to predict, and which columns would only give it away."""

from collections.abc import Collection, Container

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.data.formats import Kind
from linreg_gui.data.number_style import last_place
from linreg_gui.data.roles import Leaning, is_circumstance, leaning_of, traits_of
from linreg_gui.data.table import Column, Table

# What speaks against a column. Each outweighs all that follows it.
_LABEL, _JOTTED, _CIRCUMSTANCE = -100.0, -50.0, -10.0
_PLAUSIBLE_WITHIN = 5
# What speaks for one of the plausible columns. A name that sounds like an outcome nearly matches the last place.
_LAST, _LAST_UNLESS_AN_INPUT, _FIRST, _FURTHER_RIGHT = 0.5, 2.4, 0.2, 1e-3
_NAME_MERITS = {Leaning.TARGET: 4, Leaning.OUTCOME: 2}
_TOSS_UP = 1.0

_JOTTED_SHARE = 0.4
"""A column with at most this share of the fullest one's values is a few figures jotted beside the table."""
_WIDE_TABLE, _FIRST_CANDIDATES, _LAST_CANDIDATES = 300, 20, 100
_MOST_PARTS, _ROWS_FOR_PARTS, _SPARE_ROWS = 200, 300, 4
_MOST_MISS_IN_SDS = 0.15


def target_merits(table: Table, unlabelled: Container[int] = ()) -> dict[int, float]:
    """By role and position. The last column of figures is the target unless something speaks against it.

    The `unlabelled` columns count as amounts, even if they look like labels.
    """
    merits = _demerits(table, unlabelled)
    best = max(merits.values(), default=0)
    plausible = [key for key in merits if merits[key] > best - _PLAUSIBLE_WITHIN]
    for key in plausible:
        merits[key] += _NAME_MERITS.get(leaning_of(table.column(key)), 0)
    if plausible:
        first, last = plausible[0], plausible[-1]
        merits[first] += _FIRST
        merits[last] += _LAST
        if leaning_of(table.column(last)) != Leaning.INPUT:
            merits[last] += _LAST_UNLESS_AN_INPUT
    return merits


def _demerits(table: Table, unlabelled: Container[int]) -> dict[int, float]:
    """Of each candidate, in the table's order."""
    counts = {
        column: int(np.count_nonzero(table.kept & ~np.isnan(column.cells.numbers)))
        for column in table.columns
        if column.kind == Kind.NUMBER
    }
    numeric, fullest = [column for column in counts if counts[column]], max(counts.values(), default=0)
    outcomes = [column for column in numeric[-_LAST_CANDIDATES:] if leaning_of(column) >= Leaning.OUTCOME]
    candidates = numeric
    if len(numeric) > _WIDE_TABLE:
        candidates = [*numeric[:_FIRST_CANDIDATES], *numeric[-_LAST_CANDIDATES:]]
    merits = {}
    for column in candidates:
        merit = _FURTHER_RIGHT * (table.positions[column.key] / len(table.columns) - 1)
        if traits_of(table, column).is_label and column.key not in unlabelled:
            merit += _LABEL
        is_awaited = outcomes == [column] and counts[column] > len(numeric) and awaits_predictions(column)
        if counts[column] <= _JOTTED_SHARE * fullest and not is_awaited:
            merit += _JOTTED
        if is_circumstance(table, column):
            merit += _CIRCUMSTANCE
        merits[column.key] = merit
    return merits


def ranked_targets(table: Table, unlabelled: Container[int] = ()) -> list[int]:
    """The likeliest first, and after it only those that are about as likely."""
    merits = target_merits(table, unlabelled)
    best = max(merits.values(), default=0)
    return sorted((key for key in merits if merits[key] > best - _TOSS_UP), key=lambda key: -merits[key])


def awaits_predictions(column: Column) -> bool:
    """Its values stop where the rows to be predicted begin."""
    count = np.count_nonzero(~np.isnan(column.cells.numbers))
    return bool(count >= 3 and not np.isnan(column.cells.numbers[:count]).any())


def has_few_values(column: Column, table: Table) -> bool:
    fullest = max(np.count_nonzero(other.cells.filled) for other in table.columns)
    return bool(np.count_nonzero(column.cells.filled) <= _JOTTED_SHARE * fullest)


def parts_of_target(table: Table, target: int, features: Collection[int], rows: Mask) -> list[int]:
    """The features of which the target is the sum, difference or mean, if there are others to predict it from."""
    keys = [key for key in features if table.column(key).kind == Kind.NUMBER]
    if not 0 < len(keys) <= _MOST_PARTS:
        return []
    picked = np.flatnonzero(rows)
    picked = picked[:: max(1, len(picked) // max(_ROWS_FOR_PARTS, 3 * len(keys)))]
    values = np.column_stack([table.column(key).cells.numbers[picked] for key in (*keys, target)])
    values = values[(np.abs(values) < 1e100).all(axis=1)]
    if len(values) < len(keys) + _SPARE_ROWS:
        return []
    x, y = values[:, :-1], values[:, -1]
    slopes = np.linalg.lstsq(x, y)[0]
    signs = np.rint(slopes / (float(np.abs(slopes).max()) or 1.0))
    parts = [key for key, sign in zip(keys, signs, strict=True) if sign]
    return parts if len(parts) < len(features) and _is_sum_or_mean(y, x @ signs, len(parts)) else []


def _is_sum_or_mean(y: Array, sums: Array, part_count: int) -> bool:
    """But for rounding: the target's own, and where it has decimals, that of each part."""
    place = last_place(y)
    roundings = 1 + part_count if place < 1 else 1
    allowed = min(roundings * place / 2 + 1e-9 * np.abs(y).max(), _MOST_MISS_IN_SDS * y.std())
    return any(np.abs(y - sums / divisor).max() <= allowed for divisor in (1, max(part_count, 1)))

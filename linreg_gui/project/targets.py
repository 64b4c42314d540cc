"""Which column a user most likely wants to predict, and which columns would only give it away."""

from collections.abc import Collection, Container, Sequence
from itertools import pairwise

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.levels import all_levels, level_values
from linreg_gui.data.number_style import last_place
from linreg_gui.data.outcomes import (
    Answer,
    Leaning,
    answer_in,
    has_two_values,
    is_circumstance,
    is_constant,
    is_small_count,
    leaning_of,
    sounds_like_a_bound,
    sounds_like_a_ratio,
    sounds_like_an_answer,
)
from linreg_gui.data.roles.traits import traits_of
from linreg_gui.data.table import Column, Table
from linreg_gui.project.calculated import Way, calculations_in

# What speaks against a column. Each outweighs all that follows it.
_CONSTANT, _LABEL, _JOTTED, _BOUND, _CIRCUMSTANCE, _CALCULATED = -200.0, -100.0, -50.0, -20.0, -10.0, -8.0
_PLAUSIBLE_WITHIN = 5
# What speaks for one of the plausible columns. A name that sounds like an outcome nearly matches the last place.
_LAST, _LAST_IN_DOUBT, _LAST_INPUT = 2.9, 1.1, 0.5
_FIRST, _FIRST_OF_MANY, _FURTHER_RIGHT = 0.2, 1.2, 1e-3
_NAME_MERITS = {Leaning.TARGET: 4, Leaning.OUTCOME: 2}
_TOSS_UP = 1.0
# Against the likeliest amount. Either way, both stay within a toss-up.
_AHEAD, _RIVAL = 0.3, -0.6
_ROWS_FOR_RELATIONS, _CHANCE_Z, _CLEAR_Z = 5000, 2.5, 4.0
_MANY_COLUMNS, _RUN_OF_FLAGS, _BOUND_REACH = 6, 2, 3

_JOTTED_SHARE = 0.4
"""A column with at most this share of the fullest one's values is a few figures jotted beside the table."""
_WIDE_TABLE, _FIRST_CANDIDATES, _LAST_CANDIDATES = 300, 20, 100
_MOST_PARTS, _ROWS_FOR_PARTS, _SPARE_ROWS = 200, 300, 4
_MOST_MISS_IN_SDS = 0.15


def ranked_targets(table: Table, unlabelled: Container[int] = ()) -> list[int]:
    """The likeliest first, and after it only those that are about as likely."""
    merits = target_merits(table, unlabelled)
    best = max(merits.values(), default=0)
    return sorted((key for key in merits if merits[key] > best - _TOSS_UP), key=lambda key: -merits[key])


def target_merits(table: Table, unlabelled: Container[int] = ()) -> dict[int, float]:
    """By role and position. The last column of figures is the target unless something speaks against it.

    The `unlabelled` columns count as amounts, even if they look like labels.
    """
    merits = _demerits(table, unlabelled)
    calculated = _calculated_among(table, _plausible(table, merits))
    for column in calculated:
        merits[column.key] += _CALCULATED
    plausible = _plausible(table, merits)
    for column in plausible:
        merits[column.key] += _NAME_MERITS.get(leaning_of(column), 0)
    # A looked-up column stands last only because it came last.
    if placed := [column for column in plausible if not column.link] or plausible:
        merits[placed[0].key] += _merit_of_first_place(placed)
        of_last_place = _merit_of_last_place(table, placed)
        merits[placed[-1].key] += of_last_place if placed == plausible else min(of_last_place, _LAST_IN_DOUBT)
    best = max(merits.values(), default=0)
    for column, lead in _answer_leads(table, plausible).items():
        merits[column.key] = max(merits.get(column.key, _LABEL), best + lead)
    if table.columns and (last := table.columns[-1]) in calculated:
        result_lead = _lead_of_a_result(table, last, plausible, merits)
        if result_lead:
            merits[last.key] = best + result_lead
    return merits


def _lead_of_a_result(table: Table, result: Column, plausible: list[Column], merits: dict[int, float]) -> float | None:
    """Revenue may be wanted, although it is units times price. It leads where nothing would predict the alternative."""
    if leaning_of(result) < Leaning.OUTCOME:
        return _RIVAL if sounds_like_a_ratio(result) else None
    sources = next(calculation.sources for calculation in calculations_in(table) if calculation.key == result.key)
    if len(sources) < 2 or not plausible:
        return _RIVAL
    alternative = max(plausible, key=lambda column: merits[column.key])
    rows = np.flatnonzero(table.kept)[:: max(1, len(table) // _ROWS_FOR_RELATIONS)]
    others = (column.cells.numbers[rows] for column in plausible if column is not alternative)
    is_predictable = any(_correlation_z(alternative.cells.numbers[rows], values) > _CHANCE_Z for values in others)
    return _RIVAL if is_predictable else _AHEAD


def _plausible(table: Table, merits: dict[int, float]) -> list[Column]:
    best = max(merits.values(), default=0)
    return [table.column(key) for key in merits if merits[key] > best - _PLAUSIBLE_WITHIN]


def _demerits(table: Table, unlabelled: Container[int]) -> dict[int, float]:
    """Of each candidate, in the table's order."""
    counts = {
        column: int(np.count_nonzero(table.kept & ~np.isnan(column.cells.numbers)))
        for column in table.columns
        if column.kind == Kind.NUMBER
    }
    numeric, fullest = [column for column in counts if counts[column]], max(counts.values(), default=0)
    outcomes = [column for column in numeric[-_LAST_CANDIDATES:] if leaning_of(column) >= Leaning.OUTCOME]
    candidates = _at_the_ends(numeric)
    bounds = _bounds_among(candidates)
    merits = {}
    for column in candidates:
        merit = _FURTHER_RIGHT * (table.positions[column.key] / len(table.columns) - 1)
        traits = traits_of(table, column)
        if (traits.is_label or traits.role == Role.GROUP) and column.key not in unlabelled:
            merit += _LABEL
        if is_constant(table, column) and leaning_of(column) != Leaning.TARGET:
            merit += _CONSTANT
        is_awaited = outcomes == [column] and counts[column] > len(numeric) and awaits_predictions(column)
        if counts[column] <= _JOTTED_SHARE * fullest and not is_awaited:
            merit += _JOTTED
        if column in bounds:
            merit += _BOUND
        if is_circumstance(table, column):
            merit += _CIRCUMSTANCE
        merits[column.key] = merit
    return merits


def _at_the_ends(columns: Sequence[Column]) -> Sequence[Column]:
    if len(columns) > _WIDE_TABLE:
        return [*columns[:_FIRST_CANDIDATES], *columns[-_LAST_CANDIDATES:]]
    return columns


def _bounds_among(columns: Sequence[Column]) -> set[Column]:
    """Two neighbours that are named as limits, and have a column near them between them in every row."""
    bounds: set[Column] = set()
    for place, pair in enumerate(pairwise(columns)):
        if not all(map(sounds_like_a_bound, pair)):
            continue
        near = columns[max(place - _BOUND_REACH, 0) : place + 2 + _BOUND_REACH]
        if any(_lies_between(column, *pair) for column in near if column not in pair):
            bounds.update(pair)
    return bounds


def _lies_between(middle: Column, first: Column, second: Column) -> bool:
    values = middle.cells.numbers
    with np.errstate(all="ignore"):
        sides = np.sign(values - first.cells.numbers) * np.sign(values - second.cells.numbers)
    return bool((sides < 0).any() and not (sides > 0).any())


def _calculated_among(table: Table, plausible: list[Column]) -> list[Column]:
    """In a table that holds nothing but a law, such as volts, ohms and amps, that law is what is to be found."""
    keys = {column.key for column in plausible}
    calculations = [calculation for calculation in calculations_in(table) if calculation.key in keys]
    measured = keys - {calculation.key for calculation in calculations}
    return [table.column(calculation.key) for calculation in calculations if measured.difference(calculation.sources)]


def _merit_of_first_place(plausible: list[Column]) -> float:
    """Where there are many features, the target is often put before them."""
    if len(plausible) >= _MANY_COLUMNS and leaning_of(plausible[0]) >= Leaning.OUTCOME:
        return _FIRST_OF_MANY
    return _FIRST


def _merit_of_last_place(table: Table, plausible: list[Column]) -> float:
    """The last place says little where the column is only the last amount in a list of features."""
    last = plausible[-1]
    if leaning_of(last) == Leaning.INPUT:
        return _LAST_INPUT
    if leaning_of(last) >= Leaning.OUTCOME:
        return _LAST
    ways = _ways_of_use(table, last)
    if Way.TERM in ways:
        return 0.0
    following = table.columns[table.positions[last.key] + 1 :][:_RUN_OF_FLAGS]
    is_among_flags = _follows_flags(table, last) or _are_flags(table, following)
    is_one_more_count = len(plausible) >= _MANY_COLUMNS and is_small_count(table, last)
    return _LAST_IN_DOUBT if is_among_flags or is_one_more_count or Way.LOGARITHM in ways else _LAST


def _ways_of_use(table: Table, column: Column) -> set[Way]:
    """In which other features were calculated from it."""
    return {
        calculation.way
        for calculation in calculations_in(table)
        if column.key in calculation.sources and leaning_of(table.column(calculation.key)) < Leaning.OUTCOME
    }


def _follows_flags(table: Table, column: Column) -> bool:
    return _are_flags(table, table.columns[: table.positions[column.key]][-_RUN_OF_FLAGS:])


def _are_flags(table: Table, columns: Sequence[Column]) -> bool:
    return len(columns) == _RUN_OF_FLAGS and all(has_two_values(table, column) for column in columns)


def _answer_leads(table: Table, amounts: list[Column]) -> dict[Column, float]:
    """By how much each column of yes and no is ahead of the likeliest of the `amounts`, or behind it."""
    strongest_name = max(map(leaning_of, amounts), default=Leaning.NEITHER)
    if strongest_name == Leaning.TARGET:
        return {}
    columns = [column for column in _at_the_ends(table.columns) if _is_data(table, column)]
    leads = {}
    for column in columns:
        is_first, is_last = column is columns[0], column is columns[-1]
        if not (is_first or is_last or sounds_like_an_answer(column)):
            continue
        answer = answer_in(table, column)
        if answer == Answer.NAMED:
            is_ahead = is_first or is_last or strongest_name < Leaning.OUTCOME
        elif answer and not _follows_flags(table, column):
            is_ahead = is_last and answer == Answer.PLAIN and strongest_name < Leaning.OUTCOME
            is_ahead = is_ahead and not _stands_apart(table, column, amounts)
        else:
            continue
        leads[column] = _AHEAD if is_ahead else _RIVAL
        if is_ahead and is_last:
            leads[column] += _FURTHER_RIGHT
    return leads


def _stands_apart(table: Table, answers: Column, amounts: list[Column]) -> bool:
    """It goes with none of the amounts, while the last of them clearly goes with another. So does a clerk's tick."""
    if len(amounts) < 2:
        return False
    rows = np.flatnonzero(table.kept)[:: max(1, len(table) // _ROWS_FOR_RELATIONS)]
    series = [column.cells.numbers[rows] for column in amounts[-_LAST_CANDIDATES:]]
    answered = level_values(all_levels(answers))[rows]
    is_unrelated = all(_correlation_z(answered, values) < _CHANCE_Z for values in series)
    return is_unrelated and any(_correlation_z(series[-1], values) > _CLEAR_Z for values in series[:-1])


@np.errstate(all="ignore")
def _correlation_z(first: Array, second: Array) -> float:
    known = ~np.isnan(first + second)
    if known.sum() < _SPARE_ROWS:
        return 0.0
    return float(np.nan_to_num(abs(np.corrcoef(first[known], second[known])[0, 1]) * np.sqrt(known.sum())))


def _is_data(table: Table, column: Column) -> bool:
    """Not an id, a note or an empty column, as tables have at either end."""
    return traits_of(table, column).role != Role.ID and bool(column.cells.filled.any())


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

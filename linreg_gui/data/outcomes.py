"""How much a column seems to be the thing to predict. Its values decide, and its heading breaks a tie."""

from enum import Enum, IntEnum, auto

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data import label_values, vocabulary
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.levels import can_be_target, level_values, levels_of
from linreg_gui.data.roles.choices import chosen_role
from linreg_gui.data.roles.places import time_column
from linreg_gui.data.roles.traits import traits_of
from linreg_gui.data.rules.labels import NO, YES
from linreg_gui.data.table import Column, Table
from linreg_gui.data.vocabulary import Heading, heading_of
from linreg_gui.data.words import folded

_SAMPLED_ROWS = 2000
_MOST_CIRCUMSTANCES, _FEWEST_TO_JUDGE, _NEARLY_ALL = 100, 8, 0.9
_FIRST_RECENT_YEAR, _LAST_RECENT_YEAR = 1850, 2050
_FEWEST_FOR_A_CONSTANT, _FEWEST_REPLICATES = 3, 4
_RISES_PER_FALL = 3
_MOST_SMALL_COUNTS, _FEWEST_FOR_SMALL_COUNTS = 10, 30


class Leaning(IntEnum):
    """How much a column sounds like the thing to predict."""

    INPUT = auto()
    NEITHER = auto()
    OUTCOME = auto()
    TARGET = auto()


class Answer(Enum):
    """What a column of two values may be."""

    NAMED = auto()
    """Its heading names an outcome, as "churn" does."""
    PLAIN = auto()
    RARE = auto()
    """Nearly all rows give one answer, as they do to a status flag."""


def leaning_of(column: Column) -> Leaning:
    heading = heading_of(column.name)
    if heading.is_just(vocabulary.TARGET):
        return Leaning.TARGET
    if heading.mentions(vocabulary.OUTCOME):
        return Leaning.OUTCOME
    return Leaning.INPUT if heading.mentions(vocabulary.INPUT) else Leaning.NEITHER


def sounds_like_an_answer(column: Column) -> bool:
    heading = heading_of(column.name)
    return heading.is_just(vocabulary.TARGET) or heading.ends_with(vocabulary.ANSWER)


def sounds_like_a_ratio(column: Column) -> bool:
    return heading_of(column.name).mentions(vocabulary.RATIO)


def sounds_like_a_bound(column: Column) -> bool:
    return heading_of(column.name).mentions(vocabulary.BOUND)


def is_constant(table: Table, column: Column) -> bool:
    numbers = label_values.known_numbers(column.cells, table.kept)
    return len(numbers) >= _FEWEST_FOR_A_CONSTANT and bool(numbers.min() == numbers.max())


def is_circumstance(table: Table, column: Column) -> bool:
    """A year, a place, a code, a flag, a setting or a forecast: numbers that are seldom the thing to predict."""
    if chosen := chosen_role(column):
        return chosen != Role.MEASURE
    heading = heading_of(column.name)
    if heading.ends_with(vocabulary.COORDINATE) or _names_a_forecast(heading):
        return True
    if column is time_column(table) and len(table) >= _FEWEST_TO_JUDGE and _mostly_rises(column):
        return True
    if traits_of(table, column).role == Role.FLAG:
        return True
    distinct, counts = np.unique(_some_numbers(table, column), return_counts=True)
    if _names_the_calendar(heading) or heading.ends_with(vocabulary.CIRCUMSTANCE):
        return len(distinct) <= _MOST_CIRCUMSTANCES or label_values.is_whole(distinct)
    if counts.sum() < _FEWEST_TO_JUDGE or leaning_of(column) >= Leaning.OUTCOME:
        return False
    if heading.ends_with(vocabulary.CATEGORY) and is_small_count(table, column):
        return True
    if len(distinct) <= 2 or counts.max() > _NEARLY_ALL * counts.sum():
        return True
    return _are_years(distinct) or _are_settings(counts)


def is_small_count(table: Table, column: Column) -> bool:
    numbers = _some_numbers(table, column)
    is_coarse = len(np.unique(numbers)) <= _MOST_SMALL_COUNTS and label_values.is_whole(numbers)
    return is_coarse and len(numbers) >= _FEWEST_FOR_SMALL_COUNTS


def has_two_values(table: Table, column: Column) -> bool:
    if column.kind == Kind.TEXT:
        return can_be_target(column)
    return len(np.unique(_some_numbers(table, column))) == 2


def answer_in(table: Table, column: Column) -> Answer | None:
    """None unless it holds a yes or a no that one might want to predict."""
    if column.kind == Kind.DATE or chosen_role(column) not in (None, Role.CATEGORY, Role.MEASURE):
        return None
    if column.kind == Kind.TEXT and not can_be_target(column):
        return None
    if column.kind == Kind.NUMBER and len(np.unique(_some_numbers(table, column))) > 2:
        return None
    levels = levels_of(column, _MOST_CIRCUMSTANCES)
    if levels is None or len(levels.names) != 2:
        return None
    counts = levels.counts(table.kept)
    if counts.sum() < _FEWEST_TO_JUDGE or not counts.all():
        return None
    if sounds_like_an_answer(column):
        return Answer.NAMED
    spellings = set(map(folded, levels.names))
    if not (spellings & YES and spellings & NO) or _is_status(table, column, level_values(levels)):
        return None
    return Answer.RARE if counts.max() > _NEARLY_ALL * counts.sum() else Answer.PLAIN


def _is_status(table: Table, column: Column, values: Array) -> bool:
    """It says how the row was recorded, what it is, or whether it comes before or after something."""
    if heading_of(column.name).mentions(vocabulary.STATUS) or traits_of(table, column).role == Role.FLAG:
        return True
    switches = np.count_nonzero(np.diff(values[~np.isnan(values)]))
    return bool(switches == 1 and time_column(table))


def _some_numbers(table: Table, column: Column) -> Array:
    stride = max(1, len(table) // _SAMPLED_ROWS)
    numbers = column.cells.numbers[::stride][table.kept[::stride]]
    return numbers[~np.isnan(numbers)]


def _mostly_rises(column: Column) -> bool:
    """As the time of each subject's rows does. The time that a task took does not."""
    steps = np.diff(column.cells.numbers[:_SAMPLED_ROWS])
    return bool(np.count_nonzero(steps > 0) > _RISES_PER_FALL * np.count_nonzero(steps < 0))


def _names_a_forecast(heading: Heading) -> bool:
    return heading.begins_with(vocabulary.FORECAST) or heading.ends_with(vocabulary.FORECAST)


def _are_years(distinct: Array) -> bool:
    return distinct[0] >= _FIRST_RECENT_YEAR and distinct[-1] <= _LAST_RECENT_YEAR and label_values.is_whole(distinct)


def _are_settings(counts: Rows) -> bool:
    """An experiment gives each dose or day the same number of rows, which chance does not."""
    return bool(counts.min() == counts.max() >= _FEWEST_REPLICATES)


def _names_the_calendar(heading: Heading) -> bool:
    """4月 and 売上2024年 say when their amounts were measured, and "Sales per month" over how long."""
    if heading.ends_in_japanese:
        return heading.is_just(vocabulary.CALENDAR)
    is_an_amount = heading.mentions(vocabulary.RATIO) or heading.mentions(vocabulary.OUTCOME_OVER_A_PERIOD)
    return heading.ends_with(vocabulary.CALENDAR) and not is_an_amount

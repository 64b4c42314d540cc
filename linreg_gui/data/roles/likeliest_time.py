"""Which column is the time, where the user has named none."""

import re

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.data import label_values, vocabulary
from linreg_gui.data.calendar import period_of
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.roles.choices import chosen_role
from linreg_gui.data.roles.headings import ANY_YEARS, lie_within, names_an_id
from linreg_gui.data.roles.traits import first_kept_rows
from linreg_gui.data.table import Column, Table
from linreg_gui.data.vocabulary import heading_of

CALENDAR_COLUMNS = 200
"""The time and the parts of a date are looked for among the first so many."""
_GLANCED_ROWS, _TIME_ROWS = 50, 20_000
_EVEN_SHARE = 0.6
"""A column that is named like a time is one if this share of its values are one step apart."""
_WEEKS_IN_A_YEAR = 53
_FEWEST_TIMES, _FEWEST_UNNAMED_YEARS = 4, 10
_YEARS_OF_A_SERIES = 1700, 2100
_BRACKETED_UNIT = re.compile(r"\s*[(\[（【].*")


def likeliest_time(table: Table, divided_year: int | None) -> int | None:
    """The first date; or else, of the columns that count time, the one that orders the rows best.

    That is a year with its months or quarters, of which two are enough; then a count that never repeats; then the
    one that gets furthest.
    """
    counts = []
    for column in table.columns[:CALENDAR_COLUMNS]:
        # Rows that are grouped by their date are still ordered by it.
        if chosen_role(column) not in (None, Role.GROUP, Role.DATE_PART):
            continue
        if column.kind == Kind.DATE:
            if _begins_filled(column) and not heading_of(column.name).mentions(vocabulary.BIRTH):
                return column.key
        elif column.key == divided_year:
            if np.nanmin(column.cells.numbers) < np.nanmax(column.cells.numbers):
                counts.append(column)
        elif column.kind == Kind.NUMBER and (_counts_time(column) or _rises_as_time(table, column)):
            counts.append(column)
    if len(counts) > 1:
        counts.sort(key=lambda column: (column.key != divided_year, _repeats(column), -np.nanmax(column.cells.numbers)))
    return counts[0].key if counts else None


def _repeats(column: Column) -> bool:
    values = _first_known(column, _TIME_ROWS)
    return len(np.unique(values)) < len(values)


def _begins_filled(column: Column) -> bool:
    return not np.isnan(column.cells.numbers[:_GLANCED_ROWS]).all()


def _counts_time(column: Column) -> bool:
    heading = heading_of(column.name)
    if not (heading.is_just(vocabulary.TIME) or column.role == Role.DATE_PART) or not _begins_filled(column):
        return False
    values = _first_known(column, _TIME_ROWS)
    distinct = np.unique(values)
    if len(distinct) < _FEWEST_TIMES or not label_values.is_whole(distinct):
        return False
    if heading.is_just(vocabulary.YEAR) and lie_within(distinct, ANY_YEARS):
        return True
    # A month that comes round again every year is a season, and orders nothing.
    comes_round = distinct.max() <= _WEEKS_IN_A_YEAR and len(distinct) < len(values) and (np.diff(values) < 0).any()
    if comes_round and not (heading.is_just(vocabulary.RUNNING_TIME) or heading.is_just(vocabulary.YEAR)):
        return False
    return bool(period_of(distinct, is_date=False).evenness > _EVEN_SHARE)


def _rises_as_time(table: Table, column: Column) -> bool:
    """Rising numbers under a heading that means time, or one year after another under any that names no id."""
    heading = heading_of(_BRACKETED_UNIT.sub("", column.name))
    is_named = heading.is_just(vocabulary.PART_OF_TIME | vocabulary.DATE)
    first = column.cells.numbers[:1]
    may_be_years = len(first) > 0 and lie_within(first, _YEARS_OF_A_SERIES) and not names_an_id(heading)
    if not (is_named or may_be_years):
        return False
    values = column.cells.numbers[first_kept_rows(table)]
    values = values[~np.isnan(values)]
    steps = np.diff(values)
    if is_named:
        return bool(len(values) >= _FEWEST_TIMES and (steps >= 0).all() and 2 * np.count_nonzero(steps) > len(steps))
    are_consecutive = len(values) >= _FEWEST_UNNAMED_YEARS and bool((steps == 1).all() or (steps == -1).all())
    return are_consecutive and lie_within(values, _YEARS_OF_A_SERIES)


def _first_known(column: Column, count: int) -> Array:
    numbers = column.cells.numbers
    if not np.isnan(numbers[:count]).any():
        return numbers[:count]
    return numbers[~np.isnan(numbers)][:count]

"""The columns that order a table's rows in time, or put them into groups."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.label_values import MOST_GROUPS_PER_ROW, is_whole
from linreg_gui.data.levels import all_levels, level_values
from linreg_gui.data.roles import is_unclear
from linreg_gui.data.roles.choices import chosen_role
from linreg_gui.data.roles.places import time_column
from linreg_gui.data.roles.traits import traits_of
from linreg_gui.data.table import Column, Table

_COLUMNS_TRIED, _MOST_CANDIDATES, _PREVIEWED_ROWS, _TREND_ROWS = 500, 40, 5000, 5000
_TRENDING_CORRELATION = 0.8


@dataclass(frozen=True, eq=False)
class Grouping:
    column: Column
    codes: Rows
    """For each row of the sample, from 0. A row without a label is a group of its own."""

    @property
    def count(self) -> int:
        return int(self.codes.max()) + 1


def group_codes(column: Column, rows: Rows) -> Rows:
    values = level_values(all_levels(column))[rows] if column.kind == Kind.TEXT else column.cells.numbers[rows]
    known = ~np.isnan(values)
    codes = np.empty(len(values), dtype=np.intp)
    codes[known] = value_codes(values[known])
    codes[~known] = codes[known].max(initial=-1) + 1 + np.arange((~known).sum())
    return codes


def value_codes(values: Array | Rows) -> Rows:
    """Each value's place among the different ones. Whole numbers that lie close together need no sorting."""
    if len(values) and np.ptp(values) < 2 * len(values) and (values == np.rint(values)).all():
        places = (values - values.min()).astype(np.intp)
        return np.asarray((np.cumsum(np.bincount(places) > 0) - 1)[places])
    return np.unique(values, return_inverse=True)[1]


def label_groupings(table: Table, rows: Rows, skipped: Container[int] = ()) -> Iterator[Grouping]:
    """By the columns of subjects, and then by those of categories; never by a measurement."""
    subjects, categories = [], []
    for column in table.columns[:_COLUMNS_TRIED]:
        if column.key in skipped:
            continue
        traits = traits_of(table, column)
        if traits.is_subject:
            subjects.append(column)
        elif traits.role == Role.CATEGORY and (chosen_role(column) or not is_unclear(column)):
            categories.append(column)
    for column in [*subjects, *categories][:_MOST_CANDIDATES]:
        checkpoint()
        grouping = Grouping(column, group_codes(column, rows))
        if 2 <= grouping.count <= MOST_GROUPS_PER_ROW * len(rows):
            yield grouping


def numbered_groupings(columns: Iterable[Column], rows: Rows, most: int) -> Iterator[Grouping]:
    """By those of these columns that hold at most so many whole numbers."""
    for column in islice(columns, _COLUMNS_TRIED):
        some = column.cells.numbers[rows[:_PREVIEWED_ROWS]]
        if is_whole(some) and len(np.unique(some)) <= most:
            checkpoint()
            if 2 <= (grouping := Grouping(column, group_codes(column, rows))).count <= most:
                yield grouping


def trending_keys(table: Table, named: int | None, values: Mapping[int, Array], rows: Mask) -> set[int]:
    """The time, and what moves with it. Later rows will lie beyond the range that these have had.

    `named` is the model's own time column, if it has one.
    """
    time = time_column(table) if named is None else table.column(named)
    if time is None:
        return set()
    some = np.flatnonzero(rows & ~np.isnan(time.cells.numbers))[:: max(1, len(rows) // _TREND_ROWS)]
    if len(some) <= 2:
        return set()
    with np.errstate(all="ignore"):
        trends = {key: np.corrcoef(time.cells.numbers[some], numbers[some])[0, 1] for key, numbers in values.items()}
    return {key for key, correlation in trends.items() if abs(correlation) > _TRENDING_CORRELATION}

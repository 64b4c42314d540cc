"""The columns that order a table's rows in time, or put them into groups."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.calendar import period_of
from linreg_gui.data.formats import Kind
from linreg_gui.data.identifiers import names_a_subject
from linreg_gui.data.levels import all_levels, level_values
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded
from linreg_gui.project.defaults import is_unclear

_TIME = re.compile(
    r"year|yr|month|week|day|period|quarter|time|t|fy|jahr|monat|woche|année|mois|(西暦|年|年度|年次|年月|月|週|期|時点|日目)"
)
_PART_OF_TIME = re.compile(_TIME.pattern + r"|q|qtr|quartal|mo|mon|wk|tag|hour|hr|四半期|日|時|時刻")
_MOST_CANDIDATES, _MOST_PREVIEWED = 40, 5000
# A column that is named like a time is one if this share of its values are one step apart.
_EVEN_SHARE = 0.6


@dataclass(frozen=True, eq=False)
class Grouping:
    column: Column
    codes: Rows
    """For each row of the sample, from 0. A row without a label is a group of its own."""

    @property
    def count(self) -> int:
        return int(self.codes.max()) + 1


def time_column(table: Table, named: int | None = None) -> Column | None:
    if named is not None:
        return table.column(named)
    columns = [column for column in table.columns[:200] if not np.isnan(column.cells.numbers[:50]).all()]
    dates = [
        one for one in columns if one.kind == Kind.DATE and not re.search("born|birth|dob|生年|誕生", folded(one.name))
    ]
    counted = [
        one for one in columns if one.kind == Kind.NUMBER and _TIME.fullmatch(folded(one.name)) and _counts_time(one)
    ]
    # A month that comes round again every year is a season, and orders nothing.
    return next(iter(dates or sorted(counted, key=lambda one: -np.nanmax(one.cells.numbers))), None)


def _counts_time(column: Column) -> bool:
    values = column.cells.numbers[~np.isnan(column.cells.numbers)]
    distinct = np.unique(values[:20_000])
    is_season = (
        distinct.max() <= 53
        and bool((np.diff(values[:20_000]) < 0).any())
        and folded(column.name) not in ("time", "t", "period")
    )
    is_even = len(distinct) > 3 and period_of(distinct, is_date=False).evenness > _EVEN_SHARE
    return bool(
        is_even
        and (distinct == np.rint(distinct)).all()
        and (not is_season or len(distinct) == len(values) or "year" in folded(column.name) or "年" in column.name)
    )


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
    """Text, or whole numbers whose name marks a subject; never a measurement."""

    def is_label(one: Column) -> bool:
        some = one.cells.numbers[:100]
        if is_unclear(one):
            return False
        return one.kind == Kind.TEXT or (one.kind == Kind.NUMBER and names_a_subject(one) and not (some % 1 > 0).any())

    candidates = sorted(
        (one for one in table.columns[:500] if one.key not in skipped and is_label(one)),
        key=lambda one: not names_a_subject(one),
    )
    for column in (
        one for one in candidates[:_MOST_CANDIDATES] if len(one.cells.texts) < 0.8 * len(table) or one.kind != Kind.TEXT
    ):
        checkpoint()
        if 2 <= (grouping := Grouping(column, group_codes(column, rows))).count <= 0.75 * len(rows):
            yield grouping


def numbered_groupings(table: Table, rows: Rows, most: int) -> Iterator[Grouping]:
    """Columns of at most so many whole numbers, whatever their name, unless it is that of a part of the date."""
    for column in table.columns[:500]:
        some = column.cells.numbers[rows[:_MOST_PREVIEWED]]
        is_few = column.kind == Kind.NUMBER and (some % 1 == 0).all() and len(np.unique(some)) <= most
        if is_few and not column.formula and not _PART_OF_TIME.fullmatch(folded(column.name)):
            checkpoint()
            if 2 <= (grouping := Grouping(column, group_codes(column, rows))).count <= most:
                yield grouping


def series_label(table: Table, rows: Rows, periods: Rows) -> Grouping | None:
    """The label that, with the time, identifies a row."""
    count = int(periods.max(initial=0)) + 1
    for label in label_groupings(table, rows) if count < len(rows) else ():
        if count * label.count >= len(rows) and len(np.unique(label.codes * count + periods)) == len(rows):
            return label
    return None


def trending_keys(table: Table, named: int | None, values: Mapping[int, Array], rows: Mask) -> set[int]:
    """The time, and what moves with it. Later rows will lie beyond the range that these have had."""
    if (time := time_column(table, named)) is None:
        return set()
    some = np.flatnonzero(rows & ~np.isnan(time.cells.numbers))[:: max(1, len(rows) // 5000)]
    with np.errstate(all="ignore"):
        return {
            key
            for key, own in values.items()
            if len(some) > 2 and abs(np.corrcoef(time.cells.numbers[some], own[some])[0, 1]) > 0.8
        }

"""One row for each month, shop or other key."""

from dataclasses import replace

import numpy as np

from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.table import Column, Table
from linreg_gui.data.written_periods import with_periods_read
from linreg_gui.project.combining.groups import Groups, cells_at, combined, coverage
from linreg_gui.project.combining.keys import NO_KEY, joint_codes, key_codes
from linreg_gui.project.combining.notices import NOTHING_TO_SUMMARISE, ROWS_WITHOUT_KEY
from linreg_gui.project.combining.periods import Periods
from linreg_gui.project.combining.steps import Summary


def summarised(table: Table, summary: Summary) -> tuple[Table, list[Notice]]:
    """Of the rows that are not left out. The columns keep their keys, so that the models stay."""
    keys = [table.column(key) for key in summary.keys]
    dates = next((column for column in keys if column.kind == Kind.DATE), None)
    periods = Periods.usual(summary.grain) if summary.grain and dates else None
    if periods and dates:
        starts = Cells(periods.starts(dates.cells.numbers))
        keys[keys.index(dates)] = replace(dates, cells=starts, format=ColumnFormat(Kind.DATE))
    groups = _groups(table, keys)
    parts = None
    if periods and dates:
        other_keys = [column for column in keys if column.key != dates.key]
        _, written = with_periods_read(dates)
        parts = coverage(groups, groups.sizes > 0, dates, written, periods, other_keys)
    figures = [(table.column(figure.key), figure.combine) for figure in summary.figures]
    columns, notices = combined(figures, groups, parts, summary.sums_parts)
    lacks_key = table.kept & (groups.of_rows == NO_KEY)
    if count := int((lacks_key & ~table.empty_among(lacks_key)).sum()):
        notices.append(ROWS_WITHOUT_KEY(count=count, columns=[column.name for column in keys]))
    labels = [replace(column, cells=cells_at(column.cells, groups.first_rows)) for column in keys]
    made = tuple(map(_as_values, (*labels, *columns)))
    return Table(made, np.arange(2, groups.count + 2), np.zeros(groups.count, dtype=np.uint8)), notices


def _groups(table: Table, keys: list[Column]) -> Groups:
    """Numbers and dates in rising order, and texts as they first occur."""
    codes = joint_codes([key_codes([column])[0] for column in keys])
    rows = np.flatnonzero(table.kept & (codes != NO_KEY))
    if not len(rows):
        raise Refusal(NOTHING_TO_SUMMARISE(columns=[column.name for column in keys]))
    of_rows = np.full(len(table), NO_KEY)
    distinct, of_rows[rows] = np.unique(codes[rows], return_inverse=True)
    return Groups(of_rows, len(distinct))


def _as_values(column: Column) -> Column:
    """It no longer stands in a sheet, nor follows from other columns."""
    return Column(column.key, column.name, column.cells, column.format, column.caption)

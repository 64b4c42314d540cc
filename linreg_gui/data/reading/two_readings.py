"""A question between two readings of a table, and a few rows of each to choose by."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import Fix, Notice
from linreg_gui.data.reading.notices import ReadAgain
from linreg_gui.data.reading.reshaping import Reshape, reshaped
from linreg_gui.data.table import Table

_SHOWN_ROWS, _SHOWN_COLUMNS, _ROWS_BEFORE_CHANGE = 6, 30, 3


@dataclass(frozen=True)
class ShowBoth(Fix):
    question: str
    keep: Fix
    other: Fix
    spans: tuple[tuple[int, int], ...] = ()
    """Unless the other reading is a reshaping: the first and last numbers of the rows that it leaves out."""

    @property
    def label(self) -> str:
        return tr("Show both…")


@dataclass(frozen=True)
class Excerpt:
    names: list[str]
    row_numbers: list[int]
    rows: list[list[str]]
    row_count: int
    column_count: int


def two_readings_in(notice: Notice) -> ShowBoth | None:
    return next((fix for fix in notice.fixes if isinstance(fix, ShowBoth)), None)


def with_options_named(notice: Notice) -> str:
    """Its words for the command line, which has options in place of buttons."""
    if not (choice := two_readings_in(notice)):
        return notice.text
    keep = f"--as-written {choice.keep.declined if isinstance(choice.keep, ReadAgain) else notice.code}"
    other = f"--reshape {notice.code}" if isinstance(choice.other, Reshape) else f"--as-written {notice.code}"
    options = tr(
        "“{other}” takes the other reading ({action}), and “{keep}” keeps this one.",
        other=other,
        action=choice.other.label,
        keep=keep,
    )
    return sentences([notice.text, options])


def excerpts(table: Table, choice: ShowBoth) -> tuple[Excerpt, Excerpt]:
    """Of the table as it is and as it would be, from just above the first row that only one of them has."""
    other, other_rows = table, table.kept.copy()
    if isinstance(choice.other, Reshape):
        other = reshaped(table, choice.other.step)
        other_rows = other.kept.copy()
    for first, last in choice.spans:
        other_rows &= (table.row_numbers < first) | (table.row_numbers > last)
    start = 0
    if table.positions.keys() == other.positions.keys() and len(table) == len(other):
        changed = np.flatnonzero(~other_rows[table.kept])
        start = max(int(changed[0]) - _ROWS_BEFORE_CHANGE, 0) if len(changed) else 0
    return _excerpt(table, np.flatnonzero(table.kept), start), _excerpt(other, np.flatnonzero(other_rows), start)


def _excerpt(table: Table, rows: Rows, start: int) -> Excerpt:
    columns, shown = table.columns[:_SHOWN_COLUMNS], rows[start : start + _SHOWN_ROWS]
    return Excerpt(
        names=[column.name for column in columns],
        row_numbers=table.row_numbers[shown].tolist(),
        rows=[[column.cells.written(row) for column in columns] for row in shown.tolist()],
        row_count=len(rows),
        column_count=len(table.columns),
    )

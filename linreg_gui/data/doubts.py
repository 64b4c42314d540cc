"""Notices about the table itself. They are found anew after every edit."""

from collections import defaultdict

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.notices import Facts, Fix, Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.data.days import date_text
from linreg_gui.data.fixes import BringBack, Settle, ShowCell, UseAsNames
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.dates import ORDERS, read_date
from linreg_gui.data.parsing.numbers import read_number
from linreg_gui.data.rules import guess_notices
from linreg_gui.data.table import Column, LeftOut, Table


def _left_out_fixes(facts: Facts) -> list[Fix]:
    return [ShowCell(facts["first"]), BringBack(facts["reason"])]


def _readings(facts: Facts) -> list[Fix]:
    return [Settle(facts["keys"]), Settle(facts["keys"], facts["other"])]


NAMES_IN_FIRST_ROW = NoticeKind(
    "names_in_first_row",
    Severity.QUESTION,
    later("Row {row} looks like the names of the columns."),
    lambda _: [UseAsNames()],
)
AMBIGUOUS_DECIMAL = NoticeKind(
    "ambiguous_decimal",
    Severity.QUESTION,
    later("The decimal mark in {columns} is ambiguous: “{example}” was read as {taken}, but could mean {other}."),
    _readings,
)
AMBIGUOUS_DATES = NoticeKind(
    "ambiguous_dates",
    Severity.QUESTION,
    later(
        "The order of day and month in {columns} is ambiguous: “{example}” was read as {taken}, but could mean {other}."
    ),
    _readings,
)
SUMMARY_ROWS = NoticeKind(
    "summary_rows",
    Severity.WARNING,
    later_n(
        "Row {rows} looks like a total or an average, and is left out.",
        "{count} rows ({rows}) look like totals or averages, and are left out.",
    ),
    _left_out_fixes,
)
ROWS_TOO_WIDE = NoticeKind(
    "rows_too_wide",
    Severity.WARNING,
    later_n(
        "Row {rows} has more fields than the header, so its cells may be shifted. It is left out.",
        "{count} rows ({rows}) have more fields than the header, so their cells may be shifted. They are left out.",
    ),
    _left_out_fixes,
)
OTHER_TABLE = NoticeKind(
    "other_table",
    Severity.WARNING,
    later_n(
        "Row {rows} seems to begin another table, and is left out.",
        "{count} rows ({rows}) seem to be another table with its own header, and are left out.",
    ),
    _left_out_fixes,
)
LEFT_OUT_BY_USER = NoticeKind(
    "left_out_by_user",
    Severity.REMARK,
    later_n("You left out row {rows}.", "You left out {count} rows ({rows})."),
    _left_out_fixes,
)
DUPLICATE_ROWS = NoticeKind(
    "duplicate_rows",
    Severity.WARNING,
    later_n(
        "Row {rows} is a duplicate of an earlier row, and is left out.",
        "{count} rows ({rows}) are duplicates of earlier rows, and are left out.",
    ),
    _left_out_fixes,
)
HEADING_ROWS = NoticeKind(
    "heading_rows",
    Severity.REMARK,
    later_n("Row {rows} is a title, and is left out.", "{count} rows ({rows}) are titles, and are left out."),
    _left_out_fixes,
)
COMMENT_ROWS = NoticeKind(
    "comment_rows",
    Severity.WARNING,
    later_n(
        "Row {rows} begins with #, and is left out as a comment.",
        "{count} rows ({rows}) begin with #, and are left out as comments.",
    ),
    _left_out_fixes,
)
HIDDEN_LEFT_OUT = NoticeKind(
    "hidden_left_out",
    Severity.REMARK,
    later_n(
        "Row {rows} is hidden or struck through in the sheet, and is left out.",
        "{count} rows ({rows}) are hidden or struck through in the sheet, and are left out.",
    ),
    _left_out_fixes,
)
LEFT_OUT_KINDS = {
    LeftOut.DUPLICATE: DUPLICATE_ROWS,
    LeftOut.HEADING: HEADING_ROWS,
    LeftOut.COMMENT: COMMENT_ROWS,
    LeftOut.HIDDEN: HIDDEN_LEFT_OUT,
    LeftOut.SUMMARY: SUMMARY_ROWS,
    LeftOut.TOO_WIDE: ROWS_TOO_WIDE,
    LeftOut.OTHER_TABLE: OTHER_TABLE,
    LeftOut.BY_USER: LEFT_OUT_BY_USER,
}


def table_notices(table: Table) -> list[Notice]:
    notices = []
    for reason, kind in LEFT_OUT_KINDS.items() if table.left_out.any() else ():
        if (rows := table.left_out == reason).any():
            notices.append(kind(count=int(rows.sum()), rows=table.cite(rows), reason=reason, first=int(rows.argmax())))
    if _has_names_in_first_row(table):
        notices.append(NAMES_IN_FIRST_ROW(row=str(table.row_numbers[0])))
    doubts: dict[tuple[str, str, str], list[Column]] = defaultdict(list)
    for column in table.columns:
        if column.format.doubt:
            doubts[column.kind, column.format.decimal, column.format.order].append(column)
    return notices + [_doubt(columns) for columns in doubts.values()] + guess_notices(table)


def _has_names_in_first_row(table: Table) -> bool:
    if not all(column.neutral_name for column in table.columns):
        return False
    used = [column for column in table.columns if column.cells.filled.any()]
    if len(used) > 1 and all(column.kind == Kind.TEXT and not column.cells.filled[1:].any() for column in used):
        return True
    numeric = [column.cells for column in table.columns if column.kind != Kind.TEXT and column.cells.filled.any()]
    return bool(numeric) and all(cells.text(0) and np.isnan(cells.numbers[0]) for cells in numeric)


def _doubt(columns: list[Column]) -> Notice:
    form = columns[0].format
    if form.kind == Kind.DATE:
        readings = [date_text(read_date(form.doubt)[ORDERS.index(order)]) for order in (form.order, form.other_order)]
    else:
        by_point, by_comma = map(numerals.full, read_number(form.doubt)[:2])
        readings = [by_point, by_comma] if form.decimal == "." else [by_comma, by_point]
    return (AMBIGUOUS_DATES if form.kind == Kind.DATE else AMBIGUOUS_DECIMAL)(
        columns=[column.name for column in columns],
        keys=tuple(column.key for column in columns),
        example=form.doubt,
        taken=readings[0],
        other=readings[1],
    )

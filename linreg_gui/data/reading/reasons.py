"""Telling the user what each row of the sheet was taken for."""

from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.base.i18n import MOST_CITED
from linreg_gui.base.notices import Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.data.reading.layout import Layout
from linreg_gui.data.reading.notices import declinable, declinable_or_read_as
from linreg_gui.data.reading.outline import Outline, Taken
from linreg_gui.data.table import LeftOut, Table

SKIPPED_ABOVE = NoticeKind(
    "skipped_above",
    Severity.REMARK,
    later_n(
        "Row {rows} of the file was taken as a title, not as data.",
        "{count} rows above the table ({rows}) were taken as titles, not as data.",
    ),
    declinable("skipped_above"),
)
SKIPPED_BELOW = NoticeKind(
    "skipped_below",
    Severity.REMARK,
    later_n(
        "Row {rows} of the file was taken as a note, not as data.",
        "{count} rows below the table ({rows}) were taken as notes, not as data.",
    ),
    declinable("skipped_below"),
)
SKIPPED_REPEATED_HEADER = NoticeKind(
    "skipped_repeated_header",
    Severity.REMARK,
    later_n(
        "Row {rows} of the file repeats the header and was skipped.",
        "{count} rows of the file ({rows}) repeat the header and were skipped.",
    ),
    declinable("skipped_repeated_header"),
)
NO_HEADER = NoticeKind(
    "no_header",
    Severity.REMARK,
    later("The file has no header row, so the columns are numbered."),
    declinable_or_read_as("no_header"),
)
HEADER_ROWS = NoticeKind(
    "header_rows",
    Severity.REMARK,
    later("Rows {rows} of the file were read together as the header."),
    declinable("header_rows"),
)
_LEFT_OUT_REASONS = {
    LeftOut.SUMMARY: later("A total or an average."),
    LeftOut.TOO_WIDE: later("It has more fields than the header."),
    LeftOut.OTHER_TABLE: later("Part of another table."),
    LeftOut.DUPLICATE: later("A duplicate of an earlier row."),
    LeftOut.HEADING: later("A title."),
    LeftOut.COMMENT: later("A comment."),
    LeftOut.HIDDEN: later("Hidden or struck through in the sheet."),
}


def layout_notices(layout: Layout, repeated_headers: Rows, first_row: int, is_header_chosen: bool) -> list[Notice]:
    notices = []
    skipped = {SKIPPED_ABOVE: layout.above, SKIPPED_BELOW: layout.below, SKIPPED_REPEATED_HEADER: repeated_headers}
    for kind, rows in skipped.items():
        if len(rows):
            notices.append(kind(count=len(rows), rows=(rows[:MOST_CITED] + first_row).tolist()))
    if not layout.header and not is_header_chosen:
        notices.append(NO_HEADER())
    if len(layout.header) > 1:
        notices.append(HEADER_ROWS(rows=[row + first_row for row in layout.header]))
    return notices


def with_reasons(outline: Outline, layout: Layout, first_row: int, table: Table) -> Outline:
    for rows, taken, reason in (
        (layout.above, Taken.SKIPPED, later("A title.")),
        (layout.below, Taken.SKIPPED, later("A note.")),
        (layout.body, Taken.SKIPPED, later("A heading, the header again, or figures that are unlike the table.")),
        (np.array(layout.header, dtype=np.intp), Taken.HEADER, later("The header.")),
    ):
        outline = outline.with_rows(rows + first_row, taken, reason)
    outline = outline.with_rows(table.row_numbers, Taken.DATA, later("Data."))
    for left_out, reason in _LEFT_OUT_REASONS.items():
        outline = outline.with_rows(table.row_numbers[table.left_out == left_out], Taken.SKIPPED, reason)
    return replace(outline, read_columns={column.place.column for column in table.columns if column.place})

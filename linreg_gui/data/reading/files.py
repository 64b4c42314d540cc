"""Opening a spreadsheet or text file as a typed table."""

import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TextIO

from linreg_gui.base import numerals
from linreg_gui.base.i18n import language
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.assemble import UNDECODED_BYTES, assemble
from linreg_gui.data.reading.delimited import ALIGNED_TEXT, LITERAL_QUOTES, prepared, read_delimited
from linreg_gui.data.reading.excel_output import ONLY_OUTPUT
from linreg_gui.data.reading.lines import UNCLOSED_QUOTE
from linreg_gui.data.reading.notices import DAMAGED_WORKBOOK, EMPTY_FILE, FILE_MISSING, NO_ROWS, UNREADABLE, ReadAgain
from linreg_gui.data.reading.source import Reading, ReadOptions, SourceKind
from linreg_gui.data.reading.text_file import ALIGNED, count_lines, encoding_of, open_text
from linreg_gui.data.reading.workbook import Workbook, is_workbook
from linreg_gui.data.roles.traits import labels_these_rows
from linreg_gui.data.table import LeftOut, Table
from linreg_gui.data.vocabulary import FRONT_MATTER, heading_of
from linreg_gui.data.words import folded


class _ReadFirstSheet(ReadAgain):
    def options(self, chosen: ReadOptions) -> ReadOptions:
        return replace(super().options(chosen), sheet=None)


NOT_A_FILE = NoticeKind(
    "not_a_file", Severity.REFUSAL, later("“{path}” is not a file. Choose a spreadsheet or a text file.")
)
UNKNOWN_SHEET = NoticeKind(
    "unknown_sheet", Severity.REFUSAL, later("There is no sheet “{name}”. The sheets are: {sheets}.")
)
LATER_SHEET = NoticeKind(
    "later_sheet",
    Severity.REMARK,
    later("The sheet “{name}” was opened, because it is the first with a table of data."),
    lambda _: [_ReadFirstSheet(later("Read the first sheet"), "later_sheet")],
)


_REGIONS = {"ja": b"jp"}
# The detector reads about 10 MB a second, so it gets all of a long file only if its beginning misleads.
_DETECTED_BYTES = 1 << 18
_FEWEST_ROWS = 3
# A sheet with more rows of figures than this is data, whatever it is called.
_LONGEST_FRONT_MATTER = 20


def read_file(path: Path, options: ReadOptions | None = None) -> Reading:
    options = options or ReadOptions()
    try:
        if path.exists() and not path.is_file():
            raise Refusal(NOT_A_FILE(path=str(path)))
        with path.open("rb") as file:
            start = file.read(8)
        if is_workbook(start):
            return replace(_read_workbook(path, options), kind=SourceKind.WORKBOOK)
        return replace(_read_text_file(path, options), kind=SourceKind.TEXT_FILE)
    except FileNotFoundError:
        raise Refusal(FILE_MISSING(path=str(path))) from None
    except OSError as error:
        raise Refusal(UNREADABLE(path=str(path), reason=error.strerror or str(error))) from error


def read_pasted(text: str, options: ReadOptions | None = None) -> Reading:
    options = options or ReadOptions()
    separator = options.separator or ("\t" if "\t" in text else None)
    return _read_stream(
        partial(io.StringIO, text, newline=None), replace(options, separator=separator), text.count("\n")
    )


def _read_text_file(path: Path, options: ReadOptions) -> Reading:
    lines = count_lines(path)
    for size in (_DETECTED_BYTES, -1):
        with path.open("rb") as file:
            encoding = options.encoding or encoding_of(
                file.read(size) + file.readline(_DETECTED_BYTES), _REGIONS.get(language())
            )
        reading = _read_stream(
            partial(open_text, path, encoding), replace(options, encoding=encoding, sheet=None), lines
        )
        if options.encoding or all(notice.kind is not UNDECODED_BYTES for notice in reading.notices):
            break
    return reading


def _read_stream(
    opened: Callable[[], TextIO], options: ReadOptions, lines: int, literal_quotes: bool = False
) -> Reading:
    try:
        with opened() as stream:
            source, separator, name = prepared(stream, options.separator, literal_quotes, options.declined)
            grid = read_delimited(source, separator, options.decimal, lines)
    except Refusal as refusal:
        if refusal.notice.kind is not UNCLOSED_QUOTE or literal_quotes or LITERAL_QUOTES.code in options.declined:
            raise
        reading = _read_stream(opened, options, lines, literal_quotes=True)
        if (reading.table.left_out == LeftOut.TOO_WIDE).any():
            raise
        return reading
    reading = assemble(grid, replace(options, separator=name), numerals.marks.decimal)
    notices = []
    if literal_quotes:
        notices.append(LITERAL_QUOTES())
    if name == ALIGNED:
        notices.append(ALIGNED_TEXT())
    return replace(reading, notices=(*notices, *reading.notices))


def _read_workbook(path: Path, options: ReadOptions) -> Reading:
    """The first sheet that holds data, or else the one that comes nearest."""
    workbook = Workbook(path)
    candidates = _candidate_sheets(workbook, options.sheet)
    if LATER_SHEET.code in options.declined:
        candidates = candidates[:1]
    readings: list[Reading] = []
    emptiness = EMPTY_FILE
    for name in candidates:
        grid, notices = workbook.grid(name)
        sheet_options = replace(options, sheet=name, encoding=None, separator=None)
        try:
            reading = assemble(grid, sheet_options, numerals.marks.decimal)
        except Refusal as refusal:
            if refusal.notice.kind not in (EMPTY_FILE, NO_ROWS):
                if readings:
                    break
                raise
            if notices:
                # They tell why it looks empty.
                raise Refusal(notices[0]) from None
            if refusal.notice.kind is NO_ROWS:
                emptiness = NO_ROWS
            continue
        if name != candidates[0]:
            notices.append(LATER_SHEET(name=name))
        readings.append(replace(reading, notices=(*notices, *reading.notices), sheets=workbook.sheets))
        if _holds_data(name, reading.table) and not _is_only_output(reading):
            return readings[-1]
    return _nearest_to_data(readings, emptiness)


def _candidate_sheets(workbook: Workbook, wanted: str | None) -> tuple[str, ...]:
    if wanted is None:
        if not workbook.sheets:
            raise Refusal(DAMAGED_WORKBOOK())
        return workbook.visible or workbook.sheets
    if named := tuple(name for name in workbook.sheets if folded(name) == folded(wanted)):
        return named
    raise Refusal(UNKNOWN_SHEET(name=wanted, sheets=list(workbook.sheets)))


def _nearest_to_data(readings: list[Reading], emptiness: NoticeKind) -> Reading:
    def likeness(reading: Reading) -> tuple[bool, int]:
        columns_of_values = sum(column.kind != Kind.TEXT for column in reading.table.columns)
        may_be_data = columns_of_values > 0 and not _is_only_output(reading)
        return may_be_data, min(columns_of_values, 2) + int(len(reading.table) >= _FEWEST_ROWS)

    if not readings:
        raise Refusal(emptiness())
    return max(readings, key=likeness)


def _is_only_output(reading: Reading) -> bool:
    return any(notice.kind is ONLY_OUTPUT for notice in reading.notices)


def _holds_data(name: str, table: Table) -> bool:
    """A cover, a page of contents or notes, or a revision log is not the data."""
    named = [column for column in table.columns if not heading_of(column.name).mentions(FRONT_MATTER)]
    numeric = [column for column in named if column.kind == Kind.NUMBER and column.cells.filled.any()]
    figures = [column for column in numeric if not labels_these_rows(column, table.kept)]
    if not figures or len(table.columns) < 2 or len(table) < _FEWEST_ROWS:
        return False
    if len(figures) > 1 and len(table) > _LONGEST_FRONT_MATTER:
        return True
    is_listing = len(figures) == 1 and len(named) < len(table.columns)
    return not (is_listing or heading_of(name).mentions(FRONT_MATTER))

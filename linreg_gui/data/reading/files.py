"""Opening a spreadsheet or text file as a typed table."""

import io
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from linreg_gui.base import numerals
from linreg_gui.base.i18n import language
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.assemble import assemble
from linreg_gui.data.reading.delimited import read_delimited
from linreg_gui.data.reading.notices import DAMAGED_WORKBOOK, EMPTY_FILE, FILE_MISSING, NO_ROWS, UNREADABLE, read_as
from linreg_gui.data.reading.source import Reading, ReadOptions
from linreg_gui.data.reading.text_file import check_is_table, open_text, survey
from linreg_gui.data.reading.workbook import Workbook, is_workbook
from linreg_gui.data.words import folded

NOT_A_FILE = NoticeKind(
    "not_a_file", Severity.REFUSAL, later("“{path}” is not a file. Choose a spreadsheet or a text file.")
)
WRONG_ENCODING = NoticeKind(
    "wrong_encoding",
    Severity.REFUSAL,
    later("The text can't be read as {encoding}. Choose another encoding, or save the file as CSV UTF-8."),
    read_as,
)
UNKNOWN_SHEET = NoticeKind(
    "unknown_sheet", Severity.REFUSAL, later("There is no sheet “{name}”. The sheets are: {sheets}.")
)
LATER_SHEET = NoticeKind(
    "later_sheet",
    Severity.REMARK,
    later("The sheet “{name}” was opened, because it is the first with a table of numbers."),
)


_REGIONS = {"ja": "jp"}


def read_file(path: Path, options: ReadOptions | None = None) -> Reading:
    options = options or ReadOptions()
    try:
        if path.exists() and not path.is_file():
            raise Refusal(NOT_A_FILE(path=str(path)))
        with path.open("rb") as file:
            start = file.read(8)
        return _read_workbook(path, options) if is_workbook(start) else _read_text_file(path, options)
    except FileNotFoundError:
        raise Refusal(FILE_MISSING(path=str(path))) from None
    except OSError as error:
        raise Refusal(UNREADABLE(path=str(path), reason=error.strerror or str(error))) from error


def read_pasted(text: str, options: ReadOptions | None = None) -> Reading:
    options = options or ReadOptions()
    separator = options.separator or ("\t" if "\t" in text else None)
    return _read_stream(io.StringIO(text, newline=None), replace(options, separator=separator), text.count("\n"))


def _read_text_file(path: Path, options: ReadOptions) -> Reading:
    detected, lines = survey(path, _REGIONS.get(language()))
    encoding = options.encoding or detected
    try:
        with open_text(path, encoding) as stream:
            return _read_stream(stream, replace(options, encoding=encoding, sheet=None), lines)
    except UnicodeError:
        with path.open("rb") as file:
            check_is_table(file.read(2000).decode("latin-1"))
        raise Refusal(WRONG_ENCODING(encoding=encoding)) from None


def _read_stream(stream: TextIO, options: ReadOptions, lines: int) -> Reading:
    grid, separator = read_delimited(stream, options.separator, options.decimal, lines)
    return assemble(grid, replace(options, separator=separator), numerals.marks.decimal)


def _read_workbook(path: Path, options: ReadOptions) -> Reading:
    workbook = Workbook(path)
    candidates = workbook.visible or workbook.sheets
    if options.sheet is not None:
        candidates = tuple(name for name in workbook.sheets if folded(name) == folded(options.sheet))
        if not candidates:
            raise Refusal(UNKNOWN_SHEET(name=options.sheet, sheets=list(workbook.sheets)))
    readings: list[Reading] = []
    refusal = Refusal(EMPTY_FILE() if candidates else DAMAGED_WORKBOOK())
    for name in candidates:
        grid, notices = workbook.grid(name)
        try:
            reading = assemble(
                grid, ReadOptions(name, options.header_row, decimal=options.decimal), numerals.marks.decimal
            )
        except Refusal as error:
            if error.notice.kind not in (EMPTY_FILE, NO_ROWS):
                raise
            if notices:
                raise Refusal(notices[0]) from None
            refusal = error if error.notice.kind is NO_ROWS else refusal
            continue
        if name != candidates[0]:
            notices.append(LATER_SHEET(name=name))
        readings.append(replace(reading, notices=(*notices, *reading.notices), sheets=workbook.sheets))
        # A cover sheet or a page of notes is not the data.
        numeric = [column for column in reading.table.columns if column.kind != Kind.TEXT and column.cells.filled.any()]
        if numeric and len(reading.table.columns) > 1 and len(reading.table) > 2:
            return readings[-1]
    if not readings:
        raise refusal
    return max(readings, key=lambda reading: any(column.kind != Kind.TEXT for column in reading.table.columns))

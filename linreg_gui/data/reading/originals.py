"""A file's cells as they stand, for handing them back unchanged."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.reading.delimited import LITERAL_QUOTES, prepared
from linreg_gui.data.reading.lines import checked_records
from linreg_gui.data.reading.scans.xlsx import number_formats
from linreg_gui.data.reading.source import Reading, SourceKind
from linreg_gui.data.reading.text_file import open_text
from linreg_gui.data.reading.workbook import Workbook
from linreg_gui.data.table import Column
from linreg_gui.data.words import unguarded


def original_rows(path: Path, reading: Reading) -> Iterator[list[Any]]:
    """One for each row of the table, with a text, number, date or time for each of its columns."""
    table = reading.table
    is_in_place = any(column.place for column in table.columns)
    numbered = enumerate(_sheet_rows(path, reading) if is_in_place else (), 1)
    for done, wanted in enumerate(table.row_numbers.tolist()):
        checkpoint(done / len(table))
        row = next((row for number, row in numbered if number == wanted), ())
        yield [_original_cell(column, done, row) for column in table.columns]


def original_formats(path: Path, reading: Reading) -> dict[int, str | int]:
    """By the column's key, its number format in an xlsx workbook."""
    if reading.understood.sheet is None:
        return {}
    formats = number_formats(path, reading.understood.sheet)
    places = {column.key: column.place.column for column in reading.table.columns if column.place}
    return {key: formats[place] for key, place in places.items() if place in formats}


def _original_cell(column: Column, row: int, sheet_row: Sequence[Any]) -> Any:
    if not column.place:
        return column.cells.text(row) or column.value(row)
    return sheet_row[column.place.column] if column.place.column < len(sheet_row) else ""


def _sheet_rows(path: Path, reading: Reading) -> Iterator[Sequence[Any]]:
    how = reading.understood
    if reading.kind == SourceKind.WORKBOOK:
        assert how.sheet is not None
        yield from Workbook(path).values(how.sheet)
        return
    assert how.encoding and how.separator
    with open_text(path, how.encoding) as stream:
        literal_quotes = any(notice.kind is LITERAL_QUOTES for notice in reading.notices)
        lines, separator, _ = prepared(stream, how.separator, literal_quotes)
        for record in checked_records(lines, separator, 0):
            yield [unguarded(text) for text in record]

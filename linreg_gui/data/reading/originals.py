"""A file's cells as they stand, for handing them back unchanged."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.reading.delimited import LITERAL_QUOTES, prepared
from linreg_gui.data.reading.lines import checked_records
from linreg_gui.data.reading.source import Reading
from linreg_gui.data.reading.text_file import open_text
from linreg_gui.data.reading.workbook import Workbook
from linreg_gui.data.words import unguarded


def original_rows(path: Path, reading: Reading) -> Iterator[list[Any]]:
    """One for each row of the table, with a text, number, date or time for each of its columns."""
    table = reading.table
    is_in_place = any(column.place for column in table.columns)
    numbered = enumerate(_sheet_rows(path, reading) if is_in_place else (), 1)
    for done, wanted in enumerate(table.row_numbers.tolist()):
        checkpoint(done / len(table))
        row = next((row for number, row in numbered if number == wanted), ())
        yield [
            (row[one.place.column] if one.place.column < len(row) else "")
            if one.place
            else one.cells.text(done) or one.value(done)
            for one in table.columns
        ]


def _sheet_rows(path: Path, reading: Reading) -> Iterator[Sequence[Any]]:
    how = reading.understood
    if how.sheet is not None:
        yield from Workbook(path).values(how.sheet)
        return
    assert how.encoding and how.separator
    with open_text(path, how.encoding) as stream:
        lines, separator, _ = prepared(
            stream, how.separator, any(one.kind is LITERAL_QUOTES for one in reading.notices)
        )
        for record in checked_records(lines, separator, 0):
            yield [unguarded(text) for text in record]

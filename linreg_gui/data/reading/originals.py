"""A file's cells as they stand, for handing them back unchanged."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.reading.lines import Lines, checked_records
from linreg_gui.data.reading.source import Reading
from linreg_gui.data.reading.text_file import open_text
from linreg_gui.data.reading.workbook import Workbook
from linreg_gui.data.words import unguarded


def original_rows(path: Path, reading: Reading) -> Iterator[list[Any]]:
    """One for each row of the table, with a text, number, date or time for each of its columns."""
    table = reading.table
    places = [column.place.column for column in table.columns if column.place]
    numbered = enumerate(_sheet_rows(path, reading), 1)
    for done, wanted in enumerate(table.row_numbers.tolist()):
        checkpoint(done / len(table))
        row = next((row for number, row in numbered if number == wanted), ())
        yield [row[place] if place < len(row) else "" for place in places]


def _sheet_rows(path: Path, reading: Reading) -> Iterator[Sequence[Any]]:
    how = reading.understood
    if how.sheet is not None:
        yield from Workbook(path).values(how.sheet)
        return
    assert how.encoding and how.separator
    with open_text(path, how.encoding) as stream:
        lines = Lines(stream)
        # Peeking takes the byte-order mark off.
        lines.peek(1)
        for record in checked_records(lines, how.separator, 0):
            yield [unguarded(text) for text in record]

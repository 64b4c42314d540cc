"""Delimited text to a grid. The first rows are read as text; they tell how pandas may parse the bulk."""

from itertools import zip_longest
from typing import TextIO

import numpy as np

from linreg_gui.data.cells import Cells, blank_cells, text_cells
from linreg_gui.data.limits import check_size
from linreg_gui.data.reading.bulk import TITLE_ROWS, Bulk, with_bulk
from linreg_gui.data.reading.lines import Lines, checked_records
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.reading.text_file import check_is_table, detect_separator
from linreg_gui.data.words import unguarded
from linreg_gui.memory import require_memory

# A short file is read wholly as text, which keeps each cell's own spelling and spares importing pandas.
HEAD_ROWS, HEAD_CELLS = 2000, 50_000
_HEAD_OF_LONG_FILE = 200


def read_delimited(stream: TextIO, separator: str | None, decimal: str | None, lines: int) -> tuple[Grid, str]:
    """`lines` is an estimate, for progress and for refusing early."""
    source = Lines(stream)
    opening = source.peek(100)
    check_is_table("".join(opening)[:2000])
    separator = separator or detect_separator([line.replace("\0", "") for line in opening])
    head: list[list[str]] = []
    cells, wanted = 0, HEAD_ROWS if lines <= HEAD_ROWS else _HEAD_OF_LONG_FILE
    for record in checked_records(source, separator, 0):
        head.append(record)
        cells += len(record)
        check_size(0, len(record))
        if len(head) >= wanted or (cells > HEAD_CELLS and len(head) >= 20):
            break
    columns = [text_cells(column) for column in zip_longest(*head, fillvalue="")]
    counts = [len(record) for record in head]
    if source.peek(1):
        columns = columns or [blank_cells(len(head))]
        check_size(lines - TITLE_ROWS, int(np.median(counts)))
        require_memory(20 * lines * len(columns))
        columns = with_bulk(columns, source, Bulk.planned(columns, separator, decimal), lines)
    return Grid([_unguarded(column) for column in columns], field_counts=counts), separator


def _unguarded(cells: Cells) -> Cells:
    if not any(text[0] == "'" for text in cells.texts):
        return cells
    return Cells(cells.numbers, cells.codes, tuple(map(unguarded, cells.texts)))

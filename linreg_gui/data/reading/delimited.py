"""Delimited text to a grid. The first rows are read as text; they tell how pandas may parse the bulk."""

import re
from collections import Counter
from itertools import zip_longest
from typing import TextIO

import numpy as np

from linreg_gui.base.memory import require_memory
from linreg_gui.data.cells import Cells, blank_cells, text_cells
from linreg_gui.data.limits import check_size
from linreg_gui.data.parsing.numbers import is_number
from linreg_gui.data.reading.bulk import TITLE_ROWS, Bulk, with_bulk
from linreg_gui.data.reading.lines import Lines, checked_records
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.reading.text_file import SPACES, check_is_table, detect_separator
from linreg_gui.data.words import unguarded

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
    if separator == SPACES:
        _mend_spaced_header(head, opening)
    columns = [text_cells(column) for column in zip_longest(*head, fillvalue="")]
    counts = [len(record) for record in head]
    if source.peek(1):
        columns = columns or [blank_cells(len(head))]
        check_size(lines - TITLE_ROWS, int(np.median(counts)))
        require_memory(20 * lines * len(columns))
        columns = with_bulk(columns, source, Bulk.planned(columns, separator, decimal), lines)
    return Grid([_unguarded(column) for column in columns], field_counts=counts), separator


def _mend_spaced_header(head: list[list[str]], lines: list[str]) -> None:
    """Spaces inside names, or a # before them, would shift the names onto the wrong columns."""
    first = next(
        (at for at, record in enumerate(head[: len(lines)]) if 2 * sum(map(is_number, record)) >= len(record) > 1), 0
    )
    width = Counter(len(record) for record in head[first:] if record).most_common(1)
    header = next((at for at in reversed(range(first)) if head[at]), None)
    if header is None or not width or len(head[header]) <= width[0][0]:
        return
    line = lines[header].strip().lstrip("#%").strip()
    splits = (re.split(gap, line) for gap in (r"\s+", r"\s{2,}|\t", r"\s+(?![(\[])"))
    if names := next((names for names in splits if len(names) == width[0][0]), None):
        head[header] = names
    else:
        # It is a title, or names that can't be told apart; either way it must not name the columns.
        head[header] = [line]


def _unguarded(cells: Cells) -> Cells:
    if not any("'" in text for text in cells.texts):
        return cells
    return Cells(cells.numbers, cells.codes, tuple(map(unguarded, cells.texts)))

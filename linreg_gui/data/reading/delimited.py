"""Delimited text to a grid. The first rows are read as text; they tell how pandas may parse the bulk."""

import io
import re
from collections import Counter
from collections.abc import Container, Iterable
from itertools import zip_longest
from typing import TextIO

import numpy as np

from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.cells import Cells, blank_cells, text_cells
from linreg_gui.data.limits import check_size
from linreg_gui.data.parsing.numbers import is_number
from linreg_gui.data.reading.aligned import aligned_columns, tabbed_lines
from linreg_gui.data.reading.bulk import Bulk, with_bulk
from linreg_gui.data.reading.lines import Lines, checked_records, with_literal_quotes
from linreg_gui.data.reading.notices import declinable_or_read_as, undoable
from linreg_gui.data.reading.separator import REGULAR_SHARE, detect_separator, regularity
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.reading.text_file import ALIGNED, SPACES, TITLE_ROWS, check_is_table
from linreg_gui.data.words import unguarded

# A short file is read wholly as text, which keeps each cell's own spelling and spares importing pandas.
HEAD_ROWS, HEAD_CELLS = 2000, 50_000
_HEAD_OF_LONG_FILE, _SHORTEST_HEAD = 200, 20
_OPENING_LINES, _OPENING_LETTERS = 100, 2000
_BYTES_PER_CELL = 20


LITERAL_QUOTES = NoticeKind(
    "literal_quotes",
    Severity.WARNING,
    later("Quotation marks that don't pair up were read as part of their cells, as ditto or inch marks are."),
    undoable("literal_quotes"),
)
ALIGNED_TEXT = NoticeKind(
    "aligned_text",
    Severity.REMARK,
    later("The columns were told apart by their position in the line."),
    declinable_or_read_as("aligned_text"),
)


def prepared(
    stream: TextIO, separator: str | None, literal_quotes: bool, declined: Container[str] = ()
) -> tuple[Lines, str, str]:
    """The lines, the separator between their cells, and the name for that separator in `ReadOptions`."""
    source = Lines(stream)
    opening = source.peek(_OPENING_LINES)
    check_is_table("".join(opening)[:_OPENING_LETTERS])
    opening = [line.replace("\0", "") for line in opening]
    if separator:
        may_be_aligned = separator == ALIGNED
    else:
        separator = detect_separator(opening)
        may_be_aligned = separator == SPACES or regularity(opening, separator) < REGULAR_SHARE
    if may_be_aligned and ALIGNED_TEXT.code not in declined and (columns := aligned_columns(opening)):
        return _quoted_literally(tabbed_lines(source, *columns), "\t"), "\t", ALIGNED
    if separator == ALIGNED:
        separator = SPACES
    return _quoted_literally(source, separator) if literal_quotes else source, separator, separator


def _quoted_literally(lines: Iterable[str], separator: str) -> Lines:
    return Lines(io.StringIO("".join(with_literal_quotes(lines, separator))))


def read_delimited(source: Lines, separator: str, decimal: str | None, lines: int) -> Grid:
    """`lines` is an estimate, for progress and for refusing early."""
    opening = source.peek(_OPENING_LINES)
    head = _read_head(source, separator, HEAD_ROWS if lines <= HEAD_ROWS else _HEAD_OF_LONG_FILE)
    if separator == SPACES:
        _mend_spaced_header(head, opening)
    columns = [text_cells(column) for column in zip_longest(*head, fillvalue="")]
    counts, known = [len(record) for record in head], {}
    if source.peek(1):
        columns = columns or [blank_cells(len(head))]
        check_size(lines - TITLE_ROWS, int(np.median(counts)))
        require_memory(_BYTES_PER_CELL * lines * len(columns))
        bulk = Bulk.planned(columns, separator, decimal)
        columns, known = with_bulk(columns, source, bulk, lines), bulk.shared
    is_quoted = all(line.startswith('"') for line in opening[len(opening) // 2 :] if line.strip())
    columns = [_unguarded(column) for column in columns]
    return Grid(columns, field_counts=counts, known=known, may_split_numbers=separator == "," and not is_quoted)


def _read_head(source: Lines, separator: str, most_rows: int) -> list[list[str]]:
    head, cells = [], 0
    for record in checked_records(source, separator, 0):
        head.append(record)
        cells += len(record)
        check_size(0, len(record))
        if len(head) >= most_rows or (cells > HEAD_CELLS and len(head) >= _SHORTEST_HEAD):
            break
    return head


def _holds_values(record: list[str]) -> bool:
    return 2 * sum(map(is_number, record)) >= len(record) > 1


def _mend_spaced_header(head: list[list[str]], lines: list[str]) -> None:
    """Spaces inside names, or a # before them, would shift the names onto the wrong columns."""
    first = next((at for at, record in enumerate(head[: len(lines)]) if _holds_values(record)), 0)
    header = next((at for at in reversed(range(first)) if head[at]), None)
    if header is None:
        return
    width = Counter(len(record) for record in head[first:] if record).most_common(1)[0][0]
    if len(head[header]) <= width:
        return
    line = lines[header].strip().lstrip("#%").strip()
    splits = (re.split(gap, line) for gap in (r"\s+", r"\s{2,}|\t", r"\s+(?![(\[])"))
    if names := next((names for names in splits if len(names) == width), None):
        head[header] = names
    else:
        # It is a title, or names that can't be told apart; either way it must not name the columns.
        head[header] = [line]


def _unguarded(cells: Cells) -> Cells:
    if not any("'" in text for text in cells.texts):
        return cells
    return Cells(cells.numbers, cells.codes, tuple(map(unguarded, cells.texts)))

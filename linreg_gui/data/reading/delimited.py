"""Delimited text to a grid. The first rows are read as text; they tell how pandas may parse the bulk."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any, TextIO

import numpy as np

from linreg_gui.data.cells import NO_TEXT, Cells, blank_cells, joined, text_cells
from linreg_gui.data.kinds import guess_kind
from linreg_gui.data.limits import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, check_size
from linreg_gui.data.numbers import NumberReadings
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.reading.text_file import SPACES, check_is_table, detect_separator, records
from linreg_gui.data.words import unguarded
from linreg_gui.memory import require_memory
from linreg_gui.notices import Refusal
from linreg_gui.progress import checkpoint

HEAD_ROWS, HEAD_CELLS = 2000, 50_000
BLOCK_CHARACTERS = 1 << 21
_LONGEST_LINE = 1 << 24
# With this as the decimal mark only whole numbers parse, and the rest stays text for its column to decide.
_NO_MARK = "\x01"


def read_delimited(stream: TextIO, separator: str | None, decimal: str | None, lines: int) -> tuple[Grid, str]:
    """`lines` is an estimate, for progress and for refusing early."""
    source = _Lines(stream)
    opening = source.peek(100)
    check_is_table("".join(opening)[:2000])
    separator = separator or detect_separator(opening)
    head: list[list[str]] = []
    cells = 0
    for record in _checked_records(source, separator, 0):
        head.append(record)
        cells += len(record)
        check_size(0, len(record))
        if len(head) >= HEAD_ROWS or (cells > HEAD_CELLS and len(head) >= 40 and not source.has_peeked_lines):
            break
    columns = [text_cells(column) for column in zip_longest(*head, fillvalue="")]
    counts = [len(record) for record in head]
    if source.has_peeked_lines or source.peek(1):
        columns = columns or [blank_cells(len(head))]
        check_size(max(lines - 1000, 0), int(np.median(counts)))
        require_memory(20 * lines * len(columns))
        columns = _with_bulk(columns, source, _Bulk.planned(columns, separator, decimal), lines)
    return Grid([_unguarded(column) for column in columns], field_counts=counts), separator


class _Lines:
    """A text stream with look-ahead, without the byte-order mark and the NULs that some exports pad with."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._peeked = stream, deque[str]()

    @property
    def has_peeked_lines(self) -> bool:
        return bool(self._peeked)

    def peek(self, count: int) -> list[str]:
        size = 0
        while len(self._peeked) < count and size < 1 << 21 and (line := self._stream.readline(_LONGEST_LINE)):
            self._peeked.append(line.removeprefix("\ufeff"))
            size += len(line)
        return list(self._peeked)

    def __iter__(self) -> Iterator[str]:
        while line := self._peeked.popleft() if self._peeked else self._stream.readline(_LONGEST_LINE):
            if len(line) >= _LONGEST_LINE:
                raise Refusal("too_many_columns", limit=MOST_COLUMNS)
            yield line.replace("\0", "")

    def block(self, size: int) -> str:
        text = "".join(self._peeked) + self._stream.read(size) + self._stream.readline()
        self._peeked.clear()
        return text.replace("\0", "")


def _checked_records(lines: "_Lines | Iterator[str]", separator: str, rows_before: int) -> Iterator[list[str]]:
    """An unclosed quote swallows the rows after it, so a record that holds a line break must be well formed."""
    taken: list[str] = []

    def noted() -> Iterator[str]:
        for line in lines:
            taken.append(line if line.endswith("\n") else line + "\n")
            yield taken[-1]

    row = rows_before + 1
    try:
        for record in records(noted(), separator):
            if len(taken) > 1 or (record and record[-1].endswith("\n")):
                list(records(taken, separator, strict=True))
            taken.clear()
            row += 1
            yield record
    except csv.Error:
        raise Refusal("unclosed_quote", row=str(row)) from None


@dataclass(frozen=True)
class _Bulk:
    separator: str
    mark: str
    plain: list[bool]
    """The columns whose plain numbers may be parsed at once, since they can be read only one way."""

    @classmethod
    def planned(cls, head: list[Cells], separator: str, decimal: str | None) -> "_Bulk":
        body = [cells.take(slice(len(cells) // 4, None)).without_unused_texts() for cells in head]
        numeric = [guess_kind(cells) == "number" for cells in body]
        readings = [NumberReadings.of(cells.texts) for cells in body]
        proven = [reading.proven_mark(cells.text_counts()) for reading, cells in zip(readings, body, strict=True)]
        marks = {mark for mark, is_numeric in zip(proven, numeric, strict=True) if mark and is_numeric}
        mark = decimal or (marks.pop() if len(marks) == 1 else "." if separator == "," and not marks else _NO_MARK)
        plain = [
            is_numeric and not any(reading.units) and not (np.abs(reading.point) >= 2**53).any()
            for is_numeric, reading in zip(numeric, readings, strict=True)
        ]
        return cls(separator, _NO_MARK if mark == separator else mark, plain)

    def parse(self, text: str) -> list[Cells] | None:
        """None when the block is irregular: a line too wide, or a quote that spans lines."""
        import pandas as pd

        width, by_spaces = len(self.plain), self.separator == SPACES
        # A first line of full width makes pandas refuse a wider one instead of cutting it short.
        ruler = (" " if by_spaces else self.separator).join(["0"] * width) + "\n"
        try:
            frame = pd.read_csv(
                io.BytesIO((ruler + text).encode()),
                sep=r"\s+" if by_spaces else self.separator,
                header=None,
                dtype={position: object for position, plain in enumerate(self.plain) if not plain},
                decimal=self.mark,
                na_values=[""],
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                low_memory=False,
                engine="c",
            )
        except pd.errors.ParserError:
            return None
        if '"' in text and len(frame) - 1 != text.count("\n") + (not text.endswith("\n")):
            return None
        return [self._cells(position, values.to_numpy()[1:]) for position, values in frame.items()]

    def parse_slowly(self, text: str, rest: _Lines | None, rows_before: int) -> list[Cells]:
        own = io.StringIO(text)
        found = []
        for record in _checked_records(chain(own, rest or ()), self.separator, rows_before):
            check_size(0, len(record))
            found.append(record)
            if own.tell() == len(text):
                break
        columns = list(zip_longest(*found, fillvalue="")) or [("",) * len(found)]
        return [self._cells(position, np.array(column, dtype=object)) for position, column in enumerate(columns)]

    def _cells(self, position: int, values: Any) -> Cells:
        import pandas as pd

        if values.dtype.kind in "iuf":
            numbers = values.astype(float)
            if not (infinite := np.isinf(numbers)).any():
                return Cells(numbers)
            return Cells(np.where(infinite, np.nan, numbers), np.where(infinite, 0, NO_TEXT).astype(np.int32), ("inf",))
        codes, distinct = pd.factorize(values)
        texts = [str(text) for text in distinct]
        numbers = np.full(len(texts) + 1, np.nan)
        if position < len(self.plain) and self.plain[position]:
            numbers[:-1] = _plain_numbers(texts, self.mark)
        kept = np.isnan(numbers) & np.array([*(bool(text.strip()) for text in texts), False])
        cells = Cells(numbers[codes], np.where(kept[codes], codes, NO_TEXT).astype(np.int32), tuple(texts))
        return cells.without_unused_texts()


def _plain_numbers(texts: Sequence[str], mark: str) -> list[float]:
    is_plain = re.compile(rf"[-+]?[0-9]{{1,200}}(?:{re.escape(mark)}[0-9]*)?(?:[eE][-+]?[0-9]{{1,2}})?").fullmatch
    return [float(text.replace(mark, ".")) if is_plain(text) else np.nan for text in texts]


def _blocks(source: _Lines, bulk: _Bulk, rows_before: int) -> Iterator[list[Cells]]:
    """Blocks without quotes stand alone, so they are parsed side by side."""
    size = max(BLOCK_CHARACTERS, 2000 * len(bulk.plain))
    waiting: deque[tuple[str, Future[list[Cells] | None]]] = deque()
    with ThreadPoolExecutor(2) as pool:
        while (text := source.block(size)) or waiting:
            if text:
                waiting.append((text, pool.submit(bulk.parse, text)))
            keep = 2 if text and '"' not in text else 0
            while len(waiting) > keep:
                done, future = waiting.popleft()
                block = future.result() or bulk.parse_slowly(done, None if waiting else source, rows_before)
                rows_before += len(block[0])
                yield block


def _with_bulk(head: list[Cells], source: _Lines, bulk: _Bulk, lines: int) -> list[Cells]:
    parts, height = [[cells] for cells in head], len(head[0])
    for block in _blocks(source, bulk, height):
        count = len(block[0])
        if (height + count) * max(len(block), len(parts)) > MOST_CELLS * 1.001 or height > MOST_ROWS + 1000:
            check_size(height + count, max(len(block), len(parts)))
        parts += [[blank_cells(height)] for _ in range(len(block) - len(parts))]
        for pieces, cells in zip_longest(parts, block):
            pieces.append(blank_cells(count) if cells is None else cells)
        height += count
        checkpoint(min(height / max(lines, 1), 1.0))
    # One column at a time, so that the pieces and the whole are never both held.
    parts.reverse()
    return [joined(parts.pop()) for _ in range(len(parts))]


def _unguarded(cells: Cells) -> Cells:
    if not any(text[0] == "'" for text in cells.texts):
        return cells
    return Cells(cells.numbers, cells.codes, tuple(map(unguarded, cells.texts)))

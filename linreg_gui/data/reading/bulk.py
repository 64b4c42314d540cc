"""The bulk of a long text file, parsed by pandas a block at a time."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, compress, islice, zip_longest
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import NO_TEXT, Cells, CellsBuilder, blank_cells, joined, text_cells
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.limits import check_size
from linreg_gui.data.parsing.guessing import PADDED_CODE, guess_kind, is_plain_number
from linreg_gui.data.parsing.habits import Habits
from linreg_gui.data.parsing.kinds import type_columns
from linreg_gui.data.parsing.numbers import NumberReadings
from linreg_gui.data.parsing.shapes import EncodedTexts
from linreg_gui.data.parsing.symbols import is_clock_unit
from linreg_gui.data.reading.lines import Lines, checked_records
from linreg_gui.data.reading.text_file import SPACES, TITLE_ROWS, records
from linreg_gui.data.rules import with_guesses
from linreg_gui.data.table import Column
from linreg_gui.data.units import unit_stated
from linreg_gui.data.words import means_missing

BLOCK_CHARACTERS = 1 << 22
_MOST_WITNESSES = 500
_MOST_HEADING_TEXTS = 10
_PIECE = 1 << 18
# With this as the decimal mark only whole numbers parse, and the rest stays text for its column to decide.
_NO_MARK = "\x01"
_SAMPLED_LINES, _DRESSED_BYTES = 64, 24
# From here on a float can't hold every whole number.
_EXACT_LIMIT = 2**53
_LEAST_CHARACTERS_PER_COLUMN = 2000
_PADDED = re.compile(r"(?<![\d.])0\d\d")
# Digits become 0, points and the letter of a power stay, and whatever may stand around a whole number becomes a space.
_SHAPES = bytes(ord("0") if byte in b"0123456789" else byte if byte in b".eE" else ord(" ") for byte in range(256))


class _Pieces(io.TextIOBase):
    """A first line and a text as one stream, without the copies that joining them in a StringIO would make."""

    def __init__(self, first_line: str, text: str) -> None:
        self._pieces = chain([first_line], (text[start : start + _PIECE] for start in range(0, len(text), _PIECE)))

    def read(self, size: int | None = -1) -> str:
        return next(self._pieces, "")


@dataclass(frozen=True)
class Bulk:
    separator: str
    mark: str
    plain: list[bool]
    """The columns whose plain numbers may be parsed at once, since they can be read only one way."""
    shared: dict[int, ColumnFormat]
    """By position, the form that a column's numbers share, such as ¥1,234. Cells of that form keep no text."""

    @classmethod
    def planned(cls, head: list[Cells], separator: str, decimal: str | None) -> "Bulk":
        body = [cells.take(slice(len(cells) // 4, None)).without_unused_texts() for cells in head]
        bare = [all(map(is_plain_number, cells.texts)) for cells in body]
        numeric = [is_bare or guess_kind(cells) == Kind.NUMBER for is_bare, cells in zip(bare, body, strict=True)]
        mark = decimal or _proven_mark(list(compress(body, numeric)), separator)
        plain = [
            is_numeric and (is_bare or _has_no_units_or_serials(cells)) and not _may_be_codes(cells)
            for is_numeric, is_bare, cells in zip(numeric, bare, body, strict=True)
        ]
        dressed = {at: cells for at, cells in enumerate(body) if numeric[at] and not bare[at]}
        shared = {
            at: form
            for at, form in _shared_forms(dressed, separator, decimal).items()
            if not _heading_may_convert(head[at], form)
        }
        plain = [is_plain and at not in shared for at, is_plain in enumerate(plain)]
        return cls(separator, _NO_MARK if mark == separator else mark, plain, shared)

    def parse(self, text: str) -> list[Cells] | None:
        """None when the block is irregular: a line too wide, or a quote that spans lines."""
        if not self.separator.isascii() or (self.separator == SPACES and "\u3000" in text):
            return None
        as_text = {position for position, plain in enumerate(self.plain) if not plain} | self._padded_columns(text)
        types: dict[int, Any] = dict.fromkeys(as_text, object) | dict.fromkeys(self.shared, f"S{_DRESSED_BYTES}")
        if (columns := self._columns(text, types)) is None:
            return None
        if spoilt := self._spoilt_columns(text, columns):
            columns = self._columns(text, types | dict.fromkeys(spoilt, object)) or columns
        return [self._cells(position, values) for position, values in enumerate(columns)]

    def _padded_columns(self, text: str) -> set[int]:
        """A sample will do, since it takes many codes such as 012 to make a column text."""
        padded = set()
        starts = {text.rfind("\n", 0, len(text) * step // _SAMPLED_LINES) + 1 for step in range(_SAMPLED_LINES)}
        for start in starts:
            line = text[start : text.find("\n", start) + 1 or None]
            if _PADDED.search(line):
                with suppress(csv.Error):
                    for record in records([line], self.separator):
                        padded |= {position for position, cell in enumerate(record) if PADDED_CODE.fullmatch(cell)}
        return padded

    def _spoilt_columns(self, text: str, columns: list[Any]) -> set[int]:
        """Where parsing lost what a cell said: the digits of a serial number, an infinity's spelling, a text's end."""
        spoilt, large = set[int](), set[int]()
        for position, values in enumerate(columns):
            if values.dtype.kind == "S":
                if np.strings.str_len(values).max(initial=0) == _DRESSED_BYTES:
                    spoilt.add(position)
            elif values.dtype.kind not in "iuf":
                # Whole numbers beyond 64 bits come as Python's own.
                if any(isinstance(value, int) for value in _first_filled(values)):
                    spoilt.add(position)
            elif len(values):
                most = max(float(np.fmax.reduce(values)), -float(np.fmin.reduce(values)))
                if most == np.inf:
                    spoilt.add(position)
                elif most >= _EXACT_LIMIT:
                    large.add(position)
        return spoilt | large if large and self._has_long_whole_number(text) else spoilt

    def _has_long_whole_number(self, text: str) -> bool:
        shapes = f" {text.replace(self.mark, '.')} ".encode(errors="replace").translate(_SHAPES)
        return re.search(rb" 0{16,} ", shapes) is not None

    def _columns(self, text: str, types: dict[int, Any]) -> list[Any] | None:
        import pandas as pd

        width, by_spaces = len(self.plain), self.separator == SPACES
        # A first line of full width makes pandas refuse a wider one instead of cutting it short.
        ruler = (" " if by_spaces else self.separator).join(["0"] * width) + "\n"
        try:
            frame = pd.read_csv(
                _Pieces(ruler, text),
                sep=r"\s+" if by_spaces else self.separator,
                header=None,
                dtype=types,
                decimal=self.mark,
                na_values=[""],
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=" " in text,
                low_memory=False,
                engine="c",
            )
        except pd.errors.ParserError:
            return None
        if '"' in text and len(frame) - 1 != text.count("\n") + (not text.endswith("\n")):
            return None
        return [values.to_numpy()[1:] for _, values in frame.items()]

    def parse_slowly(self, text: str, rest: Lines | None, rows_before: int) -> list[Cells]:
        block = io.StringIO(text)
        rows = []
        for record in checked_records(chain(block, rest or ()), self.separator, rows_before):
            check_size(0, len(record))
            rows.append(record)
            if block.tell() == len(text):
                break
        columns = list(zip_longest(*rows, fillvalue="")) or [("",) * len(rows)]
        return [self._cells(position, np.array(column, dtype=object)) for position, column in enumerate(columns)]

    def _cells(self, position: int, values: Any) -> Cells:
        import pandas as pd

        if values.dtype.kind in "iuf":
            return Cells(values.astype(float, copy=False))
        if form := self.shared.get(position):
            return _in_shared_form(values, form)
        codes, distinct = pd.factorize(values)
        texts = list(map(str, distinct.tolist()))
        numbers = np.full(len(texts) + 1, np.nan)
        filled = np.fromiter(chain(map(bool, map(str.strip, texts)), [False]), bool)
        if position < len(self.plain) and self.plain[position]:
            numbers[:-1] = _plain_numbers(texts, self.mark)
            if _may_decide_the_column(texts, np.isnan(numbers) & filled, codes):
                numbers[:] = np.nan
        kept = np.isnan(numbers) & filled
        cells = Cells(numbers[codes], np.where(kept[codes], codes, NO_TEXT).astype(np.int32), tuple(texts))
        return cells.without_unused_texts()


def _proven_mark(numeric: list[Cells], separator: str) -> str:
    """The decimal mark, if the columns agree on one."""
    proofs = (NumberReadings.of(cells.texts).proven_mark(cells.text_counts()) for cells in numeric[:_MOST_WITNESSES])
    marks = {mark for mark in proofs if mark}
    if len(marks) == 1:
        return marks.pop()
    return "." if separator == "," and not marks else _NO_MARK


def _shared_forms(head: dict[int, Cells], separator: str, decimal: str | None) -> dict[int, ColumnFormat]:
    """Only where the first rows leave no doubt, and too few values recur for their texts to be worth keeping."""
    counted, forms = np.ones(max(map(len, head.values()), default=0), dtype=bool), {}
    typed = type_columns([joined([cells]) for cells in head.values()], Habits(decimal, separator), counted)
    for (at, cells), (numbers, form) in zip(head.items(), typed, strict=True):
        is_dressed = form.unit or any(re.search(rf"\d(?!\{form.decimal})[.,' ]\d{{3}}", text) for text in cells.texts)
        is_clear = form.kind == Kind.NUMBER and not form.doubt and not is_clock_unit(form.unit)
        is_varied = 2 * len(cells.texts) >= len(cells)
        if not (is_varied and is_dressed and is_clear):
            continue
        if not with_guesses(Column(0, "", numbers, form), counted).format.guesses:
            forms[at] = form
    return forms


def _heading_may_convert(head: Cells, form: ColumnFormat) -> bool:
    """Cells that are converted to the heading's unit must keep their texts."""
    stated = unit_stated(*head.texts[:_MOST_HEADING_TEXTS])
    return bool(form.unit) and abs(stated.size_of(form.unit) - 1) > 0


def _in_shared_form(values: Any, form: ColumnFormat) -> Cells:
    texts: Sequence[str] = (
        EncodedTexts(values) if values.dtype.kind == "S" else np.where(values == values, values, "").tolist()
    )
    readings = NumberReadings.of(texts)
    numbers = readings.point if form.decimal == "." else readings.comma
    odd = np.flatnonzero(~(readings.has_unit(form.unit) & (np.abs(numbers) < _EXACT_LIMIT)))
    return Cells(numbers).replaced(odd, text_cells(texts[at] for at in odd.tolist())) if len(odd) else Cells(numbers)


def _has_no_units_or_serials(cells: Cells) -> bool:
    readings = NumberReadings.of(cells.texts)
    return not (len(readings.units) > 1 or (np.abs(readings.point) >= _EXACT_LIMIT).any())


def _may_be_codes(cells: Cells) -> bool:
    """Codes such as 101 may go on as 012, and a parser would drop the zero."""
    lengths = {len(text) if text.isdigit() else 0 for text in cells.texts}
    return len(lengths) == 1 and lengths.pop() >= 3 and 5 * len(cells.texts) <= len(cells)


def _first_filled(values: Any) -> Iterator[Any]:
    return islice((value for value in values if value == value), 1)


def _plain_numbers(texts: Sequence[str], mark: str) -> list[float]:
    """NaN for the rest, which includes serial numbers and codes such as 012."""
    is_plain = re.compile(
        r"(?!0[0-9]{2}|[-+]?[0-9]{16,}$)"
        rf"[-+]?[0-9]{{1,20}}(?:{re.escape(mark)}[0-9]{{0,30}})?(?:[eE][-+]?[0-9]{{1,2}})?"
    ).fullmatch
    return [float(text.replace(mark, ".")) if is_plain(text) else np.nan for text in texts]


def _may_decide_the_column(texts: Sequence[str], is_odd: Mask, codes: Rows) -> bool:
    """Another decimal mark, a unit or many words change how the plain numbers beside them are to be read."""
    odd = [code for code in np.flatnonzero(is_odd).tolist() if not means_missing(texts[code])]
    if not odd:
        return False
    if 10 * np.count_nonzero(np.isin(codes, odd)) > np.count_nonzero(codes != NO_TEXT):
        return True
    readings = NumberReadings.of([texts[code] for code in odd])
    return len(readings.units) > 1 or not np.array_equal(readings.point, readings.comma, equal_nan=True)


def _blocks(source: Lines, bulk: Bulk, rows_before: int) -> Iterator[list[Cells]]:
    """Blocks without quotes stand alone, so they are parsed side by side."""
    size = max(BLOCK_CHARACTERS, _LEAST_CHARACTERS_PER_COLUMN * len(bulk.plain))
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


def with_bulk(head: list[Cells], source: Lines, bulk: Bulk, lines: int) -> list[Cells]:
    # Columns that lie side by side in one array can be fitted without a copy.
    builders = [CellsBuilder(room) for room in np.empty((len(head), lines + 1))]
    height = 0
    for block in chain([head], _blocks(source, bulk, len(head[0]))):
        count, width = len(block[0]), max(len(block), len(builders))
        check_size(height + count - TITLE_ROWS, width)
        while len(builders) < width:
            builders.append(CellsBuilder(np.empty(lines + 1)))
            builders[-1].add(blank_cells(height))
        for builder, cells in zip_longest(builders, block):
            builder.add(blank_cells(count) if cells is None else cells)
        height += count
        checkpoint(min(height / max(lines, 1), 1.0))
    return [builder.finish() for builder in builders]

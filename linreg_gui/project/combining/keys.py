"""When two keys are the same: as categories are, with 007 for 7, and a date however it is written."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.parsing.dates import day_number
from linreg_gui.data.parsing.kinds import reread, retype
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded, is_no_level

NO_KEY = -1
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,15}")
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
_LARGEST_EXACT = 10**15
"""A serial number from here on is known by its digits."""
_FIRST_YEAR, _LAST_YEAR = 1900, 2200
_REMEMBERED_TEXTS = 2**17
"""Both tables have the same texts, and an edit of one key matches them all again."""
_DAY_DECIMALS = 7
"""About a hundredth of a second, below which two ways of writing a time differ by rounding."""


def key_codes(columns: Sequence[Column]) -> list[Rows]:
    """For each column a code for each row, equal where the keys are, or NO_KEY."""
    kinds = {column.kind for column in columns}
    words: dict[str, int] = {}
    read = [_numbers_and_words(column, kinds, words) for column in columns]
    distinct = np.unique(np.concatenate([numbers[~np.isnan(numbers)] for numbers, _ in read]))
    for numbers, codes in read:
        has_number = ~np.isnan(numbers)
        codes[has_number] = len(words) + distinct.searchsorted(numbers[has_number])
    return [codes for _, codes in read]


def _numbers_and_words(column: Column, kinds: set[Kind], words: dict[str, int]) -> tuple[Array, Rows]:
    """Each row has a number, or the code of a word, or neither. New words are added to `words`."""
    checkpoint()
    cells = column.cells
    numbers = cells.numbers.round(_DAY_DECIMALS) if column.kind == Kind.DATE else cells.numbers.copy()
    is_worded = cells.has_text
    if Kind.TEXT not in kinds:
        is_worded &= ~(np.abs(numbers) < _LARGEST_EXACT)
    used = np.flatnonzero(cells.text_counts(is_worded))
    keys = [_key_of(cells.texts[code], Kind.NUMBER in kinds) for code in used.tolist()]
    no_keys = {"", *map(folded, column.format.no_levels)}
    of_texts, word_codes = np.full(len(cells.texts), np.nan), np.full(len(cells.texts), NO_KEY)
    of_texts[used] = [key if isinstance(key, float) else np.nan for key in keys]
    word_codes[used] = [
        NO_KEY if isinstance(key, float) or key in no_keys else words.setdefault(key, len(words)) for key in keys
    ]
    codes, text_codes = np.full(len(cells), NO_KEY), cells.all_codes[is_worded]
    numbers[is_worded], codes[is_worded] = of_texts[text_codes], word_codes[text_codes]
    return numbers, codes


@lru_cache(maxsize=_REMEMBERED_TEXTS)
def _key_of(text: str, is_among_numbers: bool) -> float | str:
    """Empty for a text that is no key."""
    if is_no_level(text):
        return ""
    word = folded(text)
    if word.isdigit():
        word = word.lstrip("0") or "0"
    # Among texts alone, 1.10 is not 1.1.
    return float(word) if (_NUMBER if is_among_numbers else _WHOLE_NUMBER).fullmatch(word) else word


def joint_codes(parts: Sequence[Rows]) -> Rows:
    """Of a key of several columns, in the order of its parts' codes. A row that lacks a part has NO_KEY."""
    codes = parts[0]
    for part in parts[1:]:
        has_key = (codes != NO_KEY) & (part != NO_KEY)
        pairs = codes[has_key] * (part.max() + 1) + part[has_key]
        codes = np.full(len(part), NO_KEY)
        codes[has_key] = np.unique(pairs, return_inverse=True)[1]
    return codes


def comparable(ours: Column, theirs: Column) -> tuple[Column, Column]:
    """If either holds dates, both do. Where theirs could be read two ways, it is the one in which more match."""
    if Kind.DATE not in (ours.kind, theirs.kind):
        return ours, theirs
    ours, theirs = _as_dates(ours), _as_dates(theirs)
    if not theirs.format.doubt:
        return ours, theirs
    form = theirs.format
    cells, form = reread(theirs.cells, replace(form, order=form.other_order, other_order=form.order))
    readings = [theirs, replace(theirs, cells=cells, format=form)]
    matches = [int(np.isin(ours.cells.numbers, reading.cells.numbers).sum()) for reading in readings]
    if matches[0] == matches[1]:
        return ours, theirs
    best = readings[int(np.argmax(matches))]
    return ours, replace(best, format=replace(best.format, doubt=""))


def _as_dates(column: Column) -> Column:
    if column.kind == Kind.DATE:
        return column
    is_known = ~np.isnan(column.cells.numbers)
    values = column.cells.numbers[is_known]
    if len(values) and ((values >= _FIRST_YEAR) & (values <= _LAST_YEAR) & (values % 1 == 0)).all():
        days = np.full(len(is_known), np.nan)
        days[is_known] = day_number(values, 1)
        return replace(column, cells=Cells(days), format=ColumnFormat(Kind.DATE))
    cells, form = retype(column.cells, column.format, Kind.DATE)
    return replace(column, cells=cells, format=form)


def key_texts(columns: Sequence[Column], codes: Rows, rows: Mask, most: int) -> list[str]:
    """The first few different keys among these rows, as they are written."""
    places = np.flatnonzero(rows)
    firsts = places[np.sort(np.unique(codes[places], return_index=True)[1])[:most]]
    return [" / ".join(_written(column, row) for column in columns) for row in firsts.tolist()]


def _written(column: Column, row: int) -> str:
    text = column.shown(row) if column.kind == Kind.DATE else column.cells.written(row)
    return text.strip() or "–"

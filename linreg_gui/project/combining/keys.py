"""When two keys are the same: as categories are, but whatever their spaces, and with 007 and 7.0 for 7."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded, is_no_level

NO_KEY = -1
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,15}(\.0+)?")
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
_IDLE_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")
"""One between digits counts, since 1 23 is not 12 3."""
_LARGEST_EXACT = 10**15
"""A serial number from here on is known by its digits."""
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
    no_keys = {"", *map(_unspaced, column.format.no_levels)}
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
    word = _unspaced(text)
    if word.isdigit():
        word = word.lstrip("0") or "0"
    # Among texts alone, 1.10 is not 1.1.
    return float(word) if (_NUMBER if is_among_numbers else _WHOLE_NUMBER).fullmatch(word) else word


def _unspaced(text: str) -> str:
    word = folded(text)
    return _IDLE_SPACE.sub("", word) if " " in word else word


def joint_codes(parts: Sequence[Rows]) -> Rows:
    """Of a key of several columns, in the order of its parts' codes. A row that lacks a part has NO_KEY."""
    codes = parts[0]
    for part in parts[1:]:
        has_key = (codes != NO_KEY) & (part != NO_KEY)
        pairs = codes[has_key] * (part.max() + 1) + part[has_key]
        codes = np.full(len(part), NO_KEY)
        codes[has_key] = np.unique(pairs, return_inverse=True)[1]
    return codes


def key_texts(columns: Sequence[Column], codes: Rows, rows: Mask, most: int) -> list[str]:
    """The first few different keys among these rows, as they are written."""
    places = np.flatnonzero(rows)
    firsts = places[np.sort(np.unique(codes[places], return_index=True)[1])[:most]]
    return [" / ".join(_written(column, row) for column in columns) for row in firsts.tolist()]


def _written(column: Column, row: int) -> str:
    text = column.shown(row) if column.kind == Kind.DATE else column.cells.written(row)
    return text.strip() or "–"

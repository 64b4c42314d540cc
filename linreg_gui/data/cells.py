"""The cells of one column: each a number, a text, a text with the number read from it, or blank."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array, Mask, Rows

NO_TEXT = -1
FILLED_IN = "\ufdd0"
"""Begins the text of a blank cell that the user had filled. Unicode reserves it for a program's own use."""


@dataclass(frozen=True, eq=False)
class Cells:
    """Never changed in place, so that versions of a table can share them."""

    numbers: Array
    """NaN where there is no number."""
    codes: NDArray[np.int32] | None = None
    """Each cell's place in `texts`, or NO_TEXT. It may end at the last text, and is None when there is none."""
    texts: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def all_codes(self) -> NDArray[np.int32]:
        if self.codes is None:
            return np.full(len(self), NO_TEXT, dtype=np.int32)
        missing = len(self) - len(self.codes)
        return np.concatenate([self.codes, np.full(missing, NO_TEXT, dtype=np.int32)]) if missing else self.codes

    @property
    def text_rows(self) -> Rows:
        return np.empty(0, dtype=np.intp) if self.codes is None else np.flatnonzero(self.codes != NO_TEXT)

    @property
    def text_codes(self) -> NDArray[np.int32]:
        """One for each of `text_rows`."""
        return np.empty(0, dtype=np.int32) if self.codes is None else self.codes[self.codes != NO_TEXT]

    @property
    def has_text(self) -> Mask:
        return self._or_text(np.zeros(len(self), dtype=bool))

    @property
    def filled(self) -> Mask:
        return self._or_text(self.numbers == self.numbers)

    @property
    def nbytes(self) -> int:
        return self.numbers.nbytes + (0 if self.codes is None else self.codes.nbytes)

    def text(self, row: int) -> str:
        if self.codes is None or row >= len(self.codes) or self.codes[row] == NO_TEXT:
            return ""
        return self.texts[self.codes[row]].removeprefix(FILLED_IN)

    def is_filled_in(self, row: int) -> bool:
        codes = self.codes
        return (
            codes is not None and row < len(codes) and codes[row] != NO_TEXT and self.texts[codes[row]][0] == FILLED_IN
        )

    def written(self, row: int) -> str:
        """The text, or else the number in full."""
        return self.text(row) or ("" if np.isnan(self.numbers[row]) else numerals.plain(self.numbers[row]))

    def text_counts(self, rows: Mask | None = None) -> Rows:
        if self.codes is None:
            return np.zeros(len(self.texts), dtype=np.intp)
        codes = self.codes if rows is None else self.codes[rows[: len(self.codes)]]
        return np.bincount(codes - NO_TEXT, minlength=len(self.texts) + 1)[1:]

    def take(self, rows: Rows | Mask | slice) -> "Cells":
        if self.codes is None:
            return Cells(self.numbers[rows])
        codes = self.codes[slice(*rows.indices(len(self)))] if isinstance(rows, slice) else self.all_codes[rows]
        return Cells(self.numbers[rows], codes, self.texts)

    def without_unused_texts(self) -> "Cells":
        if self.codes is None:
            return self
        used = np.flatnonzero(self.text_counts())
        if not len(used):
            return Cells(self.numbers)
        if len(used) == len(self.texts):
            return self
        renumbered = np.full(len(self.texts) + 1, NO_TEXT, dtype=np.int32)
        renumbered[used] = np.arange(len(used))
        return Cells(self.numbers, renumbered[self.codes], tuple(self.texts[code] for code in used.tolist()))

    def replaced(self, rows: Rows, new: "Cells") -> "Cells":
        """With `new` at the given rows; a single new cell goes into all of them."""
        numbers = self.numbers.copy()
        numbers[rows] = new.numbers
        if self.codes is None and new.codes is None:
            return Cells(numbers)
        codes = self.all_codes.copy()
        codes[rows] = np.where(new.has_text, new.all_codes + len(self.texts), NO_TEXT)
        return Cells(numbers, codes, self.texts + new.texts)

    def spelled_out(self, rows: Mask) -> "Cells":
        """The bare numbers among these rows become texts, so that they can be read another way and back."""
        bare = np.flatnonzero(rows & ~self.has_text & ~np.isnan(self.numbers))
        if not len(bare):
            return self
        values, codes = np.unique(self.numbers[bare], return_inverse=True)
        return self.replaced(
            bare, Cells(self.numbers[bare], codes.astype(np.int32), tuple(map(numerals.plain, values)))
        )

    def as_written(self) -> "Cells":
        """Without what was read from the texts. A blank that was given a value has a space for its text."""
        if self.codes is None:
            return self
        is_blank = np.array([*(text.isspace() for text in self.texts), True])
        codes = np.where(is_blank[self.codes], NO_TEXT, self.codes).astype(np.int32)
        return Cells(np.where(self.has_text, np.nan, self.numbers), codes, self.texts)

    def _or_text(self, flags: Mask) -> Mask:
        if self.codes is not None:
            flags[: len(self.codes)] |= self.codes != NO_TEXT
        return flags


def blank_cells(count: int) -> Cells:
    return Cells(np.full(count, np.nan))


def text_cells(values: Iterable[str]) -> Cells:
    places: dict[str, int] = {}
    codes = [places.setdefault(text, len(places)) if text and not text.isspace() else NO_TEXT for text in values]
    return Cells(np.full(len(codes), np.nan), np.array(codes, dtype=np.int32) if places else None, tuple(places))


def mixed_cells(values: Sequence[str | float]) -> Cells:
    texts = text_cells(value if isinstance(value, str) else "" for value in values)
    numbers = np.array([np.nan if isinstance(value, str) else value for value in values], dtype=float)
    return Cells(numbers, texts.codes, texts.texts)


class CellsBuilder:
    """Gathers a column piece by piece, straight into its final arrays."""

    def __init__(self, room: Array) -> None:
        self._numbers, self._length = room, 0
        self._places: dict[str, int] = defaultdict(itertools.count().__next__)
        self._coded: list[tuple[int, NDArray[np.int32]]] = []

    def add(self, part: Cells) -> None:
        end = self._length + len(part)
        if end > len(self._numbers):
            self._numbers = np.concatenate([self._numbers[: self._length], np.empty(len(part) + end // 2)])
        self._numbers[self._length : end] = part.numbers
        if part.codes is not None:
            # Each block of a long file brings most of the texts again, so this loop must not run in Python.
            renumbered = np.fromiter(itertools.chain(map(self._places.__getitem__, part.texts), [NO_TEXT]), np.int32)
            self._coded.append((self._length, renumbered[part.codes]))
        self._length = end

    def finish(self) -> Cells:
        end = max((start + len(part) for start, part in self._coded), default=0)
        codes = np.full(end, NO_TEXT, dtype=np.int32) if self._coded else None
        while codes is not None and self._coded:
            start, part = self._coded.pop()
            codes[start : start + len(part)] = part
        return Cells(self._numbers[: self._length], codes, tuple(self._places))


def joined(parts: Sequence[Cells]) -> Cells:
    builder = CellsBuilder(np.empty(sum(map(len, parts))))
    for part in parts:
        builder.add(part)
    return builder.finish()

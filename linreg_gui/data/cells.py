"""The cells of one column: each a number, a text, a text with the number read from it, or blank."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg_gui import numerals

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Rows = NDArray[np.intp]
NO_TEXT = -1


@dataclass(frozen=True, eq=False)
class Cells:
    """Never changed in place, so that versions of a table can share them."""

    numbers: Floats
    """NaN where there is no number."""
    codes: NDArray[np.int32] | None = None
    """Each cell's place in `texts`, or NO_TEXT; None when no cell has a text."""
    texts: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def all_codes(self) -> NDArray[np.int32]:
        return np.full(len(self), NO_TEXT, dtype=np.int32) if self.codes is None else self.codes

    @property
    def has_text(self) -> Flags:
        return np.zeros(len(self), dtype=bool) if self.codes is None else self.codes != NO_TEXT

    @property
    def filled(self) -> Flags:
        return ~np.isnan(self.numbers) if self.codes is None else self.has_text | ~np.isnan(self.numbers)

    @property
    def nbytes(self) -> int:
        return self.numbers.nbytes + (0 if self.codes is None else self.codes.nbytes)

    def text(self, row: int) -> str:
        return "" if self.codes is None or self.codes[row] == NO_TEXT else self.texts[self.codes[row]]

    def written(self, row: int) -> str:
        """The text, or else the number in full."""
        return self.text(row) or ("" if np.isnan(self.numbers[row]) else numerals.plain(self.numbers[row]))

    def text_counts(self, rows: Flags | slice = slice(None)) -> Rows:
        return np.bincount(self.all_codes[rows] + 1, minlength=len(self.texts) + 1)[1:]

    def take(self, rows: Rows | Flags | slice) -> "Cells":
        return Cells(self.numbers[rows], None if self.codes is None else self.codes[rows], self.texts)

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


def blank_cells(count: int) -> Cells:
    return Cells(np.full(count, np.nan))


def text_cells(values: Iterable[str]) -> Cells:
    places: dict[str, int] = {}
    codes = [places.setdefault(text, len(places)) if text and not text.isspace() else NO_TEXT for text in values]
    return Cells(np.full(len(codes), np.nan), np.array(codes, dtype=np.int32) if places else None, tuple(places))


def joined(parts: Sequence[Cells]) -> Cells:
    numbers = np.concatenate([part.numbers for part in parts])
    if all(part.codes is None for part in parts):
        return Cells(numbers)
    places: dict[str, int] = {}
    codes = []
    for part in parts:
        renumbered = [places.setdefault(text, len(places)) for text in part.texts]
        codes.append(np.array([*renumbered, NO_TEXT], dtype=np.int32)[part.all_codes])
    return Cells(numbers, np.concatenate(codes), tuple(places))

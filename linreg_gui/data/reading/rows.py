"""Judging single rows of a grid: does one hold names, values, years or a note?"""

import re
from enum import IntEnum
from functools import lru_cache

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data.parsing.dates import read_date
from linreg_gui.data.parsing.numbers import is_number, read_number
from linreg_gui.data.reading.headers import is_units
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.words import means_missing

_SAMPLED_ROWS, _SAMPLED_COLUMNS, _LONG_STEPS = 150, 60, 6
_NOTE_START = re.compile(r"\s*([*※＊#©`_(（]|注|備考|出[典所]|資料|(note|source|quelle)s?\b)", re.IGNORECASE)


class Holds(IntEnum):
    EMPTY = 0
    NUMBER = 1
    DATE = 2
    WITH_UNIT = 3
    MISSING = 4
    WORD = 5


@lru_cache(maxsize=20_000)
def _classify(text: str) -> Holds:
    if is_number(text):
        return Holds.WITH_UNIT if read_number(text)[2] else Holds.NUMBER
    if not np.isnan(read_date(text)).all():
        return Holds.DATE
    return Holds.MISSING if means_missing(text) else Holds.WORD


def _stand_apart(labels: Array, below: Array) -> bool:
    """Most are far from the size of what their columns hold."""
    sizes = np.abs(below)
    is_far = (10 * np.abs(labels) < np.fmin.reduce(sizes)) | (np.abs(labels) > 4 * np.fmax.reduce(sizes))
    return bool(is_far.mean() > 0.5)


class RowJudge:
    """Works from the columns that hold numbers or dates further down: a header has words in them."""

    def __init__(self, grid: Grid, filled: np.ndarray, rows: Rows) -> None:
        self.grid, self.filled, self.top = grid, filled, rows[:_SAMPLED_ROWS]
        used = [cells for cells in grid.columns if cells.take(slice(self.top[-1] + 1)).filled.any()]
        self.columns = used[:: -(-len(used) // _SAMPLED_COLUMNS)]
        kinds = np.array([self.kinds(row) for row in self.top.tolist()])
        is_value = (kinds >= Holds.NUMBER) & (kinds <= Holds.WITH_UNIT)
        with_values = np.flatnonzero(is_value.any(axis=1))
        lower = with_values[len(with_values) // 3 :] if len(with_values) else np.arange(len(kinds))
        self.typical = float(np.median(filled[self.top[lower]]))
        self.numeric = is_value[lower].sum(axis=0) > (kinds[lower] == Holds.WORD).sum(axis=0)
        tallies = [(kinds[lower] == kind).sum(axis=0) for kind in (Holds.NUMBER, Holds.DATE, Holds.WITH_UNIT)]
        self.usual = np.argmax(tallies, axis=0) + Holds.NUMBER
        self.lower = self.top[lower]

    def kinds(self, row: int) -> list[Holds]:
        return [
            _classify(text)
            if (text := cells.text(row))
            else Holds.EMPTY
            if np.isnan(cells.numbers[row])
            else Holds.NUMBER
            for cells in self.columns
        ]

    def count(self, row: int) -> tuple[int, int]:
        """The words and the values that a row has in the numeric columns. "1月" over plain numbers is a word."""
        kinds, usual = np.array(self.kinds(row))[self.numeric], self.usual[self.numeric]
        values = (kinds == usual) | (kinds == Holds.NUMBER)
        words = ~values & (kinds != Holds.EMPTY) & (kinds != Holds.MISSING)
        texts = [cells.text(row).strip() for cells, numeric in zip(self.columns, self.numeric, strict=True) if numeric]
        # "x" marks a missing value in official statistics, but is also the commonest name of all.
        letters = sum(text.lower() == "x" for text in texts) if not values.any() else 0
        return int(words.sum()) + min(letters, 1), int(values.sum())

    def is_full(self, row: int) -> bool:
        return bool(self.filled[row] >= max(0.6 * self.typical, min(2, self.typical)))

    def is_period_row(self, row: int, header: list[int]) -> bool:
        """Years, or 1, 2, 3 …, in even steps over columns that hold something else."""
        kinds = self.kinds(row)
        places = [at for at in np.flatnonzero(self.numeric).tolist() if kinds[at] == Holds.NUMBER]
        labels = np.array([read_number(self.columns[at].written(row))[0] for at in places])
        later = [other for other in self.lower[-20:].tolist() if other > row]
        if not len(labels) or not later or (labels != np.rint(labels)).any():
            return False
        below = np.array([[read_number(self.columns[at].written(other))[0] for at in places] for other in later])
        steps, has_word = np.diff(labels), self.count(row)[0] > 0
        rows_below = np.diff(below)
        in_step = len(steps) > 1 and steps[0] and np.ptp(steps) == 0 and not (np.ptp(rows_below, axis=1) == 0).any()
        # pandas numbers its columns from 0.
        is_bare = len(labels) == len(kinds) and labels[0] != 0 and np.abs(labels).max() < 100
        if len(labels) < _LONG_STEPS and (self._names_every_column(header[-1]) if header else is_bare):
            # Here 1, 2, 3 is as often the first row of a small table.
            in_step = in_step and _stand_apart(labels, below)
        # Small numbers fall into step by chance, so they must also be unlike what stands below them.
        if in_step and (np.abs(labels).min() >= 100 or (labels[0] in (0, 1) and np.isin(below, labels).mean() < 0.3)):
            return True
        if not ((labels >= 1800) & (labels <= 2100)).all():
            return False
        in_order = len(steps) and ((steps > 0).all() or (steps < 0).all()) and (np.abs(steps) <= 25).all()
        unlike = ((below >= 1500) & (below <= 2500)).mean() < 0.3
        is_round = in_order and ((np.abs(steps) == 1).all() or (labels % 5 == 0).all()) and (below % 5 > 0).mean() > 0.5
        return bool(
            ((has_word or in_order) and unlike) or (is_round and not (np.abs(rows_below) <= 25).all(axis=1).any())
        )

    def _names_every_column(self, row: int) -> bool:
        return len({cells.written(row) for cells in self.columns} - {""}) == len(self.columns)

    def continues(self, row: int, header: list[int]) -> bool:
        first, earlier = self.columns[0], header[-1]
        return (
            bool(self.filled[earlier] >= self.typical and first.written(earlier) and not first.written(row))
            and self.filled[row] < self.typical - 1
        )

    def is_absence(self, row: int, header: list[int]) -> bool:
        """A name and "absent, absent" under a complete header is data, not a second header row."""
        texts = np.array([cells.written(row) for cells in self.columns])
        is_named = (~self.numeric).any() and all(texts[~self.numeric])
        return bool(
            is_named
            and self._names_every_column(header[-1])
            and len(set(texts[self.numeric])) == 1
            and not is_units(texts.tolist())
        )

    def is_note(self, row: int) -> bool:
        words, values = self.count(row)
        first = next((text for cells in self.columns if (text := cells.text(row))), "")
        if values or not self.numeric.any():
            return self.filled[row] == 1 < self.typical and not values
        return bool(self.filled[row] <= max(1, self.typical / 2) or (words and _NOTE_START.match(first)))

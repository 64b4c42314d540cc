"""Judging single rows of a grid: does one hold names, values, years or a note?"""

import math
import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data.cells import Cells
from linreg_gui.data.parsing.dates import read_date
from linreg_gui.data.parsing.numbers import is_number, number_and_symbol, read_number
from linreg_gui.data.reading.headers import corner_names, is_diagonal_corner, is_units, labels_a_header_row
from linreg_gui.data.reading.number_headings import (
    FEWEST_SURE_STEPS,
    SMALL_NUMBER,
    are_counted_off,
    are_years,
    stand_apart,
)
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.words import means_missing

_SAMPLED_ROWS, _SAMPLED_COLUMNS, _COMPARED_ROWS = 150, 60, 20
# Of the cells that a typical row fills.
_FULL_SHARE = 0.6
_NOTE_START = re.compile(r"\s*([*※＊#©`_(（]|注|備考|出[典所]|資料|(note|source|quelle)s?\b)", re.IGNORECASE)


class Holds(IntEnum):
    EMPTY = 0
    NUMBER = 1
    DATE = 2
    WITH_UNIT = 3
    MISSING = 4
    WORD = 5


class Count(NamedTuple):
    words: int
    values: int


@lru_cache(maxsize=20_000)
def _classify(text: str) -> Holds:
    if is_number(text):
        return Holds.WITH_UNIT if read_number(text)[2] else Holds.NUMBER
    if not np.isnan(read_date(text)).all():
        return Holds.DATE
    return Holds.MISSING if means_missing(text) else Holds.WORD


def _held(cells: Cells, row: int) -> Holds:
    if text := cells.text(row):
        return _classify(text)
    return Holds.EMPTY if np.isnan(cells.numbers[row]) else Holds.NUMBER


class RowJudge:
    """Works from the columns that hold numbers or dates further down: a header has words in them."""

    def __init__(self, grid: Grid, filled: np.ndarray, rows: Rows) -> None:
        self.grid, self.filled, self.top = grid, filled, rows[:_SAMPLED_ROWS]
        used = [cells for cells in grid.columns if cells.take(slice(self.top[-1] + 1)).filled.any()]
        self.columns = used[:: math.ceil(len(used) / _SAMPLED_COLUMNS)]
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
        return [_held(cells, row) for cells in self.columns]

    def count(self, row: int) -> Count:
        """The words and the values that a row has in the numeric columns. "1月" over plain numbers is a word."""
        kinds, usual = np.array(self.kinds(row))[self.numeric], self.usual[self.numeric]
        values = (kinds == usual) | (kinds == Holds.NUMBER)
        words = ~values & (kinds != Holds.EMPTY) & (kinds != Holds.MISSING)
        texts = [cells.text(row).strip() for cells, numeric in zip(self.columns, self.numeric, strict=True) if numeric]
        # "x" marks a missing value in official statistics, but is also the commonest name of all.
        names_x = not values.any() and any(text.lower() == "x" for text in texts)
        return Count(int(words.sum()) + int(names_x), int(values.sum()))

    def is_full(self, row: int) -> bool:
        return bool(self.filled[row] >= max(_FULL_SHARE * self.typical, min(2, self.typical)))

    def is_period_row(self, row: int, header: list[int]) -> bool:
        """Years, or 1, 2, 3 …, in even steps over columns that hold something else."""
        kinds = self.kinds(row)
        places = [at for at in np.flatnonzero(self.numeric).tolist() if kinds[at] == Holds.NUMBER]
        labels = np.array([read_number(self.columns[at].written(row))[0] for at in places])
        rows_below = [other for other in self.lower[-_COMPARED_ROWS:].tolist() if other > row]
        if not len(labels) or not rows_below or (labels != np.rint(labels)).any():
            return False
        below = np.array([[read_number(self.columns[at].written(other))[0] for at in places] for other in rows_below])
        if are_counted_off(labels, below) and (not self._may_be_data(labels, header) or stand_apart(labels, below)):
            return True
        return are_years(labels, below, beside_word=self.count(row).words > 0)

    def is_top_of_grid(self, row: int) -> bool:
        """Numbers after a corner that names both axes; or in order, after the only word in a column of numbers."""
        corner, *kinds = self.kinds(row)
        if corner != Holds.WORD or len(kinds) < 2 or any(kind != Holds.NUMBER for kind in kinds):
            return False
        first = self.columns[0]
        rows_below = [other for other in self.top.tolist() if other > row][:_COMPARED_ROWS]
        if is_diagonal_corner(first.text(row)):
            return not any(is_diagonal_corner(first.text(other)) for other in rows_below)
        steps = np.diff([number_and_symbol(cells.written(row), ".")[0] for cells in self.columns[1:]])
        if not ((steps > 0).all() or (steps < 0).all()):
            return False
        if len(corner_names(first.text(row))) == 2:
            return all(len(corner_names(first.text(other))) < 2 for other in rows_below)
        is_scale = len(steps) > 1 and (np.allclose(steps, steps[0]) or "/" in first.text(row))
        return bool(is_scale and rows_below and all(_held(first, other) == Holds.NUMBER for other in rows_below))

    def is_labelled_as_header(self, row: int) -> bool:
        """As "Unit" or "Last update" is, over a column of dates."""
        return bool(self.numeric[0]) and labels_a_header_row(self.columns[0].text(row))

    def _may_be_data(self, labels: Array, header: list[int]) -> bool:
        """1, 2, 3 is as often the first row of a small table."""
        if len(labels) >= FEWEST_SURE_STEPS:
            return False
        if header:
            return self._names_every_column(header[-1])
        # pandas numbers its columns from 0.
        return len(labels) == len(self.columns) and bool(labels[0] != 0 and np.abs(labels).max() < SMALL_NUMBER)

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

"""Finding the table in a grid: its header, and where its rows begin and end."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np

from linreg_gui.data.cells import Flags, Rows
from linreg_gui.data.dates import read_date
from linreg_gui.data.numbers import read_number
from linreg_gui.data.reading.headers import is_units
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.words import is_error, means_missing

_SAMPLED_ROWS, _SAMPLED_COLUMNS = 150, 60
_MOST_HEADER_ROWS = 4
_NOTE_START = re.compile(r"\s*([*※＊#©`_(（]|注|備考|出[典所]|資料|(note|source|quelle)s?\b)", re.IGNORECASE)


class _Is(IntEnum):
    EMPTY = 0
    NUMBER = 1
    DATE = 2
    WITH_UNIT = 3
    MISSING = 4
    WORD = 5


@dataclass(frozen=True, eq=False)
class Layout:
    """Rows are places in the grid."""

    header: list[int]
    body: Rows
    above: Rows
    below: Rows
    other_table: Flags
    """Of the body's rows, those under a different header further down."""


@lru_cache(maxsize=20_000)
def _classify(text: str) -> _Is:
    point, comma, unit = read_number(text)
    if point == point or comma == comma:
        return _Is.WITH_UNIT if unit else _Is.NUMBER
    if not np.isnan(read_date(text)).all():
        return _Is.DATE
    return _Is.MISSING if means_missing(text) else _Is.WORD


def find_layout(grid: Grid, header_row: int | None) -> Layout:
    filled = np.zeros(grid.height, dtype=np.int16)
    for cells in grid.columns:
        filled += cells.filled.view(np.int8)
    rows = np.flatnonzero(filled)
    if not len(rows):
        return Layout([], rows, rows, rows, np.zeros(0, dtype=bool))
    finder = _Finder(grid, filled, rows)
    if header_row is None:
        header, start = finder.header()
    else:
        chosen = header_row - grid.first_row
        header, start = ([chosen], chosen + 1) if 0 <= chosen < grid.height else ([], max(chosen, 0))
        start = start if header_row else finder.first_full_row(with_values=False)
    body = rows[rows >= start]
    end = finder.end(body)
    above = rows[rows < min([start, *header])]
    return Layout(header, body[:end], above, body[end:], finder.other_table(body[:end], header))


class _Finder:
    """Works from the columns that hold numbers or dates further down: a header has words in them."""

    def __init__(self, grid: Grid, filled: np.ndarray, rows: Rows) -> None:
        self.grid, self.filled, self.top = grid, filled, rows[:_SAMPLED_ROWS]
        used = [cells for cells in grid.columns if cells.take(self.top).filled.any()]
        self.columns = used[:: -(-len(used) // _SAMPLED_COLUMNS)]
        kinds = np.array([self._kinds(row) for row in self.top.tolist()])
        is_value = (kinds >= _Is.NUMBER) & (kinds <= _Is.WITH_UNIT)
        with_values = np.flatnonzero(is_value.any(axis=1))
        lower = with_values[len(with_values) // 3 :] if len(with_values) else np.arange(len(kinds))
        self.typical = float(np.median(filled[self.top[lower]]))
        self.numeric = is_value[lower].sum(axis=0) > (kinds[lower] == _Is.WORD).sum(axis=0)
        tallies = [(kinds[lower] == kind).sum(axis=0) for kind in (_Is.NUMBER, _Is.DATE, _Is.WITH_UNIT)]
        self.usual = np.argmax(tallies, axis=0) + _Is.NUMBER
        self.lower = self.top[lower]

    def header(self) -> tuple[list[int], int]:
        """The header's rows, and the first row after them."""
        top = self.top.tolist()
        if not self.numeric.any():
            full = [row for row in top if self._is_full(row)]
            first = next((row for row in full if self.filled[row] >= self.typical), top[0])
            is_error_row = all(is_error(cells.text(first)) for cells in self.columns)
            return ([], first) if is_error_row else ([first], first + 1)
        header: list[int] = []
        data_rows = 0
        for place, row in enumerate(top[:100]):
            # A row that leaves the first column blank continues the header, even after a gap.
            after_gap = place > 0 and top[place - 1] < row - 1 and not (header and self._continues(row, header))
            words, values = self._count(row)
            is_heading = self._is_period_row(row) or (
                words > values and not (header and (values or self._is_absence(row, header)))
            )
            if header and (not is_heading or len(header) == _MOST_HEADER_ROWS):
                # A note or a section's name between the header and the data settles nothing yet.
                if not self._is_preamble(header, top[place:]):
                    return self._with_group_row(header), header[-1] + 1
                header = []
            if is_heading and self._is_full(row) and (after_gap or not header):
                header = [row]
            elif is_heading and header and not after_gap:
                header.append(row)
            elif not is_heading and values and self.filled[row] >= self.typical:
                data_rows += 1
                if not self._is_preamble([], top[place:]) or data_rows > 8:
                    break
        if header:
            return self._with_group_row(header), header[-1] + 1
        start = self.first_full_row()
        # A few names over many columns are still a header.
        if start > 0 and self.filled[start - 1] >= 2 and self._count(start - 1)[1] == 0:
            return [start - 1], start
        return [], start

    def first_full_row(self, with_values: bool = True) -> int:
        rows = (row for row in self.top.tolist() if self._is_full(row) and (not with_values or self._count(row)[1]))
        return next(rows, int(self.top[0]))

    def end(self, body: Rows) -> int:
        """How many of the rows are data: those after the last are notes."""
        end = len(body)
        while end > 0 and len(body) - end < 200 and self._is_note(int(body[end - 1])):
            end -= 1
        gaps = np.flatnonzero(np.diff(body[:end]) > 1) + 1
        if len(gaps) and end - gaps[-1] <= 10 and gaps[-1] > end - gaps[-1]:
            closing = body[gaps[-1] : end].tolist()
            if all(self.filled[row] <= 2 < self.typical and self._count(row)[0] for row in closing):
                return int(gaps[-1])
        return end

    def other_table(self, body: Rows, header: list[int]) -> Flags:
        other = np.zeros(len(body), dtype=bool)
        if not len(body):
            return other
        gaps = np.flatnonzero(np.diff(body) > 1) + 1
        known = [[cells.written(row) for cells in self.columns] for row in header]
        starts = gaps[:200].tolist() if len(gaps) < len(body) / 3 else []
        # The same names in another order need no gap to mark a new table.
        for cells in [cells for cells, numeric in zip(self.columns, self.numeric, strict=True) if numeric][:1]:
            names = {name for row in known for name in row}
            codes = [code for code, text in enumerate(cells.texts) if text in names]
            rows = cells.text_rows[np.isin(cells.text_codes, codes)][:200]
            starts += np.searchsorted(body, rows[(rows >= body[0]) & (rows <= body[-1])]).tolist()
        for start in sorted(starts):
            # The other table may have a title of its own.
            row = int(body[start + int(self.filled[body[start]] == 1 and start + 1 < len(body))])
            words, values = self._count(row)
            texts = [cells.written(row) for cells in self.columns]
            is_new = texts not in known and len(set(texts) - {""}) == sum(map(bool, texts)) > 1
            if is_new and not values and words >= min(2, self.numeric.sum()) > 0:
                other[start:] = True
                break
        return other

    def _kinds(self, row: int) -> list[_Is]:
        return [
            _classify(text) if (text := cells.text(row)) else _Is.EMPTY if np.isnan(cells.numbers[row]) else _Is.NUMBER
            for cells in self.columns
        ]

    def _count(self, row: int) -> tuple[int, int]:
        """The words and the values that a row has in the numeric columns. "1月" over plain numbers is a word."""
        kinds, usual = np.array(self._kinds(row))[self.numeric], self.usual[self.numeric]
        values = (kinds == usual) | (kinds == _Is.NUMBER)
        words = ~values & (kinds != _Is.EMPTY) & (kinds != _Is.MISSING)
        texts = [cells.text(row).strip() for cells, numeric in zip(self.columns, self.numeric, strict=True) if numeric]
        # "x" marks a missing value in official statistics, but is also the commonest name of all.
        letters = sum(text.lower() == "x" for text in texts) if not values.any() else 0
        return int(words.sum()) + min(letters, 1), int(values.sum())

    def _is_full(self, row: int) -> bool:
        return bool(self.filled[row] >= max(0.6 * self.typical, min(2, self.typical)))

    def _is_period_row(self, row: int) -> bool:
        """Years, or 1, 2, 3 …, in even steps over columns that hold something else."""
        kinds = self._kinds(row)
        places = [at for at in np.flatnonzero(self.numeric).tolist() if kinds[at] == _Is.NUMBER]
        labels = np.array([read_number(self.columns[at].written(row))[0] for at in places])
        later = [other for other in self.lower[-20:].tolist() if other > row]
        if not len(labels) or not later or (labels != np.rint(labels)).any():
            return False
        below = np.array([[read_number(self.columns[at].written(other))[0] for at in places] for other in later])
        steps, has_word = np.diff(labels), self._count(row)[0] > 0
        rows_below = np.diff(below)
        in_step = len(steps) > 1 and steps[0] and np.ptp(steps) == 0 and not (np.ptp(rows_below, axis=1) == 0).any()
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

    def _continues(self, row: int, header: list[int]) -> bool:
        first, earlier = self.columns[0], header[-1]
        return (
            bool(self.filled[earlier] >= self.typical and first.written(earlier) and not first.written(row))
            and self.filled[row] < self.typical - 1
        )

    def _is_absence(self, row: int, header: list[int]) -> bool:
        """A name and "absent, absent" under a complete header is data, not a second header row."""
        texts = np.array([cells.written(row) for cells in self.columns])
        names = {cells.written(header[-1]) for cells in self.columns} - {""}
        is_named = (~self.numeric).any() and all(texts[~self.numeric])
        return bool(
            is_named
            and len(names) == len(texts)
            and len(set(texts[self.numeric])) == 1
            and not is_units(texts.tolist())
        )

    def _is_preamble(self, header: list[int], rows: list[int]) -> bool:
        """Are these rows details of the export, with the real header still to come?"""
        widest = max(self.filled[[*header, rows[0]]])
        for place, row in enumerate(rows[1:12], 1):
            words, values = self._count(row)
            if words and not values and self.filled[row] >= max(self.typical, 2) and len(rows) > 2 * place + 1:
                after_gap = rows[place - 1] < row - 1
                labelled = all(self._kinds(earlier)[0] == _Is.WORD for earlier in rows[:place])
                repeated = any(self.columns[-1].written(row) == self.columns[-1].written(at) for at in header)
                return not repeated and bool(
                    self.filled[row] > widest or ((after_gap or self.numeric[0]) and labelled and widest <= 2)
                )
            widest = max(widest, self.filled[row])
        return False

    def _with_group_row(self, header: list[int]) -> list[int]:
        above = header[0] - 1
        if len(header) > 1 or above < 0 or not self.filled[above]:
            return header
        kinds = [*self._kinds(above), _Is.EMPTY]
        is_title = self.filled[above] == 1 and kinds[0] != _Is.EMPTY
        is_detail = kinds[0] == _Is.WORD and self.filled[above] == 2 and kinds[1] not in (_Is.EMPTY, _Is.WORD)
        is_detail |= self.columns[0].text(above).rstrip().endswith((":", "："))
        return header if is_title or is_detail else [above, *header]

    def _is_note(self, row: int) -> bool:
        words, values = self._count(row)
        first = next((text for cells in self.columns if (text := cells.text(row))), "")
        if values or not self.numeric.any():
            return self.filled[row] == 1 < self.typical and not values
        return bool(self.filled[row] <= max(1, self.typical / 2) or (words and _NOTE_START.match(first)))

"""Finding the table in a grid: its header, and where its rows begin and end."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.data.reading.rows import Holds, RowJudge
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.words import is_error

_MOST_HEADER_ROWS = 4
_SEARCHED_ROWS = 100
# Details of an export, above the real header: how many of their rows may hold values, and how far ahead it is sought.
_MOST_DETAIL_ROWS, _PREAMBLE_REACH = 8, 12
_MOST_NOTES, _MOST_ROWS_AFTER_GAP = 200, 10
_MOST_TRIED_STARTS = 200


@dataclass(frozen=True, eq=False)
class Layout:
    """Rows are places in the grid."""

    header: list[int]
    body: Rows
    above: Rows
    below: Rows
    other_table: Mask
    """Of the body's rows, those under a different header further down."""


def find_layout(grid: Grid, header_row: int | None) -> Layout:
    filled = np.zeros(grid.height, dtype=np.int16)
    for cells in grid.columns:
        filled += cells.filled.view(np.int8)
    rows = np.flatnonzero(filled)
    if not len(rows):
        return Layout([], rows, rows, rows, np.zeros(0, dtype=bool))
    finder = _Finder(grid, filled, rows)
    header, start = finder.header() if header_row is None else finder.chosen_header(header_row)
    if len(header) > 1 and finder.is_first_of_headings(header[-1], start):
        start = header.pop()
    body = rows[rows >= start]
    end = finder.end(body)
    above = rows[rows < min([start, *header])]
    titles = [*above.tolist(), *header[:-1]]
    return Layout(header, body[:end], above, body[end:], finder.other_table(body[:end], header, titles))


class _Finder(RowJudge):
    def header(self) -> tuple[list[int], int]:
        """The header's rows, and the first row after them."""
        if not self.numeric.any():
            return self._header_over_words()
        if header := self._rows_of_names():
            return self._with_group_row(header), header[-1] + 1
        start = self.first_full_row()
        # A few names over many columns are still a header.
        if start > 0 and self.filled[start - 1] >= 2 and not self.count(start - 1).values:
            return [start - 1], start
        return [], start

    def chosen_header(self, header_row: int) -> tuple[list[int], int]:
        """As `header`, from the user's `ReadOptions.header_row`."""
        row = header_row - self.grid.first_row
        header, start = ([row], row + 1) if 0 <= row < self.grid.height else ([], max(row, 0))
        return header, start if header_row else self.first_full_row(with_values=False)

    def is_first_of_headings(self, row: int, start: int) -> bool:
        """A single text, with more of its kind further down."""
        is_lone_text = self.filled[row] == 1 < self.typical and self.columns[0].text(row)
        return bool(is_lone_text and (self.filled[start:] == 1).any())

    def _header_over_words(self) -> tuple[list[int], int]:
        """Without a column of values, the first row that is as full as most must be the header."""
        top = self.top.tolist()
        first = next((row for row in top if self.is_full(row) and self.filled[row] >= self.typical), top[0])
        is_error_row = all(is_error(cells.text(first)) for cells in self.columns)
        return ([], first) if is_error_row else ([first], first + 1)

    def _rows_of_names(self) -> list[int]:
        top, header, detail_rows = self.top.tolist(), list[int](), 0
        for place, row in enumerate(top[:_SEARCHED_ROWS]):
            # A row that leaves the first column blank continues the header, even after a gap.
            after_gap = place > 0 and top[place - 1] < row - 1 and not (header and self.continues(row, header))
            holds_names = self._holds_names(row, header)
            if header and (not holds_names or len(header) == _MOST_HEADER_ROWS):
                # A note or a section's name between the header and the data settles nothing yet.
                if not self._is_preamble(header, top[place:]):
                    break
                header = []
            if holds_names:
                if header and not after_gap:
                    header.append(row)
                elif self.is_full(row):
                    header = [row]
            elif self.count(row).values and self.filled[row] >= self.typical:
                detail_rows += 1
                if detail_rows > _MOST_DETAIL_ROWS or not self._is_preamble([], top[place:]):
                    break
        return header

    def _holds_names(self, row: int, header: list[int]) -> bool:
        if self.is_period_row(row, header):
            return True
        words, values = self.count(row)
        if header:
            return words > 0 and not values and not self.is_absence(row, header)
        return words > values

    def first_full_row(self, with_values: bool = True) -> int:
        rows = (row for row in self.top.tolist() if self.is_full(row) and (not with_values or self.count(row).values))
        return next(rows, int(self.top[0]))

    def end(self, body: Rows) -> int:
        """How many of the rows are data: those after the last are notes."""
        end = len(body)
        while end > 0 and len(body) - end < _MOST_NOTES and self.is_note(int(body[end - 1])):
            end -= 1
        gaps = np.flatnonzero(np.diff(body[:end]) > 1) + 1
        if len(gaps) and end - gaps[-1] <= min(_MOST_ROWS_AFTER_GAP, gaps[-1] - 1):
            closing = body[gaps[-1] : end].tolist()
            if all(self.filled[row] <= 2 < self.typical and self.count(row).words for row in closing):
                return int(gaps[-1])
        return end

    def other_table(self, body: Rows, header: list[int], titles: list[int]) -> Mask:
        other = np.zeros(len(body), dtype=bool)
        if not len(body):
            return other
        header_texts = [[cells.written(row) for cells in self.columns] for row in header]
        title_texts = {self.columns[0].text(row) for row in titles} - {""}
        for start in self._possible_starts(body, header_texts):
            has_title = self.filled[body[start]] == 1 and start + 1 < len(body)
            row = int(body[start + 1 if has_title else start])
            texts = [cells.written(row) for cells in self.columns]
            if texts not in header_texts and texts[0] not in title_texts and self._could_be_header(row, texts):
                other[start:] = True
                break
        return other

    def _possible_starts(self, body: Rows, header_texts: list[list[str]]) -> list[int]:
        """Places in the body: after a gap, unless gaps are everywhere, and where one of the header's names recurs."""
        gaps = np.flatnonzero(np.diff(body) > 1) + 1
        starts = gaps[:_MOST_TRIED_STARTS].tolist() if len(gaps) < len(body) / 3 else []
        if self.numeric.any():
            cells, names = self.columns[self.numeric.argmax()], {name for row in header_texts for name in row}
            codes = [code for code, text in enumerate(cells.texts) if text in names]
            rows = cells.text_rows[np.isin(cells.text_codes, codes)][:_MOST_TRIED_STARTS]
            starts += np.searchsorted(body, rows[(rows >= body[0]) & (rows <= body[-1])]).tolist()
        return sorted(starts)

    def _could_be_header(self, row: int, texts: list[str]) -> bool:
        names, (words, values) = [text for text in texts if text], self.count(row)
        return len(set(names)) == len(names) > 1 and not values and bool(words >= min(2, self.numeric.sum()) > 0)

    def _is_preamble(self, header: list[int], rows: list[int]) -> bool:
        """Are these rows details of the export, with the real header still to come?"""
        widest = max(self.filled[[*header, rows[0]]])
        for place, row in enumerate(rows[1:_PREAMBLE_REACH], 1):
            words, values = self.count(row)
            most_rows_follow = len(rows) > 2 * place + 1
            if words and not values and self.filled[row] >= max(self.typical, 2) and most_rows_follow:
                if any(self.columns[-1].written(row) == self.columns[-1].written(earlier) for earlier in header):
                    return False
                stands_apart = rows[place - 1] < row - 1 or self.numeric[0]
                follows_pairs = widest <= 2 and all(self.kinds(earlier)[0] == Holds.WORD for earlier in rows[:place])
                return bool(self.filled[row] > widest or (stands_apart and follows_pairs))
            widest = max(widest, self.filled[row])
        return False

    def _with_group_row(self, header: list[int]) -> list[int]:
        above = header[0] - 1
        if len(header) > 1 or above < 0 or not self.filled[above]:
            return header
        kinds = [*self.kinds(above), Holds.EMPTY]
        is_title = self.filled[above] == 1 and kinds[0] != Holds.EMPTY
        is_detail = kinds[0] == Holds.WORD and self.filled[above] == 2 and kinds[1] not in (Holds.EMPTY, Holds.WORD)
        is_detail |= self.columns[0].text(above).rstrip().endswith((":", "："))
        return header if is_title or is_detail else [above, *header]

"""Finding the table in a grid: its header, and where its rows begin and end."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.data.reading.headers import read_header
from linreg_gui.data.reading.repeats import repeated_headers, retitled_headers
from linreg_gui.data.reading.rows import Holds, RowJudge
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.words import is_error

# A header may be longer if its rows are labelled, or its names are staggered.
_MOST_HEADER_ROWS, _MOST_STAGGERED_ROWS = 4, 6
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

    @property
    def after_blank_rows(self) -> Rows:
        """Where the body goes on after a gap, but for the rows of another table."""
        if self.body[-1] - self.body[0] < len(self.body):
            return self.body[:0]
        return self.body[1:][(np.diff(self.body) > 1) & ~self.other_table[1:]]


def find_layout(grid: Grid, header_row: int | None, declined: Container[str] = ()) -> Layout:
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
    if header_row is None:
        header, start = _as_written(grid, header, start, int(rows[0]), declined)
    body = rows[rows >= start]
    end = len(body) if "skipped_below" in declined else finder.end(body)
    above = rows[rows < min([start, *header])]
    titles = [*above.tolist(), *header[:-1]]
    return Layout(header, body[:end], above, body[end:], finder.other_table(body[:end], header, titles))


def _as_written(grid: Grid, header: list[int], start: int, top: int, declined: Container[str]) -> tuple[list[int], int]:
    """The header and the first row after it, without the readings that the user has turned down."""
    if "skipped_above" in declined and top < min([start, *header]):
        header, start = ([top], top + 1) if header else ([], top)
    if "header_rows" in declined and len(header) > 1:
        naming_row = read_header(grid, header).row or header[0]
        header, start = [naming_row], naming_row + 1
    if "no_header" in declined and not header:
        header, start = [start], start + 1
    return header, start


class _Finder(RowJudge):
    def header(self) -> tuple[list[int], int]:
        """The header's rows, and the first row after them."""
        if not self.numeric.any():
            return self._header_over_words()
        if header := self._rows_of_names():
            return self._with_staggered_rows(self._with_group_row(header), header[-1] + 1), header[-1] + 1
        start = self.first_full_row()
        if self._numbers_the_names_below(start):
            return [start, start + 1], start + 2
        # A few names over many columns are still a header.
        if start > 0 and self.filled[start - 1] >= 2 and not self.count(start - 1).values:
            return self._with_staggered_rows([start - 1], start), start
        above = self.top[self.top < start]
        header = self._with_staggered_rows([], int(above[-1]) + 1) if len(above) else []
        return header if 2 * len(self._named(header)) > len(self.columns) else [], start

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
            holds_names = self._holds_names(row, header) or self._is_inside_header(row, header)
            if header and (not holds_names or self._is_complete(header, row)):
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

    def _numbers_the_names_below(self, row: int) -> bool:
        """A label and numbers, such as "Trial 1 1 2 2", over a row that has a word in every column of values."""
        if row + 2 >= self.grid.height or not self.count(row).words:
            return False
        return self.count(row + 1).words == self.numeric.sum() > 1

    def _is_complete(self, header: list[int], next_row: int) -> bool:
        return len(header) >= _MOST_HEADER_ROWS and not self.is_labelled_as_header(next_row)

    def _holds_names(self, row: int, header: list[int]) -> bool:
        if self.is_period_row(row, header):
            return True
        if not header:
            words, values = self.count(row)
            return words > values or self.is_top_of_grid(row)
        if self.is_labelled_as_header(row) and self.is_labelled_as_header(header[-1]) and row == header[-1] + 1:
            return True
        words, values = self.count(row)
        if values:
            # A name such as "per 100,000" may be broken over the rows.
            return words >= values and not self.is_full(row) and not self.columns[0].written(row)
        return words > 0 and not self.is_absence(row, header)

    def _is_inside_header(self, row: int, header: list[int]) -> bool:
        """It names only the first columns, or has an unknown label, and the header goes on under it."""
        if not header or header[-1] != row - 1 or row + 1 >= self.grid.height:
            return False
        if self.is_labelled_as_header(row - 1) and self.is_labelled_as_header(row + 1):
            return self.kinds(row)[0] == Holds.WORD
        names_first_column = not any(self.columns[0].written(other) for other in (*header, row + 1))
        return names_first_column and not any(self.count(row)) and self._holds_names(row + 1, header)

    def _named(self, rows: list[int]) -> set[int]:
        return {at for at, cells in enumerate(self.columns) if any(cells.written(row) for row in rows)}

    def _with_staggered_rows(self, header: list[int], start: int) -> list[int]:
        """With the rows just above it, as far up as one of them names a column of values that has no name yet."""
        top = min([start, *header])
        for row in range(top - 1, max(start - 1 - _MOST_STAGGERED_ROWS, -1), -1):
            words, values = self.count(row)
            if not self.filled[row] or values > words or self._is_title_or_detail(row, start - 1):
                break
            newly_named = self._named([row]) - self._named(list(range(row + 1, start)))
            if self.numeric[list(newly_named)].any():
                header = [*range(row, min([start, *header])), *header]
        return header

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
            if texts in header_texts or texts[0] in title_texts or not self._could_be_header(row, texts, header):
                continue
            if not self._repeats_header(row, header):
                other[start:] = True
                break
        return other

    def _repeats_header(self, row: int, header: list[int]) -> bool:
        rows = np.array([row])
        is_retitled = not self.filled[row - 1] and len(retitled_headers(self.grid, header, rows)) > 0
        return is_retitled or bool(repeated_headers(self.grid, header, rows)[0])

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

    def _could_be_header(self, row: int, texts: list[str], header: list[int]) -> bool:
        """It has words over the numbers, or other years after the header's first name."""
        names, (words, values) = [text for text in texts if text], self.count(row)
        if not len(set(names)) == len(names) > 1:
            return False
        if values:
            has_first_name = bool(header) and texts[0] == self.columns[0].text(header[-1]) != ""
            return has_first_name and self.is_period_row(header[-1], [])
        return bool(words >= min(2, self.numeric.sum()) > 0)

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
                if self.filled[row] > widest or (stands_apart and follows_pairs):
                    return True
                # It may hold the titles over a wider row of names.
                if rows[place - 1] == row - 1 or self.count(rows[place + 1]).values:
                    return False
            widest = max(widest, self.filled[row])
        return False

    def _with_group_row(self, header: list[int]) -> list[int]:
        above = header[0] - 1
        if len(header) > 1 or above < 0 or not self.filled[above]:
            return header
        return header if self._is_title_or_detail(above, header[-1]) else [above, *header]

    def _is_title_or_detail(self, row: int, names_row: int) -> bool:
        kinds = [*self.kinds(row), Holds.EMPTY]
        is_title = self.filled[row] == 1 and kinds[0] != Holds.EMPTY
        is_detail = kinds[0] == Holds.WORD and self.filled[row] == 2 and kinds[1] not in (Holds.EMPTY, Holds.WORD)
        is_detail |= self.columns[0].text(row).rstrip().endswith((":", "："))
        return bool(is_title or is_detail) or self._holds_titles(row, names_row)

    def _holds_titles(self, row: int, names_row: int) -> bool:
        """One at the corner of each of several tables. Over equal headers they tell blocks apart, and are kept."""
        names = [cells.written(names_row) for cells in self.grid.columns]
        corners = [at for at, cells in enumerate(self.grid.columns) if cells.written(row)]
        if len(corners) < 2 or any(names[at - 1] for at in corners[1:]) or any(names[: corners[0]]):
            return False
        headers = [tuple(filter(None, names[left:right])) for left, right in pairwise([*corners, len(names)])]
        have_own_labels = len({names[at] for at in corners}) == 1
        return have_own_labels and all(len(header) > 1 for header in headers) and len(set(headers)) > 1

"""Finding the table in a grid: its header, and where its rows begin and end."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.data.reading.rows import Holds, RowJudge
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.words import is_error

_MOST_HEADER_ROWS = 4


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
    if header_row is None:
        header, start = finder.header()
    else:
        chosen = header_row - grid.first_row
        header, start = ([chosen], chosen + 1) if 0 <= chosen < grid.height else ([], max(chosen, 0))
        start = start if header_row else finder.first_full_row(with_values=False)
    if (
        len(header) > 1
        and filled[header[-1]] == 1 < finder.typical
        and finder.columns[0].text(header[-1])
        and (filled[start:] == 1).any()
    ):
        # It is the first of the headings that go on below.
        start = header.pop()
    body = rows[rows >= start]
    end = finder.end(body)
    above = rows[rows < min([start, *header])]
    return Layout(
        header,
        body[:end],
        above,
        body[end:],
        finder.other_table(body[:end], header, np.append(above, header[:-1]).astype(int)),
    )


class _Finder(RowJudge):
    def header(self) -> tuple[list[int], int]:
        """The header's rows, and the first row after them."""
        top = self.top.tolist()
        if not self.numeric.any():
            full = [row for row in top if self.is_full(row)]
            first = next((row for row in full if self.filled[row] >= self.typical), top[0])
            is_error_row = all(is_error(cells.text(first)) for cells in self.columns)
            return ([], first) if is_error_row else ([first], first + 1)
        header: list[int] = []
        data_rows = 0
        for place, row in enumerate(top[:100]):
            # A row that leaves the first column blank continues the header, even after a gap.
            after_gap = place > 0 and top[place - 1] < row - 1 and not (header and self.continues(row, header))
            words, values = self.count(row)
            is_heading = self.is_period_row(row, header) or (
                words > values and not (header and (values or self.is_absence(row, header)))
            )
            if header and (not is_heading or len(header) == _MOST_HEADER_ROWS):
                # A note or a section's name between the header and the data settles nothing yet.
                if not self._is_preamble(header, top[place:]):
                    return self._with_group_row(header), header[-1] + 1
                header = []
            if is_heading and self.is_full(row) and (after_gap or not header):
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
        if start > 0 and self.filled[start - 1] >= 2 and self.count(start - 1)[1] == 0:
            return [start - 1], start
        return [], start

    def first_full_row(self, with_values: bool = True) -> int:
        rows = (row for row in self.top.tolist() if self.is_full(row) and (not with_values or self.count(row)[1]))
        return next(rows, int(self.top[0]))

    def end(self, body: Rows) -> int:
        """How many of the rows are data: those after the last are notes."""
        end = len(body)
        while end > 0 and len(body) - end < 200 and self.is_note(int(body[end - 1])):
            end -= 1
        gaps = np.flatnonzero(np.diff(body[:end]) > 1) + 1
        if len(gaps) and end - gaps[-1] <= 10 and gaps[-1] > end - gaps[-1]:
            closing = body[gaps[-1] : end].tolist()
            if all(self.filled[row] <= 2 < self.typical and self.count(row)[0] for row in closing):
                return int(gaps[-1])
        return end

    def other_table(self, body: Rows, header: list[int], above: Rows) -> Mask:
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
            words, values = self.count(row)
            texts = [cells.written(row) for cells in self.columns]
            is_new = texts not in known and len(set(texts) - {""}) == sum(map(bool, texts)) > 1
            is_new &= texts[0] not in {self.columns[0].text(title) or None for title in above.tolist()}
            if is_new and not values and words >= min(2, self.numeric.sum()) > 0:
                other[start:] = True
                break
        return other

    def _is_preamble(self, header: list[int], rows: list[int]) -> bool:
        """Are these rows details of the export, with the real header still to come?"""
        widest = max(self.filled[[*header, rows[0]]])
        for place, row in enumerate(rows[1:12], 1):
            words, values = self.count(row)
            if words and not values and self.filled[row] >= max(self.typical, 2) and len(rows) > 2 * place + 1:
                after_gap = rows[place - 1] < row - 1
                labelled = all(self.kinds(earlier)[0] == Holds.WORD for earlier in rows[:place])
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
        kinds = [*self.kinds(above), Holds.EMPTY]
        is_title = self.filled[above] == 1 and kinds[0] != Holds.EMPTY
        is_detail = kinds[0] == Holds.WORD and self.filled[above] == 2 and kinds[1] not in (Holds.EMPTY, Holds.WORD)
        is_detail |= self.columns[0].text(above).rstrip().endswith((":", "："))
        return header if is_title or is_detail else [above, *header]

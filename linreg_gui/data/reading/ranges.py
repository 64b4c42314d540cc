"""A range of cells, as a spreadsheet writes it."""

import re

from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.reading.notices import read_as
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.words import narrowed

BAD_RANGE = NoticeKind(
    "bad_range",
    Severity.REFUSAL,
    later("“{text}” is not a range that holds cells of this sheet. Write it as A3:F40."),
    read_as,
)
_RANGE = re.compile(r"([A-Z]{1,3})([1-9]\d{0,7}):([A-Z]{1,3})([1-9]\d{0,7})?")


def column_letters(position: int) -> str:
    return (column_letters(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)


def column_position(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def cropped(grid: Grid, cells: str) -> Grid:
    if not (corners := _RANGE.fullmatch(narrowed(cells).upper().replace("$", ""))):
        raise Refusal(BAD_RANGE(text=cells))
    first_letters, first_row, last_letters, last_row = corners.groups()
    left = max(column_position(first_letters) - grid.first_column, 0)
    right = max(column_position(last_letters) - grid.first_column + 1, 0)
    top = max(int(first_row) - grid.first_row, 0)
    bottom = max(int(last_row) - grid.first_row + 1, 0) if last_row else grid.height
    columns = [column.take(slice(top, bottom)) for column in grid.columns[left:right]]
    if not columns or not len(columns[0]):
        raise Refusal(BAD_RANGE(text=cells))
    return Grid(
        columns,
        grid.first_row + top,
        grid.first_column + left,
        merged_down=[(at - left, first - top, last - top) for at, first, last in grid.merged_down],
        hidden_rows=grid.hidden_rows,
        struck_rows=grid.struck_rows,
        known={at - left: form for at, form in grid.known.items()},
    )

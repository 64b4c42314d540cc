"""A range of cells, as a spreadsheet writes it."""

import re

from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.limits import MOST_ROWS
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
    if found := _RANGE.fullmatch(narrowed(cells).upper().replace("$", "")):
        left, right = (max(column_position(found[at]) - grid.first_column + (at == 3), 0) for at in (1, 3))
        top, bottom = (
            max(int(found[2]) - grid.first_row, 0),
            max(int(found[4] or MOST_ROWS * 2) - grid.first_row + 1, 0),
        )
        if (columns := [one.take(slice(top, bottom)) for one in grid.columns[left:right]]) and len(columns[0]):
            merged = [(at - left, first - top, last - top) for at, first, last in grid.merged_down]
            known = {at - left: form for at, form in grid.known.items()}
            return Grid(
                columns,
                grid.first_row + top,
                grid.first_column + left,
                [],
                merged,
                grid.hidden_rows,
                grid.struck_rows,
                known,
            )
    raise Refusal(BAD_RANGE(text=cells))

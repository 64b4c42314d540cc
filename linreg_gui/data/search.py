"""Finding cells."""

from collections.abc import Callable

import numpy as np

from linreg_gui import numerals
from linreg_gui.data.cells import Flags
from linreg_gui.data.dates import typed_date
from linreg_gui.data.numbers import typed_number
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded
from linreg_gui.progress import checkpoint


def next_cell(
    table: Table, after: tuple[int, int], matches: Callable[[Column], Flags | None]
) -> tuple[int, int] | None:
    """The next matching cell in reading order, starting over at the top."""
    ahead, behind = [], []
    for position, column in enumerate(table.columns):
        checkpoint(position / len(table.columns))
        flags = matches(column)
        if flags is None or not flags.any():
            continue
        behind.append((int(flags.argmax()), position))
        start = max(after[0] + (position <= after[1]), 0)
        if flags[start:].any():
            ahead.append((start + int(flags[start:].argmax()), position))
    return min(ahead or behind, default=None)


def containing(wanted: str) -> Callable[[Column], Flags]:
    """Texts match in part and in any letter case; numbers and dates match by value."""
    part, number = folded(wanted), typed_number(wanted, numerals.marks.decimal)

    def matches(column: Column) -> Flags:
        cells = column.cells
        by_value = cells.numbers == (typed_date(wanted, column.form.order) if column.kind == "date" else number)
        if cells.codes is None:
            return np.asarray(by_value)
        by_text = np.array([*(part in folded(text) for text in cells.texts), False])[cells.all_codes]
        return np.asarray(by_value | by_text)

    return matches

"""Finding cells."""

from collections.abc import Callable

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Mask
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.numbers import typed_number
from linreg_gui.data.table import Column, Table
from linreg_gui.data.typed_values import typed_value
from linreg_gui.data.words import folded


def next_cell(table: Table, after: tuple[int, int], matches: Callable[[Column], Mask | None]) -> tuple[int, int] | None:
    """The next matching cell in reading order, starting over at the top."""
    ahead, behind = [], []
    for position, column in enumerate(table.columns):
        checkpoint(position / len(table.columns))
        flags = matches(column)
        if flags is None or not flags.any():
            continue
        behind.append((int(flags.argmax()), position))
        start = max(after[0] + 1 if position <= after[1] else after[0], 0)
        if flags[start:].any():
            ahead.append((start + int(flags[start:].argmax()), position))
    return min(ahead or behind, default=None)


def containing(wanted: str) -> Callable[[Column], Mask]:
    """Texts match in part and in any letter case; numbers and dates match by value."""
    part, number = folded(wanted), typed_number(wanted, numerals.marks.decimal)

    def matches(column: Column) -> Mask:
        cells = column.cells
        by_value = cells.numbers == (number if column.kind == Kind.TEXT else typed_value(column, wanted))
        if cells.codes is None:
            return np.asarray(by_value)
        by_text = np.array([*(part in folded(text) for text in cells.texts), False])[cells.all_codes]
        return np.asarray(by_value | by_text)

    return matches


def edge(filled: Mask, start: int, forwards: bool) -> int:
    """Where Ctrl and an arrow lead: to the end of this run of filled cells, or else to the next filled cell."""
    line = filled[start:] if forwards else filled[start::-1]
    if len(line) > 1 and line[0] and line[1]:
        distance = len(line) - 1 if line.all() else int(line.argmin()) - 1
    else:
        distance = int(line[1:].argmax()) + 1 if line[1:].any() else len(line) - 1
    return start + distance if forwards else start - distance

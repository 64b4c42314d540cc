"""A column, or a selection, at a glance."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column, Table


@dataclass(frozen=True)
class Profile:
    count: int
    blanks: int
    unreadable: int
    mean: float = math.nan
    sd: float = math.nan
    low: float = math.nan
    high: float = math.nan


def profile(column: Column, table: Table) -> Profile:
    filled = int(column.cells.filled.sum())
    blanks = len(column.cells) - filled - int(table.empty_among(~column.cells.filled).sum())
    if column.kind == Kind.TEXT:
        return Profile(filled, blanks, 0)
    values = column.cells.numbers[~np.isnan(column.cells.numbers)]
    if not len(values):
        return Profile(0, blanks, filled)
    with np.errstate(over="ignore", invalid="ignore"):
        sd = float(values.std(ddof=1)) if len(values) > 1 else math.nan
        return Profile(len(values), blanks, filled - len(values), values.mean(), sd, values.min(), values.max())


def selection_figures(table: Table, areas: Sequence[tuple[range, range]]) -> tuple[int, float, float]:
    """How many of the cells are filled, and the sum and mean of their numbers. A cell counts once."""
    filled, count, total = 0, 0, 0.0
    for position in {position for _, positions in areas for position in positions if position < len(table.columns)}:
        checkpoint()
        column, chosen = table.columns[position], np.zeros(len(table), dtype=bool)
        for rows in (rows for rows, positions in areas if position in positions):
            chosen[rows.start : rows.stop] = True
        filled += int(np.count_nonzero(column.cells.filled & chosen))
        if column.kind == Kind.NUMBER:
            numbers = column.cells.numbers[chosen & ~np.isnan(column.cells.numbers)]
            with np.errstate(over="ignore", invalid="ignore"):
                count, total = count + len(numbers), total + float(numbers.sum())
    return filled, total if count else math.nan, total / count if count else math.nan

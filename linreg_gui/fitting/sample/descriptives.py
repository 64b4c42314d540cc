"""What a paper tells of each column. Every row counts once, whatever the model's weights."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.levels import levels_of
from linreg_gui.data.table import Column
from linreg_gui.project.spec import Spec

# A column with more different cells than these holds names or notes, whose counts tell nothing.
_MOST_COUNTED = 1000


@dataclass(frozen=True, eq=False)
class NumberFigures:
    column: Column
    count: int
    mean: float = math.nan
    sd: float = math.nan
    minimum: float = math.nan
    median: float = math.nan
    maximum: float = math.nan


@dataclass(frozen=True, eq=False)
class LevelCounts:
    column: Column
    count: int
    levels: dict[str, int]


def describe_columns(columns: Sequence[Column], spec: Spec, rows: Mask) -> list[NumberFigures | LevelCounts]:
    described: list[NumberFigures | LevelCounts] = []
    for done, column in enumerate(columns):
        checkpoint(done / len(columns))
        described.append(_level_counts(column, rows) if spec.is_category(column) else _number_figures(column, rows))
    return described


def _number_figures(column: Column, rows: Mask) -> NumberFigures:
    numbers = column.cells.numbers
    values = numbers[rows & ~np.isnan(numbers)]
    if not len(values):
        return NumberFigures(column, 0)
    with np.errstate(over="ignore", invalid="ignore"):
        sd = values.std(ddof=1) if len(values) > 1 else math.nan
        figures = values.mean(), sd, values.min(), np.median(values), values.max()
    return NumberFigures(column, len(values), *map(float, figures))


def _level_counts(column: Column, rows: Mask) -> LevelCounts:
    levels = levels_of(column, _MOST_COUNTED)
    if levels is None:
        return LevelCounts(column, int(np.count_nonzero(column.cells.filled & rows)), {})
    counts = {name: count for name, count in zip(levels.names, levels.counts(rows).tolist(), strict=True) if count}
    return LevelCounts(column, sum(counts.values()), counts)

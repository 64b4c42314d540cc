"""A column at a glance."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_gui.data.table import Column


@dataclass(frozen=True)
class Profile:
    count: int
    blanks: int
    unreadable: int
    mean: float = math.nan
    sd: float = math.nan
    low: float = math.nan
    high: float = math.nan


def profile(column: Column) -> Profile:
    filled = int(column.cells.filled.sum())
    blanks = len(column.cells) - filled
    if column.kind == "text":
        return Profile(filled, blanks, 0)
    values = column.cells.numbers[~np.isnan(column.cells.numbers)]
    if not len(values):
        return Profile(0, blanks, filled)
    with np.errstate(over="ignore", invalid="ignore"):
        sd = float(values.std(ddof=1)) if len(values) > 1 else math.nan
        return Profile(len(values), blanks, filled - len(values), values.mean(), sd, values.min(), values.max())

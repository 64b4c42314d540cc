"""How far a column's values can carry a curve."""

import numpy as np

from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.project.expressions.power import HIGHEST_DEGREE

_FIRST_ROWS = 1000


def highest_degree(table: Table, column: Column, intercept: bool) -> int:
    """Any higher power follows from the lower ones, as the square of a 0/1 column is that column."""
    for rows in (slice(_FIRST_ROWS), slice(None)):
        values = np.unique(column.cells.numbers[rows][table.left_out[rows] == LeftOut.NO])
        values = values[~np.isnan(values)]
        degree = len(values) - 1 if intercept else int(np.count_nonzero(values))
        if degree >= HIGHEST_DEGREE:
            return HIGHEST_DEGREE
    return max(degree, 1)

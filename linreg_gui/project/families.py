"""The family that a target gets unless the user asks for another."""

import numpy as np

from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column, Table
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.logistic import LOGISTIC

# A few measurements can have two values by chance; less easily 0 and 1.
_FEWEST_ZEROS_AND_ONES, _FEWEST_OTHER_PAIRS = 4, 10
_FIRST_ROWS = 50


def usual_family(table: Table, target: Column) -> str:
    return LOGISTIC.name if has_two_answers(table, target) else LINEAR.name


def has_two_answers(table: Table, target: Column) -> bool:
    """A text can be a target in no other way."""
    if target.kind != Kind.NUMBER:
        return target.kind == Kind.TEXT
    # The first rows mostly settle it, which saves a pass over a long table.
    first = target.cells.numbers[:_FIRST_ROWS][table.kept[:_FIRST_ROWS]]
    if len(np.unique(first[~np.isnan(first)])) > 2:
        return False
    values = target.cells.numbers[table.kept & ~np.isnan(target.cells.numbers)]
    if len(values) < _FEWEST_ZEROS_AND_ONES:
        return False
    low, high = values.min(), values.max()
    is_long_enough = (low, high) == (0, 1) or len(values) >= _FEWEST_OTHER_PAIRS
    return bool(low < high and is_long_enough and ((values == low) | (values == high)).all())

"""The family that a target gets unless the user asks for another."""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column, Table
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.linear_chance import LINEAR_CHANCE
from linreg_gui.model.families.logistic import LOGISTIC

# A few measurements can have two values by chance; less easily 0 and 1.
_FEWEST_ZEROS_AND_ONES, _FEWEST_OTHER_PAIRS = 4, 10
_FIRST_ROWS = 50


def usual_family(table: Table, target: Column) -> str:
    return LOGISTIC.name if has_two_answers(table, target) else LINEAR.name


def chosen_line(table: Table, target: Column) -> str:
    """The name for a straight line that the user asks for. For yes and no it records that this was meant."""
    if not has_two_answers(table, target):
        return LINEAR.name
    is_chance = target.kind == Kind.TEXT or LINEAR_CHANCE.admits(_known_numbers(table, target)).all()
    return LINEAR_CHANCE.name if is_chance else LINEAR.name


def has_two_answers(table: Table, target: Column) -> bool:
    """A text can be a target in no other way."""
    if target.kind != Kind.NUMBER:
        return target.kind == Kind.TEXT
    # The first rows mostly settle it, which saves a pass over a long table.
    first = target.cells.numbers[:_FIRST_ROWS][table.kept[:_FIRST_ROWS]]
    if len(np.unique(first[~np.isnan(first)])) > 2:
        return False
    return are_two_answers(_known_numbers(table, target))


def _known_numbers(table: Table, column: Column) -> Array:
    return column.cells.numbers[table.kept & ~np.isnan(column.cells.numbers)]


def are_two_answers(values: Array) -> bool:
    if len(values) < _FEWEST_ZEROS_AND_ONES or len(np.unique(values[:_FIRST_ROWS])) > 2:
        return False
    low, high = values.min(), values.max()
    is_long_enough = (low, high) == (0, 1) or len(values) >= _FEWEST_OTHER_PAIRS
    return bool(low < high and is_long_enough and ((values == low) | (values == high)).all())

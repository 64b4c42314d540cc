"""Whether a column counts things, and so can't fall below zero."""

from linreg_gui.base.arrays import Array
from linreg_gui.data.formats import Kind
from linreg_gui.data.label_values import is_whole
from linreg_gui.data.roles.headings import sounds_signed
from linreg_gui.data.table import Column

# That fewer values are all whole and not negative says little.
_FEWEST_VALUES = 10
_DEGREE_SIGNS = frozenset("°℃℉度")


def counts_things(column: Column, values: Array) -> bool:
    """By these of its values. Degrees and profits are often whole numbers too, but go on below zero."""
    if column.kind != Kind.NUMBER or not _DEGREE_SIGNS.isdisjoint(column.unit.name) or sounds_signed(column):
        return False
    return len(values) >= _FEWEST_VALUES and bool(values.min() >= 0) and is_whole(values)

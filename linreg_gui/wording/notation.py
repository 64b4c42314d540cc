"""How axes and listings write a column's values: as the table shows them."""

from enum import Enum, auto

from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.terms import Feature


class Notation(Enum):
    NUMBERS = auto()
    DATES = auto()
    PERCENTAGES = auto()


def notation_of(column: Column | Feature) -> Notation:
    if column.kind == Kind.DATE:
        return Notation.DATES
    unit = column.unit if isinstance(column, Feature) else column.format.shown_unit
    return Notation.PERCENTAGES if unit == "%" else Notation.NUMBERS


def target_notation(sample: Sample) -> Notation:
    return Notation.PERCENTAGES if sample.is_yes_no else notation_of(sample.target)


def residual_notation(sample: Sample) -> Notation:
    is_share = target_notation(sample) == Notation.PERCENTAGES and not sample.spec.log_target
    return Notation.PERCENTAGES if is_share else Notation.NUMBERS

"""How axes and listings write a column's values: as the table shows them."""

from enum import Enum, auto

from linreg_gui.data.table import Column
from linreg_gui.data.units import DATES, PERCENT
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature


class Notation(Enum):
    NUMBERS = auto()
    DATES = auto()
    PERCENTAGES = auto()


_NOTATIONS = {DATES: Notation.DATES, PERCENT: Notation.PERCENTAGES}


def notation_of(column: Column | Feature) -> Notation:
    return _NOTATIONS.get(column.unit, Notation.NUMBERS)


def target_notation(sample: Sample) -> Notation:
    return _NOTATIONS.get(sample.target_unit, Notation.NUMBERS)


def residual_notation(sample: Sample) -> Notation:
    is_share = target_notation(sample) == Notation.PERCENTAGES and sample.family.fits_target_units
    return Notation.PERCENTAGES if is_share else Notation.NUMBERS

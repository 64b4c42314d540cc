"""How axes and listings write a column's values: as the table shows them."""

from enum import Enum, auto

from linreg_gui.data.table import Column
from linreg_gui.data.units import DATES, PERCENT, PLAIN, Unit
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.wording.listing import Day, Share


class Notation(Enum):
    NUMBERS = auto()
    DATES = auto()
    PERCENTAGES = auto()


_NOTATIONS = {DATES: Notation.DATES, PERCENT: Notation.PERCENTAGES}
UNITS: dict[Notation, Unit] = {Notation.NUMBERS: PLAIN, Notation.DATES: DATES, Notation.PERCENTAGES: PERCENT}
LISTED_AS: dict[Notation, type[float]] = {Notation.NUMBERS: float, Notation.DATES: Day, Notation.PERCENTAGES: Share}


def unit_notation(unit: Unit) -> Notation:
    return _NOTATIONS.get(unit, Notation.NUMBERS)


def notation_of(column: Column | Feature) -> Notation:
    return unit_notation(column.unit)


def target_notation(sample: Sample) -> Notation:
    return unit_notation(sample.target_unit)


def residual_notation(sample: Sample) -> Notation:
    is_share = target_notation(sample) == Notation.PERCENTAGES and sample.family.fits_target_units
    return Notation.PERCENTAGES if is_share else Notation.NUMBERS

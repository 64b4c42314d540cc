"""How axes and listings write a column's values: as the table shows them."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.data.formats import Kind
from linreg_gui.data.roles.headings import holds_years
from linreg_gui.data.table import Column
from linreg_gui.data.units import DATES, PERCENT, PLAIN, Unit
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.wording.listing import Day, Measured, MeasuredShare, RoughShare, Share, Year


class Notation(Enum):
    NUMBERS = auto()
    DATES = auto()
    PERCENTAGES = auto()


_NOTATIONS = {DATES: Notation.DATES, PERCENT: Notation.PERCENTAGES}
UNITS: dict[Notation, Unit] = {Notation.NUMBERS: PLAIN, Notation.DATES: DATES, Notation.PERCENTAGES: PERCENT}
LISTED_AS: dict[Notation, type[float]] = {Notation.NUMBERS: float, Notation.DATES: Day, Notation.PERCENTAGES: Share}
STANDARD_ERRORS_IN_INTERVAL = 4


def unit_notation(unit: Unit) -> Notation:
    return _NOTATIONS.get(unit, Notation.NUMBERS)


def notation_of(column: Column | Feature) -> Notation:
    return unit_notation(column.unit)


def target_notation(sample: Sample) -> Notation:
    return unit_notation(sample.target_unit)


def residual_notation(sample: Sample) -> Notation:
    is_share = target_notation(sample) == Notation.PERCENTAGES and sample.family.fits_target_units
    return Notation.PERCENTAGES if is_share else Notation.NUMBERS


def listed_estimate(notation: Notation, value: float, error: float) -> float:
    """With the digits that its error warrants."""
    if notation == Notation.DATES:
        return Day(value)
    return MeasuredShare(value, error) if notation == Notation.PERCENTAGES else Measured(value, error)


def listed_input(column: Column, value: float) -> float:
    """A value such as the column holds."""
    if column.kind == Kind.NUMBER and holds_years(column, np.array([value])):
        return Year(value)
    return LISTED_AS[notation_of(column)](value)


def gap_notation(sample: Sample) -> Notation:
    """The gap between two dates is a number of days."""
    return Notation.NUMBERS if sample.target.kind == Kind.DATE else target_notation(sample)


def prediction_lister(fitted: Fitted, widths: Array, is_gap: bool = False) -> Callable[[float], float]:
    """For the predictions of one listing, or gaps between them. `widths` are those of their intervals.

    They share the digits that the most precise of them warrants.
    """
    sample = fitted.sample
    if sample.family.predicts_a_chance:
        return RoughShare
    error = np.fmin.reduce(widths[widths > 0] / STANDARD_ERRORS_IN_INTERVAL, initial=fitted.rmse)
    notation = gap_notation(sample) if is_gap else target_notation(sample)
    return partial(listed_estimate, notation, error=0.0 if fitted.is_perfect else float(error))

"""Amounts with their units, and the step in which a column is best spoken of."""

import math
import re
from dataclasses import dataclass

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import spread_of
from linreg_gui.base.i18n import tr
from linreg_gui.data.calendar import YEAR
from linreg_gui.data.formats import Kind
from linreg_gui.data.roles import holds_years
from linreg_gui.fitting.sample import Sample, prediction_text
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.wording.families import fitted_name

_SAMPLED_ROWS = 2000
# In days: dates that span more than these are spoken of in years, and in months.
_SPAN_FOR_YEARS, _SPAN_FOR_MONTHS = 1095, 120
_LARGEST_EXPONENT = 700
_DIGITS, _MOST_DIGITS = 3, 8
_UNIT_IN_WORDS = re.compile(r" \D+$")


@dataclass(frozen=True)
class Step:
    size: float
    """In the column's own units."""
    words: str


def target_value(sample: Sample, value: float) -> str:
    if sample.family.predicts_a_chance or not math.isfinite(value):
        return prediction_text(sample, value)
    return sample.target_unit.amount(value, 5)


def target_gap(sample: Sample, gap: float, digits: int = _DIGITS) -> str:
    """A difference in the target's own units."""
    if sample.target.kind != Kind.DATE:
        gap = float(f"{gap:.{digits}g}")
    return sample.target_unit.difference(gap, digits)


def change_text(sample: Sample, change: float, is_signed: bool = True, digits: int = _DIGITS) -> str:
    """For a change on the scale of the fit. `changed_words` names what it is a change in."""
    if not math.isfinite(change):
        return numerals.ABSENT
    if sample.family.multiplies:
        size = numerals.percent(abs(math.expm1(min(change, _LARGEST_EXPONENT))), digits)
    elif sample.family.fits_target_units:
        size = target_gap(sample, abs(change), digits)
    else:
        size = numerals.rounded(abs(change), digits)
    if not is_signed:
        return size
    return ("−" if change < 0 else "+") + size


def range_ends(sample: Sample, low: float, high: float) -> dict[str, str]:
    """The `low` and `high` of a change, with enough digits to tell them apart, and a unit in words only once."""
    for digits in range(_DIGITS, _MOST_DIGITS + 1):
        ends = {"low": change_text(sample, low, digits=digits), "high": change_text(sample, high, digits=digits)}
        if ends["low"] != ends["high"]:
            break
    if unit := _UNIT_IN_WORDS.search(ends["high"]):
        ends["low"] = ends["low"].removesuffix(unit[0])
    return ends


def target_words(sample: Sample) -> str:
    if not sample.family.predicts_a_chance:
        return sample.target.name
    return tr("the chance of {target} = {answer}", target=sample.target.name, answer=(sample.answers or "01")[1])


def changed_words(sample: Sample) -> str:
    """An effect is told of the target only where it is an amount or a percentage of it."""
    if sample.family.fits_target_units or sample.family.multiplies:
        return target_words(sample)
    return fitted_name(sample)


def step_of(sample: Sample, feature: Feature) -> Step:
    """A round amount a little below the column's usual scatter."""
    values = sample.values[feature.key][sample.rows[:: max(1, len(sample) // _SAMPLED_ROWS)]]
    if feature.kind == Kind.DATE:
        return _step_of_dates(float(np.ptp(values)))
    if holds_years(sample.table.column(feature.key), values):
        return Step(1, tr("1 year"))
    size = 10.0 ** math.floor(math.log10(spread_of(values) or 1))
    if (values == np.rint(values)).all():
        size = max(size, 1)
    return Step(size, feature.unit.difference(size))


def only_two_values(sample: Sample, feature: Feature) -> tuple[float, float] | None:
    """The lower and the higher, if a column of numbers has no others. It then marks two groups, and doesn't rise."""
    column = sample.values[feature.key]
    if len(np.unique(column[sample.rows[:_SAMPLED_ROWS]])) > 2:
        return None
    values = column[sample.rows]
    low, high = float(values.min()), float(values.max())
    return (low, high) if low < high and ((values == low) | (values == high)).all() else None


def _step_of_dates(span: float) -> Step:
    if span > _SPAN_FOR_YEARS:
        return Step(YEAR, tr("1 year"))
    if span > _SPAN_FOR_MONTHS:
        return Step(YEAR / 12, tr("1 month"))
    return Step(1, tr("1 day"))

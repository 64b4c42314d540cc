"""Amounts with their units."""

import math
import re

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import LARGEST_EXPONENT
from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.sample import Sample, prediction_text
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.wording.families import fitted_name

_SAMPLED_ROWS = 2000
_DIGITS, _MOST_DIGITS = 3, 8
# The ends of a range that is narrower than this share of its size are compared digit by digit.
_NARROW_SHARE = 0.02
_UNIT_IN_WORDS = re.compile(r" \D+$")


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
        size = numerals.percent(abs(math.expm1(min(change, LARGEST_EXPONENT))), digits)
    elif sample.family.fits_target_units:
        size = target_gap(sample, abs(change), digits)
    else:
        size = numerals.rounded(abs(change), digits)
    return _signed(size, change, is_signed)


def effect_text(sample: Sample, effect: float, is_signed: bool = True, digits: int = _DIGITS) -> str:
    """For a column's effect, which for a chance is in points. `affected_words` names what it is a change in."""
    if not (sample.family.predicts_a_chance and math.isfinite(effect)):
        return change_text(sample, effect, is_signed, digits)
    return _signed(target_gap(sample, abs(effect), digits), effect, is_signed)


def _signed(size: str, change: float, is_signed: bool) -> str:
    if not is_signed:
        return size
    return ("−" if change < 0 else "+") + size


def range_ends(sample: Sample, low: float, high: float, is_signed: bool = True) -> dict[str, str]:
    """The `low` and `high` of an effect, with enough digits to tell them apart, and a unit in words only once."""
    changes = {"low": low, "high": high}
    for digits in range(_DIGITS, _MOST_DIGITS + 1):
        ends = {end: effect_text(sample, change, is_signed, digits) for end, change in changes.items()}
        if ends["low"] != ends["high"]:
            break
    if abs(high - low) < _NARROW_SHARE * abs(high):
        decimals = max(map(_decimals_in, ends.values()))
        for end, change in changes.items():
            # An end just above a power of ten needs a digit more than one just below it.
            finer = effect_text(sample, change, is_signed, digits + 1)
            ends[end] = _padded(finer if _decimals_in(finer) <= decimals else ends[end], decimals)
    if unit := _UNIT_IN_WORDS.search(ends["high"]):
        ends["low"] = ends["low"].removesuffix(unit[0])
    return ends


def _only_number(text: str) -> re.Match[str] | None:
    """None for a text with several, as a duration or a power of ten has."""
    group, decimal = re.escape(numerals.marks.group), re.escape(numerals.marks.decimal)
    return re.fullmatch(rf"(\D*\d+(?:{group}\d+)*)(?:{decimal}(\d+))?(\D*)", text)


def _decimals_in(text: str) -> int:
    number = _only_number(text)
    return len(number[2] or "") if number else 0


def _padded(text: str, decimals: int) -> str:
    number = _only_number(text)
    if number is None or not decimals:
        return text
    whole, fraction, unit = number.groups(default="")
    return whole + numerals.marks.decimal + fraction.ljust(decimals, "0") + unit


def target_words(sample: Sample) -> str:
    if not sample.family.predicts_a_chance:
        return sample.target.name
    return tr("the chance of {target} = {answer}", target=sample.target.name, answer=(sample.answers or "01")[1])


def changed_words(sample: Sample) -> str:
    """An effect is told of the target only where it is an amount or a percentage of it."""
    if sample.family.fits_target_units or sample.family.multiplies:
        return target_words(sample)
    return fitted_name(sample)


def affected_words(sample: Sample) -> str:
    return target_words(sample) if sample.family.predicts_a_chance else changed_words(sample)


def only_two_values(sample: Sample, feature: Feature) -> tuple[float, float] | None:
    """The lower and the higher, if a column of numbers has no others. It then marks two groups, and doesn't rise."""
    column = sample.values[feature.key]
    if len(np.unique(column[sample.rows[:_SAMPLED_ROWS]])) > 2:
        return None
    values = column[sample.rows]
    low, high = float(values.min()), float(values.max())
    return (low, high) if low < high and ((values == low) | (values == high)).all() else None

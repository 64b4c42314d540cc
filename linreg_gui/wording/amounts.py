"""Amounts with their units, and the step in which a column is best spoken of."""

import math
import re
from dataclasses import dataclass

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import spread_of
from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.data.words import folded
from linreg_gui.fitting.sample import Sample, prediction_text
from linreg_gui.fitting.sample.terms import Feature

_YEAR = re.compile(r"(.*[^a-z])?(year|yr|jahr|année)([^a-z].*)?|年度?|西暦")


@dataclass(frozen=True)
class Step:
    size: float
    """In the column's own units."""
    words: str


def target_value(sample: Sample, value: float) -> str:
    if sample.family.predicts_a_chance or not math.isfinite(value):
        return prediction_text(sample, value)
    return sample.target_unit.amount(value, 5)


def target_gap(sample: Sample, gap: float) -> str:
    """A difference in the target's own units."""
    return sample.target_unit.difference(gap if sample.target.kind == Kind.DATE else float(f"{gap:.3g}"), 3)


def change_text(sample: Sample, change: float, is_signed: bool = True) -> str:
    """For a change on the scale of the fit."""
    if not math.isfinite(change):
        return numerals.ABSENT
    size = (
        numerals.percent(abs(math.expm1(min(change, 700))))
        if sample.family.multiplies
        else target_gap(sample, abs(change))
    )
    return ("−" if change < 0 else "+") * is_signed + size


def target_words(sample: Sample) -> str:
    if not sample.family.predicts_a_chance:
        return sample.target.name
    return tr("the chance of {target} = {answer}", target=sample.target.name, answer=(sample.answers or "01")[1])


def step_of(sample: Sample, feature: Feature) -> Step:
    """A round amount a little below the column's usual scatter."""
    values = sample.values[feature.key][sample.rows[:: max(1, len(sample) // 2000)]]
    if feature.kind == Kind.DATE:
        steps = {1095: Step(365.25, tr("1 year")), 120: Step(365.25 / 12, tr("1 month")), -1: Step(1, tr("1 day"))}
        return next(step for least, step in steps.items() if np.ptp(values) > least)
    if _YEAR.fullmatch(folded(feature.name)) and values.min() > 1000:
        return Step(1, tr("1 year"))
    size = 10.0 ** math.floor(math.log10(spread_of(values) or 1))
    size = max(size, 1) if (values == np.rint(values)).all() else size
    return Step(size, feature.unit.difference(size))

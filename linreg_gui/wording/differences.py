"""A difference between predictions, in words and in a listing."""

import math

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.data.units import Unit
from linreg_gui.fitting.conclusions.errors import Estimate
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.predicting.differences import Difference
from linreg_gui.wording.listing import Value
from linreg_gui.wording.notation import Notation, listed_estimate

_DIGITS, _DIGITS_OF_POINTS = 4, 3


def signed_gap(unit: Unit, gap: float, beside: float = 0.0) -> str:
    """It is rounded at the same place as a larger figure that it stands `beside`."""
    if not math.isfinite(gap):
        return numerals.ABSENT
    largest = max(abs(gap), abs(beside)) or 1.0
    digits = _DIGITS_OF_POINTS if unit.places else _DIGITS
    size = round(abs(gap), max(digits - 1 - math.floor(math.log10(largest)), 0))
    return ("−" if gap < 0 else "+") + unit.difference(size, digits)


def interval_headings(fitted: Fitted) -> list[str]:
    """Of the columns that follow a difference. There are none where there are no tests."""
    errors, ends = fitted.analysis.errors, [tr("95% low"), tr("95% high")]
    if errors.changes:
        return [tr("By the changes"), *ends]
    return ends if errors.covariances else []


def difference_values(fitted: Fitted, difference: Difference, notation: Notation) -> list[Value]:
    """The difference, and a value under each of the `interval_headings`."""
    errors, estimate = fitted.analysis.errors, difference.estimate
    values, error = [estimate.value], estimate.error
    if errors.changes:
        by_changes = difference.by_changes or Estimate(math.nan)
        values += [by_changes.value, by_changes.low, by_changes.high]
        error = by_changes.error
    elif errors.covariances:
        values += [estimate.low, estimate.high]
    return [listed_estimate(notation, value, error) for value in values]


def about_the_intervals(fitted: Fitted) -> str:
    """Why they are missing, or are not those of the model's own figures."""
    if not fitted.sample.spec.has_tests:
        return tr("A model that was searched for or penalised has no tests, so there is no interval.")
    if fitted.analysis.errors.changes:
        return tr(
            "The columns drift over time, so the model's own figure may be mere drift, and has no interval. "
            "The intervals are those of what the changes from row to row give."
        )
    return ""

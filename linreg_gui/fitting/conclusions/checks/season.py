"""Do the errors come round again with the month or the weekday?"""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import UNLIKELY, Check, Finding
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.time_offers import is_quarterly, season_offers
from linreg_gui.model.diagnostics import group_test
from linreg_gui.project.expressions.operations import OPERATIONS
from linreg_gui.project.fixes import AddColumn

_ADVICE = {
    "QUARTER": later("The model is too high or too low in the same quarters every year."),
    "MONTH": later("The model is too high or too low in the same months every year."),
    "WEEKDAY": later("The model is too high or too low on the same days every week."),
}
_TESTED = {
    "QUARTER": later("The residuals should not repeat with the quarters."),
    "MONTH": later("The residuals should not repeat with the months."),
    "WEEKDAY": later("The residuals should not repeat with the weekdays."),
}
_NOTABLE_SHARE = 0.1
_MOST_ROWS, _FEWEST_REPEATED_PERIODS = 50_000, 4
_UNLIKELY_FOR_STEPS = 0.05


def _offers(fitted: Fitted) -> dict[str, AddColumn]:
    time = fitted.analysis.dependence.time
    return season_offers(fitted.sample, time) if time else {}


def _examine(fitted: Fitted) -> Finding:
    sample, time = fitted.sample, fitted.analysis.dependence.time
    assert time is not None
    rows = sample.spread_rows(_MOST_ROWS)
    rows = rows[~np.isnan(time.cells.numbers[sample.rows[rows]])]
    days = np.floor(time.cells.numbers[sample.rows[rows]])
    offers = _offers(fitted)
    seasons = {"MONTH": "QUARTER" if is_quarterly(sample, time) else "MONTH", "WEEKDAY": "WEEKDAY"}
    for part, fix in offers.items():
        if _comes_round(part, days, fitted.residuals[rows]):
            return Finding(True, tr(_ADVICE[seasons[part]]), fixes=[fix])
    return Finding(False, sentences([tr(_TESTED[seasons[part]]) for part in offers]))


def _comes_round(part: str, days: Array, residuals: Array) -> bool:
    """Rows of one month or day are alike for many reasons, so each such period counts once."""
    starts = days - OPERATIONS["DAY"].apply(days) + 1 if part == "MONTH" else days
    periods, places = np.unique(starts, return_inverse=True)
    seasons = OPERATIONS[part].apply(periods).astype(np.intp)
    means = np.bincount(places, residuals) / np.bincount(places)
    # A month that occurs once can't be told from an outlier.
    repeats = np.bincount(seasons)[seasons] > 1
    if repeats.sum() < _FEWEST_REPEATED_PERIODS:
        return False
    means, seasons = means[repeats], seasons[repeats]
    share, p = group_test(means, seasons)
    # A drift can repeat its shape by chance, but hardly step by step.
    _, p_of_steps = group_test(np.diff(means), seasons[1:])
    return p < UNLIKELY and share > _NOTABLE_SHARE and p_of_steps < _UNLIKELY_FOR_STEPS


SEASON = Check(
    "season",
    later("No seasonal pattern was found"),
    later("A seasonal pattern is left"),
    _examine,
    chart="in_order",
    is_weak_for_chances=True,
    applies=lambda fitted: bool(_offers(fitted)),
)

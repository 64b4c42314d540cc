"""Do the predicted chances come true?"""

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks import curve
from linreg_gui.fitting.conclusions.checks.base import UNLIKELY, Check, Finding
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.model.families.logistic import LOGISTIC
from linreg_gui.model.shares import Shares, observed_shares
from linreg_gui.project.fixes import FIND_BETTER, USE_LOGISTIC, SetOption

_NOTABLE_GAP = 0.05
_FEWEST_ROWS = 30


def calibration_of(fitted: Fitted) -> Shares:
    """On the fitted rows. Among rows with the same features, a chance from a fit without one would tell its answer."""
    return observed_shares(fitted.in_units(fitted.fitted_values), fitted.sample.actual, fitted.sample.counts)


def _examine(fitted: Fitted) -> Finding:
    if fitted.sample.counts.sum() < _FEWEST_ROWS:
        return Finding(None, tr("There are too few rows to check this."))
    shares = calibration_of(fitted)
    gaps = np.abs(shares.shares - shares.places)
    is_off = (_p_values(fitted, shares) < UNLIKELY / len(gaps)) & (gaps > _NOTABLE_GAP)
    if not is_off.any():
        return Finding(False, tr("In no band of chances is the share that said yes clearly higher or lower."))
    worst = int(np.where(is_off, gaps, 0).argmax())
    predicted, observed = (numerals.percent(part[worst], 2) for part in (shares.places, shares.shares))
    advice = tr(
        "Of the rows given a chance of about {predicted}, {observed} said yes.", predicted=predicted, observed=observed
    )
    return Finding(True, advice, fixes=_fixes(fitted))


def _p_values(fitted: Fitted, shares: Shares) -> Array:
    """Of each band's count, by the binomial's two tails. Rows of one group count for less."""
    from scipy import special

    counts = shares.counts
    if groupings := fitted.analysis.dependence.groupings:
        counts = counts * groupings[0].count / len(fitted.sample)
    yeses, chances = counts * shares.shares, np.clip(shares.places, 0, 1)
    at_least = np.where(yeses > 0, special.betainc(np.maximum(yeses, 1e-9), counts - yeses + 1, chances), 1)
    at_most = np.where(yeses < counts, special.betainc(np.maximum(counts - yeses, 1e-9), yeses + 1, 1 - chances), 1)
    return np.asarray(2 * np.minimum(at_least, at_most))


def _fixes(fitted: Fitted) -> list[Fix]:
    if fitted.sample.family is not LOGISTIC:
        return [USE_LOGISTIC]
    if fitted.sample.spec.penalty:
        return [SetOption("penalty", None, later("Use no penalty"))]
    return list(curve.CURVE.examine(fitted).fixes) or [FIND_BETTER]


CALIBRATION = Check(
    "calibration",
    later("The chances come true about as often as they say"),
    later("Some chances are too high or too low"),
    _examine,
    chart="calibration",
    applies=lambda fitted: fitted.sample.family.predicts_a_chance,
)

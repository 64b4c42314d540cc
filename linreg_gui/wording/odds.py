"""An effect on a yes/no target as the ratio that papers report."""

import math

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.errors import Estimate


def odds_ratio_sentence(log_odds: Estimate, step: str = "") -> str:
    """For a rise of one step, or else between two levels."""
    with np.errstate(over="ignore"):
        ratio, low, high = np.exp([log_odds.value, log_odds.low, log_odds.high]).tolist()
    if not math.isfinite(ratio):
        return ""
    digits = _digits_to_tell_from_one(ratio)
    text = numerals.rounded(ratio, digits)
    if math.isfinite(high):
        words = later("{ratio} (95%: {low} to {high})")
        text = tr(words, ratio=text, low=numerals.rounded(low, digits), high=numerals.rounded(high, digits))
    if step:
        return tr("The odds ratio for a rise of {step} is {ratio}.", step=step, ratio=text)
    return tr("The odds ratio is {ratio}.", ratio=text)


def _digits_to_tell_from_one(ratio: float) -> int:
    distance = abs(ratio - 1)
    return 3 if distance >= 0.1 or not distance else min(2 - math.floor(math.log10(distance)), 8)

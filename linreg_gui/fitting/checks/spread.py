"""Are the errors larger for some predictions than for others?"""

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.checks.base import UNLIKELY, Check, Finding
from linreg_gui.fitting.fitted import Fitted
from linreg_gui.model.diagnostics import spread_test

_NOTABLE_RATIO = 1.5


def _examine(fitted: Fitted) -> Finding:
    ratio, p = spread_test(fitted.fitted_values, fitted.influence.studentised)
    if p < UNLIKELY and ratio > _NOTABLE_RATIO:
        words = later(
            "The errors are {ratio} times as large for some predictions as for others, so intervals and p-values are "
            "only rough. Try predicting a ratio or a logarithm instead."
        )
        return Finding(True, tr(words, ratio=numerals.rounded(ratio, 2)))
    return Finding(False, tr("The band of residuals should be about equally wide from left to right."))


SPREAD = Check("spread", later("The errors have an even spread"), later("The spread of the errors is uneven"), _examine)

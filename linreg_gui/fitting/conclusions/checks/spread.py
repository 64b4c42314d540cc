"""Are the errors larger for some predictions than for others?"""

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import UNLIKELY, Check, Finding, log_offer
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.model.diagnostics import FEWEST_FOR_SPREAD_TEST, spread_test
from linreg_gui.model.spread import UNEVEN_P
from linreg_gui.project.fixes import FIND_BETTER
from linreg_gui.project.spec import ErrorKind

_NOTABLE_RATIO, _NOTABLE_RANGE = 1.5, 2
_MOST_ROWS = 50_000


def _examine(fitted: Fitted) -> Finding:
    sample = fitted.sample
    if len(sample) < FEWEST_FOR_SPREAD_TEST:
        return Finding(None, tr("There are too few rows to check this."))
    rows = sample.spread_rows(_MOST_ROWS)
    predicted, sizes = fitted.fitted_values[rows], np.abs(fitted.influence.studentised[rows])
    ratio, p = spread_test(predicted, sizes)
    grows = np.nansum((predicted - predicted.mean()) * sizes) > 0
    fixes = [*log_offer(sample), FIND_BETTER] if grows else [FIND_BETTER]
    if p < UNLIKELY and ratio > _NOTABLE_RATIO:
        advice = tr(
            "The errors are {ratio} times as large for some predictions as for others.",
            ratio=numerals.rounded(ratio, 2),
        )
        return Finding(True, advice, fixes=fixes)
    analysis = fitted.analysis
    is_allowed_for = analysis.errors.kind == ErrorKind.HC3 and sample.spec.errors == ErrorKind.AUTO
    if analysis.spread_p < UNLIKELY and (is_allowed_for or analysis.spread_ratio > _NOTABLE_RANGE):
        advice = tr("The errors are larger for some values of the features than for others.")
        return Finding(True, advice, fixes=fixes)
    if analysis.has_uneven_spread or (p < UNEVEN_P and ratio > _NOTABLE_RATIO):
        if analysis.errors.kind in (ErrorKind.HC3, ErrorKind.CLUSTER) and sample.spec.has_tests:
            advice = tr("The standard errors allow for it.")
        else:
            advice = tr("It is too small or too unsure to count as a fault.")
        return Finding(False, advice, title=tr("The errors show some sign of uneven spread"))
    return Finding(False, tr("The band of residuals should be about equally wide from left to right."))


SPREAD = Check(
    "spread",
    later("The errors show no clearly uneven spread"),
    later("The spread of the errors is uneven"),
    _examine,
    applies=lambda fitted: fitted.sample.family.is_quadratic and not fitted.sample.family.is_uneven_by_nature,
)

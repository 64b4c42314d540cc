"""Is a bend left in the residuals?"""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import UNLIKELY, Check, Finding, log_offer
from linreg_gui.fitting.conclusions.curves import next_power
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.fixes import FIND_BETTER, AddTerm, AsCategories

_NOTABLE_SHARE = 0.02
_FEWEST_SPARE_ROWS, _HIGHEST_DEGREE = 5, 4
# An uneven spread makes a bend look surer than it is, so its p-value must then be this many times smaller.
_CAUTION_IF_UNEVEN = 100
# A column of a few values, such as months or hours, can have a level for each, which follows any shape.
_MOST_LEVELS, _ROWS_PER_LEVEL, _JUDGED_ROWS = 24, 4, 20_000


def _examine(fitted: Fitted) -> Finding:
    sample = fitted.sample
    if len(sample) < sample.terms.unknowns + _FEWEST_SPARE_ROWS and not sample.spec.penalty:
        return Finding(None, tr("There are too few rows to check this."))
    unlikely = UNLIKELY / _CAUTION_IF_UNEVEN if fitted.analysis.has_uneven_spread else UNLIKELY
    tests = {key: test for key, test in fitted.analysis.bends.items() if key is not None}
    bonferroni = unlikely / max(len(tests), 1)
    shares = {key: share for key, (share, p) in tests.items() if p < bonferroni and share > _NOTABLE_SHARE}
    if shares:
        return _bend_along(sample, max(shares, key=shares.__getitem__))
    share, p = fitted.analysis.bends[None]
    if p < unlikely and share > _NOTABLE_SHARE:
        advice = tr(
            "The residuals bend along the predictions. A product of two features, or a logarithm, may be missing."
        )
        return Finding(True, advice, fixes=[FIND_BETTER, *log_offer(sample)])
    return Finding(False, tr("The residuals should scatter around zero, with no bend."))


def _bend_along(sample: Sample, key: int) -> Finding:
    advice = tr(
        "The residuals bend along {name}, so the model misses part of its effect.", name=sample.table.names[key]
    )
    curve = next_power(sample.spec, key)
    fixes: list[Fix] = []
    if curve and len(curve.factors) <= _HIGHEST_DEGREE:
        fixes.append(AddTerm(curve, tr("Add the curve")))
    if _has_few_values(sample, key):
        fixes.append(AsCategories(key, sample.table.names[key]))
    return Finding(True, advice, key, fixes=[*fixes, *log_offer(sample), FIND_BETTER])


def _has_few_values(sample: Sample, key: int) -> bool:
    """The time doesn't count, since later rows would have levels that the model has never seen."""
    time = sample.spec.time_column(sample.table)
    values = sample.feature_values(key)[sample.spread_rows(_JUDGED_ROWS)]
    are_few = len(np.unique(values)) <= min(_MOST_LEVELS, len(values) / _ROWS_PER_LEVEL)
    return are_few and (values == np.rint(values)).all() and not (time and time.key == key)


CURVE = Check(
    "curve",
    later("No curve is left in the residuals"),
    later("A curve is left in the residuals"),
    _examine,
    is_weak_for_chances=True,
)

"""Is a bend left in the residuals?"""

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import UNLIKELY, Check, Finding, log_offer
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.power import power
from linreg_gui.project.fixes import FIND_BETTER, AddTerm

_NOTABLE_SHARE = 0.02
_FEWEST_SPARE_ROWS, _HIGHEST_DEGREE = 5, 4
# An uneven spread makes a bend look surer than it is, so its p-value must then be this many times smaller.
_CAUTION_IF_UNEVEN = 100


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
    degree = sample.spec.degree(key)
    if degree >= _HIGHEST_DEGREE:
        return Finding(True, advice, key, fixes=[FIND_BETTER])
    next_power = AddTerm(power(Variable(key), max(degree + 1, 2)), tr("Add the curve"))
    return Finding(True, advice, key, fixes=[next_power, FIND_BETTER])


CURVE = Check("curve", later("No curve is left in the residuals"), later("A curve is left in the residuals"), _examine)

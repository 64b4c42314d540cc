"""Is a bend left in the residuals?"""

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import UNLIKELY, Check, Finding, log_offer
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.power import power
from linreg_gui.project.fixes import FIND_BETTER, AddTerm

_NOTABLE_SHARE = 0.02


def _examine(fitted: Fitted) -> Finding:
    sample, tests = fitted.sample, dict(fitted.analysis.bends)
    if len(sample) < sample.terms.unknowns + 5 and not sample.spec.penalty:
        return Finding(None, tr("There are too few rows to check this."))
    # An uneven spread makes a bend look surer than it is.
    unlikely = UNLIKELY / (100 if fitted.analysis.has_uneven_spread else 1)
    overall, limit = tests.pop(None), unlikely / max(len(tests), 1)
    if found := {
        key: share for key, (share, p) in tests.items() if key is not None and p < limit and share > _NOTABLE_SHARE
    }:
        key = max(found, key=found.__getitem__)
        degree, name = sample.spec.degree(key), sample.table.names[key]
        curve = [AddTerm(power(Variable(key), max(degree + 1, 2)), tr("Add the curve"))] if degree < 4 else []
        return Finding(
            True,
            tr("The residuals bend along {name}, so the model misses part of its effect.", name=name),
            key,
            fixes=[*curve, FIND_BETTER],
        )
    if overall[1] < unlikely and overall[0] > _NOTABLE_SHARE:
        advice = tr(
            "The residuals bend along the predictions. A product of two features, or a logarithm, may be missing."
        )
        return Finding(True, advice, fixes=[FIND_BETTER, *log_offer(sample)])
    return Finding(False, tr("The residuals should scatter around zero, with no bend."))


CURVE = Check("curve", later("No curve is left in the residuals"), later("A curve is left in the residuals"), _examine)

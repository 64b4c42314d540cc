"""Is a bend left in the residuals?"""

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.fitting.checks.base import UNLIKELY, Check, Finding
from linreg_gui.fitting.fitted import Fitted

_NOTABLE_SHARE = 0.02
_MOST_COLUMNS_TESTED = 50


def _examine(fitted: Fitted) -> Finding:
    numeric = [one for one in fitted.sample.terms.features.values() if not one.is_category][:_MOST_COLUMNS_TESTED]
    tests = []
    for done, feature in enumerate(numeric):
        checkpoint(done / len(numeric))
        tests.append((*fitted.curvature(fitted.sample.feature_values(feature.key)), feature))
    limit = UNLIKELY / max(len(tests), 1)
    if found := [(share, feature) for share, p, feature in tests if p < limit and share > _NOTABLE_SHARE]:
        feature = max(found, key=lambda test: test[0])[1]
        advice = tr("The residuals bend along {name}. Add a higher power or the logarithm of it.", name=feature.name)
        return Finding(True, advice, feature.key)
    share, p = fitted.curvature(fitted.fitted_values)
    if p < UNLIKELY and share > _NOTABLE_SHARE:
        return Finding(True, tr("The residuals bend along the predictions. Try the product of two features."))
    return Finding(False, tr("The residuals should scatter around zero, with no bend."))


CURVE = Check("curve", later("No curve is left in the residuals"), later("A curve is left in the residuals"), _examine)

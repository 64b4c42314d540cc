"""Do some features repeat others?"""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import Check, Finding
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.project.fixes import FIND_BETTER, DropColumn


def _examine(fitted: Fitted) -> Finding:
    terms, overlaps = fitted.sample.terms, fitted.analysis.overlaps
    undetermined = (terms.of_coefficient(at) for at in np.flatnonzero(~fitted.determined)[:50].tolist())
    keys = list(
        overlaps[0].keys if overlaps else dict.fromkeys(key for term in undetermined if term for key in term.keys)
    )
    if len(keys) < 2 and not overlaps:
        if len(terms.features) > 1 and terms.unknowns > len(fitted.sample) and not fitted.analysis.vifs:
            return Finding(None, tr("There are too few rows to check this."))
        return Finding(False, tr("A VIF above 10 would mean that other features largely repeat one."))
    names = terms.column_names
    advice = tr(
        "{names}: largely repeated by other features, so the separate effects are unsure. Try removing one.",
        names=[names[key] for key in keys[:7]],
    )
    weakest = sorted(keys, key=lambda key: np.nan_to_num(fitted.analysis.columns[key].importance))[:2]
    return Finding(
        True, advice, fixes=[*(DropColumn(key, names[key]) for key in weakest if len(names) > 1), FIND_BETTER]
    )


OVERLAP = Check(
    "overlap",
    later("The features don't overlap much"),
    later("Some features overlap"),
    _examine,
    chart="vif",
    of_residuals=False,
)

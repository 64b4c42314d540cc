"""Do some features repeat others?"""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.checks.base import Check, Finding
from linreg_gui.fitting.findings import overlapping
from linreg_gui.fitting.fitted import Fitted

HIGH_VIF = 10


def _examine(fitted: Fitted) -> Finding:
    terms = fitted.sample.terms
    undetermined = np.flatnonzero(~fitted.determined[int(terms.intercept) :])[:7].tolist()
    if names := [*map(terms.label, undetermined), *overlapping(fitted, HIGH_VIF)]:
        words = later(
            "{names}: largely repeated by other features, so the separate effects are unsure. Try removing one."
        )
        return Finding(True, tr(words, names=names))
    return Finding(False, tr("A VIF above 10 would mean that other features largely repeat one."))


OVERLAP = Check(
    "overlap",
    later("The features don't overlap much"),
    later("Some features overlap"),
    _examine,
    chart="vif",
    of_residuals=False,
)

"""Does a single row move the fit?"""

import numpy as np

from linreg_gui.base.i18n import tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.fitting.checks.base import Check, Finding
from linreg_gui.fitting.fitted import Fitted


def cook_limit(fitted: Fitted) -> float:
    """In a small sample some row always weighs much, so the limit is higher there."""
    degrees = fitted.inference.anova.residual_df if fitted.inference else len(fitted.sample) - len(fitted.coefficients)
    return max(0.5, 20 / max(degrees, 1))


def _examine(fitted: Fitted) -> Finding:
    cook, sample = fitted.influence.cook, fitted.sample
    heavy = np.flatnonzero(cook > cook_limit(fitted))
    if not len(heavy):
        return Finding(False, tr("No row should stand far above the others in Cook's distance."))
    rows = sample.rows[heavy[np.argsort(-cook[heavy])]]
    advice = trn(
        "Row {rows} moves the fit much on its own. Check it for a typing error; if it doesn't belong, leave it out.",
        "Rows {rows} each move the fit much. Check them for typing errors; if they don't belong, leave them out.",
        len(rows),
        rows=sample.table.cite(rows),
    )
    return Finding(True, advice, rows=tuple(rows.tolist()))


INFLUENCE = Check(
    "influence", later("No single row dominates"), later("Some rows dominate the fit"), _examine, chart="leverage"
)

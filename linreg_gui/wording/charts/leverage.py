"""How far off each row is, and how much it moves the fit."""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.charts.base import Chart, Scatter, has_readable_residuals


def _leverage(fitted: Fitted) -> Scatter:
    influence = fitted.influence
    # A row that decides its own coefficient has no residual, and must still show.
    sizes = np.where(np.isnan(influence.left_out_errors), 0, influence.studentised)
    return Scatter(influence.leverage, sizes, fitted.sample.rows, tr("Leverage"), tr("Standardised residual"))


def _cook(fitted: Fitted) -> Scatter:
    influence, names = fitted.influence, (tr("Leverage"), tr("Cook's distance"))
    return Scatter(influence.leverage, influence.cook, fitted.sample.rows, *names, guide_height=1)


LEVERAGE = Chart(
    "leverage", later("Residuals against leverage"), _leverage, in_report=True, applies=has_readable_residuals
)
COOK = Chart("cook", later("Leverage and Cook's distance"), _cook)

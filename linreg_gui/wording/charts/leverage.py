"""How far off each row is, and how much it moves the fit."""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.charts.base import Chart, Scatter


def _leverage(fitted: Fitted) -> Scatter:
    found = fitted.influence
    # A row that decides its own coefficient has no residual, and must still show.
    sizes = np.where(np.isnan(found.left_out_errors), 0, found.studentised)
    return Scatter(found.leverage, sizes, fitted.sample.rows, tr("Leverage"), tr("Standardised residual"))


def _cook(fitted: Fitted) -> Scatter:
    found, names = fitted.influence, (tr("Leverage"), tr("Cook's distance"))
    return Scatter(found.leverage, found.cook, fitted.sample.rows, *names, guide_height=1)


LEVERAGE = Chart("leverage", later("Residuals against leverage"), _leverage, in_report=True)
COOK = Chart("cook", later("Leverage and Cook's distance"), _cook)

"""How much each row moves the fit."""

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.checks.influence import cook_limit
from linreg_gui.fitting.fitted import Fitted
from linreg_gui.wording.charts.base import Chart, Scatter


def _leverage(fitted: Fitted) -> Scatter:
    found, names = fitted.influence, (tr("Leverage"), tr("Cook's distance"))
    return Scatter(found.leverage, found.cook, fitted.sample.rows, *names, guide_height=cook_limit(fitted))


LEVERAGE = Chart("leverage", later("Leverage and Cook's distance"), _leverage, in_report=True)

"""How far other features repeat each term."""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.checks.overlap import HIGH_VIF
from linreg_gui.fitting.fitted import Fitted
from linreg_gui.wording.charts.base import Bars, Chart, largest_bars


def _vif(fitted: Fitted) -> Bars:
    values = fitted.inference.vif if fitted.inference else np.full(len(fitted.coefficients), np.nan)
    return largest_bars(fitted, values, np.zeros(len(values)), values, tr("VIF"), HIGH_VIF)


VIF_CHART = Chart("vif", later("Overlap between features"), _vif)

"""How far other features repeat each column."""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.effects import HIGH_VIF
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.charts.base import MOST_BARS, Bars, Chart


def _vif(fitted: Fitted) -> Bars:
    vifs, names = fitted.analysis.vifs, fitted.sample.terms.column_names
    keys = sorted(vifs, key=lambda key: -vifs[key])[:MOST_BARS]
    values = np.array([vifs[key] for key in keys])
    return Bars([names[key] for key in keys], values, np.zeros(len(values)), values, tr("VIF"), HIGH_VIF)


VIF_CHART = Chart("vif", later("Overlap between features"), _vif)

"""Which columns matter most."""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.fitted import Fitted
from linreg_gui.wording.charts.base import MOST_BARS, Bars, Chart
from linreg_gui.wording.verdict import importances


def _effects(fitted: Fitted) -> Bars:
    found = importances(fitted)[:MOST_BARS]
    values = np.array([loss for _, loss, _ in found])
    return Bars([name for name, _, _ in found], values, np.zeros(len(values)), values, tr("R² lost without it"))


EFFECTS = Chart("effects", later("Which columns matter most"), _effects, in_check=False, in_report=True)

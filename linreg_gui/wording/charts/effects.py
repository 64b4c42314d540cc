"""Which columns matter most."""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.charts.base import Bars, Chart
from linreg_gui.wording.verdict import importances

# More would leave no room for each one's name.
_MOST_NAMED = 10


def _effects(fitted: Fitted) -> Bars:
    found = importances(fitted)[:_MOST_NAMED]
    values = np.array([loss for _, loss, _ in found])
    return Bars([name for name, _, _ in found], values, np.zeros(len(values)), values, tr("R² lost without it"))


EFFECTS = Chart("effects", later("Which columns matter most"), _effects, in_check=False, in_report=True)

"""The error on the fitted rows beside that to expect on new ones."""

import math

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.fitted import Fitted
from linreg_gui.wording.charts.base import Bars, Chart


def _errors(fitted: Fitted) -> Bars:
    values = np.array([error for error in (fitted.rmse, fitted.new_row_error) if math.isfinite(error)])
    return Bars([tr("Fitted rows"), tr("New rows")][: len(values)], values, np.zeros(len(values)), values, tr("RMSE"))


ERRORS = Chart("errors", later("Error on fitted and on new rows"), _errors)

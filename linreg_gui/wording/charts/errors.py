"""The error on the fitted rows beside that to expect on new ones."""

import math

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.charts.base import Bars, Chart


def _errors(fitted: Fitted) -> Bars:
    found = fitted.analysis.validation
    errors = {tr("Fitted rows"): fitted.rmse, tr("New rows"): found.error, tr("Guessing the mean"): found.of_the_mean}
    errors = {name: error for name, error in errors.items() if math.isfinite(error)}
    values = np.array(list(errors.values()))
    return Bars(list(errors), values, np.zeros(len(values)), values, tr("RMSE"))


ERRORS = Chart("errors", later("Error on fitted and on new rows"), _errors)

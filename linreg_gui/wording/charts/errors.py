"""The error on the fitted rows beside that to expect on new ones."""

import math

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.charts.base import Bars, Chart, bars_from_zero


def _errors(fitted: Fitted) -> Bars:
    validation = fitted.analysis.validation
    errors = {
        tr("On fitted rows"): fitted.rmse,
        tr("On new rows"): validation.error,
        tr("Guessing the mean"): validation.of_the_mean,
    }
    known = {name: error for name, error in errors.items() if math.isfinite(error)}
    return bars_from_zero(list(known), list(known.values()), tr("RMSE"))


ERRORS = Chart("errors", later("Error on fitted and on new rows"), _errors)

"""Which columns matter most."""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.fitted import Fitted
from linreg_gui.wording.charts.base import Bars, Chart, largest_bars


def _effects(fitted: Fitted) -> Bars:
    """Standardised, so that columns in different units can be compared."""
    inference, unknown = fitted.inference, np.full(len(fitted.coefficients), np.nan)
    values, margins = (
        (inference.standardised, np.nan_to_num(inference.standardised_margin)) if inference else (unknown, unknown)
    )
    return largest_bars(fitted, values, values - margins, values + margins, tr("Standardised, with 95% interval"))


EFFECTS = Chart("effects", later("Which columns matter most"), _effects, in_check=False, in_report=True)

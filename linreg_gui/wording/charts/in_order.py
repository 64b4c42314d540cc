"""The rows in their order."""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.charts.base import Chart, Scatter, has_readable_residuals
from linreg_gui.wording.charts.chances import SharesAlong, shares_along
from linreg_gui.wording.charts.residuals import residual_name, residuals_against
from linreg_gui.wording.notation import Notation, notation_of, residual_notation, target_notation

_MOST_LINED = 3000


def _in_order(fitted: Fitted) -> Scatter | SharesAlong:
    sample, order = fitted.sample, fitted.analysis.dependence.order
    if order and order.column:
        return residuals_against(order.column, fitted)
    places = np.argsort(sample.file_order) + 1.0
    if not has_readable_residuals(fitted):
        return shares_along(fitted, places, tr("Order in the file"), Notation.NUMBERS)
    notations = Notation.NUMBERS, residual_notation(sample)
    return Scatter(
        places, fitted.residuals, sample.rows, tr("Order in the file"), residual_name(fitted), notations=notations
    )


def over_time(fitted: Fitted) -> Scatter:
    """The actual values, and a line through the mean fitted value of each time."""
    sample = fitted.sample
    time = fitted.analysis.dependence.time
    assert time is not None
    times = time.cells.numbers[sample.rows]
    known = ~np.isnan(times)
    stops, places = np.unique(times[known], return_inverse=True)
    stride = max(1, len(stops) // _MOST_LINED)
    places //= stride
    means = np.bincount(places, fitted.in_units(fitted.fitted_values)[known]) / np.bincount(places)
    return Scatter(
        times,
        sample.actual,
        sample.rows,
        time.name,
        sample.target.name,
        notations=(notation_of(time), target_notation(sample)),
        line=(stops[::stride], means),
        line_name=tr("Fitted") if len(means) == len(places) else tr("Mean of the fitted values"),
    )


IN_ORDER = Chart(
    "in_order",
    later("Residuals in the order of the rows"),
    _in_order,
    title_for_chances=later("Shares and chances in the order of the rows"),
)

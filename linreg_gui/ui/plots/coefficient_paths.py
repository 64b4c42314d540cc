"""One run's coefficients on their way to the exact values."""

from collections.abc import Sequence

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.model.history import History
from linreg_gui.ui.plots.trail import TrailPlot, box_around

MOST_PATHS = 6


class CoefficientPlot(TrailPlot):
    """Each is drawn as a multiple of its exact value, since their units have nothing in common."""

    def __init__(self) -> None:
        super().__init__(tr("Paths of the coefficients"))
        self.guide(0, self.colours.text).setValue(1)

    def show_paths(self, history: History | None, ratios: Array, names: Sequence[str], run_name: str) -> None:
        self.set_legend([])
        self.name_axes(tr("Iterations of {run}", run=run_name), tr("Coefficient ÷ exact value"))
        trails = self.make_trails(len(names))
        if history is None:
            return
        xs = np.log10(np.maximum(history.iterations, 0.5))
        self.axes["bottom"].logMode = True
        x_span = xs[0], max(xs[-1], 0.3)
        low, high = np.fmin.reduce(ratios, axis=None, initial=0), np.fmax.reduce(ratios, axis=None, initial=1.1)
        y_span = max(low, -3), min(high, 3)
        for trail, ratio, colour in zip(trails, ratios.T, self.colours.runs, strict=False):
            trail.fill(history, xs, ratio, self.pen(colour, 1.5), box_around(x_span, y_span))
        self.set_legend([(trail.behind, name) for trail, name in zip(trails, names, strict=True)])
        self.set_home(x_span, y_span)

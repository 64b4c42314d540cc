"""One run's coefficients on their way to the exact values."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg_gui.i18n import tr
from linreg_gui.model.design import Array
from linreg_gui.model.history import History
from linreg_gui.ui.plots.trail import TrailPlot, box_around

MOST_PATHS = 6


class CoefficientPlot(TrailPlot):
    """Each is drawn as a multiple of its exact value, since their units have nothing in common."""

    def __init__(self) -> None:
        super().__init__(tr("Paths of the coefficients"))
        self.guide(0, self.colours.text).setValue(1)
        self._legend: Any = None

    def show_paths(self, history: History | None, ratios: Array, names: Sequence[str], run_name: str) -> None:
        if self._legend is not None:
            self.scene().removeItem(self._legend)
        self._legend = None
        self.name_axes(tr("Iterations of {run}", run=run_name), tr("Coefficient ÷ exact value"))
        trails = self.make_trails(len(names))
        if history is None:
            return
        xs = np.log10(np.maximum(history.iterations, 0.5))
        self.axes["bottom"].logMode = True
        x_span = xs[0], max(xs[-1], 0.3)
        # The legend needs room under the line that the paths end on.
        low, high = np.fmin.reduce(ratios, axis=None, initial=-1.5), np.fmax.reduce(ratios, axis=None, initial=1.1)
        y_span = max(low, -3), min(high, 3)
        for trail, ratio, colour in zip(trails, ratios.T, self.colours.runs, strict=False):
            trail.fill(history, xs, ratio, self.pen(colour, 1.5), box_around(x_span, y_span))
        self._legend = self.legend([(trail.behind, name) for trail, name in zip(trails, names, strict=True)], (-1, -1))
        self.set_home(x_span, y_span)

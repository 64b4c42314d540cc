"""One run's coefficients on their way to the exact values."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.model.history import History
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import replayed
from linreg_gui.ui.plots.trail import START_ON_LOG_AXIS, TrailPlot, box_around

MOST_PATHS = 6
# The view has room above the line at 1, but doesn't follow a path that overshoots wildly.
_LEAST_TOP = 1.1
_LARGEST_RATIO = 3
# It reaches at least to the second iteration; in powers of ten.
_LEAST_RIGHT = 0.3


class CoefficientPlot(TrailPlot):
    """Each is drawn as a multiple of its exact value, since their units have nothing in common."""

    default_name = later("Paths of the coefficients")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.guide(0, self.colours.text).setValue(1)

    @replayed
    def show_paths(self, history: History | None, ratios: Array, names: Sequence[str], run_name: str) -> None:
        self.set_legend([])
        self.name_axes(tr("Iterations of {run}", run=run_name), tr("Coefficient ÷ exact value"))
        self.trail_names = names
        trails = self.make_trails(len(names))
        if history is None:
            return
        xs = np.log10(np.maximum(history.iterations, START_ON_LOG_AXIS))
        self.axes["bottom"].logMode = True
        x_span = xs[0], max(xs[-1], _LEAST_RIGHT)
        low = np.fmin.reduce(ratios, axis=None, initial=0)
        high = np.fmax.reduce(ratios, axis=None, initial=_LEAST_TOP)
        y_span = max(low, -_LARGEST_RATIO), min(high, _LARGEST_RATIO)
        for trail, ratio, colour in zip(trails, ratios.T, self.colours.runs, strict=False):
            trail.fill(history, xs, ratio, self.pen(colour, 1.5), box_around(x_span, y_span))
        self.set_legend(self.legend_entries())
        self.set_home(x_span, y_span)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if vars(self).get("trail_names"):
            self.set_legend(self.legend_entries())

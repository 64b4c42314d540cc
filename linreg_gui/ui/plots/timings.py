"""The timing experiment's two curves."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.experiment import FEATURE_COUNTS, Timing
from linreg_gui.ui.plots.base import Plot


class TimingPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Time against the number of features"))
        self.curves = [self.put(pg.PlotCurveItem(pen=self.run_pen(run_id))) for run_id in (0, 1)]
        names = tr("Normal equation"), tr("Gradient descent")
        self._labels = [
            self.put(pg.TextItem(name, self.colours.run_colour(at), anchor=(1, 1 - at)))
            for at, name in enumerate(names)
        ]
        for axis in self.axes.values():
            axis.logMode = True
        self.name_axes(tr("Features"), tr("Time (ms)"))
        self.show_timings(())

    def show_timings(self, timings: Sequence[Timing]) -> None:
        xs = np.log10([timing.features for timing in timings])
        ys = np.log10([[timing.normal_seconds, timing.descent_seconds] for timing in timings]).reshape(-1, 2).T + 3
        for curve, text, values in zip(self.curves, self._labels, ys, strict=True):
            curve.setData(xs, values)
            text.setVisible(bool(timings))
            if timings:
                text.setPos(xs[-1], values[-1] - 0.5 * (curve is self.curves[1]))
        self.set_home(tuple(np.log10(FEATURE_COUNTS)[[0, -1]]), (ys.min(initial=-1), ys.max(initial=2) + 0.6))

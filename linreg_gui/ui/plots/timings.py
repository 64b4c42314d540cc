"""The timing experiment's two curves: solid where they are measured, dotted where they are extrapolated."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab.experiment import Timing
from linreg_gui.model.run import DESCENT, EXACT_SOLVER
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed
from linreg_gui.wording.runs import solver_name

_MOST_EXTRAPOLATED_FEATURES = 1e6


class TimingPlot(Plot):
    default_name = later("Time against the number of features")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        tints = [self.colours.run_colour(run_id) for run_id in (0, 1)]
        self.curves = [
            self.put(pg.PlotDataItem(pen=self.pen(tint, 2), symbol="o", symbolSize=6, symbolBrush=tint, symbolPen=None))
            for tint in tints
        ]
        self.extensions = [self.put(pg.PlotCurveItem(pen=self.pen(tint, 1.5, Qt.PenStyle.DotLine))) for tint in tints]
        for axis in self.axes.values():
            axis.logMode = True
        self.name_axes(tr("Features"), tr("Time (ms)"))

    def legend_entries(self) -> Legend:
        names = solver_name(EXACT_SOLVER), solver_name(DESCENT), tr("Extrapolated")
        return list(zip((*self.curves, self.extensions[0]), names, strict=True))

    @replayed
    def show_timings(self, timings: Sequence[Timing]) -> None:
        last = timings[-1]
        farthest = min(3 * max(last.break_even, last.features), _MOST_EXTRAPOLATED_FEATURES)
        extended = [*timings, last.extended_to(farthest)]
        xs = np.log10([timing.features for timing in extended])
        normal_ys = np.log10([1000 * timing.normal_seconds for timing in extended])
        descent_ys = np.log10([1000 * timing.descent_seconds for timing in extended])
        for curve, extension, ys in zip(self.curves, self.extensions, (normal_ys, descent_ys), strict=True):
            curve.setData(xs[:-1], ys[:-1])
            extension.setData(xs[-2:], ys[-2:])
        self.set_legend(self.legend_entries())
        all_ys = np.append(normal_ys, descent_ys)
        self.set_home((xs[0], xs[-1]), (all_ys.min(), all_ys.max()))

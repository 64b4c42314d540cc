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

_FARTHEST = 1e6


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
        beyond = last.extended_to(min(max(3 * last.break_even, 3 * last.features), _FARTHEST))
        points = np.log10(
            [[one.features, 1000 * one.normal_seconds, 1000 * one.descent_seconds] for one in (*timings, beyond)]
        )
        for at, (curve, extension) in enumerate(zip(self.curves, self.extensions, strict=True), 1):
            curve.setData(points[:-1, 0], points[:-1, at])
            extension.setData(points[-2:, 0], points[-2:, at])
        self.set_legend(self.legend_entries())
        self.set_home((points[0, 0], points[-1, 0]), (points[:, 1:].min(), points[:, 1:].max()))

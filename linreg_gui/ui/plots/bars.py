"""Named values on one scale, with or without intervals."""

from typing import Any

import numpy as np
import pyqtgraph as pg

from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed
from linreg_gui.wording.charts.base import Bars


class BarPlot(Plot):
    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self._guide = self.guide(90)
        self.intervals = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.accent, 2.5), connect="pairs"))
        self.dots = self.put(pg.ScatterPlotItem(size=9, pen=None, brush=self.colours.accent))
        self._names, self._has_intervals = list[str](), False

    @replayed
    def show_bars(self, bars: Bars) -> None:
        places = -np.arange(float(len(bars.names)))
        self.intervals.setData(np.column_stack([bars.lows, bars.highs]).ravel(), np.repeat(places, 2), connect="pairs")
        self.dots.setData(bars.values, places)
        self._guide.setValue(bars.guide)
        self._names, self._has_intervals = bars.names, bars.has_intervals
        self.axes["left"].set_names(bars.names)
        self._fit_names()
        self.name_axes(bars.value_name, "")
        self.set_heading(self.accessibleName() if bars.names else tr("The data don't determine these values."))
        self.set_home(
            (bars.lows.min(initial=bars.guide), bars.highs.max(initial=bars.guide)),
            (0.5 - max(len(bars.names), 1), 0.5),
        )

    def legend_entries(self) -> Legend:
        return [(self.dots, tr("Estimate")), (self.intervals, tr("95% interval"))] if self._has_intervals else []

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if "_names" in vars(self):
            self._fit_names()

    def _fit_names(self) -> None:
        widest = max(map(self.fontMetrics().horizontalAdvance, self._names), default=0)
        self.axes["left"].setWidth(min(widest + 14, int(0.4 * self.width())))

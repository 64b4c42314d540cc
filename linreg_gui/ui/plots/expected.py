"""Actual values about a line of expected ones, or a running total."""

import numpy as np
import pyqtgraph as pg

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed
from linreg_gui.ui.plots.series import Series
from linreg_gui.wording.charts.expected import AgainstExpected
from linreg_gui.wording.notation import unit_notation

_MOST_LARGE_POINTS = 200


class ExpectedPlot(Plot):
    default_name = later("Actual against expected")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self._chart: AgainstExpected | None = None
        self._zero = self.guide(0)
        self.band = self.put(Series(pen=None, fillLevel="enclosed", brush=self.colours.accent + "30"))
        self.line = self.put(Series(pen=self.pen(self.colours.accent, 1)))
        self.within = self.put(pg.ScatterPlotItem(size=6, pen=None, brush=self.colours.muted))
        self.beyond = self.put(pg.ScatterPlotItem(size=8, symbol="d", pen=None, brush=self.colours.warning))

    def legend_entries(self) -> Legend:
        chart = self._chart
        if chart is None or not len(chart.within[0]) + len(chart.beyond[0]):
            return []
        entries = [(self.line, chart.line_name)]
        if len(chart.within[0]):
            entries.append((self.within, tr("Actual")))
        if len(chart.beyond[0]):
            entries.append((self.beyond, tr("Outside its interval")))
        return entries

    @replayed
    def show_expected(self, chart: AgainstExpected) -> None:
        self._chart = chart
        along, point_count = chart.line[0], len(chart.within[0]) + len(chart.beyond[0])
        size = 6 if point_count <= _MOST_LARGE_POINTS else 4
        self.line.setData(*chart.line)
        self.within.setData(*chart.within, size=size)
        self.beyond.setData(*chart.beyond, size=size + 2)
        self.band.setVisible(chart.band is not None)
        if chart.band:
            self.band.setData(np.append(along, along[::-1]), np.append(chart.band[1], chart.band[0][::-1]))
        self._zero.setVisible(not point_count)
        self.set_notation(unit_notation(chart.x.unit), unit_notation(chart.y.unit))
        self.name_axes(chart.x.name, chart.y.name)
        heights = np.concatenate([chart.line[1], chart.within[1], chart.beyond[1], *(chart.band or ())])
        if not point_count:
            heights = np.append(heights, 0)
        self.set_home((along.min(), along.max()), (heights.min(), heights.max()))

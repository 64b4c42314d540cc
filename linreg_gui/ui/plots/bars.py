"""Named values on one scale, with or without intervals."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Plot
from linreg_gui.wording.charts.base import Bars


class BarPlot(Plot):
    def __init__(self, name: str, colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self._guide = self.guide(90)
        self.intervals = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.accent, 2.5), connect="pairs"))
        self.dots = self.put(pg.ScatterPlotItem(size=9, pen=None, brush=self.colours.accent))
        self._note = self.corner_note()

    def show_bars(self, bars: Bars) -> None:
        places = -np.arange(float(len(bars.names)))
        self.intervals.setData(np.column_stack([bars.lows, bars.highs]).ravel(), np.repeat(places, 2), connect="pairs")
        self.dots.setData(bars.values, places)
        self._guide.setValue(bars.guide)
        names = [
            self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, max(int(0.36 * self.width()), 130))
            for name in bars.names
        ]
        self.axes["left"].setTicks([list(zip(places.tolist(), names, strict=True))])
        self.axes["left"].setWidth(max(map(self.fontMetrics().horizontalAdvance, names), default=0) + 14)
        self.name_axes(bars.value_name, "")
        self._note.setText("" if names else tr("The data don't determine these values."))
        self.set_home(
            (bars.lows.min(initial=bars.guide), bars.highs.max(initial=bars.guide)), (0.5 - max(len(names), 1), 0.5)
        )

"""Bars that each begin where the one above ends."""

from typing import Any

import numpy as np
import pyqtgraph as pg

from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Plot, replayed
from linreg_gui.wording.charts.waterfall import Waterfall
from linreg_gui.wording.notation import Notation, unit_notation

_BAR_HEIGHT = 0.6
# Shares of the plot's width: the most that the names take, and the most that is left for the figures beside the bars.
_NAMES_SHARE, _FIGURES_SHARE = 0.4, 0.5
# In pixels.
_GAP, _MARGINS = 14, 20


class WaterfallPlot(Plot):
    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self._links = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.muted), connect="pairs"))
        self.ends = self.put(pg.ScatterPlotItem(size=12, symbol="d", pen=None, brush=self.colours.text))
        self._drawn: list[Any] = []
        self._waterfall: Waterfall | None = None

    @replayed
    def show_waterfall(self, waterfall: Waterfall) -> None:
        self._waterfall, totals = waterfall, waterfall.totals
        places = -np.arange(float(len(waterfall.names)))
        lefts, rights = np.minimum(totals[:-1], totals[1:]), np.maximum(totals[:-1], totals[1:])
        colours = [self.colours.run_colour(1 if step >= 0 else 2) for step in waterfall.steps]
        self.take_away(self._drawn)
        bars = pg.BarGraphItem(x0=lefts, x1=rights, y=places[1:-1], height=_BAR_HEIGHT, brushes=colours, pens=colours)
        self._drawn.append(self.put(bars))
        self._links.setData(np.repeat(totals, 2), np.column_stack([places[:-1], places[1:]]).ravel(), connect="pairs")
        self.ends.setData(totals[[0, -1]], places[[0, -1]])
        for text, x, y in zip(waterfall.texts, [totals[0], *rights, totals[-1]], places, strict=True):
            self._drawn.append(self.write(" " + text, x, y, (0, 0.5), self.colours.text))
        self.axes["left"].set_names(waterfall.names)
        self.set_notation(unit_notation(waterfall.scale.unit), Notation.NUMBERS)
        self.name_axes(waterfall.scale.name, "")
        self._make_room()

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if vars(self).get("_waterfall"):
            self._make_room()

    def _make_room(self) -> None:
        """For the names on the left, and for each figure to stand whole on the right."""
        assert self._waterfall is not None
        waterfall, measure = self._waterfall, self.fontMetrics().horizontalAdvance
        names_width = min(max(map(measure, waterfall.names)) + _GAP, int(_NAMES_SHARE * self.width()))
        self.axes["left"].setWidth(names_width)
        figures_width = max(map(measure, waterfall.texts)) + _GAP
        share = min(figures_width / max(self.width() - names_width - _MARGINS, 1), _FIGURES_SHARE)
        low, high = waterfall.totals.min(), waterfall.totals.max()
        self.set_home((low, low + (high - low) / (1 - share)), (0.5 - len(waterfall.names), 0.5))

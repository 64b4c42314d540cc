"""Several named lines, with their legend."""

from typing import Any

import numpy as np
import pyqtgraph as pg

from linreg_gui.base.arrays import Array
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed
from linreg_gui.ui.plots.series import Series
from linreg_gui.wording.charts.lines import Lines
from linreg_gui.wording.notation import unit_notation

_SWATCH_WIDTH = 8


class LinesPlot(Plot):
    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.guide(0)
        self.curves: list[Any] = []
        self._legend_entries: Legend = []

    def legend_entries(self) -> Legend:
        return self._legend_entries

    @replayed
    def show_lines(self, lines: Lines) -> None:
        self.take_away(self.curves)
        heights = self._draw_stacked(lines) if lines.is_stacked else self._draw_apart(lines)
        self._legend_entries = [
            (self._sample_of(number, lines.is_stacked), trace.name) for number, trace in enumerate(lines.traces, 1)
        ]
        self.set_legend(self.legend_entries())
        self.set_notation(unit_notation(lines.x.unit), unit_notation(lines.y.unit))
        self.name_axes(lines.x.name, lines.y.name)
        self.set_home((lines.xs[0], lines.xs[-1]), (heights.min(initial=0), heights.max(initial=0)))

    def _draw_apart(self, lines: Lines) -> Array:
        """Returns the heights that are reached."""
        for number, trace in enumerate(lines.traces, 1):
            self.curves.append(self.put(Series(lines.xs, trace.ys, pen=self.run_pen(number, 1.5))))
        return np.concatenate([trace.ys for trace in lines.traces])

    def _draw_stacked(self, lines: Lines) -> Array:
        """Gains pile up from zero, and losses down from it. Returns the heights that are reached."""
        there_and_back, edges = np.append(lines.xs, lines.xs[::-1]), []
        for side in (np.maximum, np.minimum):
            edge = np.zeros(len(lines.xs))
            for number, trace in enumerate(lines.traces, 1):
                inner, edge = edge, edge + side(trace.ys, 0)
                band, colour = np.append(edge, inner[::-1]), self.colours.run_colour(number)
                area = Series(there_and_back, band, pen=None, fillLevel="enclosed", brush=colour)
                self.curves.append(self.put(area))
            edges.append(edge)
        return np.concatenate(edges)

    def _sample_of(self, number: int, is_stacked: bool) -> Any:
        if is_stacked:
            return pg.PlotCurveItem(pen=self.pen(self.colours.run_colour(number), _SWATCH_WIDTH))
        return pg.PlotCurveItem(pen=self.run_pen(number, 1.5))

"""A run drawn as a line: bold as far as the timeline has come, faint beyond, with a dot at the moment shown."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QPen

from linreg_gui.base.arrays import Array
from linreg_gui.model.history import History
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed

_MOST_POINTS = 160


class Trail:
    """Kept and refilled, because making graphics items is slow."""

    def __init__(self, plot: Plot) -> None:
        self.ahead, self.behind = plot.put(pg.PlotCurveItem()), plot.put(pg.PlotCurveItem())
        self.dot = plot.put(pg.ScatterPlotItem(size=9, pen=plot.pen(plot.colours.base)))
        self.dot.setZValue(5)
        self.xs, self.ys = np.empty(0), np.empty(0)

    def fill(self, history: History, xs: Array, ys: Array, pen: QPen, limit: tuple[Array, Array]) -> None:
        """`limit` is a box well beyond the view. Thick dashed lines to far-off points take seconds to draw."""
        self.history = history
        far = ~((xs >= limit[0][0]) & (xs <= limit[0][1]) & (ys >= limit[1][0]) & (ys <= limit[1][1]))
        gone = np.append(False, np.logical_and(far[1:], far[:-1]))
        self.xs, self.ys = (np.where(gone, np.nan, np.clip(v, *ends)) for v, ends in zip((xs, ys), limit, strict=True))
        # The first steps are all kept, since that is where a path turns.
        sparse = np.linspace(0, len(xs) - 1, min(len(xs), _MOST_POINTS)).round().astype(int)
        self._drawn = np.union1d(np.arange(min(len(xs), 40)), sparse)
        faint, colour = QPen(pen), pen.color()
        self.dot.setBrush(colour)
        colour.setAlpha(70)
        faint.setColor(colour)
        faint.setWidthF(1)
        self.behind.setPen(pen)
        self.ahead.setPen(faint)
        self._frame = -1

    def show_until(self, iteration: float) -> None:
        frame = self.history.frame_at(iteration)
        if frame == self._frame:
            return
        self._frame = frame
        split = int(np.searchsorted(self._drawn, frame))
        behind, ahead = np.append(self._drawn[:split], frame), np.append(frame, self._drawn[split:])
        for curve, frames in ((self.behind, behind), (self.ahead, ahead)):
            curve.setData(self.xs[frames], self.ys[frames], connect="finite")
        here = [frame] if np.isfinite(self.xs[frame] + self.ys[frame]) else []
        self.dot.setData(self.xs[here], self.ys[here])

    @property
    def items(self) -> list[Any]:
        return [self.ahead, self.behind, self.dot]


class TrailPlot(Plot):
    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.trails: list[Trail] = []
        self.trail_names: Sequence[str] = ()

    def make_trails(self, count: int) -> list[Trail]:
        trails = self.trails
        while len(trails) > count:
            self.take_away(trails.pop().items)
        trails += [Trail(self) for _ in range(count - len(trails))]
        return trails

    def legend_entries(self) -> Legend:
        return [(trail.behind, name) for trail, name in zip(self.trails, self.trail_names, strict=False)]

    @replayed
    def show_moment(self, iteration: float) -> None:
        for trail in self.trails:
            trail.show_until(iteration)


def box_around(x: tuple[float, float], y: tuple[float, float], times: float = 4) -> tuple[Array, Array]:
    grown = [np.array([low, high]) + times * np.array([-1, 1]) * (high - low or abs(high) or 1) for low, high in (x, y)]
    return grown[0], grown[1]

"""A run drawn as a line: bold as far as the timeline has come, faint beyond, with a dot at the moment shown."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QPen

from linreg_gui.base.arrays import Array
from linreg_gui.model.history import History
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, Span, replayed

# A log axis has no zero, so the start of a run is drawn here.
START_ON_LOG_AXIS = 0.5
_MOST_POINTS = 160
# These are all drawn, since that is where a path turns.
_FIRST_STEPS = 40
_FAINT_ALPHA = 70


class Trail:
    """Kept and refilled, because making graphics items is slow."""

    def __init__(self, plot: Plot) -> None:
        self.ahead = plot.put(pg.PlotCurveItem())
        self.behind = plot.put(pg.PlotCurveItem())
        self.dot = plot.put(pg.ScatterPlotItem(size=9, pen=plot.pen(plot.colours.base)))
        self.dot.setZValue(5)
        self.xs: Array = np.empty(0)
        self.ys: Array = np.empty(0)

    def fill(self, history: History, xs: Array, ys: Array, pen: QPen, limit: tuple[Span, Span]) -> None:
        """`limit` is a box well beyond the view. Thick dashed lines to far-off points take seconds to draw."""
        self.history = history
        self.xs, self.ys = _cut_off(xs, ys, limit)
        sparse = np.linspace(0, len(xs) - 1, min(len(xs), _MOST_POINTS)).round().astype(int)
        self._drawn = np.union1d(np.arange(min(len(xs), _FIRST_STEPS)), sparse)
        self.dot.setBrush(pen.color())
        self.behind.setPen(pen)
        self.ahead.setPen(_faint(pen))
        self._frame = -1

    def show_until(self, iteration: float) -> None:
        frame = self.history.frame_at(iteration)
        if frame == self._frame:
            return
        self._frame = frame
        split = int(np.searchsorted(self._drawn, frame))
        behind = np.append(self._drawn[:split], frame)
        ahead = np.append(frame, self._drawn[split:])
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


def box_around(x: Span, y: Span, times: float = 4) -> tuple[Span, Span]:
    return _grown(x, times), _grown(y, times)


def _grown(span: Span, times: float) -> Span:
    low, high = span
    margin = times * (high - low or abs(high) or 1)
    return low - margin, high + margin


def _cut_off(xs: Array, ys: Array, limit: tuple[Span, Span]) -> tuple[Array, Array]:
    """The first point outside the box is moved to its edge, and those that follow it outside become gaps."""
    (left, right), (bottom, top) = limit
    is_outside = ~((xs >= left) & (xs <= right) & (ys >= bottom) & (ys <= top))
    stays_outside = np.append(False, is_outside[1:] & is_outside[:-1])
    cut_xs = np.where(stays_outside, np.nan, np.clip(xs, left, right))
    cut_ys = np.where(stays_outside, np.nan, np.clip(ys, bottom, top))
    return cut_xs, cut_ys


def _faint(pen: QPen) -> QPen:
    colour = pen.color()
    colour.setAlpha(_FAINT_ALPHA)
    faint = QPen(pen)
    faint.setColor(colour)
    faint.setWidthF(1)
    return faint

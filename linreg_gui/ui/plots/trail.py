"""A run drawn as a line: bold as far as the timeline has come, faint beyond, with a dot at the moment shown."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QPen

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.model.history import History
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, Span, replayed
from linreg_gui.ui.plots.clipping import clipped_line, cut_off
from linreg_gui.ui.plots.dot import Dot

# A log axis has no zero, so the start of a run is drawn here.
START_ON_LOG_AXIS = 0.5
_MOST_POINTS = 160
# These are all drawn, since that is where a path turns.
_FIRST_STEPS = 40
_FAINT_ALPHA = 70
_DOT_SIZE, _STEP_DOT_SIZE = 9, 5


class Trail:
    """Kept and refilled, because making graphics items is slow."""

    def __init__(self, plot: Plot) -> None:
        self.ahead = plot.put(pg.PlotCurveItem())
        self.behind = plot.put(pg.PlotCurveItem())
        self.dot = plot.put(Dot(_DOT_SIZE, plot.pen(plot.colours.base)))
        self.dot.setZValue(5)
        self.xs: Array = np.empty(0)
        self.ys: Array = np.empty(0)

    def fill(self, history: History, xs: Array, ys: Array, pen: QPen, limit: tuple[Span, Span]) -> None:
        """`limit` is a box well beyond the view. Thick dashed lines to far-off points take seconds to draw."""
        self.history = history
        self._points, self._limit = np.array([xs, ys], dtype=float), limit
        self.xs, self.ys = cut_off(self._points, limit)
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
        self._draw(behind, ahead)
        self.dot.move_to(self.xs[frame], self.ys[frame])

    def _draw(self, behind: Rows, ahead: Rows) -> None:
        for curve, frames in ((self.behind, behind), (self.ahead, ahead)):
            curve.setData(*clipped_line(self._points[:, frames], self._limit), connect="finite")

    @property
    def items(self) -> list[Any]:
        return [self.ahead, self.behind, self.dot]


class DottedTrail(Trail):
    """With a small dot at each step."""

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        self.steps = plot.put(pg.ScatterPlotItem(size=_STEP_DOT_SIZE, pen=None))
        self.last_joined = math.inf
        """Frames after this one get their dots, but no line."""

    def fill(self, history: History, xs: Array, ys: Array, pen: QPen, limit: tuple[Span, Span]) -> None:
        super().fill(history, xs, ys, pen, limit)
        self._step_brush = pg.mkBrush(pen.color())

    def _draw(self, behind: Rows, ahead: Rows) -> None:
        super()._draw(behind[behind <= self.last_joined], ahead[ahead <= self.last_joined])
        dotted = behind[np.isfinite(self.xs[behind] + self.ys[behind])]
        self.steps.setData(self.xs[dotted], self.ys[dotted], brush=self._step_brush)

    @property
    def items(self) -> list[Any]:
        return [*super().items, self.steps]


class TrailPlot(Plot):
    trail_kind = Trail

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.trails: list[Trail] = []
        self.trail_names: Sequence[str] = ()

    def make_trails(self, count: int) -> list[Trail]:
        trails = self.trails
        while len(trails) > count:
            self.take_away(trails.pop().items)
        trails += [self.trail_kind(self) for _ in range(count - len(trails))]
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


def _faint(pen: QPen) -> QPen:
    colour = pen.color()
    colour.setAlpha(_FAINT_ALPHA)
    faint = QPen(pen)
    faint.setColor(colour)
    faint.setWidthF(1)
    return faint

"""The steps that descent needs against its step size, with the best one and the cliff. A click makes that run."""

import math
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab.rate_sweep import cliff, typed_rate
from linreg_gui.model.run import Run, SolverSettings
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Plot, replayed
from linreg_gui.wording.charts.questions import StepsByRate
from linreg_gui.wording.runs import steps_text

# In powers of ten: how far the view goes beyond the cliff, and the least that it shows before it and in height.
_CLIFF_WIDTH, _LEAST_WIDTH, _LEAST_HEIGHT = 0.4, 1.0, 1.0
# Shares of the height, for the labels under the best run and over the slowest.
_ROOM_BELOW, _ROOM_ABOVE = 0.14, 0.08
_REACH_PIXELS = 12
_MOVES = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class RateSweepPlot(Plot):
    run_wanted = Signal(object)
    default_name = later("Steps needed at each step size")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        tint = self.colours.muted
        self.curve = self.put(
            pg.PlotDataItem(pen=self.pen(tint, 2), symbol="o", symbolSize=6, symbolBrush=tint, symbolPen=None)
        )
        self.pointer = self.guide(90, self.colours.text)
        self.pointer.hide()
        self.marks: list[Any] = []
        self._runs: list[Run] = []
        self._place = 0
        for axis in self.axes.values():
            axis.set_log(True)
        self.name_axes(tr("Step size (learning rate α)"), tr("Steps needed"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.scene().sigMouseMoved.connect(lambda position: self._point_at(self._rate_at(position)))
        self.scene().sigMouseClicked.connect(self._click)

    @replayed
    def show_sweep(self, chart: StepsByRate) -> None:
        sweep = chart.sweep
        if sweep.runs != self._runs:
            self._runs = sweep.runs
            self._place = sweep.runs.index(sweep.best) if sweep.best else 0
        stable = [run for run in sweep.runs if not run.has_overshot]
        xs, ys = np.array([_position(run) for run in stable]).T
        self.curve.setData(xs, ys, symbol=["o" if run.is_finished else "t1" for run in stable])
        limit = cliff(sweep.runs)
        edge = math.log10(limit) if limit else xs[-1]
        height = max(float(np.ptp(ys)), _LEAST_HEIGHT)
        self.take_away(self.marks)
        if limit:
            self._mark_cliff(limit, ys.min() + height / 2)
        self._mark_ends(stable[0], sweep.best)
        self._mark_users_runs(chart)
        left = min(xs[0], edge - _LEAST_WIDTH)
        self.set_home((left, edge + _CLIFF_WIDTH), ys.min() + height * np.array([-_ROOM_BELOW, 1 + _ROOM_ABOVE]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _MOVES and self._runs:
            self._place = int(np.clip(self._place + _MOVES[key], 0, len(self._runs) - 1))
            self._point_at(_rate(self._runs[self._place]))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._runs:
            self._want(_rate(self._runs[self._place]))
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: Any) -> None:
        self.pointer.hide()
        self.set_heading(self.accessibleName())
        super().leaveEvent(event)

    def _mark_cliff(self, limit: float, middle: float) -> None:
        x = math.log10(limit)
        beyond = pg.LinearRegionItem((x, x + 100), brush=self.colours.bad_tint, pen=pg.mkPen(None), movable=False)
        beyond.setZValue(-10)
        edge = pg.InfiniteLine(x, 90, pen=self.pen(self.colours.bad, 2))
        blows_up = self._runs[0].is_on_quadratic_cost
        phrase = later("Diverges\nabove {limit}") if blows_up else later("Never settles\nabove {limit}")
        words = tr(phrase, limit=numerals.rounded(limit, 3))
        self.marks += [
            self.put(beyond),
            self.put(edge),
            self.write(words, x, middle, (-0.1, 0.5), self.colours.bad),
        ]

    def _mark_ends(self, smallest: Run, best: Run | None) -> None:
        if smallest is not best:
            words = later("Too small: {steps}") if smallest.is_finished else later("Unfinished after {steps}")
            label = tr(words, steps=steps_text(smallest))
            self.marks.append(self.write(label, *_position(smallest), (0 if best else 1, 1.1), self.colours.text))
        if best:
            x, y = _position(best)
            star = pg.ScatterPlotItem([x], [y], symbol="star", size=20, pen=None, brush=self.colours.text)
            label = tr("Best: α {rate}, {steps}", rate=numerals.rounded(best.rate, 3), steps=steps_text(best))
            self.marks += [self.put(star), self.write(label, x, y, (1, -0.3), self.colours.text)]

    def _mark_users_runs(self, chart: StepsByRate) -> None:
        """Those that belong on this curve, each in its own colour. The selected one is named."""
        lab, swept = chart.lab, chart.sweep.runs[0].settings
        for kept, run in lab.descents:
            if kept.settings != SolverSettings(swept.solver, swept.scaling, kept.settings.rate) or not run.iterations:
                continue
            x, y = _position(run)
            colour, has_diverged = self.colours.run_colour(kept.id), run.has_overshot
            dot = pg.ScatterPlotItem([x], [y], symbol="x" if has_diverged else "d", size=13, pen=None, brush=colour)
            dot.setZValue(3)
            self.marks.append(self.put(dot))
            if lab.featured and kept == lab.featured[0] and not has_diverged:
                words = tr("Your run: α {rate}, {steps}", rate=numerals.rounded(run.rate, 3), steps=steps_text(run))
                self.marks.append(self.write(words + "  ", x, y, (1, 0.2), self.colours.run_ink(kept.id)))

    def _rate_at(self, position: QPointF) -> float | None:
        """That of a point within reach, or else the one under the mouse."""
        if not (self._runs and self.view.sceneBoundingRect().contains(position)):
            return None
        x = self.view.mapSceneToView(position).x()
        nearest = min(map(_rate, self._runs), key=lambda rate: abs(math.log10(rate) - x))
        is_near = abs(math.log10(nearest) - x) <= _REACH_PIXELS * self.view.viewPixelSize()[0]
        return nearest if is_near else typed_rate(10 ** float(np.clip(x, -300, 300)))

    def _point_at(self, rate: float | None) -> None:
        self.pointer.setVisible(rate is not None)
        if rate is None:
            self.set_heading(self.accessibleName())
        else:
            self.pointer.setValue(math.log10(rate))
            self.set_heading(tr("Click, or press Enter, to run descent at α = {rate}", rate=numerals.rounded(rate, 3)))

    def _click(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (rate := self._rate_at(event.scenePos())):
            self._want(rate)

    def _want(self, rate: float) -> None:
        swept = self._runs[0].settings
        self.run_wanted.emit(SolverSettings(swept.solver, swept.scaling, rate))


def _rate(run: Run) -> float:
    assert run.rate is not None
    return run.rate


def _position(run: Run) -> tuple[float, float]:
    return math.log10(_rate(run)), math.log10(max(run.iterations, 1))

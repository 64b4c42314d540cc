"""The cost of every shown run as it falls."""

import math
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.run import Run, Status
from linreg_gui.state.view import Across, CostView
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import replayed
from linreg_gui.ui.plots.trail import TrailPlot, box_around
from linreg_gui.wording.runs import legend_name, run_name

ACROSS = {
    Across.ITERATIONS: later("Iterations"),
    Across.PASSES: later("Passes over the data"),
    Across.TIME: later("Time (ms)"),
}


class CostPlot(TrailPlot):
    default_name = later("Cost of each run")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.minimum = self.guide(0, self.colours.text)
        self._minimum_label = self.put(pg.TextItem("", self.colours.muted, anchor=(1, 0)))
        self._runs: list[tuple[str, Run]] = []
        self.scene().sigMouseMoved.connect(self._read_out)

    @replayed
    def show_lab(self, lab: Lab, how: CostView) -> None:
        shown, minimum = lab.descents, lab.minimum_cost
        self._runs = [(run_name(kept), run) for kept, run in shown]
        self.trail_names = [legend_name(*entry) for entry in shown]
        xs = [_across(run, how.across) for _, run in shown]
        ys = [run.history.excess + (0 if how.above_minimum else minimum) for _, run in shown if run.history]
        ends = [x[-1] for x in xs if x[-1] > 0] or [1.0]
        # Runs of very different lengths can be seen together only on a log axis.
        log_x = max(ends) > 25 * min(ends) or (how.across != Across.TIME and max(ends) > 2000)
        log_y = how.log or how.above_minimum
        start = ys[0][0] if ys else 2 * minimum + 1
        with np.errstate(divide="ignore", invalid="ignore"):
            xs = [np.log10(np.where(x > 0, x, 0.5)) for x in xs] if log_x else xs
            ys = [np.log10(np.maximum(y, 1e-22 * start)) for y in ys] if log_y else ys
        # A diverging run leaves through the top instead of flattening the others.
        top = start * (1.05 if all(run.status != Status.DIVERGED for _, run in shown) else 30 if log_y else 2)
        lowest = [float(np.fmin.reduce(y)) for y in ys]
        lowest += [np.log10(minimum)] if minimum and not how.above_minimum else []
        y_span = (min(lowest, default=0.0), np.log10(top)) if log_y else (0.0, top)
        x_span = (min((x[0] for x in xs), default=0) if log_x else 0, max((x[-1] for x in xs), default=1))
        for trail, (kept, run), x, y in zip(self.make_trails(len(shown)), shown, xs, ys, strict=True):
            assert run.history is not None
            trail.fill(run.history, x, y, self.run_pen(kept.id), box_around(x_span, y_span))
        for side, log in (("bottom", log_x), ("left", log_y)):
            if self.axes[side].logMode != log:
                self.axes[side].logMode, self.axes[side].picture = log, None
        self.name_axes(tr(ACROSS[how.across]), tr("Cost above the minimum") if how.above_minimum else tr("Cost J"))
        # The minimum's label needs room under its line.
        self.set_home(x_span, (y_span[0] - 0.1 * (y_span[1] - y_span[0]), y_span[1]))
        self.axes["bottom"].counts = how.across != Across.TIME and not log_x
        self.axes["left"].lowest = -math.inf if log_y else 0.0
        self._mark_minimum(minimum, log_y, not how.above_minimum and not (log_y and minimum == 0), x_span[1])
        self.set_heading(self.accessibleName() if shown else tr("No descent run is shown. Press Run."))

    def leaveEvent(self, event: Any) -> None:
        if self.trails:
            self.set_heading(self.accessibleName())
        super().leaveEvent(event)

    def _mark_minimum(self, minimum: float, log: bool, visible: bool, right: float) -> None:
        self.minimum.setVisible(visible)
        self._minimum_label.setVisible(visible)
        if visible:
            self.minimum.setValue(np.log10(minimum) if log else minimum)
            self._minimum_label.setText(tr("exact minimum {cost}", cost=numerals.rounded(minimum, 4)) + "  ")
            self._minimum_label.setPos(right, self.minimum.value())

    def _read_out(self, position: QPointF) -> None:
        at, (pixel_x, pixel_y) = self.view.mapSceneToView(position), self.view.viewPixelSize()
        nearest, text = 40.0**2, self.accessibleName()
        for trail, (name, run) in zip(self.trails, self._runs, strict=True):
            distance = np.fmin(((trail.xs - at.x()) / pixel_x) ** 2 + ((trail.ys - at.y()) / pixel_y) ** 2, np.inf)
            if distance[frame := int(distance.argmin())] < nearest:
                step, cost = int(trail.history.iterations[frame]), run.minimum_cost + float(trail.history.excess[frame])
                nearest, text = (
                    distance[frame],
                    tr("Iteration {step}: cost {cost}", step=step, cost=cost) + " · " + name,
                )
        if self.trails:
            self.set_heading(text)


def _across(run: Run, across: Across) -> Array:
    assert run.history is not None
    if across == Across.TIME:
        return 1000 * run.history.seconds
    return run.history.iterations * float(run.updates_per_iteration if across == Across.ITERATIONS else 1)

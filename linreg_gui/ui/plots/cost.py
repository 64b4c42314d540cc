"""The cost of every shown run as it falls."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.history import History
from linreg_gui.model.run import Run, Status
from linreg_gui.state.view import Across, CostView
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Span, replayed
from linreg_gui.ui.plots.trail import START_ON_LOG_AXIS, TrailPlot, box_around
from linreg_gui.wording.runs import legend_name, run_name

ACROSS = {
    Across.ITERATIONS: later("Iterations"),
    Across.PASSES: later("Passes over the data"),
    Across.TIME: later("Time (ms)"),
}


# Runs whose lengths differ by more than this factor can be seen together only on a log axis.
_MOST_LENGTH_RATIO = 25
# In a longer run the whole fall would be pressed against the left edge of a plain axis.
_MOST_PLAIN_STEPS = 2000
# The top of the view, as a multiple of the first cost. A diverging run leaves through it, and so flattens no other.
_HEADROOM = 1.05
_DIVERGED_HEADROOM = 2
_DIVERGED_LOG_HEADROOM = 30
# A log axis has no zero, so a cost is drawn as at least this share of the first.
_LEAST_COST_SHARE = 1e-22
# The share of the height that is left under the minimum's line, for its label.
_LABEL_ROOM = 0.1
_REACH_PIXELS = 40.0


@dataclass(frozen=True, eq=False)
class _Coordinates:
    """Where the runs lie along one axis; in powers of ten on a log axis."""

    of_runs: list[Array]
    span: Span
    is_log: bool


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
        descents = lab.descents
        self._runs = [(run_name(kept), run) for kept, run in descents]
        self.trail_names = [legend_name(kept, run) for kept, run in descents]
        runs = [run for _, run in descents]
        x = _progress_coordinates(runs, how.across)
        y = _cost_coordinates(runs, lab.minimum_cost, how)
        limit = box_around(x.span, y.span)
        for trail, (kept, run), xs, ys in zip(self.make_trails(len(runs)), descents, x.of_runs, y.of_runs, strict=True):
            trail.fill(_history(run), xs, ys, self.run_pen(kept.id), limit)
        self._set_axes(x, y, how)
        has_minimum_line = not how.above_minimum and not (y.is_log and lab.minimum_cost == 0)
        self._mark_minimum(lab.minimum_cost, y.is_log, has_minimum_line, right=x.span[1])
        self.set_heading(self.accessibleName() if runs else tr("No descent run is shown. Press Run."))

    def leaveEvent(self, event: Any) -> None:
        if self.trails:
            self.set_heading(self.accessibleName())
        super().leaveEvent(event)

    def _set_axes(self, x: _Coordinates, y: _Coordinates, how: CostView) -> None:
        self.axes["bottom"].set_log(x.is_log)
        self.axes["left"].set_log(y.is_log)
        self.name_axes(tr(ACROSS[how.across]), tr("Cost above the minimum") if how.above_minimum else tr("Cost J"))
        bottom, top = y.span
        self.set_home(x.span, (bottom - _LABEL_ROOM * (top - bottom), top))
        self.axes["bottom"].counts = how.across != Across.TIME and not x.is_log
        self.axes["left"].lowest = -math.inf if y.is_log else 0.0

    def _mark_minimum(self, minimum: float, log: bool, visible: bool, right: float) -> None:
        self.minimum.setVisible(visible)
        self._minimum_label.setVisible(visible)
        if visible:
            self.minimum.setValue(np.log10(minimum) if log else minimum)
            self._minimum_label.setText(tr("exact minimum {cost}", cost=numerals.rounded(minimum, 4)) + "  ")
            self._minimum_label.setPos(right, self.minimum.value())

    def _read_out(self, position: QPointF) -> None:
        """The heading tells the iteration and the cost of the point that is nearest to the mouse."""
        if not self.trails:
            return
        heading = self.accessibleName()
        nearest = _REACH_PIXELS**2
        for trail, (name, run) in zip(self.trails, self._runs, strict=True):
            distances = self.squared_pixel_distances(trail.xs, trail.ys, position)
            frame = int(distances.argmin())
            if distances[frame] < nearest:
                nearest = distances[frame]
                step = int(trail.history.iterations[frame])
                cost = run.minimum_cost + float(trail.history.excess[frame])
                heading = tr("Iteration {step}: cost {cost}", step=step, cost=cost) + " · " + name
        self.set_heading(heading)


def _history(descent: Run) -> History:
    assert descent.history is not None
    return descent.history


def _progress(run: Run, across: Across) -> Array:
    if across == Across.TIME:
        return 1000 * _history(run).seconds
    steps_per_iteration = run.updates_per_iteration if across == Across.ITERATIONS else 1
    return _history(run).iterations * float(steps_per_iteration)


def _needs_log_axis(progress: Sequence[Array], across: Across) -> bool:
    lengths = [xs[-1] for xs in progress if xs[-1] > 0]
    if not lengths:
        return False
    if max(lengths) > _MOST_LENGTH_RATIO * min(lengths):
        return True
    return across != Across.TIME and bool(max(lengths) > _MOST_PLAIN_STEPS)


def _progress_coordinates(runs: Sequence[Run], across: Across) -> _Coordinates:
    progress = [_progress(run, across) for run in runs]
    is_log = _needs_log_axis(progress, across)
    left = 0.0
    if is_log:
        progress = [np.log10(np.where(xs > 0, xs, START_ON_LOG_AXIS)) for xs in progress]
        left = min(xs[0] for xs in progress)
    right = max((xs[-1] for xs in progress), default=1)
    return _Coordinates(progress, (left, right), is_log)


def _cost_coordinates(runs: Sequence[Run], minimum: float, how: CostView) -> _Coordinates:
    baseline = 0 if how.above_minimum else minimum
    costs = [_history(run).excess + baseline for run in runs]
    first_cost = costs[0][0] if costs else 2 * minimum + 1
    is_log = how.log or how.above_minimum
    top = first_cost * _headroom(runs, is_log)
    if not is_log:
        return _Coordinates(costs, (0.0, top), is_log)
    with np.errstate(divide="ignore", invalid="ignore"):
        log_costs = [np.log10(np.maximum(ys, _LEAST_COST_SHARE * first_cost)) for ys in costs]
    lowest = [float(np.fmin.reduce(ys)) for ys in log_costs]
    if baseline:
        lowest.append(np.log10(baseline))
    return _Coordinates(log_costs, (min(lowest, default=0.0), np.log10(top)), is_log)


def _headroom(runs: Sequence[Run], is_log: bool) -> float:
    if all(run.status != Status.DIVERGED for run in runs):
        return _HEADROOM
    return _DIVERGED_LOG_HEADROOM if is_log else _DIVERGED_HEADROOM

"""The cost of every shown run as it falls, each labelled at its end."""

import math
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Entry, Lab
from linreg_gui.fitting.lab.false_stops import close_enough
from linreg_gui.fitting.lab.race import Across
from linreg_gui.model.run import Run
from linreg_gui.project.model import EXACT_RUN
from linreg_gui.state.view import CostView
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, replayed
from linreg_gui.ui.plots.cost_axes import Coordinates, Progress, cost_coordinates, history_of
from linreg_gui.ui.plots.end_labels import EndLabel, EndLabels
from linreg_gui.ui.plots.trail import TrailPlot, box_around
from linreg_gui.wording.run_labels import close_enough_text, ending_text, moment_text
from linreg_gui.wording.run_names import JOINT, solver_name, telling_names
from linreg_gui.wording.runs import legend_name

ACROSS = {
    Across.ITERATIONS: later("Iterations"),
    Across.PASSES: later("Passes over the data"),
    Across.TIME: later("Time (ms)"),
}
# Shares of the view that are left for labels: under the lowest cost, and beyond the longest of several runs.
_ROOM_BELOW, _ROOM_BEYOND = 0.12, 0.14
# With more runs than this, the minimum's label takes what room theirs leave.
_FEW_RUNS = 2
_REACH_PIXELS = 40.0


class CostPlot(TrailPlot):
    default_name = later("Cost of each run")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.minimum = self.guide(0, self.colours.muted)
        self.exact_curve = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.run_colour(EXACT_RUN), 2)))
        self._exact_dot = self.put(
            pg.ScatterPlotItem(size=9, pen=self.pen(self.colours.base), brush=self.colours.run_colour(EXACT_RUN))
        )
        self._exact_name = ""
        self._waiting = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.muted, 1, Qt.PenStyle.DotLine)))
        self.end_labels = EndLabels(self)
        self._descents: list[Entry] = []
        self._runs: list[tuple[str, Run]] = []
        self.scene().sigMouseMoved.connect(self._read_out)

    @replayed
    def show_lab(self, lab: Lab, how: CostView, marks_close_enough: bool = False) -> None:
        drawn_before, descents = self._descents, lab.descents
        self._descents = descents
        self._progress = Progress(lab, how.across)
        self._is_above_minimum, self._has_minimum = how.above_minimum, lab.has_minimum
        names = telling_names((kept for kept, _ in descents), lab.sample.spec)
        self._runs = [(names[kept.id], run) for kept, run in descents]
        x = self._progress.coordinates()
        y = cost_coordinates(lab, how, with_exact=self._progress.exact is not None)
        runs = [run for _, run in descents]
        limit = box_around(x.span, y.span)
        trails = self.make_trails(len(descents))
        labels = self._show_exact(lab, x, y)
        for place, (trail, (kept, run)) in enumerate(zip(trails, descents, strict=True)):
            xs, ys = x.of_runs[place], y.of_runs[place]
            # While a slider is dragged, all runs but one stay as they are.
            is_same_run = place < len(drawn_before) and drawn_before[place] == (kept, run)
            if not (is_same_run and np.array_equal(trail.xs, xs) and np.array_equal(trail.ys, ys)):
                trail.fill(history_of(run), xs, ys, self.run_pen(kept.id), limit)
            # A run that stops on another's path must not be hidden under it.
            trail.behind.setZValue(1 / (1 + run.iterations))
            ending = ending_text(run, self._progress.amount(run), names[kept.id], runs)
            label = EndLabel(names[kept.id], ending, self.colours.run_ink(kept.id), trail.xs, trail.ys)
            labels.insert(0 if kept.id == lab.model.selected else len(labels), label)
        self._show_waiting(x, y)
        self._set_axes(x, y, how, has_several=len(labels) > 1)
        if marks_close_enough:
            labels = self._mark_level(np.log10(close_enough(lab)), close_enough_text(lab), x) + labels
            minimum = []
        else:
            minimum = self._mark_minimum(lab.minimum_cost, how, x, y)
        self.end_labels.set_labels(minimum + labels if len(labels) <= _FEW_RUNS else labels + minimum)
        self.set_heading(self.accessibleName() if descents else tr("No descent run is shown. Press Run."))

    def legend_entries(self) -> Legend:
        exact = [(self.exact_curve, self._exact_name)] if self.exact_curve.isVisible() else []
        shown = [kept for kept, _ in self._descents]
        names = (legend_name(kept, run, among=shown) for kept, run in self._descents)
        return [*exact, *zip((trail.behind for trail in self.trails), names, strict=True)]

    def leaveEvent(self, event: Any) -> None:
        if self.trails:
            self.set_heading(self.accessibleName())
        super().leaveEvent(event)

    def _show_exact(self, lab: Lab, x: Coordinates, y: Coordinates) -> list[EndLabel]:
        """Its label, where the axis has a place for it."""
        entry = self._progress.exact
        self.exact_curve.setVisible(entry is not None)
        self._exact_dot.setVisible(entry is not None)
        if entry is None or x.of_exact is None or y.of_exact is None:
            return []
        kept, run = entry
        self._exact_name = kept.name or solver_name(kept.settings.solver, lab.sample.spec)
        self.exact_curve.setData(x.of_exact, y.of_exact)
        self._exact_dot.setData(x.of_exact[-1:], y.of_exact[-1:])
        ink = self.colours.run_ink(EXACT_RUN)
        return [EndLabel(self._exact_name, self._progress.amount(run), ink, x.of_exact, y.of_exact)]

    def _show_waiting(self, x: Coordinates, y: Coordinates) -> None:
        """On the time axis a run takes its first step only after setting up."""
        xs = [end for along in x.of_runs for end in (x.span[0], along[0])]
        ys = np.repeat([costs[0] for costs in y.of_runs], 2)
        self._waiting.setData(np.array(xs), ys, connect="pairs")

    def _set_axes(self, x: Coordinates, y: Coordinates, how: CostView, has_several: bool) -> None:
        self.axes["bottom"].set_log(x.is_log)
        self.axes["left"].set_log(y.is_log)
        above = tr("Cost above the minimum") if self._has_minimum else tr("Cost left to lose")
        self.name_axes(self._progress.name, above if how.above_minimum else tr("Cost J"))
        (left, right), (bottom, top) = x.span, y.span
        if has_several:
            right += _ROOM_BEYOND * (right - left)
        self.set_home((left, right), (bottom - _ROOM_BELOW * (top - bottom), top))
        self.axes["bottom"].counts = how.across != Across.TIME and not x.is_log
        # On a log axis of steps, zero is the first step.
        self.axes["bottom"].lowest = -math.inf if x.is_log and how.across == Across.TIME else 0.0
        self.axes["left"].lowest = -math.inf if y.is_log else 0.0

    def _mark_minimum(self, minimum: float, how: CostView, x: Coordinates, y: Coordinates) -> list[EndLabel]:
        has_line = not how.above_minimum and not (y.is_log and minimum == 0)
        self.minimum.setVisible(has_line)
        if not has_line:
            return []
        level = np.log10(minimum) if y.is_log else minimum
        words = later("exact minimum {cost}") if self._has_minimum else later("{cost} is neared, but never reached")
        return self._mark_level(level, tr(words, cost=numerals.rounded(minimum, 4)), x)

    def _mark_level(self, level: float, words: str, x: Coordinates) -> list[EndLabel]:
        self.minimum.show()
        self.minimum.setValue(level)
        return [EndLabel("", words, self.colours.muted, np.array(x.span), np.full(2, level), is_level=True)]

    def _read_out(self, position: QPointF) -> None:
        """The heading tells the moment and the cost of the point that is nearest to the mouse."""
        if not self.trails:
            return
        heading = self.accessibleName()
        nearest = _REACH_PIXELS**2
        for trail, (name, run) in zip(self.trails, self._runs, strict=True):
            distances = self.squared_pixel_distances(trail.xs, trail.ys, position)
            frame = int(distances.argmin())
            if distances[frame] < nearest:
                nearest = distances[frame]
                heading = name + JOINT + self._point_text(run, frame)
        self.set_heading(heading)

    def _point_text(self, run: Run, frame: int) -> str:
        history = history_of(run)
        in_passes = self._progress.in_passes and run.passes_per_iteration == 1
        moment = moment_text(int(history.iterations[frame]), in_passes)
        if self._progress.across == Across.TIME:
            moment += tr(", ") + self._progress.time_text(float(history.seconds[frame]))
        excess = float(history.excess[frame])
        if self._is_above_minimum and self._has_minimum:
            return tr("{moment}: {excess} above the minimum", moment=moment, excess=numerals.rounded(excess, 3))
        return tr("{moment}: cost {cost}", moment=moment, cost=run.minimum_cost + excess)

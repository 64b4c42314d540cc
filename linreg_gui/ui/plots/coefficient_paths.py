"""One run's coefficients on their way to the exact values."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.run import Status
from linreg_gui.ui.kit.text import shortened
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Span, replayed
from linreg_gui.ui.plots.trail import START_ON_LOG_AXIS, TrailPlot
from linreg_gui.wording.runs import run_name
from linreg_gui.wording.terms import term_names

_MOST_PATHS = 10
# The share of its lane that a path fills.
_LANE_FILL = 0.7
# A run that diverges is followed out to this multiple of the start or the exact value.
_DIVERGED_REACH = 3
# A lane reaches at least so many tolerances to each side of the exact value.
_LEAST_TOLERANCES = 100
# The axis reaches at least to the second iteration; in powers of ten.
_LEAST_RIGHT = 0.3
# The share of the width that is left for the names, and what the left axis and the margins take, in pixels.
_NAMES_SHARE, _AXIS_WIDTH = 0.36, 110
# A name is wrapped once, which wastes part of a line.
_NAME_LINES = 1.7
_PAST_THE_DOT = -0.03, 0.5


class CoefficientPlot(TrailPlot):
    """Each has a lane and a scale of its own, since their units have nothing in common. The colour is the run's."""

    default_name = later("Paths of the coefficients")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.exact_lines = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.text, 1, Qt.PenStyle.DashLine)))
        self.labels: list[Any] = []
        self.axes["bottom"].logMode = True
        # The start stands left of the first step, at a place that is no count of steps.
        self.axes["bottom"].lowest = 0

    def legend_entries(self) -> Legend:
        return []

    @replayed
    def show_lab(self, lab: Lab) -> None:
        if lab.featured is None:
            self._make_lanes(0)
            self.trail_names = []
            self.exact_lines.setData([], [])
            self.axes["left"].setTicks([[]])
            self.name_axes(tr("Iterations of {run}", run=tr("Descent")), "")
            return
        kept, run = lab.featured
        assert run.history is not None
        exact = lab.exact_coefficients(run.settings.scaling)
        count = min(len(exact), _MOST_PATHS)
        paths, tolerances = lab.coefficient_path(run)[:, :count].T, lab.tolerance(exact)
        xs = np.log10(np.maximum(run.history.iterations, START_ON_LOG_AXIS))
        left, right = xs[0], max(xs[-1], _LEAST_RIGHT)
        self._make_lanes(count)
        exact_heights = []
        for at, (trail, label, path) in enumerate(zip(self.trails, self.labels, paths, strict=True)):
            floor = count - 1 - at
            span = _span(path, exact[at], tolerances[at], run.status == Status.DIVERGED)
            lane = floor - (1 - _LANE_FILL) / 3, floor + _LANE_FILL + (1 - _LANE_FILL) / 3
            trail.fill(run.history, xs, _heights(path, span, floor), self.run_pen(kept.id), ((left, right), lane))
            exact_heights.append(float(_heights(exact[at], span, floor)))
            end = np.flatnonzero(np.isfinite(trail.ys)).max(initial=0)
            label.setPos(trail.xs[end], trail.ys[end])
        self.exact_lines.setData(np.tile([left, right], count), np.repeat(exact_heights, 2), connect="pairs")
        values = [numerals.rounded(value, 4) for value in exact[:count].tolist()]
        self.axes["left"].setTicks([list(zip(exact_heights, values, strict=True))])
        self.trail_names = term_names(lab.sample.terms, count)
        self._fit_labels()
        self.set_heading(_heading(count, len(exact)))
        self.name_axes(tr("Iterations of {run}", run=run_name(kept)), tr("Exact value (dashed line)"))
        self.set_home((left, left + (right - left) / (1 - _NAMES_SHARE)), (0, count - 1 + _LANE_FILL))

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if vars(self).get("labels"):
            self._fit_labels()

    def _make_lanes(self, count: int) -> None:
        self.make_trails(count)
        if len(self.labels) != count:
            self.take_away(self.labels)
            self.labels += [self.put(pg.TextItem("", self.colours.text, anchor=_PAST_THE_DOT)) for _ in range(count)]

    def _fit_labels(self) -> None:
        room = int(_NAMES_SHARE * (self.width() - _AXIS_WIDTH))
        for label, name in zip(self.labels, self.trail_names, strict=True):
            label.setTextWidth(room)
            label.setText(shortened(name, self.fontMetrics(), int(_NAME_LINES * room)))


def _span(path: Array, exact: float, tolerance: float, has_diverged: bool) -> Span:
    """The values that a lane shows. Rounding must not look like a journey."""
    low, high = np.fmin.reduce(path, initial=exact), np.fmax.reduce(path, initial=exact)
    if has_diverged or not np.isfinite(high - low):
        reach = _DIVERGED_REACH * (max(abs(exact), abs(path[0])) or 1)
        low, high = max(low, -reach), min(high, reach)
    margin = _LEAST_TOLERANCES * tolerance or 1.0
    return min(low, exact - margin), max(high, exact + margin)


def _heights(values: Array, span: Span, floor: int) -> Array:
    low, high = span
    with np.errstate(all="ignore"):
        return floor + _LANE_FILL * (values - low) / (high - low)


def _heading(shown: int, total: int) -> str:
    if shown < total:
        return tr("Paths of the first {count} of {total} coefficients", count=shown, total=total)
    return tr("Paths of the coefficients")

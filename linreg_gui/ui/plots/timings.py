"""The timing experiment's two curves: solid where they are measured, dotted where they are estimated."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab.experiment import MOST_ESTIMATED_FEATURES, Timing, crossing, gram_bytes
from linreg_gui.model.run import DESCENT, EXACT_SOLVER
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Plot, replayed
from linreg_gui.wording.charts.questions import TimesBySize
from linreg_gui.wording.questions.size import memory_text, rough_count
from linreg_gui.wording.run_names import solver_name

_DURATIONS = {
    1e-3: later("1 ms"),
    1: later("1 second"),
    60: later("1 minute"),
    3600: later("1 hour"),
    86_400: later("1 day"),
    365 * 86_400: later("1 year"),
}
_MEMORY_MARKS = (100_000, MOST_ESTIMATED_FEATURES)
# In powers of ten: the room for the curves' names at the right, and for the last mark above.
_NAME_ROOM, _HEAD_ROOM = 0.75, 0.6


class TimingPlot(Plot):
    default_name = later("Time against the number of features")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        # The colours of the two runs that every table starts with.
        self._tints = [self.colours.run_colour(run_id) for run_id in (0, 1)]
        self.curves = [
            self.put(pg.PlotDataItem(pen=self.pen(tint, 2), symbol="o", symbolSize=6, symbolBrush=tint, symbolPen=None))
            for tint in self._tints
        ]
        self.estimates = [
            self.put(pg.PlotCurveItem(pen=self.pen(tint, 2, Qt.PenStyle.DotLine))) for tint in self._tints
        ]
        self.marks: list[Any] = []
        self.axes["bottom"].set_log(True)
        self.axes["left"].setTicks([[(math.log10(seconds), tr(words)) for seconds, words in _DURATIONS.items()]])
        self.name_axes(tr("Features"), tr("Time"))

    @replayed
    def show_timings(self, chart: TimesBySize) -> None:
        last = chart.timings[-1]
        sizes = [*chart.timings, last.extended_to(MOST_ESTIMATED_FEATURES)]
        xs = np.log10([size.features for size in sizes])
        heights = np.log10([[size.normal_seconds for size in sizes], [size.descent_seconds for size in sizes]])
        self.take_away(self.marks)
        self._shade_estimates(xs[-2], xs[-1], heights.min())
        for at, solver in enumerate((EXACT_SOLVER, DESCENT)):
            self.curves[at].setData(xs[:-1], heights[at, :-1])
            self.estimates[at].setData(xs[-2:], heights[at, -2:])
            self._write(" " + solver_name(solver), xs[-1], heights[at, -1], (0, 0.5), self.colours.run_ink(at))
        for features in _MEMORY_MARKS:
            words = tr("XᵀX needs {memory}", memory=memory_text(gram_bytes(features)))
            self._mark(last.extended_to(features), words, size=7)
        self._mark_crossing(chart.timings)
        self.set_home((xs[0], xs[-1] + _NAME_ROOM), (heights.min(), heights.max() + _HEAD_ROOM))

    def _shade_estimates(self, left: float, right: float, bottom: float) -> None:
        shade = pg.LinearRegionItem((left, right), brush=self.colours.window, pen=pg.mkPen(None), movable=False)
        shade.setZValue(-10)
        self.marks.append(self.put(shade))
        self._write("← " + tr("Measured"), left, bottom, (1, 0.7), self.colours.muted)
        self._write(tr("Estimated") + " →", left, bottom, (0, 0.7), self.colours.muted)

    def _mark_crossing(self, timings: Sequence[Timing]) -> None:
        if (even := crossing(timings)) and even.features < _MEMORY_MARKS[0]:
            features = numerals.whole(rough_count(even.features))
            self._mark(even, tr("Equally quick at about {features}", features=features), size=14)

    def _mark(self, timing: Timing, words: str, size: int) -> None:
        """A point on the normal equation's curve."""
        x, y = math.log10(timing.features), math.log10(timing.normal_seconds)
        self.marks.append(
            self.put(pg.ScatterPlotItem([x], [y], size=size, pen=self.pen(self.colours.text), brush=None))
        )
        self._write(words, x, y, (1, 1.15), self.colours.text)

    def _write(self, words: str, x: float, y: float, anchor: tuple[float, float], colour: str) -> None:
        self.marks.append(self.write(words, x, y, anchor, colour))

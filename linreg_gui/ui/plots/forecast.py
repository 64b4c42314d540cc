"""A series, and its next periods with their band."""

import numpy as np
import pyqtgraph as pg

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.predicting.future import Future
from linreg_gui.fitting.sample import Sample
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed
from linreg_gui.wording.notation import notation_of, target_notation

_MOST_PAST = 2000


class ForecastPlot(Plot):
    default_name = later("Next periods")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.band = self.put(pg.PlotCurveItem(pen=None, fillLevel="enclosed", brush=self.colours.accent + "30"))
        self.past = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.muted)))
        self.ahead = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.accent, 2)))
        self._dots = self.put(pg.ScatterPlotItem(size=5, pen=None, brush=self.colours.accent))

    def legend_entries(self) -> Legend:
        band = pg.PlotCurveItem(pen=self.pen(self.colours.accent, 8, alpha=50))
        return [(self.past, tr("Data")), (self.ahead, tr("Prediction")), (band, tr("95% prediction interval"))]

    @replayed
    def show_future(self, future: Future, sample: Sample) -> None:
        # A short forecast would be a dot beside a long history.
        recent = slice(-min(_MOST_PAST, max(150, 10 * len(future.times))), None)
        found, past = future.predictions, (future.past_times[recent], future.past[recent])
        times, values = future.times[found.determined], found.value[found.determined]
        lows, highs = np.fmin(found.low[found.determined], values), np.fmax(found.high[found.determined], values)
        self.past.setData(*past)
        self.ahead.setData(times, values)
        self._dots.setData(times, values)
        self.band.setData(np.append(times, times[::-1]), np.append(highs, lows[::-1]))
        self.set_notation(notation_of(future.time), target_notation(sample))
        self.name_axes(future.time.name, sample.target.name)
        every = np.concatenate([past[1], lows, highs])
        self.set_home((past[0][0], future.times[-1]), (every.min(), every.max()))

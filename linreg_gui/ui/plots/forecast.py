"""A series, and its next periods with their band."""

import numpy as np
import pyqtgraph as pg

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed
from linreg_gui.ui.plots.series import Series
from linreg_gui.wording.charts.forecast import Forecast
from linreg_gui.wording.notation import unit_notation


class ForecastPlot(Plot):
    default_name = later("Next periods")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.band = self.put(Series(pen=None, fillLevel="enclosed", brush=self.colours.accent + "30"))
        self.past = self.put(Series(pen=self.pen(self.colours.muted)))
        self.answers = self.put(pg.ScatterPlotItem(size=5, pen=None, brush=self.colours.muted))
        self.ahead = self.put(Series(pen=self.pen(self.colours.accent, 2)))
        self.answers.hide()
        self._dots = self.put(pg.ScatterPlotItem(size=5, pen=None, brush=self.colours.accent))

    def legend_entries(self) -> Legend:
        band = pg.PlotCurveItem(pen=self.pen(self.colours.accent, 8, alpha=50))
        if self.answers.isVisible():
            return [(self.answers, tr("Data")), (self.ahead, tr("Prediction")), (band, tr("95% interval"))]
        return [(self.past, tr("Data")), (self.ahead, tr("Prediction")), (band, tr("95% prediction interval"))]

    @replayed
    def show_forecast(self, forecast: Forecast) -> None:
        times, lows, highs = forecast.times, forecast.lows, forecast.highs
        self.past.setVisible(not forecast.is_chance)
        self.answers.setVisible(forecast.is_chance)
        (self.answers if forecast.is_chance else self.past).setData(forecast.past_times, forecast.past)
        self.ahead.setData(times, forecast.values)
        self._dots.setData(times, forecast.values)
        self.band.setData(np.append(times, times[::-1]), np.append(highs, lows[::-1]))
        self.set_notation(unit_notation(forecast.time.unit), unit_notation(forecast.target.unit))
        self.name_axes(forecast.time.name, forecast.target.name)
        heights = np.concatenate([forecast.past, lows, highs])
        self.set_home((forecast.past_times[0], forecast.last_time), (heights.min(), heights.max()))

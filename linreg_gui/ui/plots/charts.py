"""Which plot draws which kind of chart."""

import math
from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QStackedWidget

from linreg_gui.state.view import CostView
from linreg_gui.ui.kit.layout import boxed, column
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.bars import BarPlot
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.plots.chances import CalibrationPlot, GainsPlot
from linreg_gui.ui.plots.cost import CostPlot
from linreg_gui.ui.plots.effect import EffectPlot
from linreg_gui.ui.plots.expected import ExpectedPlot
from linreg_gui.ui.plots.forecast import ForecastPlot
from linreg_gui.ui.plots.landscape import LandscapePlot
from linreg_gui.ui.plots.lines import LinesPlot
from linreg_gui.ui.plots.rate_sweep import RateSweepPlot
from linreg_gui.ui.plots.response import ResponsePlot
from linreg_gui.ui.plots.scatter import ScatterPlot
from linreg_gui.ui.plots.strength import StrengthPlot
from linreg_gui.ui.plots.timings import TimingPlot
from linreg_gui.ui.plots.waterfall import WaterfallPlot
from linreg_gui.wording.charts.base import Bars, Picture, Scatter
from linreg_gui.wording.charts.chances import Calibration, Gains, SharesAlong
from linreg_gui.wording.charts.effect import Effect
from linreg_gui.wording.charts.expected import AgainstExpected
from linreg_gui.wording.charts.forecast import Forecast
from linreg_gui.wording.charts.lines import Lines
from linreg_gui.wording.charts.questions import Race, StepsByRate, TimesBySize, Walks
from linreg_gui.wording.charts.response import Response
from linreg_gui.wording.charts.strength import StrengthCurves
from linreg_gui.wording.charts.waterfall import Waterfall


def _show_race(plot: CostPlot, race: Race) -> None:
    plot.show_lab(race.lab, CostView(race.across, above_minimum=True), race.marks_close_enough)
    plot.show_moment(math.inf)


def _show_walks(plot: LandscapePlot, walks: Walks) -> None:
    plot.show_walks(walks.lab, walks.landscape)
    plot.show_moment(math.inf)


_PLOTS: dict[type, tuple[type[Plot], Callable[[Any, Any], None]]] = {
    Scatter: (ScatterPlot, ScatterPlot.show_scatter),
    Bars: (BarPlot, BarPlot.show_bars),
    Response: (ResponsePlot, ResponsePlot.show_response),
    Effect: (EffectPlot, EffectPlot.show_effect),
    StrengthCurves: (StrengthPlot, StrengthPlot.show_curves),
    Forecast: (ForecastPlot, ForecastPlot.show_forecast),
    AgainstExpected: (ExpectedPlot, ExpectedPlot.show_expected),
    Calibration: (CalibrationPlot, CalibrationPlot.show_calibration),
    SharesAlong: (CalibrationPlot, CalibrationPlot.show_along),
    Gains: (GainsPlot, GainsPlot.show_gains),
    Waterfall: (WaterfallPlot, WaterfallPlot.show_waterfall),
    Lines: (LinesPlot, LinesPlot.show_lines),
    Race: (CostPlot, _show_race),
    Walks: (LandscapePlot, _show_walks),
    StepsByRate: (RateSweepPlot, RateSweepPlot.show_sweep),
    TimesBySize: (TimingPlot, TimingPlot.show_timings),
}


class PictureView(QStackedWidget):
    """Shows a picture in whichever of its plots is of the right kind."""

    def __init__(self, *plots: Plot) -> None:
        super().__init__()
        self._plots = plots
        for plot in plots:
            # A plot needs a box of its own, which it can leave when it is enlarged.
            self.addWidget(boxed(column(plot)))

    def show_part(self, picture: Picture) -> None:
        kind, show = _PLOTS[type(picture.chart)]
        place, plot = next((at, plot) for at, plot in enumerate(self._plots) if isinstance(plot, kind))
        describe(plot, picture.title)
        plot.set_heading(picture.heading or picture.title)
        show(plot, picture.chart)
        self.setCurrentIndex(place)


def new_plot(picture: Picture, colours: Theme) -> Plot:
    """One that is in no window."""
    kind, show = _PLOTS[type(picture.chart)]
    plot = kind(picture.title, colours)
    show(plot, picture.chart)
    return plot

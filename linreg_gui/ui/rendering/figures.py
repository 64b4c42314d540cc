"""The plots of an export. They are drawn on the GUI thread; the rest runs in the background."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QObject, QSize, QTimer
from PySide6.QtGui import QImage

from linreg_gui.base.i18n import tr
from linreg_gui.export.pages import Figure
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.results import Results
from linreg_gui.state.view import ViewSettings
from linreg_gui.ui.kit.theme import LIGHT
from linreg_gui.ui.plots.bars import BarPlot
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.plots.cost import CostPlot
from linreg_gui.ui.plots.landscape import LandscapePlot, landscape_scalings
from linreg_gui.ui.plots.pictures import as_image, as_png, standing_alone
from linreg_gui.ui.plots.predictions import PredictionPlot
from linreg_gui.ui.plots.scatter import ScatterPlot
from linreg_gui.ui.rendering.pdf import as_pdf, as_picture
from linreg_gui.wording.charts import CHARTS
from linreg_gui.wording.charts.base import Bars, Scatter

Charts = dict[str, Scatter | Bars]
_HALF_WIDTH, _FULL_WIDTH = QSize(440, 350), QSize(880, 420)


@dataclass(frozen=True)
class QtRenderer:
    drawings: list[tuple[str, QImage]]

    def figures(self) -> list[Figure]:
        return [Figure(caption, as_png(image)) for caption, image in self.drawings]

    def pdf(self, html: str, title: str, one_page: bool = False) -> bytes:
        return as_pdf(html, title, one_page)

    def png(self, html: str) -> bytes:
        return as_picture(html)


def report_charts(results: Results) -> Charts:
    """They belong to the exact solution, so an unfinished run has none. A perfect fit has no residuals to show."""
    charts = (chart for chart in CHARTS.values() if chart.in_report and results.lab.run.is_finished)
    made = {tr(chart.title): chart.make(results.exact) for chart in charts}
    return {title: data for title, data in made.items() if isinstance(data, Bars) or not results.exact.is_perfect}


def report_plots(results: Results, charts: Charts, view: ViewSettings) -> Iterator[tuple[Plot, QSize]]:
    lab = results.lab
    predictions = PredictionPlot(colours=LIGHT)
    predictions.show_lab(lab)
    predictions.show_moment(math.inf)
    yield predictions, _HALF_WIDTH
    for title, data in charts.items():
        plot: BarPlot | ScatterPlot
        if isinstance(data, Bars):
            (plot := BarPlot(title, LIGHT)).show_bars(data)
        else:
            (plot := ScatterPlot(title, LIGHT)).show_scatter(data)
        yield plot, _HALF_WIDTH
    if lab.descents:
        yield _cost_plot(lab, view, math.inf), _HALF_WIDTH


def lab_plots(results: Results, _: Charts, view: ViewSettings) -> Iterator[tuple[Plot, QSize]]:
    """With the axes, the zoom and the moment that are on screen."""
    lab, pair, iteration = results.lab, view.landscape_pair(results.sample.terms), view.iteration
    yield _cost_plot(lab, view, iteration), _FULL_WIDTH
    for name, scaling in landscape_scalings(lab).items() if pair[0] != pair[1] else ():
        plot = LandscapePlot(colours=LIGHT)
        plot.remember_zoom(dict(view.zooms), name)
        plot.show_lab(lab, scaling, pair)
        plot.show_moment(iteration)
        yield plot, QSize(_HALF_WIDTH.width(), 420)


def _cost_plot(lab: Lab, view: ViewSettings, iteration: float) -> CostPlot:
    plot = CostPlot(colours=LIGHT)
    plot.remember_zoom(dict(view.zooms), "cost")
    plot.show_lab(lab, view.cost)
    plot.show_moment(iteration)
    return plot


def draw(plots: Iterable[tuple[Plot, QSize]], owner: QObject, done: Callable[[QtRenderer], object]) -> None:
    """A little at each turn of the event loop, so that the window stays alive."""

    def steps() -> Iterator[bool]:
        drawings = []
        for plot, size in plots:
            yield True
            with standing_alone(plot, size):
                yield True
                drawings.append((plot.accessibleName(), as_image(plot)))
            yield True
        done(QtRenderer(drawings))

    def advance(remaining: Iterator[bool]) -> None:
        if next(remaining, False):
            QTimer.singleShot(2, owner, lambda: advance(remaining))

    advance(steps())

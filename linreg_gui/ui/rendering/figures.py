"""The plots of an export. They are drawn on the GUI thread; the rest runs in the background."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QImage

from linreg_gui.base.i18n import tr
from linreg_gui.export.formats.base import Figure
from linreg_gui.fitting.results import Results
from linreg_gui.state.view import ViewSettings
from linreg_gui.ui.kit.theme import LIGHT
from linreg_gui.ui.plots.bars import BarPlot
from linreg_gui.ui.plots.base import Plot, as_png
from linreg_gui.ui.plots.cost import CostPlot
from linreg_gui.ui.plots.predictions import PredictionPlot
from linreg_gui.ui.plots.scatter import ScatterPlot
from linreg_gui.ui.rendering.pdf import as_pdf
from linreg_gui.wording.charts import CHARTS
from linreg_gui.wording.charts.base import Bars, Scatter

Charts = dict[str, Scatter | Bars]


@dataclass(frozen=True)
class QtRenderer:
    drawings: dict[str, QImage]

    def figures(self) -> list[Figure]:
        return [Figure(caption, as_png(image)) for caption, image in self.drawings.items()]

    def pdf(self, html: str, title: str) -> bytes:
        return as_pdf(html, title)


def report_charts(results: Results) -> Charts:
    """They belong to the exact solution, so an unfinished run has none. A perfect fit has no residuals to show."""
    charts = (chart for chart in CHARTS.values() if chart.in_report and results.lab.run.is_finished)
    made = {tr(chart.title): chart.make(results.exact) for chart in charts}
    return {title: data for title, data in made.items() if isinstance(data, Bars) or not results.exact.is_perfect}


def report_plots(results: Results, charts: Charts, view: ViewSettings) -> Iterator[Plot]:
    lab = results.lab
    predictions = PredictionPlot(LIGHT)
    predictions.show_lab(lab if lab.run.history else lab.with_runs({lab.run.settings: lab.run}))
    predictions.show_moment(math.inf)
    yield predictions
    for title, data in charts.items():
        plot: BarPlot | ScatterPlot
        if isinstance(data, Bars):
            (plot := BarPlot(title, LIGHT)).show_bars(data)
        else:
            (plot := ScatterPlot(title, LIGHT)).show_scatter(data)
        yield plot
    if lab.descents:
        cost = CostPlot(LIGHT)
        cost.remember_zoom(dict(view.zooms), "cost")
        cost.show_lab(lab, view.cost)
        cost.show_moment(math.inf)
        yield cost


def draw(plots: Iterable[Plot], owner: QObject, done: Callable[[QtRenderer], object]) -> None:
    """A little at each turn of the event loop, so that the window stays alive."""

    def steps() -> Iterator[bool]:
        drawings = {}
        for plot in plots:
            yield True
            plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            plot.resize(420, 300)
            plot.show()
            # The axes learn the width of their numbers by drawing them once.
            plot.image(1)
            plot.getPlotItem().layout.activate()
            yield True
            drawings[plot.accessibleName()] = plot.image()
            plot.hide()
            plot.deleteLater()
            yield True
        done(QtRenderer(drawings))

    def advance(remaining: Iterator[bool]) -> None:
        if next(remaining, False):
            QTimer.singleShot(2, owner, lambda: advance(remaining))

    advance(steps())

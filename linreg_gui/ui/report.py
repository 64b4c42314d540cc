"""The report's plots, and its PDF. The plots are drawn on the GUI thread; the rest runs in the background."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QImage

from linreg_gui.analysis.results import Results
from linreg_gui.atomic import atomic_write
from linreg_gui.export.report import Figure, report_html, write_html
from linreg_gui.i18n import tr
from linreg_gui.ui.document import CostView
from linreg_gui.ui.pdf import as_pdf
from linreg_gui.ui.plots import diagnostics
from linreg_gui.ui.plots.bars import BarPlot, Bars, effect_bars
from linreg_gui.ui.plots.base import Plot, as_png
from linreg_gui.ui.plots.cost import CostPlot
from linreg_gui.ui.plots.predictions import PredictionPlot
from linreg_gui.ui.theme import LIGHT

Drawings = dict[str, QImage]


@dataclass(frozen=True)
class Pictures:
    effects: Bars | None
    scatters: dict[str, diagnostics.Scatter]


def prepare(results: Results) -> Pictures:
    """Diagnostics belong to the exact solution, so an unfinished run has none."""
    study = results.study
    if not results.run.is_finished:
        return Pictures(None, {})
    scatters = {
        tr("Residuals against predictions"): diagnostics.residuals_against_fitted,
        tr("Normal Q-Q plot"): diagnostics.quantile_plot,
        tr("Leverage and Cook's distance"): diagnostics.leverage_plot,
    }
    made = {name: make(study) for name, make in scatters.items()} if study.problem.solution.residual_ss else {}
    return Pictures(effect_bars(study), made)


def draw_figures(
    results: Results, pictures: Pictures, view: CostView, owner: QObject, done: Callable[[Drawings], object]
) -> None:
    """A little at each turn of the event loop, so that the window stays alive."""

    def steps() -> Iterator[bool]:
        drawings = {}
        for plot in _plots(results, pictures, view):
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
        done(drawings)

    def advance(remaining: Iterator[bool]) -> None:
        if next(remaining, False):
            QTimer.singleShot(2, owner, lambda: advance(remaining))

    advance(steps())


def write_report(results: Results, path: Path, drawings: Drawings) -> None:
    figures = [Figure(caption, as_png(image)) for caption, image in drawings.items()]
    if path.suffix.lower() != ".pdf":
        write_html(results, path, figures)
        return
    pdf = as_pdf(report_html(results, figures), results.study.target.name)
    with atomic_write(path) as file:
        file.write(pdf)


def _plots(results: Results, pictures: Pictures, view: CostView) -> Iterator[Plot]:
    shown = results if results.run.history else _without_descents(results)
    predictions = PredictionPlot(LIGHT)
    predictions.show_results(shown)
    predictions.show_moment(math.inf)
    yield predictions
    if pictures.effects:
        effects = BarPlot(tr("Which columns matter most"), LIGHT)
        effects.show_bars(pictures.effects)
        yield effects
    for name, scatter in pictures.scatters.items():
        plot = diagnostics.ScatterPlot(name, LIGHT)
        plot.show_scatter(scatter)
        yield plot
    if results.descents:
        cost = CostPlot(LIGHT)
        cost.show_results(results, view)
        if view.zoom:
            cost.view.setRange(xRange=view.zoom[0], yRange=view.zoom[1], padding=0)
        cost.show_moment(math.inf)
        yield cost


def _without_descents(results: Results) -> Results:
    return replace(results, by_settings={results.run.settings: results.run})

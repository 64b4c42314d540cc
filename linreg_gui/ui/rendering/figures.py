"""The plots of an export. They are drawn on the GUI thread; the rest runs in the background."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QObject, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from linreg_gui.export.pages import Figure
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.results import Results
from linreg_gui.state.view import ViewSettings
from linreg_gui.ui.kit.png import as_png
from linreg_gui.ui.kit.theme import LIGHT
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.plots.charts import new_plot
from linreg_gui.ui.plots.cost import CostPlot
from linreg_gui.ui.plots.landscape import LandscapePlot, landscape_scalings
from linreg_gui.ui.plots.pictures import as_image, standing_alone
from linreg_gui.ui.plots.predictions import PredictionPlot
from linreg_gui.ui.rendering.pdf import as_pdf, as_picture
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.runs import RunCosts, RunPredictions
from linreg_gui.wording.sections.base import Section

_HALF_WIDTH, _FULL_WIDTH, _LANDSCAPE = QSize(440, 350), QSize(780, 300), QSize(390, 270)
# A piece of a run's line, and its thickness, at three times the size in print.
_RUN_LINE, _RUN_LINE_WIDTH = QSize(90, 24), 5
_PAUSE_MS = 2


@dataclass(frozen=True)
class Canvas:
    """A plot that waits to be drawn."""

    plot: Plot
    size: QSize
    picture: Picture | None = None
    has_legend: bool = True


@dataclass(frozen=True)
class _Drawing:
    caption: str
    image: QImage
    picture: Picture | None


@dataclass(frozen=True)
class QtRenderer:
    drawings: list[_Drawing]

    def figures(self) -> list[Figure]:
        return [Figure(drawing.caption, as_png(drawing.image), drawing.picture) for drawing in self.drawings]

    def run_line(self, run_id: int) -> Figure:
        image = QImage(_RUN_LINE, QImage.Format.Format_ARGB32)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.setPen(QPen(QColor(LIGHT.run_colour(run_id)), _RUN_LINE_WIDTH, LIGHT.run_line(run_id)))
            painter.drawLine(0, image.height() // 2, image.width(), image.height() // 2)
        return Figure("", as_png(image))

    def pdf(self, html: str, title: str, one_page: bool = False) -> bytes:
        return as_pdf(html, title, one_page)

    def png(self, html: str) -> bytes:
        return as_picture(html)


def section_plots(section: Section, view: ViewSettings) -> Iterator[Canvas]:
    for picture in section.pictures():
        yield Canvas(_plot_of(picture, view), _HALF_WIDTH, picture)


def lab_plots(results: Results, view: ViewSettings) -> Iterator[Canvas]:
    """With the axes, the zoom and the moment that are on screen. The page has one legend for them all."""
    lab, pair = results.lab, view.landscape_pair(results.sample.terms)
    iteration = view.iteration
    yield Canvas(_cost_plot(lab, view, iteration), _FULL_WIDTH, has_legend=False)
    if pair[0] == pair[1]:
        return
    # A third landscape would shrink the whole page.
    for name, scaling in list(landscape_scalings(lab).items())[:2]:
        plot = LandscapePlot(colours=LIGHT)
        plot.remember_zoom(dict(view.zooms), name)
        plot.show_lab(lab, scaling, pair, view.has_chosen_landscape(lab.sample.terms))
        plot.show_moment(iteration)
        yield Canvas(plot, _LANDSCAPE, has_legend=False)


def _plot_of(picture: Picture, view: ViewSettings) -> Plot:
    """The plots of runs follow the timeline, and are drawn at its end."""
    match picture.chart:
        case RunCosts(lab):
            return _cost_plot(lab, view, math.inf)
        case RunPredictions(lab):
            plot = PredictionPlot(colours=LIGHT)
            plot.show_lab(lab)
            plot.show_moment(math.inf)
            return plot
        case _:
            return new_plot(picture, LIGHT)


def _cost_plot(lab: Lab, view: ViewSettings, iteration: float) -> CostPlot:
    plot = CostPlot(colours=LIGHT)
    plot.remember_zoom(dict(view.zooms), "cost")
    plot.show_lab(lab, view.cost)
    plot.show_moment(iteration)
    return plot


def draw_at_once(canvases: Iterable[Canvas]) -> QtRenderer:
    """For the one or two plots of a page."""
    return QtRenderer([drawing for drawing in _drawing_steps(canvases) if drawing])


def draw(canvases: Iterable[Canvas], owner: QObject, done: Callable[[QtRenderer], object]) -> None:
    """A little at each turn of the event loop, so that the window stays alive."""
    steps, drawings = _drawing_steps(canvases), list[_Drawing]()

    def advance() -> None:
        try:
            if drawing := next(steps):
                drawings.append(drawing)
        except StopIteration:
            done(QtRenderer(drawings))
        else:
            QTimer.singleShot(_PAUSE_MS, owner, advance)

    advance()


def _drawing_steps(canvases: Iterable[Canvas]) -> Iterator[_Drawing | None]:
    """None is a place to pause."""
    for canvas in canvases:
        yield None
        with standing_alone(canvas.plot, canvas.size, canvas.has_legend):
            yield None
            drawing = _Drawing(canvas.plot.accessibleName(), as_image(canvas.plot), canvas.picture)
        yield drawing

"""The report's plots, and its PDF. The plots are drawn on the GUI thread; the rest runs in the background."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QObject, QRectF, QSizeF, Qt, QThread, QTimer
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextCursor, QTextDocument, QTextFormat

from linreg_gui.analysis.results import Results
from linreg_gui.atomic import atomic_write
from linreg_gui.export.report import Figure, report_html, write_html
from linreg_gui.i18n import tr
from linreg_gui.ui.plots import diagnostics
from linreg_gui.ui.plots.bars import BarPlot, Bars, effect_bars
from linreg_gui.ui.plots.base import Plot, as_png
from linreg_gui.ui.plots.cost import CostPlot, CostView
from linreg_gui.ui.plots.predictions import PredictionPlot
from linreg_gui.ui.theme import LIGHT

Drawings = dict[str, QImage]
_FOOTER, _ROOM_UNDER_HEADING = 24, 150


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


def draw_figures(results: Results, pictures: Pictures, owner: QObject, done: Callable[[Drawings], object]) -> None:
    """A little at each turn of the event loop, so that the window stays alive."""

    def steps() -> Iterator[bool]:
        drawings = {}
        for plot in _plots(results, pictures):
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
    printer = _Printer(report_html(results, figures), results.study.target.name)
    printer.start()
    printer.wait()
    pdf = printer.outcome.result()
    with atomic_write(path) as file:
        file.write(pdf)


class _Printer(QThread):
    """Qt keeps fonts and timers per thread, and can clean them up only on a thread of its own making."""

    def __init__(self, html: str, title: str) -> None:
        super().__init__()
        self._html, self._title = html, title
        self.outcome: Future[bytes] = Future()

    def run(self) -> None:
        try:
            self.outcome.set_result(_printed(self._html, self._title))
        except Exception as error:
            self.outcome.set_exception(error)


def _plots(results: Results, pictures: Pictures) -> Iterator[Plot]:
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
        cost.show_results(results, CostView())
        cost.show_moment(math.inf)
        yield cost


def _without_descents(results: Results) -> Results:
    return replace(results, by_settings={results.run.settings: results.run})


def _printed(html: str, title: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Linreg")
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(16, 16, 16, 12), QPageLayout.Unit.Millimeter)
    width, height = writer.width(), writer.height() - _FOOTER
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    document.setPageSize(QSizeF(width, height))
    document.setHtml(html)
    _keep_headings_with_their_text(document, height)
    with QPainter(writer) as painter:
        for page in range(document.pageCount()):
            if page:
                writer.newPage()
            painter.save()
            painter.translate(0, -page * height)
            document.drawContents(painter, QRectF(0, page * height, width, height))
            painter.restore()
            painter.drawText(
                QRectF(0, height, width, _FOOTER),
                int(Qt.AlignmentFlag.AlignCenter),
                f"{page + 1} / {document.pageCount()}",
            )
    return bytes(buffer.data().data())


def _keep_headings_with_their_text(document: QTextDocument, page_height: float) -> None:
    block = document.begin()
    while block.isValid():
        if (style := block.blockFormat()).headingLevel():
            top = document.documentLayout().blockBoundingRect(block).top()
            if page_height - top % page_height < _ROOM_UNDER_HEADING:
                style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(block).setBlockFormat(style)
        block = block.next()

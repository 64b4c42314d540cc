"""Tying plots to the document."""

from functools import partial

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QGuiApplication

from linreg_gui.base.atomic import write_bytes
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Refusal
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.destination import choose_destination
from linreg_gui.ui.kit.menus import add_item, popup_menu
from linreg_gui.ui.kit.page_menu import add_page_copies
from linreg_gui.ui.kit.png import as_png
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.plots.cloud import CloudPlot
from linreg_gui.ui.plots.pictures import picture_of, svg_of


def attach(document: Document, **plots: Plot) -> None:
    """Each can then be saved, and has its zoom remembered under its name."""
    for name, plot in plots.items():
        plot.remember_zoom(document.view.zooms, name)
        plot.menu_wanted.connect(partial(_offer, document, plot))


def link_rows(document: Document, plot: CloudPlot) -> None:
    """Clicking a point selects its row, and selecting a row rings its point."""
    _RowLink(document, plot)


def _offer(document: Document, plot: Plot, where: QPoint) -> None:
    menu = popup_menu(plot)
    add_item(menu, tr("Reset zoom"), plot.reset_zoom)
    add_item(menu, tr("Copy as a picture"), lambda: QGuiApplication.clipboard().setImage(picture_of(plot)))
    add_item(menu, tr("Save as PNG…"), partial(_save, document, plot, ".png"))
    add_item(menu, tr("Save as SVG…"), partial(_save, document, plot, ".svg"))
    add_page_copies(menu, plot)
    menu.popup(where)


def _save(document: Document, plot: Plot, suffix: str) -> None:
    if path := choose_destination(document, plot, tr("Save or copy the plot"), plot.accessibleName(), [suffix]):
        try:
            write_bytes(as_png(picture_of(plot)) if suffix == ".png" else svg_of(plot), path)
        except Refusal as refusal:
            document.refused.emit(refusal.notice)


class _RowLink(QObject):
    def __init__(self, document: Document, plot: CloudPlot) -> None:
        super().__init__(plot)
        self._document, self._plot = document, plot
        plot.row_clicked.connect(self._select)
        plot.row_name = partial(_row_name, document)
        follow(document.row_focused, self, self._ring)
        self._ring()

    def _select(self, row: int) -> None:
        self._document.cell_wanted.emit((row, None))
        self._document.focus_row(row)

    def _ring(self) -> None:
        self._plot.focus_row(self._document.focused_row)


def _row_name(document: Document, row: int) -> str:
    if document.fresh and row < len(document.table):
        return document.fresh.sample.row_name(row)
    return tr("Row {number}", number=str(document.table.row_numbers[row])) if row < len(document.table) else ""

"""Tying plots to the document."""

from functools import partial

from PySide6.QtCore import QObject

from linreg_gui.base.atomic import atomic_write
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Refusal
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.destination import choose_destination
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.plots.cloud import CloudPlot


def attach(document: Document, **plots: Plot) -> None:
    """Each can then be saved, and has its zoom remembered under its name."""
    for name, plot in plots.items():
        plot.remember_zoom(document.view.zooms, name)
        plot.save_wanted.connect(partial(_save, document))


def link_rows(document: Document, plot: CloudPlot) -> None:
    """Clicking a point selects its row, and selecting a row rings its point."""
    _RowLink(document, plot)


def _save(document: Document, plot: Plot, suffix: str) -> None:
    if path := choose_destination(document, plot, tr("Save or copy the plot"), plot.accessibleName(), [suffix]):
        try:
            with atomic_write(path) as file:
                file.write(plot.encoded(suffix))
        except Refusal as refusal:
            document.refused.emit(refusal.notice)


class _RowLink(QObject):
    def __init__(self, document: Document, plot: CloudPlot) -> None:
        super().__init__(plot)
        self._document, self._plot = document, plot
        plot.row_clicked.connect(self._select)
        follow(document.row_focused, self, self._ring)
        self._ring()

    def _select(self, row: int) -> None:
        self._document.cell_wanted.emit((row, None))
        self._document.focus_row(row)

    def _ring(self) -> None:
        self._plot.focus_row(self._document.focused_row)

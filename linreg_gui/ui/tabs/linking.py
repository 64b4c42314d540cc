"""Tying plots to the document."""

from functools import partial

from PySide6.QtCore import QObject

from linreg_gui.atomic import atomic_write
from linreg_gui.i18n import tr
from linreg_gui.notices import Refusal
from linreg_gui.ui.document import Document
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.plots.cloud import CloudPlot
from linreg_gui.ui.saving import choose_destination


def offer_saving(document: Document, *plots: Plot) -> None:
    for plot in plots:
        plot.save_wanted.connect(partial(_save, document))


def link_rows(document: Document, plot: CloudPlot) -> None:
    """Clicking a point selects its row, and selecting a row rings its point."""
    _RowLink(document, plot)


def _save(document: Document, plot: Plot, suffix: str) -> None:
    if path := choose_destination(
        document, plot, tr("Save or copy the plot"), plot.accessibleName(), {suffix: suffix[1:].upper()}
    ):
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
        document.row_focused.connect(self._ring)
        self._ring()

    def _select(self, row: int) -> None:
        self._document.cell_wanted.emit((row, None))
        self._document.focus_row(row)

    def _ring(self) -> None:
        self._plot.focus_row(self._document.focused_row)

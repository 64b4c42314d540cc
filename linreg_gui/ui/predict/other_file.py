"""Predictions for another file, to look at and to save."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice
from linreg_gui.export.predicted_file import PredictedFile
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import keep, owned_lane
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.text import label
from linreg_gui.wording.listing import Listing, Share, Value
from linreg_gui.wording.notation import Notation, notation_of

PREVIEW_ROWS, _PREVIEW_COLUMNS = 200, 4


def _as_share(value: Value) -> Value:
    return Share(value) if isinstance(value, float) else value


class OtherFileDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        file: PredictedFile,
        preview: list[list[Value]],
        notices: Sequence[Notice],
        save: Callable[[PredictedFile], object],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Predictions for another file"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document, self._file, self._lane = document, file, owned_lane(document, self)
        self.preview = ListingView(tr("Predictions"))
        self._show_rows(preview)
        self.remarks = label("\n".join(notice.text for notice in notices), "warning", wrap=True)
        self.remarks.setVisible(bool(notices))
        self.by_chance = QCheckBox(tr("Highest chance first"), self)
        self.by_chance.setVisible(file.chances is not None)
        if file.chances is not None:
            self.by_chance.toggled.connect(self._sort)
            keep(document, "highest chance first", self.by_chance)
        self.save_button = button(tr("Save…"), partial(self._save_and_close, save), "primary")
        count = len(file.reading.table)
        extent = label(
            tr("This is a preview. The saved file has all {rows} rows and every column.", rows=count), "muted"
        )
        buttons = row(extent, STRETCH, self.by_chance, self.save_button, button(tr("Close"), self.close))
        self.setLayout(column(self.remarks, self.preview, buttons, margin=10, grow=self.preview))
        self.resize(1000, 500)

    def _as_chosen(self) -> PredictedFile:
        return self._file.sorted_by_chance() if self.by_chance.isChecked() else self._file

    def _sort(self) -> None:
        work = partial(self._as_chosen().first_rows, PREVIEW_ROWS)
        self._lane.replace(Job(work, self._show_rows, self._document.refused.emit, label=tr("Calculating…")))

    def _show_rows(self, rows: list[list[Value]]) -> None:
        """The row's number, the first of the file's own columns, and all that were added."""
        names = [tr("Row"), *self._file.names]
        first_added = len(names) - len(self._file.added)
        places = [*range(min(first_added, 1 + _PREVIEW_COLUMNS)), *range(first_added, len(names))]
        added = enumerate(self._file.added, first_added)
        shares = {at for at, figures in added if notation_of(figures) == Notation.PERCENTAGES}
        shown = [[_as_share(values[at]) if at in shares else values[at] for at in places] for values in rows]
        self.preview.show_listing(Listing("", [names[at] for at in places], shown))

    def _save_and_close(self, save: Callable[[PredictedFile], object]) -> None:
        if save(self._as_chosen()):
            self.close()

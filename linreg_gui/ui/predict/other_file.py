"""Predictions for another file, to look at and to save."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice
from linreg_gui.export.predicted_file import PredictedFile
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.text import label
from linreg_gui.wording.listing import Listing, Value

PREVIEW_ROWS, _PREVIEW_COLUMNS = 200, 4


class OtherFileDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        file: PredictedFile,
        preview: list[list[Value]],
        notices: Sequence[Notice],
        save: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Predictions for another file"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        table, names = file.reading.table, file.names
        places = [*range(min(len(table.columns), _PREVIEW_COLUMNS)), *range(len(table.columns), len(names))]
        rows = [
            [str(number), *(values[at] for at in places)]
            for number, values in zip(table.row_numbers, preview, strict=False)
        ]
        self.preview = ListingView(tr("Predictions"))
        self.preview.show_listing(Listing("", [tr("Row"), *(names[at] for at in places)], rows))
        self.remarks = label("\n".join(notice.text for notice in notices), "warning", wrap=True)
        self.remarks.setVisible(bool(notices))
        self.save_button = button(tr("Save…"), partial(self._save_and_close, save), "primary")
        extent = label(
            tr("This is a preview. The saved file has all {rows} rows and every column.", rows=len(table)), "muted"
        )
        buttons = row(extent, STRETCH, self.save_button, button(tr("Close"), self.close))
        self.setLayout(column(self.remarks, self.preview, buttons, margin=10, grow=self.preview))
        self.resize(1000, 500)

    def _save_and_close(self, save: Callable[[], object]) -> None:
        if save():
            self.close()

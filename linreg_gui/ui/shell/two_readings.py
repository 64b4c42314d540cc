"""The question between two readings, with a few rows of each."""

from functools import partial

from PySide6.QtWidgets import QLayout, QTableWidget, QTableWidgetItem, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix, Notice
from linreg_gui.data.reading.two_readings import Excerpt, ShowBoth, excerpts
from linreg_gui.state.document import Document
from linreg_gui.state.fixes import carry_out
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import owned_lane
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.dialog import FormDialog
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.text import describe, label

_SIZE = (860, 380)
_LONGEST_TEXT = 40


class _ReadingView:
    def __init__(self, title: str, choose: QWidget) -> None:
        self.grid = QTableWidget()
        describe(self.grid, title)
        self.grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.grid.setTabKeyNavigation(False)
        self.grid.setWordWrap(False)
        self._size = label(role="muted")
        self.layout: QLayout = column(
            label(title, "heading"), self.grid, row(self._size, STRETCH, choose), grow=self.grid
        )

    def show_excerpt(self, excerpt: Excerpt) -> None:
        self.grid.setColumnCount(len(excerpt.names))
        self.grid.setRowCount(len(excerpt.rows))
        self.grid.setHorizontalHeaderLabels([name[:_LONGEST_TEXT] for name in excerpt.names])
        self.grid.setVerticalHeaderLabels([str(number) for number in excerpt.row_numbers])
        for place, texts in enumerate(excerpt.rows):
            for position, text in enumerate(texts):
                self.grid.setItem(place, position, QTableWidgetItem(text[:_LONGEST_TEXT]))
        self.grid.resizeColumnsToContents()
        self._size.setText(
            tr("Rows: {rows}. Columns: {columns}.", rows=excerpt.row_count, columns=excerpt.column_count)
        )


class TwoReadingsDialog(FormDialog):
    def __init__(self, document: Document, parent: QWidget, choice: ShowBoth) -> None:
        super().__init__(document, parent, tr("Which reading is right?"))
        keep, other = (button(fix.label, partial(self._choose, fix)) for fix in (choice.keep, choice.other))
        cancel = button(tr("Cancel"), self.reject)
        cancel.setDefault(True)
        self._views = _ReadingView(tr("As it is read now"), keep), _ReadingView(tr("The other reading"), other)
        both = row(*(view.layout for view in self._views), spacing=16)
        self.setLayout(column(label(choice.question, wrap=True), both, row(STRETCH, cancel), margin=12, grow=both))
        self.resize(*_SIZE)
        self._lane = owned_lane(document, self)
        self._lane.replace(Job(partial(excerpts, document.table, choice), self._show, self._fail))

    def _show(self, both: tuple[Excerpt, Excerpt]) -> None:
        for view, excerpt in zip(self._views, both, strict=True):
            view.show_excerpt(excerpt)

    def _fail(self, refusal: Notice) -> None:
        self.reject()
        self.document.refused.emit(refusal)

    def _choose(self, fix: Fix) -> None:
        self.accept()
        carry_out(fix, self.document)

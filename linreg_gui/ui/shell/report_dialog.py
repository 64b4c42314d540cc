"""The report as it will be saved, with its sections to tick and move, and a title and a note of the user's own."""

import base64
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QCheckBox, QLayout, QPlainTextEdit, QTextBrowser, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.export.formats.base import Export, Inputs
from linreg_gui.export.formats.report import report_html
from linreg_gui.export.formats.workbook import LIGHT_WORKBOOK, WORKBOOK
from linreg_gui.export.pages import Figure
from linreg_gui.project.report import Report
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import owned_lane
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.dialog import FormDialog, captioned, line_edit
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.shell.chapter_list import ChapterList
from linreg_gui.wording.hand_over import question

_EMBEDDED = re.compile('src="data:image/png;base64,([^"]*)"')
_SIZE = QSize(1060, 900)
_MARGIN = 28


class ReportDialog(FormDialog):
    """However it is closed, what was chosen in it goes into the project, as one undo step."""

    def __init__(
        self,
        document: Document,
        parent: QWidget,
        inputs: Inputs,
        figures: Sequence[Figure],
        save: Callable[[Inputs, Export | None], bool],
        is_large: bool,
    ) -> None:
        """`save` also gets the workbook to save with the report, and says whether it has begun."""
        super().__init__(document, parent, tr("Report"))
        self._inputs, self._figures, self._save = inputs, figures, save
        self._history = document.history
        report = inputs.results.project.report
        self.title = line_edit(tr("Title"), report.title, question(inputs.results.sample))
        self.note, self.preview = QPlainTextEdit(report.note), QTextBrowser()
        self.chapters = ChapterList(inputs.chapters or (), report)
        describe(self.note, tr("Note"))
        describe(self.preview, tr("Preview"))
        self.note.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 12)
        self.note.setTabChangesFocus(True)
        self.preview.setStyleSheet("QTextBrowser { background: white; color: #1c2430; }")
        self.preview.document().setDocumentMargin(_MARGIN)
        # Each change of a scroll bar would lay the whole page out again.
        self.preview.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.preview.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.preview.horizontalScrollBar().rangeChanged.connect(self._offer_scrolling)
        page = column(captioned(self.title, self.note), self.preview, grow=self.preview)
        body = row(self.chapters, page, spacing=12, grow=page)
        self.setLayout(column(body, self._make_buttons(is_large), margin=12, grow=body))
        # Laying out the page again at each keystroke would make typing lag.
        self._timer = QTimer(self, singleShot=True, interval=300)
        self._timer.timeout.connect(self._refresh)
        self.title.textChanged.connect(lambda: self._timer.start())
        self.note.textChanged.connect(lambda: self._timer.start())
        self.chapters.changed.connect(self._refresh)
        self.finished.connect(self._keep_choices)
        self._lane = owned_lane(document, self)
        self._refresh()
        self.title.setFocus()
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - QSize(0, 60)))

    def _make_buttons(self, is_large: bool) -> QLayout:
        self.with_data = QCheckBox(tr("The workbook has the data sheet"))
        self.with_data.setChecked(not is_large)
        both = button(tr("Save with the Excel workbook…"), self._save_both)
        self.confirm = button(tr("Save…"), partial(self._save_with, None), "primary")
        self.confirm.setDefault(True)
        return row(STRETCH, self.with_data, both, self.confirm, button(tr("Close"), self.reject))

    def _offer_scrolling(self, _: int, beyond: int) -> None:
        """Qt lays a full-width table out a pixel too wide, which hides nothing but margin."""
        policy = Qt.ScrollBarPolicy.ScrollBarAsNeeded if beyond > _MARGIN else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        if policy != self.preview.horizontalScrollBarPolicy():
            self.preview.setHorizontalScrollBarPolicy(policy)

    def _save_both(self) -> None:
        self._save_with(WORKBOOK if self.with_data.isChecked() else LIGHT_WORKBOOK)

    def _save_with(self, workbook: Export | None) -> None:
        if self._save(self._chosen(), workbook):
            self.accept()

    def _report(self) -> Report:
        return replace(self.chapters.report, title=self.title.text().strip(), note=self.note.toPlainText().strip())

    def _chosen(self) -> Inputs:
        results = self._inputs.results
        project = replace(results.project, report=self._report())
        return replace(self._inputs, results=replace(results, project=project), chapters=self.chapters.remaining)

    def _keep_choices(self) -> None:
        # Another file may have been opened in the meantime.
        if self.document.history is self._history and self._report() != self._inputs.results.project.report:
            self.document.change(lambda project: replace(project, report=self._report()))

    def _refresh(self) -> None:
        self._lane.replace(Job(partial(self._page, self._chosen()), lambda page: self._show(*page)))

    def _page(self, inputs: Inputs) -> tuple[str, list[QImage]]:
        """The pictures are taken out and decoded here, since the text view would do that on the window's thread."""
        pictures: list[QImage] = []

        def named(embedded: re.Match[str]) -> str:
            pictures.append(QImage.fromData(base64.b64decode(embedded[1])))
            return f'src="picture{len(pictures) - 1}"'

        return _EMBEDDED.sub(named, report_html(inputs, self._figures)), pictures

    def _show(self, html: str, pictures: list[QImage]) -> None:
        for number, picture in enumerate(pictures):
            self.preview.document().addResource(QTextDocument.ResourceType.ImageResource, f"picture{number}", picture)
        scrolled = self.preview.verticalScrollBar().value()
        self.preview.setHtml(html)
        self.preview.verticalScrollBar().setValue(scrolled)

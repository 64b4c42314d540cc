"""The report as it will be saved, with a title and a note of the user's own."""

import base64
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit, QTextBrowser, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.report import report_html
from linreg_gui.export.pages import Figure
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import owned_lane
from linreg_gui.ui.kit.dialog import FormDialog, captioned, line_edit
from linreg_gui.ui.kit.layout import column
from linreg_gui.ui.kit.text import describe
from linreg_gui.wording.hand_over import question

_EMBEDDED = re.compile('src="data:image/png;base64,([^"]*)"')


class ReportDialog(FormDialog):
    def __init__(
        self,
        document: Document,
        parent: QWidget,
        inputs: Inputs,
        figures: Sequence[Figure],
        save: Callable[[Inputs], bool],
    ) -> None:
        super().__init__(document, parent, tr("Report"))
        self._inputs, self._figures, controls = inputs, figures, document.view.controls
        self.title = line_edit(tr("Title"), controls.get("report title", ""), question(inputs.results.sample))
        self.note, self.preview = QPlainTextEdit(controls.get("report note", "")), QTextBrowser()
        describe(self.note, tr("Note"))
        describe(self.preview, tr("Preview"))
        self.note.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 12)
        self.note.setTabChangesFocus(True)
        self.preview.setStyleSheet("QTextBrowser { background: white; color: #1c2430; }")
        self.preview.document().setDocumentMargin(28)
        buttons = self.buttons(tr("Save…"), lambda: self.accept() if save(self._chosen()) else None)
        self.setLayout(column(captioned(self.title, self.note), self.preview, buttons, margin=12, grow=self.preview))
        # Laying out the page again at each keystroke would make typing lag.
        self._timer = QTimer(self, singleShot=True, interval=300)
        self._timer.timeout.connect(self._refresh)
        self.title.textChanged.connect(lambda: self._timer.start())
        self.note.textChanged.connect(lambda: self._timer.start())
        self._lane = owned_lane(document, self)
        self._refresh()
        self.resize(QSize(790, 900).boundedTo(self.screen().availableSize() - QSize(0, 60)))

    def _chosen(self) -> Inputs:
        self.document.view.controls |= {"report title": self.title.text(), "report note": self.note.toPlainText()}
        return replace(self._inputs, title=self.title.text(), note=self.note.toPlainText())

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

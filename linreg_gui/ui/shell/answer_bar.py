"""The buttons that hand on the answer in sight. They stand in the status bar, and so take no room from a page."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.export.guard import PAGE_NOT_READY
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import row
from linreg_gui.ui.kit.page_menu import report_command
from linreg_gui.ui.kit.text import tip
from linreg_gui.ui.shell.page_copy import copy_page
from linreg_gui.ui.shell.workspace import Workspace


class AnswerBar(QWidget):
    copied = Signal()

    def __init__(self, document: Document, workspace: Workspace) -> None:
        super().__init__()
        self._document, self._workspace = document, workspace
        copy = button(tr("Copy the answer"), self._copy, "link")
        copy.setToolTip(tip(tr("Copy the page formatted, for Word or PowerPoint")))
        self._toggle = button(report_command(False), self._toggle_in_report, "link")
        self._preview = button(tr("Preview the report…"), partial(document.command_wanted.emit, "report"), "link")
        self.setLayout(row(self._preview, copy, self._toggle))
        # A page tells of a change while it is still making it.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._refresh)
        workspace.answer_changed.connect(self._timer.start)
        follow(document.results_changed, self, self._timer.start)

    def _refresh(self) -> None:
        page = self._workspace.visible_section_page()
        self.setVisible(page is not None and page.section is not None)
        is_in_report = page.is_in_report() if page else None
        self._toggle.setVisible(is_in_report is not None)
        self._toggle.setText(report_command(bool(is_in_report)))
        self._preview.setVisible(bool(self._document.project.report.added))

    def _copy(self) -> None:
        if page := self._workspace.visible_section_page():
            copy_page(page, formatted=True)
            if page.section:
                self.copied.emit()

    def _toggle_in_report(self) -> None:
        page = self._workspace.visible_section_page()
        if page and page.section:
            page.toggle_in_report()
        else:
            self._document.refused.emit(PAGE_NOT_READY())

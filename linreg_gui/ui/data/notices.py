"""Every notice in full, the most serious first, each with the buttons that show its cells or apply its fix."""

from PySide6.QtGui import QShowEvent

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.frames import Card, Dimmer
from linreg_gui.ui.kit.layout import STRETCH, boxed, clear_layout, column, scrolling
from linreg_gui.ui.kit.message_line import MessageLine
from linreg_gui.ui.kit.text import describe, label


class NoticePanel(Card):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.notices: list[Notice] | None = None
        self._lines = column(spacing=6)
        content = boxed(column(self._lines, STRETCH))
        self._dimmer = Dimmer(content)
        describe(self, tr("Notices"))
        self.setLayout(column(label(tr("Notices"), "heading"), scrolling(content), margin=10))
        follow(document.results_changed, self, self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        document = self._document
        if not self.isVisible():
            return
        self._dimmer.set_current(document.fresh is not None or document.results is None)
        notices = [document.refusal, *document.notices] if document.refusal else document.notices
        if notices == self.notices:
            return
        self.notices = notices
        clear_layout(self._lines)
        for notice in notices:
            line = MessageLine(document, stacked=True)
            self._lines.addWidget(line)
            line.show_notice(notice)
            line.show()
        if not notices:
            self._lines.addWidget(label(tr("Linreg has nothing to report about this table."), "muted", wrap=True))

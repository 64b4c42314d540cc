"""The notices under the table, each with the button that shows its cells or applies its fix."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from linreg_gui.base.notices import Notice, Severity
from linreg_gui.fitting.results import project_notices
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.controls import fix_buttons
from linreg_gui.ui.kit.frames import Dimmer
from linreg_gui.ui.kit.layout import boxed, clear_layout, column, row, scrolling
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.kit.theme import icon, theme

_TALLEST = 92


class NoticePanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.notices: list[Notice] = []
        self._lines = column(margin=4, spacing=2)
        self._content = boxed(self._lines)
        self._dimmer = Dimmer(self._content)
        self.setLayout(column(scrolling(self._content)))
        follow(document.results_changed, self, self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _refresh(self) -> None:
        document = self._document
        # While a refit is under way the last notices stay, greyed, so that the table doesn't jump.
        self._dimmer.set_current(document.fresh is not None or document.results is None)
        notices = document.results.notices if document.results else project_notices(document.project)
        notices = sorted(notices, key=lambda notice: notice.severity.rank)
        if notices != self.notices:
            self.notices = notices
            clear_layout(self._lines)
            for notice in notices:
                self._lines.addWidget(line := self._line(notice))
                line.show()
        self._fit_height()

    def _fit_height(self) -> None:
        self.setFixedHeight(min(self._lines.totalHeightForWidth(self.width()), _TALLEST) if self.notices else 0)

    def _line(self, notice: Notice) -> QWidget:
        sign, text = QLabel(), label(notice.text, wrap=True)
        shape = icon("info", theme().muted) if notice.severity == Severity.REMARK else icon("warning", theme().warning)
        sign.setPixmap(shape.pixmap(QSize(15, 15)))
        return boxed(row(sign, text, *fix_buttons(notice.fixes, self._document, "link"), grow=text))

"""Labels and tooltips, in which users' text stays plain, and the names that screen readers speak."""

import re
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget


def tip(text: str) -> str:
    """Tooltips guess whether they are HTML, so make it certain."""
    return "<p>" + escape(text).replace("\n", "<br>") + "</p>"


def menu_text(text: str) -> str:
    """Menus and buttons take & for a shortcut."""
    return (text if len(text) < 70 else text[:68] + "…").replace("&", "&&")


def describe(widget: QWidget, name: str, explanation: str = "") -> None:
    widget.setAccessibleName(name)
    if explanation:
        widget.setToolTip(tip(explanation))


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(40)
    return made


def shortened(text: str, metrics: QFontMetrics, width: int) -> str:
    """Cut off at the end, but never inside a number."""
    if (cut := metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)) == text:
        return text
    return re.sub(r"[−-]?\d[\d.,e−-]*…$", "…", cut)


class ElidedLabel(QLabel):
    """One line that takes what room there is, with the whole of it on hover."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.whole = ""

    def set_whole(self, text: str) -> None:
        self.whole = text
        self.updateGeometry()
        self._fit()

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.whole) + 4, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), 60), self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.setText(shortened(self.whole, self.fontMetrics(), self.width() - 2))
        self.setToolTip(tip(self.whole) if self.text() != self.whole else "")

"""Labels and tooltips, in which users' text stays plain, and the names that screen readers speak."""

import re
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from linreg_gui.data.short_names import GAP, ShortNames

MOST_TOLD_APART = 2000
"""More texts than these are not categories, and comparing them would hold up the painting."""
_LONGEST_MENU_TEXT = 69
_GAPS = re.compile(f"{GAP}+")
_CUT_NUMBER = re.compile(r"[−-]?\d[\d.,e−-]*…$")


def tip(text: str) -> str:
    """Tooltips guess whether they are HTML, so make it certain."""
    return "<p>" + escape(text).replace("\n", "<br>") + "</p>"


def menu_text(text: str) -> str:
    """Menus and buttons take & for a shortcut."""
    if len(text) > _LONGEST_MENU_TEXT:
        text = text[: _LONGEST_MENU_TEXT - 1] + "…"
    return text.replace("&", "&&")


def describe(widget: QWidget, name: str, explanation: str = "") -> None:
    widget.setAccessibleName(name)
    if explanation:
        widget.setToolTip(tip(explanation))


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(40)
    return widget


def shortened(text: str, metrics: QFontMetrics, width: int) -> str:
    """Cut off at the end, but never inside a number."""
    cut = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
    return text if cut == text else _CUT_NUMBER.sub("…", cut)


def fitted_name(name: str, among: ShortNames, metrics: QFontMetrics, width: int) -> str:
    """Words are cut only where there is no room for those that tell it from the others."""
    short = among.of(name, width, metrics.horizontalAdvance)
    if metrics.horizontalAdvance(short) <= width:
        return short
    cut = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, width)
    if among.is_told_by(cut.partition(GAP)[0], name):
        return cut
    return _GAPS.sub(GAP, metrics.elidedText(short, Qt.TextElideMode.ElideLeft, width))


def fitted_item(text: str, among: ShortNames, metrics: QFontMetrics, width: int) -> str:
    """Of a list or a column. It is cut off at the end, unless it would then look like another."""
    cut = shortened(text, metrics, width)
    whole_words = cut.removesuffix(GAP).rsplit(" ", 1)[0]
    is_clear = cut == text or among.is_told_by(whole_words, text)
    return cut if is_clear else fitted_name(text, among, metrics, width)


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

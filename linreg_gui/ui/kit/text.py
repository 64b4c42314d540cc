"""Labels and tooltips, in which users' text stays plain, and the names that screen readers speak."""

from html import escape

from PySide6.QtCore import Qt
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

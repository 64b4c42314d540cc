"""Rows, columns and scrolling."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

STRETCH = None


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6, grow: object = None) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing, grow)


def column(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6, grow: object = None) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing, grow)


def boxed(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def clear_layout(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _filled(
    layout: QBoxLayout, items: Iterable[QWidget | QLayout | None], margin: int, spacing: int, grow: object
) -> QBoxLayout:
    """`grow` is the item, or a tuple of the items, that takes the spare room."""
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        stretch = int(any(item is one for one in (grow if isinstance(grow, tuple) else (grow,))))
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout

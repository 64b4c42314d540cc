"""Rows, columns and scrolling."""

from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import QByteArray, QRect, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from linreg_gui.ui.kit import preferences

STRETCH = None
_ENDLESS_WIDTH = 1 << 20


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6, grow: object = None) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing, grow)


def column(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6, grow: object = None) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing, grow)


def boxed(layout: QLayout) -> QWidget:
    box = QWidget()
    box.setLayout(layout)
    return box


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
    growing = grow if isinstance(grow, tuple) else (grow,)
    for item in items:
        stretch = 1 if any(item is grower for grower in growing) else 0
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


class Slot(QWidget):
    """A place for a widget that two workspaces share. Whichever is shown takes it."""

    def __init__(self, shared: QWidget, on_taking: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self._shared = shared
        self._on_taking = on_taking
        self._layout = column()
        self.setLayout(self._layout)

    def showEvent(self, event: QShowEvent) -> None:
        if self._shared.parent() is not self:
            self._on_taking()
            self._layout.addWidget(self._shared)
            self._shared.show()
        super().showEvent(event)


def split(name: str, orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    """Each part with its size. Where the user drags it to is remembered."""
    splitter = QSplitter(orientation)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(6)
    for place, (widget, size) in enumerate(parts):
        splitter.addWidget(widget)
        widget.resize(size, size)
        splitter.setStretchFactor(place, 1)
    splitter.setSizes([size for _, size in parts])
    splitter.restoreState(preferences.recall(f"layout/{name}", QByteArray()))
    splitter.splitterMoved.connect(lambda: preferences.remember(f"layout/{name}", splitter.saveState()))
    return splitter


class Flow(QLayout):
    """A row that goes on in the next line where there is no more width."""

    def __init__(self) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def minimumSize(self) -> QSize:
        return QSize(0, self.heightForWidth(_ENDLESS_WIDTH))

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in zip(self._items, self._places(rect.width()), strict=True):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> Iterator[QRect]:
        x = y = 0
        for size in (item.sizeHint() for item in self._items):
            if x and x + size.width() > width:
                x, y = 0, y + size.height() + 2
            yield QRect(x, y, min(size.width(), width), size.height())
            x += size.width() + 4

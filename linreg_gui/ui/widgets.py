"""Small widgets made the same way everywhere: users' text stays plain, and every control has a name."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from linreg_gui.ui.theme import icon

STRETCH = None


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


def button(text: str, clicked: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    made = QPushButton(menu_text(text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def menu_button(text: str, menu: QMenu) -> QPushButton:
    made = button(text, role="menu")
    made.setMenu(menu)
    return made


def icon_button(name: str, text: str, clicked: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(name))
    made.setAutoRaise(True)
    describe(made, text, text)
    made.clicked.connect(lambda: clicked())
    return made


def add_item(menu: QMenu, text: str, chosen: Callable[[], object], checked: bool | None = None) -> QAction:
    action = menu.addAction(menu_text(text))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: chosen())
    return action


def empty_menu(menu: QMenu) -> None:
    """`clear` alone would leave the submenus behind."""
    menu.clear()
    for submenu in menu.findChildren(QMenu):
        submenu.deleteLater()


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


class _Combo(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past a box must not change the model, or read the file again."""
        event.ignore()


def combo(name: str, items: Iterable[tuple[Any, str]] = (), explanation: str = "", letters: int = 0) -> QComboBox:
    """With `letters`, its width doesn't depend on its items, which may be many or long."""
    made = _Combo()
    describe(made, name, explanation)
    policy = QComboBox.SizeAdjustPolicy
    made.setSizeAdjustPolicy(policy.AdjustToMinimumContentsLengthWithIcon if letters else policy.AdjustToContents)
    made.setMinimumContentsLength(letters)
    made.setMaxVisibleItems(20)
    # The menu-like popup measures every item, and ignores the limit above.
    made.setStyleSheet("QComboBox { combobox-popup: 0; }")
    for value, text in items:
        made.addItem(text, value)
    return made


def select(box: QComboBox, value: Any) -> None:
    box.setCurrentIndex(box.findData(value))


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


class Card(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")


class Dimmer(QTimer):
    """Greys widgets that are out of date, but only after a moment: most refits are over before it would show."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__(widgets[0])
        self._widgets = widgets
        self.setSingleShot(True)
        self.timeout.connect(self._dim)

    def set_current(self, current: bool) -> None:
        if current:
            self.stop()
            for widget in self._widgets:
                widget.setEnabled(True)
        elif not self.isActive():
            self.start(100)

    def _dim(self) -> None:
        for widget in self._widgets:
            widget.setEnabled(False)


def set_tone(frame: QFrame, tone: str) -> None:
    if frame.property("tone") != tone:
        frame.setProperty("tone", tone)
        frame.style().unpolish(frame)
        frame.style().polish(frame)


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

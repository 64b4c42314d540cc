"""Buttons and boxes, made the same way everywhere."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QMenu,
    QPushButton,
    QToolButton,
)

from linreg_gui.base.notices import Fix
from linreg_gui.state.document import Document
from linreg_gui.state.fixes import carry_out
from linreg_gui.ui.kit.text import describe, menu_text
from linreg_gui.ui.kit.theme import icon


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


def fix_buttons(fixes: Iterable[Fix], document: Document, role: str = "") -> list[QPushButton]:
    return [button(fix.label, partial(carry_out, fix, document), role) for fix in fixes]

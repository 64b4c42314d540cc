"""Buttons and boxes, made the same way everywhere."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QLineEdit,
    QMenu,
    QPushButton,
    QStyle,
    QStyleOptionComboBox,
    QToolButton,
    QToolTip,
)

from linreg_gui.base.notices import Fix
from linreg_gui.data.short_names import ON_A_BUTTON, ShortNames
from linreg_gui.state.document import Document
from linreg_gui.state.fixes import carry_out
from linreg_gui.ui.kit.text import MOST_TOLD_APART, describe, fitted_item, menu_text, tip
from linreg_gui.ui.kit.theme import icon

_UNDO_KEYS = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


def button(text: str, clicked: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    widget = QPushButton(menu_text(text))
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    if clicked:
        widget.clicked.connect(lambda: clicked())
    return widget


def menu_button(text: str, menu: QMenu) -> QPushButton:
    widget = button(text, role="menu")
    widget.setMenu(menu)
    return widget


def icon_button(name: str, text: str, clicked: Callable[[], object]) -> QToolButton:
    widget = QToolButton()
    widget.setIcon(icon(name))
    widget.setAutoRaise(True)
    describe(widget, text, text)
    widget.clicked.connect(lambda: clicked())
    return widget


def _fitted_item(box: QComboBox, width: int) -> str:
    """The current one, with the words that tell it from the others."""
    text, metrics = box.currentText(), box.fontMetrics()
    if metrics.horizontalAdvance(text) <= width:
        return text
    return fitted_item(text, ShortNames(map(box.itemText, range(min(box.count(), MOST_TOLD_APART)))), metrics, width)


class _SearchField(QLineEdit):
    """Of a box. Until something is typed, it only shows the choice."""

    def event(self, event: QEvent) -> bool:
        """Undo and Redo are then the window's."""
        is_offer = event.type() == QEvent.Type.ShortcutOverride and not self.isModified()
        if is_offer and isinstance(event, QKeyEvent) and any(map(event.matches, _UNDO_KEYS)):
            return False
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, room = self.parent(), self.rect().adjusted(2, 0, -1, 0)
        if (
            self.hasFocus()
            or not isinstance(box, QComboBox)
            or (text := _fitted_item(box, room.width())) == self.text()
        ):
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)


class _Combo(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past a box must not change the model, or read the file again."""
        event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if (field := self.lineEdit()) and event.reason() == Qt.FocusReason.MouseFocusReason:
            # After the click that gave it the focus, so that typing replaces the old name.
            QTimer.singleShot(0, field, field.selectAll)

    def sizeHint(self) -> QSize:
        """Qt measures the ink, but a full-width bracket at the end needs more room than that."""
        size = super().sizeHint()
        if self.sizeAdjustPolicy() != QComboBox.SizeAdjustPolicy.AdjustToContents or not self.count():
            return size
        metrics, texts = self.fontMetrics(), [self.itemText(place) for place in range(self.count())]
        lacking = max(map(metrics.horizontalAdvance, texts)) - max(metrics.boundingRect(text).width() for text in texts)
        return size + QSize(max(lacking, 0), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long item off in silence."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        field = self.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        option.currentText = _fitted_item(self, field.width() + 2)
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._is_cut_off():
            QToolTip.showText(event.globalPos(), tip(self.currentText()), self)
            return True
        return super().event(event)

    def _is_cut_off(self) -> bool:
        return self.fontMetrics().horizontalAdvance(self.currentText()) > self.width() - 30


def combo(name: str, items: Iterable[tuple[Any, str]] = (), explanation: str = "", letters: int = 0) -> QComboBox:
    """With `letters`, its width doesn't depend on its items, which may be many or long."""
    box = _Combo()
    describe(box, name, explanation)
    policy = QComboBox.SizeAdjustPolicy
    box.setSizeAdjustPolicy(policy.AdjustToMinimumContentsLengthWithIcon if letters else policy.AdjustToContents)
    box.setMinimumContentsLength(letters)
    box.setMaxVisibleItems(20)
    # The menu-like popup measures every item, and ignores the limit above.
    box.setStyleSheet("QComboBox { combobox-popup: 0; }")
    for value, text in items:
        box.addItem(text, value)
    return box


def select(box: QComboBox, value: Any) -> None:
    box.setCurrentIndex(box.findData(value))


def fix_buttons(fixes: Iterable[Fix], document: Document, role: str = "") -> list[QPushButton]:
    names = document.table.short_names
    return [button(names.within(fix.label, ON_A_BUTTON), partial(carry_out, fix, document), role) for fix in fixes]


def searchable(box: QComboBox) -> None:
    """Typing any part of an item lists the items that have it."""
    box.setLineEdit(_SearchField())
    box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    completer, field = box.completer(), box.lineEdit()
    assert completer is not None and field is not None

    def show_current_item() -> None:
        if box.currentText() != box.itemText(box.currentIndex()):
            box.setEditText(box.itemText(box.currentIndex()))
        field.setCursorPosition(0)

    def choose_first_match() -> None:
        completer.setCompletionPrefix(box.currentText())
        is_whole_name = box.findText(box.currentText(), Qt.MatchFlag.MatchFixedString) >= 0
        if not is_whole_name and box.currentText() and completer.completionCount():
            box.setCurrentIndex(box.findText(completer.currentCompletion()))
            box.activated.emit(box.currentIndex())

    completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    field.setAccessibleName(box.accessibleName())
    field.returnPressed.connect(choose_first_match)
    field.editingFinished.connect(show_current_item)
    box.currentIndexChanged.connect(lambda: field.setCursorPosition(0))


def toggle_button(text: str) -> QToolButton:
    """For unfolding something below it."""
    toggle = QToolButton(autoRaise=True)
    toggle.setText(text)
    toggle.setCheckable(True)
    toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    toggle.setIcon(icon("forward"))
    toggle.setProperty("role", "toggle")
    toggle.toggled.connect(lambda unfolded: toggle.setIcon(icon("down" if unfolded else "forward")))
    describe(toggle, text)
    return toggle

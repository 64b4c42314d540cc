"""Every command of the window: its action, its shortcut, and when it is possible."""

from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QMenu, QSpinBox, QWidget

from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow

Condition = Callable[[], object]


_FIELD_KEYS = ("Ctrl+E", "Ctrl+K", "Ctrl+D")


def always() -> bool:
    return True


class Commands(QObject):
    def __init__(self, document: Document, finish_typing: Callable[[], object], parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self._finish_typing = finish_typing
        self.actions: dict[str, QAction] = {}
        self._conditions: dict[QAction, Condition] = {}
        follow(document.results_changed, self, self._refresh)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._watch_field)
        follow(document.command_wanted, self, lambda name: self.actions[name].trigger())

    def add(
        self,
        menu: QMenu,
        name: str,
        text: str,
        act: Callable[[], object],
        key: str | QKeySequence.StandardKey = "",
        when: Condition | None = None,
        while_typing: bool = False,
    ) -> QAction:
        """Unless `when` says otherwise, a command needs an open table. It first enters what is being typed."""

        def trigger() -> None:
            if not while_typing:
                self._finish_typing()
            act()

        action = menu.addAction(text)
        self.actions[name] = action
        # macOS would otherwise move a command into the application's menu by its wording.
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.triggered.connect(trigger)
        action.setShortcuts(QKeySequence.listFromString(key) if isinstance(key, str) else QKeySequence.keyBindings(key))
        condition = when or (lambda: self.document.is_open)
        self._conditions[action] = condition
        action.setEnabled(bool(condition()))
        return action

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On Linux a text field would take Ctrl+E for "end of line"."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            return QKeySequence(event.keyCombination()).toString() in _FIELD_KEYS
        return False

    def _watch_field(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit | QComboBox | QSpinBox):
            focused.installEventFilter(self)

    def _refresh(self) -> None:
        for action, condition in self._conditions.items():
            action.setEnabled(bool(condition()))

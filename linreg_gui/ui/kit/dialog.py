"""A dialog that asks for a few things, and does one."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QLineEdit, QListWidget, QListWidgetItem, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, row
from linreg_gui.ui.kit.text import describe, label

_LONGEST_ITEM = 200


class FormDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.document = document
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._keys = list(document.table.positions)
        follow(document.project_changed, self, self._follow_columns)

    def _follow_columns(self) -> None:
        """An edit that was still under way has taken away what it asks about."""
        if list(self.document.table.positions) != self._keys:
            self.reject()

    def buttons(self, text: str, act: Callable[[], object], *others: QWidget) -> QLayout:
        self.confirm = button(text, act, "primary")
        self.confirm.setDefault(True)
        return row(*others, STRETCH, self.confirm, button(tr("Cancel"), self.reject))


def line_edit(name: str, text: str = "", placeholder: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setPlaceholderText(placeholder)
    describe(field, name)
    return field


def captioned(*fields: QWidget) -> QFormLayout:
    form = QFormLayout()
    for field in fields:
        form.addRow(label(field.accessibleName()), field)
    return form


def tick_list(name: str) -> QListWidget:
    items = QListWidget()
    items.setUniformItemSizes(True)
    describe(items, name)
    return items


def add_ticked(items: QListWidget, text: str, is_ticked: bool) -> None:
    item = QListWidgetItem(text[:_LONGEST_ITEM], items)
    item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)


def ticks(items: QListWidget) -> list[bool]:
    return [items.item(at).checkState() == Qt.CheckState.Checked for at in range(items.count())]


def set_ticks(items: QListWidget, flags: Iterable[bool]) -> None:
    """As one change."""
    with QSignalBlocker(items):
        for at, is_ticked in zip(range(items.count()), flags, strict=False):
            items.item(at).setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
    items.viewport().update()
    items.itemChanged.emit(items.item(0))

"""The bar that Find opens over the table."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import keep
from linreg_gui.ui.kit.controls import button, icon_button
from linreg_gui.ui.kit.dialog import line_edit
from linreg_gui.ui.kit.layout import boxed, column, row
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.table.commands import TableCommands


class FindBar(QWidget):
    def __init__(self, document: Document, commands: TableCommands, view: QWidget) -> None:
        super().__init__()
        self._commands = commands
        self._view = view
        self._controls = document.view.controls
        self.field = line_edit(tr("Find in the table"), placeholder=tr("Find in the table"))
        self.outcome = label(role="warning")
        self.field.returnPressed.connect(self.find_next)
        closer = icon_button("close", tr("Close"), self.dismiss)
        self.new = line_edit(tr("Replace with"), placeholder=tr("Replace with"))
        whole = QCheckBox(tr("Whole cells only"))
        describe(whole, whole.text())
        replace_all = button(
            tr("Replace all"), lambda: commands.replace_all(self.field.text(), self.new.text(), whole.isChecked())
        )
        describe(replace_all, tr("Replace all"), tr("In the selected columns, or else in the whole table."))
        self._replacing = boxed(row(self.new, whole, replace_all, grow=self.new))
        finding = row(self.field, self.outcome, button(tr("Next"), self.find_next), closer, grow=self.field)
        self.setLayout(column(finding, self._replacing, margin=3, spacing=3))
        self._replacing.setVisible(self._controls.get("replacing", False))
        self.setTabOrder(self.field, self.new)
        keep(document, "replace with", self.new)
        keep(document, "find", self.field)
        self.setParent(view)
        self.setVisible(self._controls.get("finding", False))

    def start(self, is_replacing: bool = False) -> None:
        self._controls |= {"finding": True, "replacing": is_replacing}
        self._replacing.setVisible(is_replacing)
        self.show()
        self.field.setFocus()
        self.field.selectAll()

    def find_next(self) -> None:
        self.outcome.clear()
        if self.field.text().strip():
            self._commands.find(self.field.text(), lambda: self.outcome.setText(tr("Not found")))

    def dismiss(self) -> None:
        self._controls["finding"] = False
        self.hide()
        self._view.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)

"""The bar that Find opens over the table."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import keep
from linreg_gui.ui.kit.controls import button, icon_button
from linreg_gui.ui.kit.layout import row
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.table.commands import TableCommands


class FindBar(QWidget):
    def __init__(self, document: Document, commands: TableCommands, view: QWidget) -> None:
        super().__init__()
        self._commands, self._view, self._controls = commands, view, document.view.controls
        self.field, self.outcome = QLineEdit(), label(role="warning")
        self.field.setPlaceholderText(tr("Find in the table"))
        describe(self.field, tr("Find in the table"))
        self.field.returnPressed.connect(self.find_next)
        closer = icon_button("close", tr("Close"), self.dismiss)
        self.setLayout(
            row(self.field, self.outcome, button(tr("Next"), self.find_next), closer, margin=3, grow=self.field)
        )
        keep(document, "find", self.field)
        self.setParent(view)
        self.setVisible(self._controls.get("finding", False))

    def start(self) -> None:
        self._controls["finding"] = True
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

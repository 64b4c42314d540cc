"""The Data workspace: the table at full size, and all notices."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from linreg_gui.state.document import Document
from linreg_gui.ui.data.notices import NoticePanel
from linreg_gui.ui.kit.layout import Slot, column, split


class DataPage(QWidget):
    def __init__(self, document: Document, sheet: QWidget) -> None:
        super().__init__()
        self._sheet, self.notices = sheet, NoticePanel(document)
        self.notices.setMinimumWidth(300)
        self.setLayout(column(split("data", Qt.Orientation.Horizontal, (Slot(sheet), 900), (self.notices, 360))))

    @property
    def areas(self) -> list[QWidget]:
        return [self._sheet, self.notices]

    def enter(self) -> None:
        self._sheet.setFocus()

"""The first column, kept in sight: a second view laid over the table's left edge while that is scrolled."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QTableView

from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.table.painting import CellPainter, ColumnHeader
from linreg_gui.ui.table.view import TableView


class FrozenColumn(QTableView):
    def __init__(self, table: TableView) -> None:
        super().__init__(table)
        self._table = table
        self.header = ColumnHeader(table.table_model, self)
        describe(self, tr("Frozen first column"))
        self.setHorizontalHeader(self.header)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(table.verticalHeader().defaultSectionSize())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusProxy(table)
        self.setAutoScroll(False)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.doubleClicked.connect(lambda index: table.edit(index))
        for signal in (
            table.horizontalScrollBar().valueChanged,
            table.verticalScrollBar().valueChanged,
            table.looks_changed,
        ):
            signal.connect(self.follow_table)
        self.hide()

    def follow_table(self) -> None:
        table = self._table
        is_needed = table.frozen_width > 0 and table.horizontalScrollBar().value() > 0
        self.setVisible(is_needed)
        if not is_needed:
            return
        if self.model() is None:
            self.setModel(table.table_model)
            self.setSelectionModel(table.selectionModel())
            self.setItemDelegate(CellPainter(table.table_model, self))
        self.setColumnWidth(0, table.frozen_width)
        self.setGeometry(table.viewport().x(), 0, table.frozen_width, table.viewport().geometry().bottom() + 1)
        self.updateGeometries()
        self.verticalHeader().setOffset(table.verticalHeader().offset())
        self.viewport().update()
        self.header.viewport().update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._table.contextMenuEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._table.wheelEvent(event)

"""The grid, with a spreadsheet's habits for moving and typing."""

import numpy as np
from PySide6.QtCore import QItemSelection, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QInputMethodEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QFrame, QLineEdit, QTableView, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data import edits
from linreg_gui.data.edits import Area
from linreg_gui.data.formats import Kind
from linreg_gui.data.search import edge
from linreg_gui.state.document import Document
from linreg_gui.state.view import Selection
from linreg_gui.ui.kit.binding import follow, keep_scroll
from linreg_gui.ui.kit.listing_view import Index
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.kit.theme import theme
from linreg_gui.ui.table.model import TableModel
from linreg_gui.ui.table.painting import ENTER_KEYS, CellPainter, ColumnHeader, RowHeader

_MEASURED_COLUMNS = 40
_MOST_FITTED = 200
# Clearing more columns than this may take long enough to be done in the background.
_QUICKLY_CLEARED_COLUMNS = 2
_WIDEST_GROWN_COLUMN = 230
_MOVES = (Qt.Key.Key_Left, Qt.Key.Key_Right)
_HINT = QAbstractItemDelegate.EndEditHint


class TableView(QTableView):
    menu_wanted = Signal(QPoint)
    looks_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.table_model = TableModel(document, self)
        self.header = ColumnHeader(self.table_model, self)
        self._tab_origin: int | None = None
        self._keys: list[int] = []
        self._before_commit = document.table
        selection, focused = document.view.selection, document.focused_row
        describe(self, tr("Data table"))
        self.setHorizontalHeader(self.header)
        self.setVerticalHeader(RowHeader(self.table_model, self))
        self.setModel(self.table_model)
        painter = CellPainter(self.table_model, self)
        self.setItemDelegate(painter)
        painter.editor_opened.connect(self._uncover_editor)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        colours = theme()
        corner = f"QTableCornerButton::section {{ background: {colours.window}; border: none; }}"
        self.setStyleSheet(f"QTableView {{ gridline-color: {colours.border}; }} {corner}")
        self.table_model.looks_changed.connect(self._repaint)
        follow(document.draft_wanted, self, self.finish_typing)
        self.table_model.modelReset.connect(self._start_over)
        self._restore(selection, focused)
        self.selectionModel().selectionChanged.connect(self._note_selection)
        self.header.sectionResized.connect(self._note_width)
        keep_scroll(document, "table", self)

    @property
    def areas(self) -> list[Area]:
        """The selection as ranges: listing its cells would take minutes on a large table."""
        parts = list(self.selectionModel().selection())  # type: ignore[call-overload]
        selected = [
            (range(part.top(), part.bottom() + 1), range(part.left(), part.right() + 1))
            for part in parts
            if part.isValid()
        ]
        row, position = self.current_cell
        return selected or [(range(row, row + 1), range(position, position + 1))]

    @property
    def current_cell(self) -> tuple[int, int]:
        return max(self.currentIndex().row(), 0), max(self.currentIndex().column(), 0)

    def go_to(self, row: int, position: int) -> None:
        model = self.table_model
        index = model.index(min(row, model.rowCount() - 1), min(position, model.columnCount() - 1))
        self.selectionModel().setCurrentIndex(index, self.selectionModel().SelectionFlag.ClearAndSelect)
        self.scrollTo(index)

    @property
    def editor(self) -> QLineEdit | None:
        editor = self.indexWidget(self.currentIndex()) if self.state() == QTableView.State.EditingState else None
        return editor if isinstance(editor, QLineEdit) else None

    def finish_typing(self) -> None:
        if editor := self.editor:
            QGuiApplication.inputMethod().commit()
            self.commitData(editor)
            self.closeEditor(editor, _HINT.NoHint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        with_shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        with_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if key in ENTER_KEYS:
            self._next_row(up=with_shift, may_grow=False)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._clear_selected_cells()
        elif cell := self._leap(key, with_control):
            self._tab_origin = None
            if with_shift:
                self._extend_to(*cell)
            else:
                self.go_to(*cell)
        else:
            if key == Qt.Key.Key_Tab:
                self._note_tab()
            elif key in _MOVES:
                self._tab_origin = None
            super().keyPressEvent(event)

    def fit_columns(self) -> None:
        selected = {position for _, positions in self.areas for position in positions}
        for position in sorted(selected)[:_MOST_FITTED]:
            self.resizeColumnToContents(position)

    def sizeHintForColumn(self, column: int) -> int:
        """The header measures the cells too."""
        return 0

    @property
    def frozen_width(self) -> int:
        return min(self.columnWidth(0), self.viewport().width() // 2) if self.document.view.is_frozen else 0

    def set_frozen(self, frozen: bool) -> None:
        self.document.view.is_frozen = frozen
        self._repaint()

    def scrollTo(self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible) -> None:
        """No cell may hide under the frozen column, and that column needs no scrolling to."""
        bar = self.horizontalScrollBar()
        before = bar.value()
        super().scrollTo(index, hint)
        if not self.frozen_width:
            return
        covered = self.frozen_width - self.columnViewportPosition(index.column())
        if index.column() == 0:
            bar.setValue(before)
        elif covered > 0:
            bar.setValue(bar.value() - covered)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx:
            self._repaint_cells()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._repaint_cells()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """The first keystroke of an input method opens the editor, and must reach it."""
        if (event.commitString() or event.preeditString()) and self.state() != QTableView.State.EditingState:
            self.edit(self.currentIndex())
        if isinstance(editor := self.indexWidget(self.currentIndex()), QLineEdit):
            editor.event(event)

    def commitData(self, editor: QWidget) -> None:
        self._before_commit = self.document.table
        super().commitData(editor)
        if self.document.table is not self._before_commit:
            self._widen_for(*self.current_cell)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, _HINT.NoHint)
        self.document.set_draft(None)
        row, position = self.current_cell
        if hint == _HINT.SubmitModelCache:
            self._next_row(up=False, may_grow=True)
        elif hint == _HINT.EditNextItem:
            self._note_tab()
            if position + 1 < self.table_model.columnCount():
                self.go_to(row, position + 1)
            else:
                self._next_row(up=False, may_grow=True)
        elif hint == _HINT.EditPreviousItem:
            self.go_to(row, max(position - 1, 0))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        if current.row() != previous.row():
            self._tab_origin = None
        self.document.focus_row(current.row() if current.isValid() else None)
        self._note_selection()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def _clear_selected_cells(self) -> None:
        areas = self.areas
        _, positions = areas[0]
        self.document.edit(lambda table: edits.fill(table, areas, ""), slow=len(positions) > _QUICKLY_CLEARED_COLUMNS)

    def _widen_for(self, row: int, position: int) -> None:
        """As in a spreadsheet, a column grows to show the number that is typed into it."""
        column = self.document.table.columns[position]
        if column.kind != Kind.TEXT:
            typed = next(self.table_model.texts(row, column))
            needed = min(self.fontMetrics().horizontalAdvance(typed) + 16, _WIDEST_GROWN_COLUMN)
            self.setColumnWidth(position, max(self.columnWidth(position), needed))

    def _leap(self, key: Qt.Key, with_control: bool) -> tuple[int, int] | None:
        """Where Home, End, or Ctrl and an arrow lead."""
        row, position = self.current_cell
        table = self.table_model.table
        if key == Qt.Key.Key_Home:
            return (0 if with_control else row), 0
        if key == Qt.Key.Key_End:
            return (len(table) - 1 if with_control else row), len(table.columns) - 1
        if with_control and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return edge(table.columns[position].cells.filled, row, key == Qt.Key.Key_Down), position
        if with_control and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            filled = np.array([bool(column.cells.written(row)) for column in table.columns])
            return row, edge(filled, position, key == Qt.Key.Key_Right)
        return None

    def _extend_to(self, row: int, position: int) -> None:
        """From the corner of the selection that is opposite the current cell."""
        rows, positions = self.areas[-1]
        current_row, current_position = self.current_cell
        top, bottom = sorted((_other_end(rows, current_row), row))
        left, right = sorted((_other_end(positions, current_position), position))
        index = self.table_model.index
        flags = self.selectionModel().SelectionFlag
        self.selectionModel().setCurrentIndex(index(row, position), flags.NoUpdate)
        self.selectionModel().select(QItemSelection(index(top, left), index(bottom, right)), flags.ClearAndSelect)
        self.scrollTo(index(row, position))

    def _uncover_editor(self, position: int) -> None:
        if position == 0:
            self.horizontalScrollBar().setValue(0)

    def _repaint_cells(self) -> None:
        is_covered = self.horizontalScrollBar().value() > 0
        self.setProperty("hidden_left", self.frozen_width if is_covered else 0)
        self.viewport().update()
        self.looks_changed.emit()

    def _note_tab(self) -> None:
        if self._tab_origin is None:
            self._tab_origin = self.current_cell[1]

    def _next_row(self, up: bool, may_grow: bool) -> None:
        """Enter returns to the column where tabbing began, and typing in the last row makes room for the next."""
        row, position = self.current_cell
        if self._tab_origin is not None:
            position = self._tab_origin
        if may_grow and row + 1 == len(self.document.table):
            self.document.extend_last_edit(self._before_commit, lambda table: edits.insert_rows(table, len(table), 1))
        self.go_to(max(row - 1, 0) if up else row + 1, position)

    def _note_selection(self) -> None:
        self.document.view.selection = Selection(self.current_cell, tuple(self.areas))

    def _note_width(self, position: int, _: int, width: int) -> None:
        if position < len(columns := self.table_model.table.columns):
            self.document.view.column_widths[columns[position].key] = width

    def _start_over(self) -> None:
        self._keys = []
        self._before_commit = self.document.table
        self.document.view.column_widths.clear()
        self._repaint()
        self.setCurrentIndex(self.table_model.index(0, 0))
        self.scrollToTop()
        self.document.focus_row(None)

    def _restore(self, selection: Selection, focused: int | None) -> None:
        """As it was in the window before this one."""
        index = self.table_model.index
        self._repaint()
        self.setCurrentIndex(index(*selection.cell))
        ranges = QItemSelection()
        for rows, positions in selection.areas:
            ranges.select(index(rows[0], positions[0]), index(rows[-1], positions[-1]))
        self.selectionModel().select(ranges, self.selectionModel().SelectionFlag.Select)
        self._note_selection()
        self.document.focus_row(focused)

    def _repaint(self) -> None:
        keys = list(self.table_model.table.positions)
        if keys != self._keys:
            self._set_widths(keys)
            self._keys = keys
        if self.verticalHeader().width() != self.verticalHeader().sizeHint().width():
            self.updateGeometries()
        for part in (self.header, self.verticalHeader()):
            part.viewport().update()
        self._repaint_cells()

    def _set_widths(self, keys: list[int]) -> None:
        """A column keeps its width wherever it moves, and a new one is measured."""
        widths = dict(self.document.view.column_widths)
        usual = self.header.defaultSectionSize()
        for position, key in enumerate(keys):
            width = widths.get(key)
            if not width:
                width = self.header.width_for(position) if position < _MEASURED_COLUMNS else usual
            if width != self.columnWidth(position):
                self.setColumnWidth(position, width)
            if width != usual:
                self.document.view.column_widths[key] = width


def _other_end(span: range, current: int) -> int:
    return span[-1] if current == span[0] else span[0]

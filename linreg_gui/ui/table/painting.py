"""Cells and headers, painted straight from the table. Qt's own header would ask every cell of a selected column."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QKeySequence, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.data.short_names import ShortNames
from linreg_gui.data.table import Column
from linreg_gui.state.document import Draft
from linreg_gui.ui.kit.listing_view import Index
from linreg_gui.ui.kit.text import MOST_TOLD_APART, fitted_item, fitted_name
from linreg_gui.ui.kit.theme import icon, theme
from linreg_gui.ui.table.model import KIND_NAMES, TableModel

_ALIGN = Qt.AlignmentFlag
_LEFT, _RIGHT = int(_ALIGN.AlignLeft | _ALIGN.AlignVCenter), int(_ALIGN.AlignRight | _ALIGN.AlignVCenter)
_ELIDE = Qt.TextElideMode.ElideRight
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
MENU_WIDTH = 20
_LONGEST_TEXT = 200
_short_names = lru_cache(64)(ShortNames)
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _CellEditor(QLineEdit):
    def event(self, event: QEvent) -> bool:
        """Paste is left to the window, which can tell one cell from many."""
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        if is_offer and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste):
            return False
        return super().event(event)


class CellPainter(QStyledItemDelegate):
    editor_opened = Signal(int)

    def __init__(self, model: TableModel, view: QTableView) -> None:
        super().__init__(view)
        self._model, self._view, self._metrics = model, view, view.fontMetrics()
        self._colours = {name: QColor(value) for name, value in vars(theme()).items() if isinstance(value, str)}
        self._upright, self._predicted, self._struck = view.font(), view.font(), view.font()
        self._predicted.setItalic(True)
        self._struck.setStrikeOut(True)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor, cell = _CellEditor(parent), (index.row(), index.column())
        editor.textEdited.connect(lambda text: self._model.document.set_draft(Draft(*cell, text)))
        self.editor_opened.emit(index.column())
        editor.setMaxLength(1 << 30)
        editor.setAccessibleName(self._model.table.columns[index.column()].name)
        return editor

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Qt would finish on Enter in a later turn of the event loop, when the editor may be gone."""
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS and isinstance(editor, QWidget):
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.SubmitModelCache)
            return True
        return super().eventFilter(editor, event)

    def drawn_text(self, row: int, column: Column, rect: QRect) -> str:
        """A number is drawn whole or not at all, also at the edge of the view."""
        texts, room, measure = self._model.texts(row, column), rect.width() - 12, self._metrics.horizontalAdvance
        if column.kind == Kind.TEXT or (column.cells.text(row) and math.isnan(column.cells.numbers[row])):
            return self._fitted_words(next(texts)[:_LONGEST_TEXT], column, room).replace("\n", " ")
        text = next((text for text in texts if measure(text) <= room + 4), "###")
        left, right = self._view.property("hidden_left") or 0, self._view.viewport().width()
        return text if left <= rect.right() - 5 - measure(text) and rect.right() - 6 <= right else ""

    def _fitted_words(self, text: str, column: Column, room: int) -> str:
        """Categories keep the words that tell them apart."""
        if len(column.cells.texts) <= MOST_TOLD_APART and self._metrics.horizontalAdvance(text) > room:
            return fitted_item(text, _short_names(column.cells.texts), self._metrics, room)
        return self._metrics.elidedText(text, _ELIDE, room)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, colours, row = self._model, self._colours, index.row()
        column, rect, state = model.table.columns[index.column()], option.rect, option.state
        predicted, marked = model.predicted_text(row, column), model.is_marked(row, column)
        if state & _SELECTED:
            painter.fillRect(rect, colours["selected"])
        if marked:
            painter.fillRect(rect.adjusted(2, 2, -2, -2) if state & _SELECTED else rect, colours["warning_tint"])
        if column.cells.is_filled_in(row):
            painter.fillRect(rect.left(), rect.top(), 3, rect.height(), colours["warning"])
        if text := self.drawn_text(row, column, rect):
            font, colour = self._style(row, bool(predicted), marked)
            painter.setFont(font)
            painter.setPen(colours[colour])
            if column.kind == Kind.TEXT:
                painter.drawText(rect.adjusted(6, 0, -6, 0), _LEFT, text)
            else:
                painter.drawText(rect.adjusted(0, 0, -6, 0), _RIGHT, text)
        if state & _FOCUSED:
            painter.setPen(colours["accent"])
            painter.drawRect(rect.adjusted(0, 0, -1, -1))

    def _style(self, row: int, is_predicted: bool, is_marked: bool) -> tuple[QFont, str]:
        """The font, and the name of the colour."""
        if is_predicted:
            return self._predicted, "accent"
        font = self._struck if self._model.table.left_out[row] else self._upright
        if is_marked:
            return font, "warning"
        return font, "muted" if self._model.is_unused(row) else "text"


class ColumnHeader(QHeaderView):
    """The name, and under it the type or role, and its use in the model. The arrow opens the column's menu."""

    menu_wanted = Signal(int, QPoint)

    def __init__(self, model: TableModel, view: QTableView) -> None:
        super().__init__(Qt.Orientation.Horizontal, view)
        self._model = model
        self._bold, self._small = QFont(view.font()), QFont(view.font())
        self._bold.setWeight(QFont.Weight.DemiBold)
        self._small.setPointSizeF(0.88 * self._small.pointSizeF())
        self.setSectionsClickable(True)
        self.setDefaultSectionSize(118)

    def sizeHint(self) -> QSize:
        return QSize(100, 2 * self.fontMetrics().height() + 10)

    def width_for(self, position: int, widest: int = 230, rows: int = 30) -> int:
        """By the first `rows` rows, and by the longest values further down."""
        column, measure = self._model.table.columns[position], self.fontMetrics().horizontalAdvance
        longest_text = widest // 4
        cells = max(measure(text[:longest_text]) for text in self._some_texts(column, rows))
        if column.key == self._model.document.project.spec.target:
            # It may come to show a prediction.
            cells += measure("≈ 0")
        name = QFontMetrics(self._bold).horizontalAdvance(column.name) + MENU_WIDTH
        natures = self._model.nature_of(column), tr(KIND_NAMES[column.kind])
        caption = max(QFontMetrics(self._small).horizontalAdvance(f"{nature} · {tr('Feature')}") for nature in natures)
        return min(max(name, caption, cells + 4) + 14, widest)

    def _some_texts(self, column: Column, rows: int) -> set[str]:
        stride = max(1, len(column.cells) // (300 * rows))
        known = np.nan_to_num(column.cells.numbers[::stride])
        chosen = [*range(min(len(column.cells), rows)), stride * int(known.argmin()), stride * int(known.argmax())]
        texts = {next(self._model.texts(row, column)) for row in chosen}
        if column.kind == Kind.TEXT:
            texts.add(max(column.cells.texts[: 30 * rows], key=len, default=""))
        return texts

    def sectionSizeFromContents(self, logicalIndex: int) -> QSize:
        return QSize(self.width_for(logicalIndex, 700, 1000), self.sizeHint().height())

    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:
        column, colours = self._model.table.columns[logicalIndex], theme()
        _paint_box(painter, rect)
        caption = self._model.nature_of(column)
        if use := self._model.use_of(column):
            caption = f"{caption} · {use}"
            is_target = column.key == self._model.document.project.spec.target
            underline = QColor(colours.runs[1] if is_target else colours.accent)
            painter.fillRect(rect.left(), rect.bottom() - 1, rect.width() - 1, 2, underline)
        upper = QRect(rect.left() + 6, rect.top() + 2, rect.width() - 6 - MENU_WIDTH, rect.height() // 2)
        lower = QRect(rect.left() + 6, rect.center().y(), rect.width() - 8, rect.height() // 2 - 2)
        name = fitted_name(column.name, self._model.table.short_names, QFontMetrics(self._bold), upper.width())
        for box, text, font, colour in (
            (upper, name, self._bold, colours.text),
            (lower, caption, self._small, colours.muted),
        ):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(box, _LEFT, painter.fontMetrics().elidedText(text, _ELIDE, box.width()))
        icon("down", colours.muted).paint(painter, QRect(rect.right() - MENU_WIDTH + 2, upper.center().y() - 6, 13, 13))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = int(event.position().x())
        position = self.logicalIndexAt(x)
        from_right = self.sectionViewportPosition(position) + self.sectionSize(position) - x
        on_arrow = 4 < from_right < MENU_WIDTH + 2
        if position >= 0 and (on_arrow or event.button() == Qt.MouseButton.RightButton):
            self.menu_wanted.emit(position, event.globalPosition().toPoint())
        else:
            super().mousePressEvent(event)


class RowHeader(QHeaderView):
    def __init__(self, model: TableModel, view: QTableView) -> None:
        super().__init__(Qt.Orientation.Vertical, view)
        self._model = model
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(10)
        self.setDefaultSectionSize(view.fontMetrics().height() + 6)

    def sizeHint(self) -> QSize:
        digits = max(len(str(self._model.table.row_numbers[-1])), 2)
        return QSize(self.fontMetrics().horizontalAdvance("0" * digits) + 16, 100)

    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:
        _paint_box(painter, rect)
        painter.setPen(QColor(theme().muted))
        painter.drawText(rect.adjusted(0, 0, -7, 0), _RIGHT, str(self._model.table.row_numbers[logicalIndex]))


def _paint_box(painter: QPainter, rect: QRect) -> None:
    painter.fillRect(rect, QColor(theme().border))
    painter.fillRect(rect.adjusted(0, 0, -1, -1), QColor(theme().window))

"""The listing of the next periods, in which each period's inputs can be typed."""

from functools import partial

from PySide6.QtCore import QAbstractItemModel, QEvent, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QComboBox, QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.predicting.future_inputs import FutureInput
from linreg_gui.ui.kit.controls import combo
from linreg_gui.ui.kit.listing_view import Index, ListingView
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.kit.theme import theme
from linreg_gui.wording.next_periods import FIRST_FUTURE_INPUT

_NARROWEST_INPUT = 70
_CLEARING_KEYS = Qt.Key.Key_Delete, Qt.Key.Key_Backspace


class PeriodsView(ListingView):
    typed = Signal(object)
    """A text for each pair of a period's place and an input's. An empty one takes back what was given."""

    def __init__(self) -> None:
        super().__init__(tr("Next periods"))
        self.inputs: list[FutureInput] = []
        self._model.first_editable = FIRST_FUTURE_INPUT
        self._editor = _InputCells(self)
        self.setEditTriggers(
            self.EditTrigger.AnyKeyPressed | self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed
        )

    def take_inputs(self, inputs: list[FutureInput]) -> None:
        """Those of the listing that is shown next."""
        self.inputs = inputs
        for position in range(FIRST_FUTURE_INPUT, FIRST_FUTURE_INPUT + len(inputs)):
            self.setItemDelegateForColumn(position, self._editor)

    def enter(self, index: Index, text: str) -> None:
        """Into this cell, and into the selected ones of its column."""
        selected = [cell.row() for cell in self.selectedIndexes() if cell.column() == index.column()]
        periods = selected if index.row() in selected else [index.row()]
        self.typed.emit({(period, index.column() - FIRST_FUTURE_INPUT): text for period in periods})

    def event(self, event: QEvent) -> bool:
        """On an input, Paste and Delete are for that cell, and not the window's own."""
        if event.type() == QEvent.Type.ShortcutOverride and self.currentIndex().column() >= FIRST_FUTURE_INPUT:
            assert isinstance(event, QKeyEvent)
            if event.matches(QKeySequence.StandardKey.Paste) or event.key() in _CLEARING_KEYS:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _CLEARING_KEYS:
            self._put({(cell.row(), cell.column()): "" for cell in self.selectedIndexes()})
        elif event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        """Enter goes on to the next period."""
        super().closeEditor(editor, hint)
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        if hint == QStyledItemDelegate.EndEditHint.SubmitModelCache and below.isValid():
            self.setCurrentIndex(below)

    def _fit_columns(self) -> None:
        """An input has room to type in, and a time is never cut short."""
        if self._widths:
            inputs = self._widths[FIRST_FUTURE_INPUT:]
            self._widths[FIRST_FUTURE_INPUT:] = [max(width, _NARROWEST_INPUT) for width in inputs]
            super()._fit_columns()
            self.setColumnWidth(0, self._widths[0])

    def _paste(self) -> None:
        corner, lines = self.currentIndex(), QGuiApplication.clipboard().text().splitlines()
        if not corner.isValid():
            return
        texts = {}
        for period, line in enumerate(lines[: len(self.listing.rows) - corner.row()], corner.row()):
            for position, text in enumerate(line.split("\t"), corner.column()):
                texts[period, position] = text.strip()
        self._put(texts)

    def _put(self, texts: dict[tuple[int, int], str]) -> None:
        """By the listing's own columns. Those that are no inputs are passed over."""
        inputs = {(period, position - FIRST_FUTURE_INPUT): text for (period, position), text in texts.items()}
        self.typed.emit({cell: text for cell, text in inputs.items() if 0 <= cell[1] < len(self.inputs)})


class _InputCells(QStyledItemDelegate):
    """They look like fields. A value that is only assumed is grey."""

    def __init__(self, view: PeriodsView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, field = theme(), option.rect.adjusted(2, 1, -2, -2)
        is_selected = option.state & QStyle.StateFlag.State_Selected
        painter.fillRect(field, QColor(colours.selected if is_selected else colours.base))
        painter.setPen(QColor(colours.border))
        painter.drawRect(field)
        painter.setPen(QColor(colours.muted if self._input(index).is_assumed[index.row()] else colours.accent))
        painter.drawText(
            option.rect.adjusted(4, 0, -4, 0),
            int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter),
            self._view.drawn_text(index.row(), index.column()),
        )

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        asked = self._input(index)
        editor: QComboBox | QLineEdit
        if asked.levels:
            editor = combo(asked.column.name, enumerate(asked.levels), letters=4)
            editor.textActivated.connect(partial(self._view.enter, QPersistentModelIndex(index)))
        else:
            editor = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight)
            describe(editor, asked.column.name)
        editor.setParent(parent)
        editor.setStyleSheet("padding: 0; min-height: 0;")
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        text = self._input(index).column.editable(index.row())
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findText(text, Qt.MatchFlag.MatchFixedString))
        elif isinstance(editor, QLineEdit):
            editor.setText(text)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """A category was taken when it was picked. Merely opening a cell leaves its value assumed."""
        if isinstance(editor, QLineEdit) and editor.isModified():
            self._view.enter(index, editor.text().strip())

    def _input(self, index: Index) -> FutureInput:
        return self._view.inputs[index.column() - FIRST_FUTURE_INPUT]

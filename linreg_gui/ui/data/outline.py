"""Read as: the sheet as it stands, shaded by what each part was taken for."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.data.reading.outline import Outline, Taken
from linreg_gui.data.reading.ranges import column_letters
from linreg_gui.state.document import Document
from linreg_gui.state.notices import NOTHING_TO_READ_AGAIN
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.listing_view import ROOT, Index
from linreg_gui.ui.kit.text import describe, label, shortened, tip
from linreg_gui.ui.kit.theme import theme

_ROLE = Qt.ItemDataRole


class _OutlineModel(QAbstractTableModel):
    outline: Outline | None = None

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.outline.row_numbers) if self.outline else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.outline.parts) if self.outline else 0

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if self.outline is None:
            return None
        if role == _ROLE.DisplayRole:
            return self.outline.text(index.row(), index.column())[:200]
        taken, reason = self.outline.role(index.row(), index.column())
        if role == _ROLE.BackgroundRole:
            return QColor(_shades()[taken])
        return tip(f"{self.data(index)}\n{tr(reason)}".strip()) if role == _ROLE.ToolTipRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if role != _ROLE.DisplayRole or self.outline is None:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return column_letters(section + self.outline.first_column)
        return str(self.outline.row_numbers[section])


class _WholeNumbers(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = shortened(option.text, option.fontMetrics, option.rect.width() - 8)


class OutlinePage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._model, self.grid = document, _OutlineModel(self), QTableView()
        describe(self.grid, tr("The sheet as it stands"))
        self.grid.setModel(self._model)
        self.grid.setItemDelegate(_WholeNumbers(self.grid))
        self.grid.setWordWrap(False)
        self.grid.setTabKeyNavigation(False)
        self.grid.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.grid.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self._buttons = boxed(
            row(
                button(tr("Read only the selection"), self._use_range),
                button(tr("This row is the header"), self._use_header),
                button(tr("Work it out again"), lambda: self._read(cells=None, header_row=None, declined=())),
            )
        )
        self._about = label(role="muted", wrap=True)
        key = [label(f" {words} ") for words in (tr("Header"), tr("Data"), tr("Skipped"))]
        for swatch, taken in zip(key, (Taken.HEADER, Taken.DATA, Taken.SKIPPED), strict=True):
            swatch.setStyleSheet(f"background: {_shades()[taken]}; border: 1px solid {theme().border}")
        self.setLayout(column(row(self._buttons, STRETCH, *key), self._about, self.grid, margin=8, grow=self.grid))
        self.setFocusProxy(self.grid)
        for signal in (document.opened, document.source_changed):
            follow(signal, self, self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._model.beginResetModel()
        self._model.outline = outline = self._document.origin.outline if self._document.origin else None
        self._model.endResetModel()
        self._buttons.setEnabled(outline is not None)
        directions = tr(
            "Hover over a cell for the reason. Drag over the table, with its header, to read only that range."
        )
        is_cut = outline is not None and bool((np.diff(outline.row_numbers) > 1).any())
        self._about.setText(
            sentences([directions, tr("The middle rows are not shown.") * is_cut])
            if outline
            else NOTHING_TO_READ_AGAIN().text
        )

    def _use_range(self) -> None:
        """A range that reaches the last row grows with the sheet."""
        areas, outline = list(self.grid.selectionModel().selection()), self._model.outline  # type: ignore[call-overload]
        if areas and outline:
            area, rows = areas[0], outline.row_numbers
            left, right = (column_letters(at + outline.first_column) for at in (area.left(), area.right()))
            bottom = rows[area.bottom()] if area.bottom() + 1 < len(rows) else ""
            self._read(cells=f"{left}{rows[area.top()]}:{right}{bottom}", header_row=None)

    def _use_header(self) -> None:
        if (outline := self._model.outline) and self.grid.currentIndex().isValid():
            self._read(header_row=int(outline.row_numbers[self.grid.currentIndex().row()]))

    def _read(self, **changes: Any) -> None:
        self._document.reading_wanted.emit(replace(self._document.project.source.chosen, **changes))


def _shades() -> dict[Taken, str]:
    return {Taken.HEADER: theme().good_tint, Taken.DATA: theme().base, Taken.SKIPPED: theme().warning_tint}

"""Original sheet: the sheet as it stands, shaded by what each part was taken for."""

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
_LONGEST_TEXT = 200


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
            return self.outline.text(index.row(), index.column())[:_LONGEST_TEXT]
        taken, reason = self.outline.role(index.row(), index.column())
        if role == _ROLE.BackgroundRole:
            return QColor(_shades()[taken])
        if role == _ROLE.ToolTipRole:
            return tip(f"{self.data(index)}\n{tr(reason)}".strip())
        return None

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
        self._document = document
        self._model = _OutlineModel(self)
        self.grid = QTableView()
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
        key = (
            _swatch(tr("Header"), Taken.HEADER),
            _swatch(tr("Data"), Taken.DATA),
            _swatch(tr("Skipped"), Taken.SKIPPED),
        )
        self.setLayout(column(row(self._buttons, STRETCH, *key), self._about, self.grid, margin=8, grow=self.grid))
        self.setFocusProxy(self.grid)
        for signal in (document.opened, document.source_changed):
            follow(signal, self, self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        outline = self._document.origin.outline if self._document.origin else None
        self._model.beginResetModel()
        self._model.outline = outline
        self._model.endResetModel()
        self._buttons.setEnabled(outline is not None)
        self._about.setText(_directions(outline) if outline else NOTHING_TO_READ_AGAIN().text)

    def _use_range(self) -> None:
        """A range that reaches the last row grows with the sheet."""
        areas = list(self.grid.selectionModel().selection())  # type: ignore[call-overload]
        outline = self._model.outline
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


def _swatch(name: str, taken: Taken) -> QWidget:
    swatch = label(f" {name} ")
    swatch.setStyleSheet(f"background: {_shades()[taken]}; border: 1px solid {theme().border}")
    return swatch


def _directions(outline: Outline) -> str:
    parts = [tr("Hover over a cell for the reason. Drag over the table, with its header, to read only that range.")]
    if (np.diff(outline.row_numbers) > 1).any():
        parts.append(tr("The middle rows are not shown."))
    return sentences(parts)

"""The document's table as Qt sees it."""

import math
from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Mask
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.data import edits, roles
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.number_style import NumberStyle
from linreg_gui.data.profile import profile
from linreg_gui.data.table import Column, Table
from linreg_gui.data.typed_values import typed_value
from linreg_gui.fitting.predicting.inverse import solve_row
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import prediction_text
from linreg_gui.project.formulas.parsing import formula_text
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.listing_view import ROOT, Index
from linreg_gui.ui.kit.text import tip
from linreg_gui.ui.table.role_menu import ROLE_NAMES, role_meaning
from linreg_gui.wording.method import filter_text
from linreg_gui.wording.predictions import about_solved
from linreg_gui.wording.terms import value_text

KIND_NAMES = {Kind.NUMBER: later("Number"), Kind.DATE: later("Date"), Kind.TEXT: later("Text")}
_FEW_UNKNOWNS, _FEW_ROWS = 50, 100_000
_ROLE = Qt.ItemDataRole
_EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable


class TableModel(QAbstractTableModel):
    looks_changed = Signal()
    """Stands in for `dataChanged`, which would wipe out what is being typed into an open editor."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document, self.table = document, document.table
        self._shape = len(self.table), len(self.table.columns)
        self._in_use: set[int] = set()
        self._styles: WeakKeyDictionary[Cells, NumberStyle] = WeakKeyDictionary()
        self._results: Results | None = None
        follow(document.opened, self, self._start_over)
        follow(document.project_changed, self, self._follow_project)
        follow(document.results_changed, self, self._follow_results)
        self._follow_project()
        self._follow_results()

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._shape[0]

    def columnCount(self, parent: Index = ROOT) -> int:
        return self._shape[1]

    def flags(self, index: Index) -> Qt.ItemFlag:
        # During a long sort the cell that is typed into would become another row's.
        return _EDITABLE & ~Qt.ItemFlag.ItemIsEditable if self.document.is_editing else _EDITABLE

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        row, position = index.row(), index.column()
        if not (0 <= row < len(self.table) and 0 <= position < len(self.table.columns)):
            return None
        column = self.table.columns[position]
        if role == _ROLE.DisplayRole:
            return next(self.texts(row, column))
        if role == _ROLE.EditRole:
            return column.editable(row)
        if role == _ROLE.ToolTipRole and (text := self._cell_remark(row, column)):
            return tip(text)
        return None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        row, position = index.row(), index.column()
        self.document.set_draft(None)
        # A cell that could not be read in its file may be clear when it is typed, as a 5 among percentages is.
        column = self.table.columns[position]
        is_unread = column.kind != Kind.TEXT and isinstance(column.value(row), str) and self.is_marked(row, column)
        if value != column.editable(row) or (is_unread and not math.isnan(typed_value(column, value))):
            self.document.edit(lambda table: edits.put(table, row, position, [[value]]))
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return (
                str(self.table.row_numbers[section])
                if role == _ROLE.DisplayRole and section < len(self.table)
                else None
            )
        if role not in (_ROLE.DisplayRole, _ROLE.ToolTipRole) or section >= len(self.table.columns):
            return None
        column = self.table.columns[section]
        if role == _ROLE.DisplayRole:
            return column.name
        return tip(_column_facts(column, self.table, self._notable_role(column)))

    def texts(self, row: int, column: Column) -> Iterator[str]:
        """Ways of showing a cell, the best first. A number or a date has only whole ones."""
        if predicted := self.predicted_text(row, column):
            yield predicted
        elif isinstance(value := column.value(row), str):
            yield value
        else:
            if column.cells not in self._styles:
                self._styles[column.cells] = NumberStyle.of(column.cells, column.unit)
            yield from self._styles[column.cells].texts(value)

    def use_of(self, column: Column) -> str:
        """In the active model."""
        if column.key not in self._in_use:
            return ""
        return tr("Target") if column.key == self.document.project.spec.target else tr("Feature")

    def nature_of(self, column: Column) -> str:
        """Its role where that is news, and otherwise its type."""
        role = self._notable_role(column)
        if role and not (role == Role.MEASURE and column.kind == Kind.DATE):
            return tr(ROLE_NAMES[role])
        return tr("Formula") if column.formula else tr(KIND_NAMES[column.kind])

    def _notable_role(self, column: Column) -> Role | None:
        spec = self.document.project.spec
        if given := spec.role_given_to(column):
            return given
        if column.formula:
            return None
        role = roles.role_of(self.table, column)
        is_displaced = role == Role.TIME and spec.time is not None
        return None if is_displaced or roles.is_obvious(column, role) else role

    def is_marked(self, row: int, column: Column) -> bool:
        """Unreadable, or a blank that keeps its row out of the fit."""
        if not math.isnan(column.cells.numbers[row]):
            return False
        text = column.cells.text(row)
        if text:
            return column.kind != Kind.TEXT or column.is_no_level(text)
        gaps = self._results.sample.gaps if self._results else {}
        return column.key in gaps and bool(gaps[column.key][row])

    def marked_cells(self, column: Column) -> Mask:
        marked = np.isnan(column.cells.numbers) & column.cells.has_text & (column.kind != Kind.TEXT)
        gaps = self._results.sample.gaps if self._results else {}
        return marked | gaps[column.key] if column.key in gaps else marked

    def is_unused(self, row: int) -> bool:
        return bool(self.table.left_out[row] or (self._results and not self._results.sample.used[row]))

    def predicted_text(self, row: int, column: Column) -> str:
        if self._results is None or column.key != self._results.sample.target.key:
            return ""
        predicted = self._results.exact.predicted_rows
        if (place := predicted.place(row)) is None:
            return ""
        return "≈ " + prediction_text(self._results.sample, predicted.value[place])

    def _cell_remark(self, row: int, column: Column) -> str:
        text = column.cells.text(row)
        if self.table.left_out[row]:
            return tr("This row is left out of the fit.")
        if self._results and self._results.sample.spec.filter and not self._results.sample.wanted[row]:
            return filter_text(self._results.sample)
        if self.predicted_text(row, column):
            return tr("The cell is blank. This is the model's prediction, not data.")
        if self.is_marked(row, column):
            return (
                tr("“{text}” can't be read as a value of this column.", text=text)
                if text
                else sentences([tr("Blank, so this row is not used."), self._estimate(row, column)])
            )
        if column.formula:
            return "= " + formula_text(column.formula, self.table)
        if column.cells.is_filled_in(row):
            return tr("This cell was blank, and you had it filled.")
        if text.isspace():
            return tr("The cell is blank in the file.")
        if column.kind != Kind.TEXT and text and text != column.shown(row):
            return tr("In the file: {text}", text=text) if column.place else tr("As written: {text}", text=text)
        return column.shown(row)[:1000]

    def _estimate(self, row: int, column: Column) -> str:
        """Quick enough on hover only for a small model; Predict lists them for any."""
        if self._results is None or self._results.sample.terms.unknowns > _FEW_UNKNOWNS or len(self.table) > _FEW_ROWS:
            return ""
        feature = self._results.sample.inputs.features.get(column.key)
        if not (feature and (solved := solve_row(self._results.exact, row, column.key)) and solved.answers):
            return ""
        opening = tr("From its result it would be about {value}.", value=value_text(feature, solved.answers[0], 5))
        return sentences([opening, *about_solved(self._results.sample, feature, solved)])

    def _start_over(self) -> None:
        self.beginResetModel()
        self.table, self._results = self.document.table, None
        self._shape = len(self.table), len(self.table.columns)
        self.endResetModel()

    def _follow_project(self) -> None:
        """Growing or shrinking at the end, rather than resetting, keeps the selection and the scroll position."""
        if self.document.table is not self.table:
            self.table, self._results = self.document.table, None
        self._in_use = set(self.document.project.spec.keys)
        self._set_row_count(len(self.table))
        self._set_column_count(len(self.table.columns))
        self.looks_changed.emit()

    def _set_row_count(self, count: int) -> None:
        before, columns = self._shape
        if count > before:
            self.beginInsertRows(ROOT, before, count - 1)
            self._shape = count, columns
            self.endInsertRows()
        elif count < before:
            self.beginRemoveRows(ROOT, count, before - 1)
            self._shape = count, columns
            self.endRemoveRows()

    def _set_column_count(self, count: int) -> None:
        rows, before = self._shape
        if count > before:
            self.beginInsertColumns(ROOT, before, count - 1)
            self._shape = rows, count
            self.endInsertColumns()
        elif count < before:
            self.beginRemoveColumns(ROOT, count, before - 1)
            self._shape = rows, count
            self.endRemoveColumns()

    def _follow_results(self) -> None:
        results = self.document.fresh
        if results and self._results and results.sample is self._results.sample:
            return
        self._results = results
        if results is None or len(results.sample) < len(self.table):
            self.looks_changed.emit()


def _column_facts(column: Column, table: Table, role: Role | None) -> str:
    facts = profile(column, table)
    lines = [column.name, column.caption]
    if role:
        lines.append(role_meaning(column, role))
    if column.unit.symbol:
        lines.append(tr("Unit: {unit}", unit=column.unit.symbol))
    counts = later("Values: {count}, blank: {blanks}, unreadable: {unreadable}")
    lines.append(tr(counts, count=facts.count, blanks=facts.blanks, unreadable=facts.unreadable))
    if column.kind != Kind.TEXT and facts.count:
        unit, is_date = column.unit, column.kind == Kind.DATE
        sd = numerals.rounded(facts.sd) if is_date else unit.rounded(facts.sd)
        low, high = (unit.shown(end) if is_date else unit.rounded(end) for end in (facts.low, facts.high))
        lines.append(tr("Mean: {mean}, SD: {sd}", mean=unit.rounded(facts.mean), sd=sd))
        lines.append(tr("Range: {low} to {high}", low=low, high=high))
    return "\n".join(filter(None, lines))

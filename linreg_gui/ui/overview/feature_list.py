"""The list of possible features: one row per column and per product, and no widget for any."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.data.short_names import ON_A_BUTTON
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.spec import Spec
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.listing_view import ROOT, Index
from linreg_gui.ui.kit.text import describe, fitted_name, tip

Entry = Column | Expression
_ROLE = Qt.ItemDataRole
_CHECKBOX_WIDTH, _NAME_SHARE = 32, 0.8
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable


class FeatureListModel(QAbstractListModel):
    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._search = ""
        self._spec = Spec()
        self._names: dict[int, str] = {}
        self.entries: list[Entry] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.entries)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role == _ROLE.DisplayRole:
            return self._text(self.entries[index.row()])
        if role == _ROLE.CheckStateRole:
            return Qt.CheckState.Checked if self.is_ticked(self.entries[index.row()]) else Qt.CheckState.Unchecked
        if role == _ROLE.ToolTipRole:
            return tip(self._text(self.entries[index.row()]))
        return None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        entry = self.entries[index.row()]
        self.tick([entry], not self.is_ticked(entry))
        return True

    def is_ticked(self, entry: Entry) -> bool:
        return isinstance(entry, Expression) or entry.key in self._spec.features

    def tick(self, entries: Sequence[Entry], ticked: bool) -> None:
        """One undo step."""
        spec = self._document.project.spec
        columns = [entry for entry in entries if isinstance(entry, Column)]
        if ticked:
            added = [Variable(column.key) for column in columns if not self.is_ticked(column)]
            spec = spec.with_terms(self._document.table, *added)
        else:
            products = (entry for entry in entries if isinstance(entry, Expression))
            spec = spec.without_terms(*products).without_columns({column.key for column in columns})
        self._document.choose(spec)

    def search(self, text: str) -> None:
        self._search = folded(text)
        self.refresh()

    def refresh(self) -> None:
        spec = self._document.project.spec
        columns = [column for column in self._document.table.columns if column.key != spec.target]
        if self._search:
            columns = [column for column in columns if self._search in folded(column.name)]
        products = [term for term in spec.terms if len(term.keys) > 1]
        entries: list[Entry] = [*columns, *products]
        resized = len(entries) != len(self.entries)
        if resized:
            self.beginResetModel()
        self.entries = entries
        self._spec = spec
        self._names = self._document.table.names
        if resized:
            self.endResetModel()

    def fitted_text(self, place: int, metrics: QFontMetrics, width: int) -> str:
        """The name gives way to what follows it, but keeps the greater part of the width."""
        entry, names = self.entries[place], self._document.table.short_names
        text = self._text(entry)
        if isinstance(entry, Expression):
            return names.within(text, ON_A_BUTTON)
        details = text.removeprefix(entry.name)
        room = max(width - metrics.horizontalAdvance(details), int(_NAME_SHARE * width))
        return fitted_name(entry.name, names, metrics, room) + details

    def _text(self, entry: Entry) -> str:
        if isinstance(entry, Expression):
            return entry.text(self._names)
        if details := self._details(entry):
            return tr("{name} ({details})", name=entry.name, details=details)
        return entry.name

    def _details(self, column: Column) -> list[str]:
        """How it enters the model, where that is not simply as a number."""
        if self._spec.is_category(column):
            return [tr("categories")]
        details = []
        if column.kind == Kind.DATE:
            details.append(tr("days"))
        degree = self._spec.degree(column.key)
        if degree > 1:
            details.append(tr("degree {degree}", degree=degree))
        transforms = [
            term.text({column.key: "x"})
            for term in self._spec.features.get(column.key, ())
            if term.factors[0] != Variable(column.key)
        ]
        if transforms and degree:
            details.append(tr("with {terms}", terms=transforms))
        elif transforms:
            details.append(tr("only {terms}", terms=transforms))
        return details


class _NamePainter(QStyledItemDelegate):
    def __init__(self, features: FeatureListModel, view: QListView) -> None:
        super().__init__(view)
        self._features, self._view = features, view

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        width = self._view.viewport().width() - _CHECKBOX_WIDTH
        option.text = self._features.fitted_text(index.row(), option.fontMetrics, width)


class FeatureList(QListView):
    def __init__(self, features: FeatureListModel) -> None:
        super().__init__()
        self._features = features
        describe(self, tr("From (features)"))
        self.setModel(features)
        self.setItemDelegate(_NamePainter(features, self))
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)

    @property
    def selected_entries(self) -> list[Entry]:
        parts = list(self.selectionModel().selection())  # type: ignore[call-overload]
        return [entry for part in parts for entry in self._features.entries[part.top() : part.bottom() + 1]]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space ticks the whole selection, or unticks it if all of it is ticked."""
        current = max(self.currentIndex().row(), 0)
        chosen = self.selected_entries or self._features.entries[current : current + 1]
        if event.key() == Qt.Key.Key_Space and chosen:
            self._features.tick(chosen, not all(map(self._features.is_ticked, chosen)))
        else:
            super().keyPressEvent(event)

"""The list of possible features: one row per column and per product, and no widget for any."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListView

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.spec import Spec
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.listing_view import ROOT, Index
from linreg_gui.ui.kit.text import describe, tip

Entry = Column | Expression
_ROLE = Qt.ItemDataRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable


class FeatureListModel(QAbstractListModel):
    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._search = document, ""
        self._spec, self._names = Spec(), dict[int, str]()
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
        return tip(self._text(self.entries[index.row()])) if role == _ROLE.ToolTipRole else None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        entry = self.entries[index.row()]
        self.tick([entry], not self.is_ticked(entry))
        return True

    def is_ticked(self, entry: Entry) -> bool:
        return isinstance(entry, Expression) or entry.key in self._spec.features

    def tick(self, entries: Sequence[Entry], ticked: bool) -> None:
        """One undo step."""
        spec, columns = self._document.project.spec, [entry for entry in entries if isinstance(entry, Column)]
        if ticked:
            spec = spec.with_terms(
                self._document.table, *(Variable(one.key) for one in columns if not self.is_ticked(one))
            )
        else:
            products = (entry for entry in entries if isinstance(entry, Expression))
            spec = spec.without_terms(*products).without_columns({one.key for one in columns})
        self._document.choose(spec)

    def search(self, text: str) -> None:
        self._search = folded(text)
        self.refresh()

    def refresh(self) -> None:
        spec = self._document.project.spec
        columns = [column for column in self._document.table.columns if column.key != spec.target]
        found = [column for column in columns if self._search in column.name.casefold()] if self._search else columns
        entries: list[Entry] = [*found, *(term for term in spec.terms if len(term.keys) > 1)]
        resized = len(entries) != len(self.entries)
        if resized:
            self.beginResetModel()
        self.entries, self._spec, self._names = entries, spec, self._document.table.names
        if resized:
            self.endResetModel()

    def _text(self, entry: Entry) -> str:
        if isinstance(entry, Expression):
            return entry.text(self._names)
        if self._spec.is_category(entry):
            return tr("{name} ({details})", name=entry.name, details=tr("categories"))
        degree, details = self._spec.degree(entry.key), [tr("days")] * (entry.kind == Kind.DATE)
        details += [tr("degree {degree}", degree=degree)] * (degree > 1)
        others = [
            term.text({entry.key: "x"})
            for term in self._spec.features.get(entry.key, ())
            if term.factors[0] != Variable(entry.key)
        ]
        if others:
            details.append(tr("with {terms}", terms=others) if degree else tr("only {terms}", terms=others))
        return tr("{name} ({details})", name=entry.name, details=details) if details else entry.name


class FeatureList(QListView):
    def __init__(self, features: FeatureListModel) -> None:
        super().__init__()
        self._features = features
        describe(self, tr("From (features)"))
        self.setModel(features)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)

    @property
    def selected_entries(self) -> list[Entry]:
        parts = list(self.selectionModel().selection())  # type: ignore[call-overload]
        return [entry for part in parts for entry in self._features.entries[part.top() : part.bottom() + 1]]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space ticks the whole selection, or unticks it if all of it is ticked."""
        current = self.currentIndex().row()
        chosen = self.selected_entries or self._features.entries[max(current, 0) :][:1]
        if event.key() == Qt.Key.Key_Space and chosen:
            self._features.tick(chosen, not all(map(self._features.is_ticked, chosen)))
        else:
            super().keyPressEvent(event)

"""The list of possible features: one row per column and per product, and no widget for any."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.spec import Spec
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.listing_view import ROOT, Index
from linreg_gui.ui.kit.text import tip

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
            entry = self.entries[index.row()]
            return (
                Qt.CheckState.Checked
                if isinstance(entry, Expression) or entry.key in self._spec.features
                else Qt.CheckState.Unchecked
            )
        return tip(self._text(self.entries[index.row()])) if role == _ROLE.ToolTipRole else None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        entry, spec = self.entries[index.row()], self._document.project.spec
        if isinstance(entry, Expression):
            self._document.choose(spec.without_terms(entry))
        elif entry.key in spec.features:
            self._document.choose(spec.without_columns({entry.key}))
        else:
            self._document.choose(spec.with_terms(self._document.table, Variable(entry.key)))
        return True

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
        for term in self._spec.features.get(entry.key, ()):
            if term == Logarithm(Variable(entry.key)):
                details.append(tr("with logarithm") if degree else tr("logarithm only"))
            elif term.factors[0] != Variable(entry.key):
                details.append(term.text(self._names))
        return tr("{name} ({details})", name=entry.name, details=details) if details else entry.name

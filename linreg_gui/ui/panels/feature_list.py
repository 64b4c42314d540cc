"""The list of possible features: one row per column and per product, and no widget for any."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from linreg_gui.analysis.choices import Feature
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded
from linreg_gui.i18n import tr
from linreg_gui.ui.document import Document
from linreg_gui.ui.listing_view import ROOT, Index
from linreg_gui.ui.widgets import tip

Entry = Column | tuple[int, int]
_ROLE = Qt.ItemDataRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable


class FeatureListModel(QAbstractListModel):
    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._search = document, ""
        self.entries: list[Entry] = []
        self._chosen: dict[int, Feature] = {}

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
                if isinstance(entry, tuple) or entry.key in self._chosen
                else Qt.CheckState.Unchecked
            )
        return tip(self._text(self.entries[index.row()])) if role == _ROLE.ToolTipRole else None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        entry, choices = self.entries[index.row()], self._document.project.choices
        if isinstance(entry, tuple):
            self._document.choose(choices.without_product(entry))
        elif entry.key in self._chosen:
            self._document.choose(choices.without({entry.key}))
        else:
            self._document.choose(choices.with_features(self._document.table, Feature(entry.key)))
        return True

    def search(self, text: str) -> None:
        self._search = folded(text)
        self.refresh()

    def refresh(self) -> None:
        choices = self._document.project.choices
        columns = [column for column in self._document.table.columns if column.key != choices.target]
        found = [column for column in columns if self._search in column.name.casefold()] if self._search else columns
        entries: list[Entry] = [*found, *choices.products]
        resized = len(entries) != len(self.entries)
        if resized:
            self.beginResetModel()
        self.entries, self._chosen = entries, {feature.key: feature for feature in choices.features}
        if resized:
            self.endResetModel()

    def _text(self, entry: Entry) -> str:
        if isinstance(entry, tuple):
            return " × ".join(self._document.table.column(key).name for key in entry)
        feature = self._chosen.get(entry.key, Feature(entry.key))
        if entry.kind == "text" or feature.as_categories:
            return tr("{name} ({details})", name=entry.name, details=tr("categories"))
        details = [tr("days")] * (entry.kind == "date")
        details += [tr("degree {degree}", degree=feature.degree)] * (feature.degree > 1)
        details += [tr("with logarithm") if feature.degree else tr("logarithm only")] * feature.log
        return tr("{name} ({details})", name=entry.name, details=details) if details else entry.name

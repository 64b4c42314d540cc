"""The list of Explore: every column at a glance."""

import math
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.data.short_names import ON_A_BUTTON
from linreg_gui.fitting.sample.exploring import Glance
from linreg_gui.project.expressions.column import Variable
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.listing_view import ROOT, Index
from linreg_gui.ui.kit.text import tip
from linreg_gui.ui.kit.theme import theme

_ROLE = Qt.ItemDataRole
_HISTOGRAM_SIZE = QSize(72, 18)
# The list's columns.
NAME, _DISTRIBUTION, _STRENGTH, _BLANKS, ODD = range(5)
WIDTHS = {_DISTRIBUTION: 90, _STRENGTH: 70, _BLANKS: 66, ODD: 60}


class Glances(QAbstractTableModel):
    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.glances: list[Glance] = []
        self._headings = {
            tr("Column"): tr("Tick a column to use it as a feature."),
            tr("Distribution"): "",
            tr("Strength"): tr("The share of the target's variation that goes with this column alone."),
            tr("Blank"): tr("Blank or unreadable cells."),
            tr("Odd"): tr("Values far beyond the others, or categories that occur once. Click to find the row."),
        }

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.glances)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        name = list(self._headings)[min(section, len(self._headings) - 1)]
        if role == _ROLE.DisplayRole:
            return name
        if role == _ROLE.ToolTipRole:
            return tip(self._headings[name] or name)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.column() == NAME:
            flags |= Qt.ItemFlag.ItemIsUserCheckable
        return flags

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        glance, at = self.glances[index.row()], index.column()
        spec = self._document.project.spec
        is_target = glance.column.key == spec.target
        if role == _ROLE.DisplayRole and at == NAME:
            return self._document.table.short_names.of(glance.column.name, ON_A_BUTTON)
        if role == _ROLE.DisplayRole:
            return _cell_text(glance, at, is_target)
        if role == _ROLE.CheckStateRole and at == NAME and not is_target:
            return Qt.CheckState.Checked if glance.column.key in spec.features else Qt.CheckState.Unchecked
        if role == _ROLE.TextAlignmentRole and at in (_STRENGTH, _BLANKS, ODD):
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == _ROLE.ToolTipRole and at == NAME:
            return tip(glance.column.name)
        if role == _ROLE.DecorationRole and at == _DISTRIBUTION:
            return _small_histogram(glance.counts)
        return None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        key = self.glances[index.row()].column.key
        table, spec = self._document.table, self._document.project.spec
        if key in table.positions and key != spec.target:
            if key in spec.features:
                self._document.choose(spec.without_columns({key}))
            else:
                self._document.choose(spec.with_terms(table, Variable(key)))
        return True


def _cell_text(glance: Glance, at: int, is_target: bool) -> str:
    if at == _STRENGTH:
        if is_target:
            return tr("Target")
        return numerals.ABSENT if math.isnan(glance.strength) else f"{glance.strength:.0%}"
    if at == _BLANKS and glance.blanks:
        return numerals.whole(glance.blanks)
    if at == ODD and len(glance.odd_rows):
        return numerals.whole(len(glance.odd_rows))
    return ""


def _small_histogram(counts: Array) -> QPixmap:
    picture = QPixmap(_HISTOGRAM_SIZE)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        for at, count in enumerate(counts.tolist()):
            width = picture.width() / len(counts)
            height = math.ceil(picture.height() * count / (counts.max() or 1))
            bar = QRectF(at * width, picture.height() - height, max(width - 1, 1), height)
            painter.fillRect(bar, QColor(theme().accent))
    return picture

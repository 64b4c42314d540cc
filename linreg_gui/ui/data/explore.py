"""Explore: every column at a glance, the target against it, and the correlations."""

import math
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView, QWidget

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.data.fixes import ShowCell
from linreg_gui.fitting.sample.exploring import Exploration, Glance, explore
from linreg_gui.project.expressions.column import Variable
from linreg_gui.state.document import Document
from linreg_gui.state.fixes import carry_out
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.frames import Dimmer
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.listing_view import ROOT, Index
from linreg_gui.ui.kit.text import describe, label, tip
from linreg_gui.ui.kit.theme import theme
from linreg_gui.ui.plots.exploring import CorrelationMap, HistogramPlot
from linreg_gui.ui.plots.linking import attach, link_rows
from linreg_gui.ui.plots.scatter import ScatterPlot
from linreg_gui.wording.charts.relation import relation

_ROLE = Qt.ItemDataRole
_SHAPE = QSize(72, 18)


class _Glances(QAbstractTableModel):
    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self.glances = document, list[Glance]()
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
        return (
            name
            if role == _ROLE.DisplayRole
            else tip(self._headings[name] or name)
            if role == _ROLE.ToolTipRole
            else None
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable if index.column() == 0 else super().flags(index)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        glance, at, spec = self.glances[index.row()], index.column(), self._document.project.spec
        is_target = glance.column.key == spec.target
        if role == _ROLE.DisplayRole:
            strength = (
                tr("Target")
                if is_target
                else numerals.ABSENT
                if math.isnan(glance.strength)
                else f"{glance.strength:.0%}"
            )
            counts = (numerals.whole(count) if count else "" for count in (glance.blanks, len(glance.odd_rows)))
            return (glance.column.name, "", strength, *counts)[at]
        if role == _ROLE.CheckStateRole and at == 0 and not is_target:
            return Qt.CheckState.Checked if glance.column.key in spec.features else Qt.CheckState.Unchecked
        if role == _ROLE.TextAlignmentRole and at > 1:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == _ROLE.ToolTipRole and at == 0:
            return tip(glance.column.name)
        return _shape(glance.counts) if role == _ROLE.DecorationRole and at == 1 else None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        key, spec, table = self.glances[index.row()].column.key, self._document.project.spec, self._document.table
        if key in table.positions and key != spec.target:
            self._document.choose(
                spec.without_columns({key}) if key in spec.features else spec.with_terms(table, Variable(key))
            )
        return True


def _shape(counts: Array) -> QPixmap:
    picture = QPixmap(_SHAPE)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        for at, count in enumerate(counts.tolist()):
            width, height = _SHAPE.width() / len(counts), math.ceil(_SHAPE.height() * count / (counts.max() or 1))
            painter.fillRect(
                QRectF(at * width, _SHAPE.height() - height, max(width - 1, 1), height), QColor(theme().accent)
            )
    return picture


class ExplorePage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._lane, self._model = document, owned_lane(document, self), _Glances(document, self)
        self._subject: object = None
        self._found: Exploration | None = None
        self.columns, self._about = QTableView(), label(role="muted", wrap=True)
        describe(self.columns, tr("Columns"))
        self.columns.setModel(self._model)
        self.columns.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.columns.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.columns.setFrameShape(QFrame.Shape.NoFrame)
        self.columns.setShowGrid(False)
        self.columns.setWordWrap(False)
        self.columns.setTabKeyNavigation(False)
        self.columns.verticalHeader().hide()
        self.columns.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.columns.horizontalHeader().setHighlightSections(False)
        self.columns.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for at, width in enumerate((90, 70, 66, 60), 1):
            self.columns.setColumnWidth(at, width)
        self.columns.selectionModel().currentRowChanged.connect(self._draw)
        self.columns.clicked.connect(lambda index: self._find_odd() if index.column() == 4 else None)
        self._odd = button(tr("Find the oddest value in the table"), self._find_odd)
        self._odd.setEnabled(False)
        self.relation, self.histogram, self.map = (
            ScatterPlot(tr("The target against the column")),
            HistogramPlot(),
            CorrelationMap(),
        )
        attach(document, relation=self.relation, histogram=self.histogram, correlations=self.map)
        link_rows(document, self.relation)
        self.relation.row_clicked.connect(self._find_row)
        self.map.column_clicked.connect(lambda at: self._found and self._select(self._found.mapped[at].key))
        side = boxed(column(self.columns, self._about, row(self._odd, STRETCH), grow=self.columns))
        side.setFixedWidth(470)
        lower = row(self.histogram, self.map, grow=(self.histogram, self.map))
        plots = column(self.relation, lower, grow=(self.relation, lower))
        self.setLayout(row(side, plots, margin=8, spacing=12, grow=plots))
        self.setFocusProxy(self.columns)
        self._dimmer = Dimmer(self.relation, self.histogram, self.map)
        follow(document.project_changed, self, self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        spec = self._document.project.spec
        subject = self._document.table, spec.target, spec.filter
        self.columns.viewport().update()
        if self.isVisible() and subject != self._subject:
            self._subject = subject
            self._dimmer.set_current(False)
            self._lane.replace(
                Job(
                    partial(explore, *subject),
                    self._show,
                    lambda notice: self._about.setText(notice.text),
                    label=tr("Calculating…"),
                )
            )

    def _show(self, found: Exploration) -> None:
        self._dimmer.set_current(True)
        self._model.beginResetModel()
        self._found, self._model.glances = found, found.glances
        self._model.endResetModel()
        self._about.setText(
            tr("The pictures and strengths come from {count} rows picked at random.", count=len(found.glances[0].rows))
        )
        self._about.setVisible(found.is_sampled)
        self.map.show_map([one.name for one in found.mapped], found.correlations)
        self._select(self._document.view.controls.get("explored"))

    def _select(self, key: int | None) -> None:
        keys = [one.column.key for one in self._model.glances]
        self.columns.setCurrentIndex(self._model.index(keys.index(key) if key in keys else min(1, len(keys) - 1), 0))

    def _draw(self, index: QModelIndex) -> None:
        if self._found and index.isValid():
            glance = self._model.glances[index.row()]
            self._document.view.controls["explored"] = glance.column.key
            self.relation.show_scatter(relation(glance, self._found.target or glance))
            self.histogram.show_glance(glance)
            self._odd.setEnabled(bool(len(glance.odd_rows)))

    def _find_odd(self) -> None:
        for at in self._model.glances[self.columns.currentIndex().row()].odd_rows[:1].tolist():
            self._find_row(at)

    def _find_row(self, at: int) -> None:
        carry_out(ShowCell(at, self._document.view.controls["explored"]), self._document)

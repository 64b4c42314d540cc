"""Explore: every column at a glance, the target against it, and the correlations."""

import math
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView, QWidget

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice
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
_HISTOGRAM_SIZE = QSize(72, 18)
# The list's columns.
_NAME, _DISTRIBUTION, _STRENGTH, _BLANKS, _ODD = range(5)
_WIDTHS = {_DISTRIBUTION: 90, _STRENGTH: 70, _BLANKS: 66, _ODD: 60}


class _Glances(QAbstractTableModel):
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
        if index.column() == _NAME:
            flags |= Qt.ItemFlag.ItemIsUserCheckable
        return flags

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        glance, at = self.glances[index.row()], index.column()
        spec = self._document.project.spec
        is_target = glance.column.key == spec.target
        if role == _ROLE.DisplayRole:
            return _cell_text(glance, at, is_target)
        if role == _ROLE.CheckStateRole and at == _NAME and not is_target:
            return Qt.CheckState.Checked if glance.column.key in spec.features else Qt.CheckState.Unchecked
        if role == _ROLE.TextAlignmentRole and at in (_STRENGTH, _BLANKS, _ODD):
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == _ROLE.ToolTipRole and at == _NAME:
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
    if at == _NAME:
        return glance.column.name
    if at == _STRENGTH:
        if is_target:
            return tr("Target")
        return numerals.ABSENT if math.isnan(glance.strength) else f"{glance.strength:.0%}"
    if at == _BLANKS and glance.blanks:
        return numerals.whole(glance.blanks)
    if at == _ODD and len(glance.odd_rows):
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


class ExplorePage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._lane = owned_lane(document, self)
        self._model = _Glances(document, self)
        self._subject: object = None
        self._exploration: Exploration | None = None
        self._decisive_rows = self._fresh_decisive_rows()
        self._make_list()
        self._about = label(role="muted", wrap=True)
        self._odd = button(tr("Find the oddest value in the table"), self._find_odd)
        self._odd.setEnabled(False)
        self._make_plots()
        side = boxed(column(self.columns, self._about, row(self._odd, STRETCH), grow=self.columns))
        side.setFixedWidth(470)
        lower = row(self.histogram, self.map, grow=(self.histogram, self.map))
        plots = column(self.relation, lower, grow=(self.relation, lower))
        self.setLayout(row(side, plots, margin=8, spacing=12, grow=plots))
        self.setFocusProxy(self.columns)
        self._dimmer = Dimmer(self.relation, self.histogram, self.map)
        follow(document.project_changed, self, self._refresh)
        follow(document.results_changed, self, self._follow_results)

    def _make_list(self) -> None:
        self.columns = QTableView()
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
        self.columns.horizontalHeader().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        for at, width in _WIDTHS.items():
            self.columns.setColumnWidth(at, width)
        self.columns.selectionModel().currentRowChanged.connect(self._draw)
        self.columns.clicked.connect(self._click)

    def _make_plots(self) -> None:
        self.relation = ScatterPlot(tr("The target against the column"))
        self.histogram = HistogramPlot()
        self.map = CorrelationMap()
        attach(self._document, relation=self.relation, histogram=self.histogram, correlations=self.map)
        link_rows(self._document, self.relation)
        self.relation.row_clicked.connect(self._find_row)
        self.map.column_clicked.connect(self._select_mapped)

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
            self._lane.replace(Job(partial(explore, *subject), self._show, self._give_up, label=tr("Calculating…")))

    def _fresh_decisive_rows(self) -> Rows:
        results = self._document.fresh
        return results.exact.decisive_rows if results else np.empty(0, dtype=np.intp)

    def _follow_results(self) -> None:
        rows = self._fresh_decisive_rows()
        if not np.array_equal(rows, self._decisive_rows):
            self._decisive_rows = rows
            self._draw(self.columns.currentIndex())

    def _give_up(self, refusal: Notice) -> None:
        self._about.setText(refusal.text)

    def _show(self, exploration: Exploration) -> None:
        self._dimmer.set_current(True)
        self._exploration = exploration
        self._model.beginResetModel()
        self._model.glances = exploration.glances
        self._model.endResetModel()
        count = len(exploration.glances[0].rows)
        self._about.setText(tr("The pictures and strengths come from {count} rows picked at random.", count=count))
        self._about.setVisible(exploration.is_sampled)
        self.map.show_map([mapped.name for mapped in exploration.mapped], exploration.correlations)
        self._select(self._document.view.controls.get("explored"))

    def _select(self, key: int | None) -> None:
        """Without such a column, the one after the target."""
        keys = [glance.column.key for glance in self._model.glances]
        line = keys.index(key) if key in keys else min(1, len(keys) - 1)
        self.columns.setCurrentIndex(self._model.index(line, _NAME))

    def _select_mapped(self, place: int) -> None:
        if self._exploration:
            self._select(self._exploration.mapped[place].key)

    def _click(self, index: QModelIndex) -> None:
        if index.column() == _ODD:
            self._find_odd()

    def _draw(self, index: QModelIndex) -> None:
        if self._exploration and index.isValid():
            glance = self._model.glances[index.row()]
            self._document.view.controls["explored"] = glance.column.key
            scatter = relation(glance, self._exploration.target or glance)
            scatter.decisive_rows = self._fresh_decisive_rows()
            self.relation.show_scatter(scatter)
            self.histogram.show_glance(glance)
            self._odd.setEnabled(bool(len(glance.odd_rows)))

    def _find_odd(self) -> None:
        odd_rows = self._model.glances[self.columns.currentIndex().row()].odd_rows
        if len(odd_rows):
            self._find_row(int(odd_rows[0]))

    def _find_row(self, at: int) -> None:
        carry_out(ShowCell(at, self._document.view.controls["explored"]), self._document)

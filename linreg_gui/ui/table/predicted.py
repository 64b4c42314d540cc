"""Predicted and Difference, beside the table. They are no part of it, so they follow the model and can't enter it."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QMenu, QTableView, QWidget

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.data import edits
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.data.units import PLAIN
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.predicting.table_rows import predicted_column
from linreg_gui.fitting.sample import Sample, prediction_text
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.ui.kit.listing_view import ROOT, Index
from linreg_gui.ui.kit.menus import add_item
from linreg_gui.ui.kit.text import describe, tip
from linreg_gui.ui.kit.theme import theme
from linreg_gui.ui.table.view import TableView

PREDICTED, DIFFERENCE = 0, 1
_ROLE = Qt.ItemDataRole
_PADDING = 18
# Figures are as fine as this many digits of the model's usual miss.
_DIGITS_OF_MISS, _MOST_DECIMALS = 3, 8


@dataclass(frozen=True, eq=False)
class _Figures:
    sample: Sample
    columns: tuple[Array, Array]
    decimals: int

    @classmethod
    def of(cls, fitted: Fitted) -> "_Figures":
        predicted = predicted_column(fitted)
        sample = fitted.sample
        miss = (fitted.rmse or float(sample.actual.std())) * 10**sample.target_unit.places
        decimals = max(_DIGITS_OF_MISS - 1 - math.floor(math.log10(miss)), 0)
        return cls(sample, (predicted, sample.outcome - predicted), decimals)

    def text(self, value: float, position: int) -> str:
        unit, is_date = self.sample.target_unit, self.sample.target.kind == Kind.DATE
        if math.isnan(value):
            return ""
        if is_date and position == DIFFERENCE:
            unit = PLAIN
        elif is_date or self.decimals > _MOST_DECIMALS:
            return prediction_text(self.sample, value)
        return numerals.fixed(value * 10**unit.places, self.decimals, grouped=True) + unit.sign


class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.figures: _Figures | None = None

    def show_figures(self, figures: _Figures | None) -> None:
        self.beginResetModel()
        self.figures = figures
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.figures.sample.table) if self.figures else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return 2

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role == _ROLE.DisplayRole and self.figures:
            return self.figures.text(float(self.figures.columns[index.column()][index.row()]), index.column())
        if role == _ROLE.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return QColor(theme().accent) if role == _ROLE.ForegroundRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == _ROLE.DisplayRole:
            return tr("Predicted") if section == PREDICTED else tr("Difference")
        if role == _ROLE.ToolTipRole:
            return tip(
                tr("From the model. The difference is actual minus predicted. Click to sort, and again to reverse.")
            )
        return None


class PredictedColumns(QTableView):
    def __init__(self, table: TableView, parent: QWidget) -> None:
        super().__init__(parent)
        self._table, self._document = table, table.document
        self._lane, self._model = owned_lane(table.document, self), _Model(self)
        self._last_sort: tuple[int, bool] | None = None
        describe(self, tr("Predicted and Difference"))
        self.setModel(self._model)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(table.verticalHeader().defaultSectionSize())
        self.horizontalHeader().setFixedHeight(table.header.sizeHint().height())
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().sectionClicked.connect(self._sort_or_reverse)
        self.setStyleSheet(f"QTableView {{ gridline-color: {theme().border}; }}")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setAutoScroll(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(lambda index: table.go_to(index.row(), table.current_cell[1]))
        table.verticalScrollBar().valueChanged.connect(self._line_up)
        table.looks_changed.connect(self._line_up)
        follow(self._document.results_changed, self, self._follow_results)
        self._follow_results()

    def toggle(self) -> None:
        self._document.view.shows_predicted = not self._document.view.shows_predicted
        self._follow_results()

    def add_items(self, menu: QMenu, column: Column) -> None:
        """To the target's menu."""
        if self._document.fresh and column.key == self._document.project.spec.target:
            add_item(menu, tr("Furthest below its prediction first"), partial(self.sort, DIFFERENCE, False))
            add_item(menu, tr("Furthest above its prediction first"), partial(self.sort, DIFFERENCE, True))
            add_item(menu, tr("Show Predicted and Difference"), self.toggle, self._document.view.shows_predicted)

    def sort(self, position: int, descending: bool) -> None:
        if (results := self._document.fresh) is None:
            return
        fitted = results.exact
        self._last_sort, self._document.view.shows_predicted = (position, descending), True
        self._document.edit(
            lambda table: edits.sort_by(table, _Figures.of(fitted).columns[position], descending), slow=True
        )
        self._table.scrollToTop()
        self._follow_results()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._calculate()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self._line_up()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._table.wheelEvent(event)

    def _sort_or_reverse(self, position: int) -> None:
        self.sort(position, descending=self._last_sort == (position, False))

    def _line_up(self) -> None:
        self.verticalHeader().setOffset(self._table.verticalHeader().offset())
        self.viewport().update()

    def _follow_results(self) -> None:
        results, figures = self._document.fresh, self._model.figures
        if figures and (results is None or results.sample is not figures.sample):
            self._model.show_figures(None)
        self.setVisible(self._document.view.shows_predicted)
        self._calculate()

    def _calculate(self) -> None:
        results = self._document.fresh
        if results is None or not self.isVisible() or self._model.figures:
            self._lane.drop()
        else:
            self._lane.replace(Job(partial(_Figures.of, results.exact), self._show, label=tr("Calculating…")))

    def _show(self, figures: _Figures) -> None:
        """Wide enough for every number, since none may be cut off."""
        self._model.show_figures(figures)
        measure = self.fontMetrics().horizontalAdvance
        for position, values in enumerate(figures.columns):
            extremes = (float(pick.reduce(some)) for pick in (np.fmin, np.fmax) for some in (values, -np.abs(values)))
            texts = [figures.text(value, position) for value in extremes]
            texts.append(self._model.headerData(position, Qt.Orientation.Horizontal))
            self.setColumnWidth(position, max(map(measure, texts)) + _PADDING)
        self.setFixedWidth(self.columnWidth(PREDICTED) + self.columnWidth(DIFFERENCE))
        self._line_up()

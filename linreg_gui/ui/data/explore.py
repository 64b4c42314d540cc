"""Explore: every column at a glance, the target against it, the descriptives and the correlations."""

from enum import IntEnum
from functools import partial

import numpy as np
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QFrame, QHeaderView, QLayout, QStackedWidget, QTableView

from linreg_gui.base.arrays import Rows
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice
from linreg_gui.base.phrases import later
from linreg_gui.data.fixes import ShowCell
from linreg_gui.fitting.sample.exploring import Exploration, Glance, explore
from linreg_gui.project.report import Asked
from linreg_gui.state.document import Document
from linreg_gui.state.fixes import carry_out
from linreg_gui.state.jobs import Job
from linreg_gui.ui.data.glances import NAME, ODD, WIDTHS, Glances
from linreg_gui.ui.kit.binding import follow, keep, owned_lane
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.frames import Dimmer
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.part_views import TextLabel
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.kit.section_page import IN_CONTROLS, SectionPage
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.plots.exploring import AnswerSharesPlot, CorrelationMap, HistogramPlot
from linreg_gui.ui.plots.linking import attach, link_rows
from linreg_gui.ui.plots.scatter import ScatterPlot
from linreg_gui.wording.charts.relation import answer_shares, relation
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.sections.explore import correlations_section, descriptives_section
from linreg_gui.wording.topics.columns import CORRELATIONS, DESCRIPTIVES, ONLY_THE_MODEL


class _View(IntEnum):
    COLUMN = 0
    DESCRIPTIVES = 1
    CORRELATIONS = 2


_VIEW_TITLES = {
    _View.COLUMN: later("The selected column"),
    _View.DESCRIPTIVES: later("Descriptives"),
    _View.CORRELATIONS: later("Correlations"),
}
_LIST_WIDTH = 470


class ExplorePage(SectionPage):
    """It needs no fit, and so follows the table in place of the results."""

    def __init__(self, document: Document, playback: Playback) -> None:
        super().__init__(document, playback)
        self._exploring = owned_lane(document, self)
        self._model = Glances(document, self)
        self._explored: object = None
        self._described: object = None
        self._exploration: Exploration | None = None
        self._decisive_rows = self._fresh_decisive_rows()
        self._pages.setCurrentWidget(self.content())
        self.setFocusProxy(self.columns)
        follow(document.project_changed, self, self._follow)

    def build(self) -> QLayout:
        self._make_list()
        self._about = label(role="muted", wrap=True)
        self._odd = button(tr("Find the oddest value in the table"), self._find_odd)
        self._odd.setEnabled(False)
        self._make_plots()
        side = boxed(column(self.columns, self._about, row(self._odd, STRETCH), grow=self.columns))
        side.setFixedWidth(_LIST_WIDTH)
        self.descriptives, self._caption = ListingView(tr("Descriptives")), TextLabel("muted")
        self.place(about=self._caption, descriptives=self.descriptives, correlations=IN_CONTROLS)
        plots = column(self.relation, self.shares, self.histogram, grow=(self.relation, self.shares, self.histogram))
        plots.setStretchFactor(self.shares, 2)
        plots.setStretchFactor(self.relation, 2)
        self._stack = QStackedWidget()
        self._stack.addWidget(boxed(row(side, plots, spacing=12, grow=plots)))
        self._stack.addWidget(boxed(column(self.descriptives)))
        self._stack.addWidget(boxed(column(self.map)))
        self._greying = Dimmer(self.relation, self.shares, self.histogram, self.map, self.descriptives)
        return column(self._make_controls(), self._stack, self._caption, margin=8, grow=self._stack)

    @property
    def is_answered(self) -> bool:
        return self.isVisible() and self._described is not None and not self.lane.is_awaited

    @property
    def section(self) -> Section | None:
        """The list of columns and their pictures are for looking around: there is nothing to hand on."""
        return None if self._view == _View.COLUMN else super().section

    def question(self) -> Asked | None:
        if self._view == _View.COLUMN:
            return None
        if self._view == _View.CORRELATIONS:
            return Asked(CORRELATIONS.name) if self._exploration and len(self._exploration.mapped) > 1 else None
        return Asked(DESCRIPTIVES.name, {ONLY_THE_MODEL: self._only_the_model.isChecked()})

    def show_descriptives(self) -> None:
        self._choices.button(_View.DESCRIPTIVES).click()

    @property
    def _view(self) -> _View:
        return _View(self._choices.checkedId())

    def _make_controls(self) -> QLayout:
        self._choices = QButtonGroup(self)
        for view, title in _VIEW_TITLES.items():
            choice = button(tr(title))
            choice.setCheckable(True)
            choice.setChecked(view == _View.COLUMN)
            self._choices.addButton(choice, view)
        self._only_the_model = QCheckBox(tr("Only the model's columns"))
        keep(self.document, "explore view", self._choices)
        keep(self.document, "describe only the model", self._only_the_model)
        self._choices.idClicked.connect(lambda: self._follow())
        self._only_the_model.toggled.connect(lambda: self._follow())
        return row(*self._choices.buttons(), STRETCH, self._only_the_model)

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
        self.columns.horizontalHeader().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        for at, width in WIDTHS.items():
            self.columns.setColumnWidth(at, width)
        self.columns.selectionModel().currentRowChanged.connect(self._draw)
        self.columns.clicked.connect(self._click)

    def _make_plots(self) -> None:
        self.relation = ScatterPlot(tr("The target against the column"))
        self.shares = AnswerSharesPlot()
        self.shares.hide()
        attach(self.document, answer_shares=self.shares)
        self.histogram = HistogramPlot()
        self.map = CorrelationMap()
        attach(self.document, relation=self.relation, histogram=self.histogram, correlations=self.map)
        link_rows(self.document, self.relation)
        self.relation.row_clicked.connect(self._find_row)
        self.map.column_clicked.connect(self._select_mapped)

    def _follow(self) -> None:
        self.columns.viewport().update()
        if not self.isVisible():
            return
        self._stack.setCurrentIndex(self._view)
        self.copies.changed.emit()
        self.setFocusProxy((self.columns, self.descriptives, self.map)[self._view])
        self._only_the_model.setVisible(self._view == _View.DESCRIPTIVES)
        spec = self.document.project.spec
        subject = self.document.table, spec.target, spec.filter
        if subject != self._explored:
            self._explored, self._exploration, self._described = subject, None, None
            self.lane.drop()
            self._greying.set_current(False)
            job = Job(partial(explore, *subject), self._show, self._show_refusal, label=tr("Calculating…"))
            self._exploring.replace(job)
        self._describe()
        self._mark_decisive_rows()

    def _describe(self) -> None:
        """Makes the section, once the columns are explored. Beside one column, that is the descriptives."""
        table, spec, only_the_model = self.document.table, self.document.project.spec, self._only_the_model.isChecked()
        subject = spec, self._view == _View.CORRELATIONS, only_the_model
        self._caption.setVisible(self._view != _View.COLUMN)
        if self._exploration is None or subject == self._described:
            return
        self._described = subject
        if self._view == _View.CORRELATIONS:
            work = partial(correlations_section, table, spec, self._exploration)
        else:
            work = partial(descriptives_section, table, spec, only_the_model)
        self.lane.replace(Job(work, self._show_described, self._show_refusal, label=tr("Calculating…")))

    def _show_described(self, section: Section) -> None:
        self.show_section(section)
        self._caption.setVisible(self._view != _View.COLUMN)

    def _fresh_decisive_rows(self) -> Rows:
        results = self.document.fresh
        return results.exact.decisive_rows if results else np.empty(0, dtype=np.intp)

    def _mark_decisive_rows(self) -> None:
        rows = self._fresh_decisive_rows()
        if not np.array_equal(rows, self._decisive_rows):
            self._decisive_rows = rows
            self._draw(self.columns.currentIndex())

    def _show_refusal(self, refusal: Notice) -> None:
        self._described = None
        self._about.setText(refusal.text)
        self._about.show()
        self._caption.setText(refusal.text)

    def _show(self, exploration: Exploration) -> None:
        self._greying.set_current(True)
        self._exploration = exploration
        self._model.beginResetModel()
        self._model.glances = exploration.glances
        self._model.endResetModel()
        count = len(exploration.glances[0].rows)
        self._about.setText(tr("The pictures and strengths come from {count} rows picked at random.", count=count))
        self._about.setVisible(exploration.is_sampled)
        self.map.show_map([mapped.name for mapped in exploration.mapped], exploration.correlations)
        self._select(self.document.view.controls.get("explored"))
        self._describe()

    def _select(self, key: int | None) -> None:
        """Without such a column, the one after the target."""
        keys = [glance.column.key for glance in self._model.glances]
        line = keys.index(key) if key in keys else min(1, len(keys) - 1)
        self.columns.setCurrentIndex(self._model.index(line, NAME))

    def _select_mapped(self, place: int) -> None:
        if self._exploration:
            self._select(self._exploration.mapped[place].key)
            self._choices.button(_View.COLUMN).click()

    def _click(self, index: QModelIndex) -> None:
        if index.column() == ODD:
            self._find_odd()

    def _draw(self, index: QModelIndex) -> None:
        if self._exploration and index.isValid():
            glance = self._model.glances[index.row()]
            self.document.view.controls["explored"] = glance.column.key
            self._draw_relation(glance, self._exploration.target or glance)
            self.histogram.show_glance(glance)
            self._odd.setEnabled(bool(len(glance.odd_rows)))

    def _draw_relation(self, glance: Glance, target: Glance) -> None:
        results = self.document.fresh
        yes = results.sample.answers[1] if results and results.sample.answers else None
        shares = answer_shares(glance, target, yes)
        self.relation.setVisible(shares is None)
        self.shares.setVisible(shares is not None)
        if shares:
            self.shares.show_shares(shares)
        else:
            scatter = relation(glance, target)
            scatter.decisive_rows = self._fresh_decisive_rows()
            self.relation.show_scatter(scatter)

    def _find_odd(self) -> None:
        odd_rows = self._model.glances[self.columns.currentIndex().row()].odd_rows
        if len(odd_rows):
            self._find_row(int(odd_rows[0]))

    def _find_row(self, at: int) -> None:
        carry_out(ShowCell(at, self.document.view.controls["explored"]), self.document)

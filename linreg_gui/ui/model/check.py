"""Can the fit be trusted? The checklist, its pictures, and the error to expect on new rows."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QLayout, QListWidget, QListWidgetItem, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data import edits
from linreg_gui.data.table import Column
from linreg_gui.fitting.conclusions.checks.base import Outcome
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.estimators.trials import is_tried
from linreg_gui.fitting.results import Results
from linreg_gui.project.report import Asked
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.ui.kit.controls import button, combo
from linreg_gui.ui.kit.frames import set_tone
from linreg_gui.ui.kit.layout import STRETCH, Flow, boxed, column, row, scrolling
from linreg_gui.ui.kit.part_views import TextLabel
from linreg_gui.ui.kit.section_page import IN_CONTROLS, SectionPage
from linreg_gui.ui.kit.text import describe, label, tip
from linreg_gui.ui.kit.theme import icon, theme
from linreg_gui.ui.plots.bars import BarPlot
from linreg_gui.ui.plots.chances import CalibrationPlot
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.linking import attach, link_rows
from linreg_gui.ui.plots.scatter import ScatterPlot
from linreg_gui.wording.advice import about_the_fixes, advised_checklist
from linreg_gui.wording.charts import CHARTS
from linreg_gui.wording.charts.base import Chart, has_readable_residuals
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.sections.check import (
    check_section,
    pictured_columns,
    pictures_of,
    residuals_picture,
    residuals_title,
)
from linreg_gui.wording.topics.model import CHECK

_NARROWEST_SIDE, _WIDEST_SIDE = 310, 420


def _sign(fired: bool | None) -> QIcon:
    if fired is None:
        return icon("info", theme().muted)
    return icon("warning", theme().warning) if fired else icon("check", theme().good)


def _leader(fired: dict[str, bool | None]) -> str:
    """The code of the first check that fired, or else of the first."""
    return max(fired, key=lambda code: bool(fired[code]), default="")


def _prepare(fitted: Fitted) -> tuple[Section, list[Outcome], list[Chart], list[Column]]:
    checks = advised_checklist(fitted)
    columns = pictured_columns(fitted, {outcome.finding.key for outcome in checks})
    return check_section(fitted), checks, pictures_of(fitted), columns


class CheckPage(SectionPage):
    def build(self) -> QLayout:
        self.checks: list[Outcome] = []
        self._pictures: list[Chart] = []
        self._columns: list[Column] = []
        self._picture_lane = owned_lane(self.document, self)
        self._side = self._build_checklist()
        chosen, quantiles = self._build_chosen_picture(), self._build_quantiles()
        self.leave_out = button("", self._leave_out)
        follow(self.document.row_focused, self, self._name_focused_row)
        plots = row(chosen, quantiles, spacing=12, grow=(chosen, quantiles))
        right = column(row(self.picture, STRETCH, self.leave_out), plots, grow=plots)
        return row(self._side, right, margin=10, spacing=12, grow=right)

    def _build_checklist(self) -> QWidget:
        self.items, self.advice, self._advice_box = QListWidget(), label(wrap=True), QFrame()
        describe(self.items, tr("Checklist"))
        self.items.setFrameShape(QFrame.Shape.NoFrame)
        self.items.setProperty("role", "roomy")
        self.items.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items.currentRowChanged.connect(self._show_check)
        self._fixes = Flow()
        self._advice_box.setLayout(column(self.advice, self._fixes, margin=6))
        self.errors = TextLabel()
        describe(self.errors, tr("Error on fitted and on new rows"), tr("Root mean squared error."))
        self.place(checklist=IN_CONTROLS, validation=self.errors)
        heading = label(tr("Checklist"), "heading")
        side = scrolling(boxed(column(heading, self.items, self._advice_box, self.errors, STRETCH, spacing=10)))
        side.setFixedWidth(_NARROWEST_SIDE)
        return side

    def _build_chosen_picture(self) -> QWidget:
        self.scatter, self.bars = ScatterPlot(tr("Residuals")), BarPlot(tr("Checks"))
        attach(self.document, residuals=self.scatter, check_bars=self.bars)
        link_rows(self.document, self.scatter)
        explanation = tr(
            "A residual is the actual value minus the prediction. Leverage is how unusual a row's features are; "
            "Cook's distance is how far the fit moves without the row."
        )
        self.picture = combo(tr("Picture"), explanation=explanation, letters=30)
        self._picture_names = QStringListModel(self)
        self.picture.setModel(self._picture_names)
        self.picture.view().setUniformItemSizes(True)  # type: ignore[attr-defined]
        self.picture.activated.connect(self._draw)
        self.shares = CalibrationPlot(tr("Observed share"))
        attach(self.document, shares=self.shares)
        view = PictureView(self.scatter, self.bars, self.shares)
        self.place(chosen=view)
        return view

    def _build_quantiles(self) -> QWidget:
        self.quantiles = ScatterPlot(tr("Normal Q-Q plot"))
        self.quantiles.setToolTip(tip(tr("If the errors follow a normal distribution, the points lie along the line.")))
        attach(self.document, quantiles=self.quantiles)
        link_rows(self.document, self.quantiles)
        view = PictureView(self.quantiles)
        self.place(quantiles=view)
        return view

    def subject(self, results: Results) -> object:
        return results.sample, is_tried(results.exact)

    def question(self) -> Asked | None:
        place = self.picture.currentIndex()
        if place < len(self._pictures):
            return Asked(CHECK.name, {"chart": self._pictures[place].name})
        return Asked(CHECK.name, {"column": self._columns[place - len(self._pictures)].key})

    def show_results(self, results: Results) -> None:
        self._picture_lane.drop()
        fitted = results.exact
        self.in_background(partial(_prepare, fitted), lambda prepared: self._show(fitted, *prepared))

    def _show(
        self, fitted: Fitted, section: Section, checks: list[Outcome], pictures: list[Chart], columns: list[Column]
    ) -> None:
        self.show_section(section)
        self.checks, self._fired = checks, {outcome.check.code: outcome.finding.fired for outcome in checks}
        self._pictures, self._columns = pictures, columns
        self.leave_out.setVisible(has_readable_residuals(fitted))
        names = [chart.title_for(fitted) for chart in pictures]
        names += [residuals_title(shown, fitted) for shown in columns]
        if names != self._picture_names.stringList():
            self._picture_names.setStringList(names)
        self._list_checks()
        self._restore_choice()
        self._name_focused_row()

    def _list_checks(self) -> None:
        with QSignalBlocker(self.items):
            self.items.clear()
            for check in self.checks:
                self.items.addItem(QListWidgetItem(_sign(check.finding.fired), check.title))
        self.items.setFixedHeight(len(self.checks) * self.items.sizeHintForRow(0) + 6)
        self._side.setFixedWidth(min(max(_NARROWEST_SIDE, self.items.sizeHintForColumn(0) + 6), _WIDEST_SIDE))

    def _restore_choice(self) -> None:
        """The user's check and picture stay for as long as the same checks fire. Otherwise the first that fires."""
        fired_before, chosen, picture = self.document.view.controls.get("check", ({}, "", 0))
        codes, leader = list(self._fired), _leader(self._fired)
        has_lost_the_lead = chosen != leader and chosen == _leader(fired_before)
        if fired_before != self._fired or has_lost_the_lead:
            self.items.setCurrentRow(codes.index(leader))
            return
        self.items.setCurrentRow(codes.index(chosen))
        if picture != self.picture.currentIndex() and picture < self.picture.count():
            self.picture.setCurrentIndex(picture)
            self._draw()

    def _show_check(self, place: int) -> None:
        if self.results is None:
            return
        finding, chart = self.checks[place].finding, CHARTS[self.checks[place].check.chart]
        self.advice.setText("\n".join([finding.advice, *about_the_fixes(self.results.exact, finding.fixes)]))
        set_tone(self._advice_box, "warning" if finding.fired else "plain")
        self.show_fixes(self._fixes, finding.fixes, "link")
        if finding.key is not None:
            keys = [shown.key for shown in self._columns]
            self.picture.setCurrentIndex(len(self._pictures) + keys.index(finding.key))
        else:
            self.picture.setCurrentIndex(self._pictures.index(chart) if chart in self._pictures else 0)
        if finding.rows and self.items.hasFocus():
            self.document.cell_wanted.emit((finding.rows[0], None))
        self._draw()

    def _draw(self) -> None:
        if self.results is None:
            return
        place, fitted = self.picture.currentIndex(), self.results.exact
        self.document.view.controls["check"] = self._fired, self.checks[self.items.currentRow()].check.code, place
        if place < len(self._pictures):
            make = partial(self._pictures[place].picture, fitted)
        else:
            make = partial(residuals_picture, self._columns[place - len(self._pictures)], fitted)
        self._picture_lane.replace(Job(make, lambda picture: self.show_parts(chosen=picture)))

    def _name_focused_row(self) -> None:
        focused, table = self.document.focused_row, self.document.table
        if focused is None or not self._is_fitted_or_left_out(focused):
            self.leave_out.setEnabled(False)
            self.leave_out.setText(tr("Click a point to select its row"))
        else:
            words = later("Bring back row {row}") if table.left_out[focused] else later("Leave out row {row}")
            self.leave_out.setEnabled(True)
            self.leave_out.setText(tr(words, row=str(table.row_numbers[focused])))

    def _is_fitted_or_left_out(self, row: int) -> bool:
        if self.results is None or row >= len(self.results.sample.used):
            return False
        return bool(self.results.sample.used[row] or self.document.table.left_out[row])

    def _leave_out(self) -> None:
        if (focused := self.document.focused_row) is not None:
            self.document.edit(
                lambda table: edits.set_left_out(table, np.array([focused]), not table.left_out[focused])
            )

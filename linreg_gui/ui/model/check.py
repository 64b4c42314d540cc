"""Can the fit be trusted? The checklist, its pictures, and the error to expect on new rows."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QLayout, QListWidget, QListWidgetItem, QStackedWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data import edits
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.checks.base import Outcome
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.results import Results
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.ui.kit.controls import button, combo, fix_buttons
from linreg_gui.ui.kit.frames import set_tone
from linreg_gui.ui.kit.layout import STRETCH, Flow, boxed, clear_layout, column, row
from linreg_gui.ui.kit.page import ResultPage
from linreg_gui.ui.kit.text import describe, label, tip
from linreg_gui.ui.kit.theme import icon, theme
from linreg_gui.ui.plots.bars import BarPlot
from linreg_gui.ui.plots.linking import attach, link_rows
from linreg_gui.ui.plots.scatter import ScatterPlot
from linreg_gui.wording.charts import CHARTS
from linreg_gui.wording.charts.base import Bars, Scatter
from linreg_gui.wording.charts.residuals import QUANTILES, residuals_against
from linreg_gui.wording.method import about_the_validation

_PICTURES = [chart for chart in CHARTS.values() if chart.in_check]


@dataclass(frozen=True)
class _Findings:
    checks: list[Outcome]
    quantiles: Any
    errors: str


def _examine(fitted: Fitted) -> _Findings:
    return _Findings(checklist(fitted), QUANTILES.make(fitted), about_the_validation(fitted))


def _sign(fired: bool | None) -> QIcon:
    if fired is None:
        return icon("info", theme().muted)
    return icon("warning", theme().warning) if fired else icon("check", theme().good)


class CheckPage(ResultPage):
    def build(self) -> QLayout:
        self.checks: list[Outcome] = []
        self._picture_lane = owned_lane(self.document, self)
        self.items, self.advice, self._advice_box = QListWidget(), label(wrap=True), QFrame()
        describe(self.items, tr("Checklist"))
        self.items.setFrameShape(QFrame.Shape.NoFrame)
        self.items.setProperty("role", "roomy")
        self.items.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items.currentRowChanged.connect(self._show_check)
        self._fixes = Flow()
        self._advice_box.setLayout(column(self.advice, self._fixes, margin=6))
        self.errors = label(wrap=True)
        describe(
            self.errors,
            tr("Error on fitted and on new rows"),
            tr("Root mean squared error."),
        )
        side = boxed(
            column(label(tr("Checklist"), "heading"), self.items, self._advice_box, self.errors, STRETCH, spacing=10)
        )
        side.setFixedWidth(310)
        self._side = side

        self.scatter, self.quantiles = ScatterPlot(tr("Residuals")), ScatterPlot(tr("Normal Q-Q plot"))
        attach(self.document, residuals=self.scatter, quantiles=self.quantiles)
        for plot in (self.scatter, self.quantiles):
            link_rows(self.document, plot)
        self.bars = BarPlot(tr("Checks"))
        attach(self.document, check_bars=self.bars)
        self._holders = {Scatter: boxed(column(self.scatter)), Bars: boxed(column(self.bars))}
        self._stack = QStackedWidget()
        for holder in self._holders.values():
            self._stack.addWidget(holder)
        explanation = tr(
            "A residual is the actual value minus the prediction. Leverage is how unusual a row's features are; "
            "Cook's distance is how far the fit moves without the row."
        )
        self.picture, self._picture_names = (
            combo(tr("Picture"), explanation=explanation, letters=18),
            QStringListModel(self),
        )
        self.picture.setModel(self._picture_names)
        self.picture.view().setUniformItemSizes(True)  # type: ignore[attr-defined]
        self.picture.activated.connect(self._draw)
        self.leave_out = button("", self._leave_out)
        self.quantiles.setToolTip(tip(tr("If the errors follow a normal distribution, the points lie along the line.")))
        left, right = (
            column(self.picture, self._stack, grow=self._stack),
            column(row(STRETCH, self.leave_out), self.quantiles, grow=self.quantiles),
        )
        follow(self.document.row_focused, self, self._name_focused_row)
        return row(side, left, right, margin=10, spacing=12, grow=(left, right))

    def subject(self, results: Results) -> object:
        return results.sample

    def show_results(self, results: Results) -> None:
        self._picture_lane.drop()
        self.in_background(partial(_examine, results.exact), self._show_findings)

    def _show_findings(self, findings: _Findings) -> None:
        self.checks, self._fired = findings.checks, [one.finding.fired for one in findings.checks]
        names = [tr(chart.title) for chart in _PICTURES]
        names += [tr("Residuals against {name}", name=one.name) for one in self.document.table.columns]
        if names != self._picture_names.stringList():
            self._picture_names.setStringList(names)
        earlier, place, picture = self.document.view.controls.get("check", ([], 0, 0))
        if earlier != self._fired:
            place = next((at for at, fired in enumerate(self._fired) if fired), 0)
        with QSignalBlocker(self.items):
            self.items.clear()
            for check in self.checks:
                self.items.addItem(
                    QListWidgetItem(
                        _sign(check.finding.fired),
                        check.title,
                    )
                )
        self.items.setCurrentRow(place)
        if earlier == self._fired and self.picture.currentIndex() != picture < len(names):
            self.picture.setCurrentIndex(picture)
            self._draw()
        self.items.setFixedHeight(len(self.checks) * self.items.sizeHintForRow(0) + 6)
        self._side.setFixedWidth(min(max(310, self.items.sizeHintForColumn(0) + 6), 420))
        self.errors.setText(findings.errors)
        self.quantiles.show_scatter(findings.quantiles)
        self._name_focused_row()

    def _show_check(self, place: int) -> None:
        if self.results is None:
            return
        check, chart = self.checks[place].finding, CHARTS[self.checks[place].check.chart]
        self.advice.setText(check.advice)
        set_tone(self._advice_box, "warning" if check.fired else "plain")
        clear_layout(self._fixes)
        for offer in fix_buttons(check.fixes, self.document, "link"):
            self._fixes.addWidget(offer)
            offer.show()
        if check.key is not None:
            self.picture.setCurrentIndex(len(_PICTURES) + self.document.table.positions[check.key])
        else:
            self.picture.setCurrentIndex(_PICTURES.index(chart) if chart in _PICTURES else 0)
        if check.rows and self.items.hasFocus():
            self.document.cell_wanted.emit((check.rows[0], None))
        self._draw()

    def _draw(self) -> None:
        if self.results is None:
            return
        place, columns = self.picture.currentIndex(), self.results.sample.table.columns
        self.document.view.controls["check"] = self._fired, self.items.currentRow(), place
        make = (
            _PICTURES[place].make
            if place < len(_PICTURES)
            else partial(residuals_against, columns[place - len(_PICTURES)])
        )
        self._picture_lane.replace(Job(partial(make, self.results.exact), self._show_picture))

    def _show_picture(self, picture: Scatter | Bars) -> None:
        plot = self.scatter if isinstance(picture, Scatter) else self.bars
        describe(plot, self.picture.currentText())
        plot.set_heading(self.picture.currentText())
        if isinstance(picture, Scatter):
            self.scatter.show_scatter(picture)
        else:
            self.bars.show_bars(picture)
        self._stack.setCurrentWidget(self._holders[type(picture)])

    def _name_focused_row(self) -> None:
        focused, table = self.document.focused_row, self.document.table
        used = self.results.sample.used if self.results else ()
        is_choice = focused is not None and focused < len(used) and bool(used[focused] or table.left_out[focused])
        self.leave_out.setEnabled(is_choice)
        if focused is None or not is_choice:
            self.leave_out.setText(tr("Click a point to select its row"))
        else:
            words = later("Bring back row {row}") if table.left_out[focused] else later("Leave out row {row}")
            self.leave_out.setText(tr(words, row=str(table.row_numbers[focused])))

    def _leave_out(self) -> None:
        if (focused := self.document.focused_row) is not None:
            self.document.edit(
                lambda table: edits.set_left_out(table, np.array([focused]), not table.left_out[focused])
            )

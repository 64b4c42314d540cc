"""Can the fit be trusted? The checklist, its pictures, and the error to expect on new rows."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt
from PySide6.QtWidgets import QFrame, QLayout, QListWidget, QListWidgetItem, QStackedWidget

from linreg_gui import numerals
from linreg_gui.analysis.checks import Check, checklist
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.study import Study
from linreg_gui.data import edits
from linreg_gui.i18n import later, tr
from linreg_gui.ui.jobs import Job, Lane
from linreg_gui.ui.plots import bars, diagnostics
from linreg_gui.ui.plots.bars import BarPlot, Bars
from linreg_gui.ui.plots.diagnostics import Scatter, ScatterPlot
from linreg_gui.ui.tabs.base import Tab
from linreg_gui.ui.tabs.linking import link_rows, offer_saving
from linreg_gui.ui.theme import icon, theme
from linreg_gui.ui.widgets import STRETCH, boxed, button, column, combo, describe, label, row, set_tone

PICTURES = {
    "spread": (later("Residuals against predictions"), diagnostics.residuals_against_fitted),
    "influence": (later("Leverage and Cook's distance"), diagnostics.leverage_plot),
    "overlap": (later("Overlap between features"), bars.vif_bars),
    "rows": (later("Error on fitted and on new rows"), bars.error_bars),
}


@dataclass(frozen=True)
class _Findings:
    checks: list[Check]
    quantiles: Scatter
    errors: str


def _examine(study: Study) -> _Findings:
    influence = study.influence
    fitted, new = (
        numerals.rounded(error, 4) for error in ((2 * study.problem.minimum_cost) ** 0.5, influence.left_out_rmse)
    )
    errors = tr("Typical error: {fitted} on the fitted rows, {new} to expect on new rows.", fitted=fitted, new=new)
    if alone := int(np.isnan(influence.left_out_errors).sum()):
        errors += " " + tr("(Rows that the others can't predict: {count}.)", count=alone)
    return _Findings(checklist(study), diagnostics.quantile_plot(study), errors)


class CheckTab(Tab):
    def build(self) -> QLayout:
        self.checks: list[Check] = []
        self._picture_lane = Lane(self.document.workers, self)
        self.items, self.advice, self._advice_box = QListWidget(), label(wrap=True), QFrame()
        describe(self.items, tr("Checklist"))
        self.items.setFrameShape(QFrame.Shape.NoFrame)
        self.items.setSpacing(1)
        self.items.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items.currentRowChanged.connect(self._show_check)
        self._advice_box.setLayout(column(self.advice, margin=6))
        self.errors = label(wrap=True)
        describe(
            self.errors,
            tr("Error on fitted and on new rows"),
            tr(
                "Root mean squared error. For new rows, each row is predicted by a fit that leaves it out "
                "(leave-one-out)."
            ),
        )
        side = boxed(
            column(label(tr("Checklist"), "heading"), self.items, self._advice_box, self.errors, grow=self.items)
        )
        side.setFixedWidth(310)

        self.scatter, self.quantiles = ScatterPlot(tr("Residuals")), ScatterPlot(tr("Normal Q-Q plot"))
        offer_saving(self.document, self.scatter, self.quantiles)
        for plot in (self.scatter, self.quantiles):
            link_rows(self.document, plot)
        self.bars: BarPlot | None = None
        self._stack = QStackedWidget()
        self._stack.addWidget(self.scatter)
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
        normal = label(tr("Normal Q-Q plot"), "muted")
        describe(
            normal, normal.text(), tr("If the errors follow a normal distribution, the points lie along the line.")
        )
        left, right = (
            column(self.picture, self._stack, grow=self._stack),
            column(row(normal, STRETCH, self.leave_out), self.quantiles, grow=self.quantiles),
        )
        self.document.row_focused.connect(self._name_focused_row)
        return row(side, left, right, margin=10, spacing=12, grow=(left, right))

    def subject(self, results: Results) -> object:
        return results.study

    def show_results(self, results: Results) -> None:
        self._picture_lane.drop()
        self.in_background(partial(_examine, results.study), self._show_findings)

    def _show_findings(self, findings: _Findings) -> None:
        earlier, self.checks = self.checks, findings.checks
        names = [tr(words) for words, _ in PICTURES.values()]
        names += [tr("Residuals against {name}", name=one.name) for one in self.document.table.columns]
        if names != self._picture_names.stringList():
            self._picture_names.setStringList(names)
        place = self.items.currentRow()
        if [check.fired for check in earlier] != [check.fired for check in self.checks]:
            place = next((at for at, check in enumerate(self.checks) if check.fired), 0)
        with QSignalBlocker(self.items):
            self.items.clear()
            for check in self.checks:
                self.items.addItem(
                    QListWidgetItem(
                        icon("warning", theme().warning) if check.fired else icon("check", theme().good), check.title
                    )
                )
        self.items.setCurrentRow(place)
        self.errors.setText(findings.errors)
        self.quantiles.show_scatter(findings.quantiles)
        self._name_focused_row()

    def _show_check(self, place: int) -> None:
        if self.results is None:
            return
        check = self.checks[place]
        self.advice.setText(check.advice)
        set_tone(self._advice_box, "warning" if check.fired else "plain")
        if check.key is not None:
            self.picture.setCurrentIndex(len(PICTURES) + self.document.table.positions[check.key])
        else:
            self.picture.setCurrentIndex(list(PICTURES).index(check.code) if check.code in PICTURES else 0)
        if check.rows and self.items.hasFocus():
            self.document.cell_wanted.emit((check.rows[0], None))
        self._draw()

    def _draw(self) -> None:
        if self.results is None:
            return
        study, place, makers = self.results.study, self.picture.currentIndex(), [make for _, make in PICTURES.values()]
        make = (
            makers[place]
            if place < len(makers)
            else partial(diagnostics.residuals_against, column=study.table.columns[place - len(makers)])
        )
        self._picture_lane.replace(Job(partial(make, study), self._show_picture))

    def _show_picture(self, picture: Scatter | Bars) -> None:
        if isinstance(picture, Scatter):
            self.scatter.show_scatter(picture)
        else:
            if self.bars is None:
                self.bars = BarPlot(tr("Checks"))
                offer_saving(self.document, self.bars)
                self._stack.addWidget(self.bars)
            self.bars.show_bars(picture)
        self._stack.setCurrentIndex(isinstance(picture, Bars))

    def _name_focused_row(self) -> None:
        focused, table = self.document.focused_row, self.document.table
        used = self.results.study.selection.used if self.results else ()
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

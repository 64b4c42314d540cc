"""From a result back to the input that gives it."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLayout, QWidget

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.short_names import ON_A_BUTTON
from linreg_gui.data.typed_values import typed_value
from linreg_gui.data.units import PERCENT, Peers
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.predicting.inverse import solved_rows
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.project.report import Asked
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import keep, owned_lane
from linreg_gui.ui.kit.controls import combo
from linreg_gui.ui.kit.dialog import line_edit
from linreg_gui.ui.kit.layout import column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.part_views import KeyFigureLabels, TextLabel
from linreg_gui.ui.kit.section_page import IN_CONTROLS
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.plots.response import ResponsePlot
from linreg_gui.ui.predict.form_page import FormPage
from linreg_gui.ui.predict.weight_field import WeightField
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.predictions import solved_listing
from linreg_gui.wording.sections.backwards import MOST_ROWS_READ_BACK, backwards_section, result_wanted_name
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.topics.predicting import backwards_question

_MOST_OFFERED = 2000


class BackwardsPage(FormPage):
    why_not = later("This needs a feature that is a number.")
    _asked: Asked | None = None

    def applies_to(self, results: Results) -> bool:
        return any(not feature.is_category for feature in results.sample.terms.features.values())

    def build(self) -> QLayout:
        self.result, self.free = line_edit(tr("Result wanted")), combo(tr("Input to find"), letters=16)
        self.result.setAlignment(Qt.AlignmentFlag.AlignRight)
        keep(self.document, "result wanted", self.result)
        self.result.textChanged.connect(self.recalculate)
        self.free.activated.connect(self._choose)
        self._result_name, self._rows_lane = label(), owned_lane(self.document, self)
        asking = QFormLayout()
        asking.addRow(self._result_name, self.result)
        asking.addRow(label(tr("Input to find")), self.free)
        self._solved_rows: Listing | None = None
        self.table_rows = ListingView(tr("Rows of the table"))
        left = column(asking, fields := self.make_form(), self.table_rows, spacing=12, grow=(fields, self.table_rows))
        answer, self.remarks = KeyFigureLabels(tr("Value found")), TextLabel()
        self.weight = WeightField(self.document)
        self.weight.changed.connect(self.recalculate)
        self.plot = ResponsePlot()
        attach(self.document, backwards=self.plot)
        response = PictureView(self.plot)
        self.place(
            wanted=IN_CONTROLS,
            inputs=IN_CONTROLS,
            answer=answer,
            remarks=self.remarks,
            response=response,
            table_rows=self.table_rows,
        )
        right = column(answer.caption, answer.value, self.weight, self.remarks, response, spacing=2, grow=response)
        return row(left, right, margin=14, spacing=24, grow=(left, right))

    def first_field(self) -> QWidget:
        return self.result

    def asked(self, sample: Sample) -> Iterable[Feature]:
        assert self.results is not None
        self._offer_inputs(self.results.exact)
        self._result_name.setText(sample.table.short_names.within(result_wanted_name(sample), ON_A_BUTTON))
        self.result.setPlaceholderText(tr("such as 50%") if sample.family.predicts_a_chance else "")
        self._solve_table_rows(self.results.exact)
        return [feature for feature in super().asked(sample) if feature.key != self.free.currentData()]

    def question(self) -> Asked | None:
        has_rows = self._solved_rows is not None and bool(self._solved_rows.rows)
        return self._asked if has_rows or (self._asked and "wanted" in self._asked.details) else None

    def calculate(self, results: Results) -> None:
        sample, text = results.sample, self.result.text()
        point = self.point | self.weight.ask_for(results.exact)
        if (feature := sample.inputs.features.get(self.free.currentData())) is None:
            self.show_section(None)
            self.remarks.setText(tr(self.why_not))
            return
        if sample.family.predicts_a_chance:
            wanted = PERCENT.read(text, Peers(numerals.marks.decimal))
        else:
            wanted = typed_value(sample.target, text)
        self._asked = backwards_question(sample, feature.key, wanted, point)
        self.in_background(partial(backwards_section, results.exact, point, feature, wanted), self._show)

    def _offer_inputs(self, fitted: Fitted) -> None:
        """Until the user picks one, it is the most important that is found."""
        numeric = [feature for feature in fitted.sample.inputs.features.values() if not feature.is_category]
        self.free.clear()
        for feature in numeric[:_MOST_OFFERED]:
            self.free.addItem(fitted.sample.table.short_names.of(feature.name), feature.key)
        effects = fitted.analysis.columns
        keys = [feature.key for feature in numeric[:_MOST_OFFERED] if feature.key in effects]
        importances = np.nan_to_num([effects[key].importance for key in keys])
        most_important = keys[importances.argmax()] if keys else None
        wanted = self.document.view.controls.get("input to find", most_important)
        self.free.setCurrentIndex(max(self.free.findData(wanted), 0))

    def _solve_table_rows(self, fitted: Fitted) -> None:
        """They don't depend on what is typed, so they have a lane of their own."""
        self._solved_rows = None
        self.table_rows.hide()
        if feature := fitted.sample.inputs.features.get(self.free.currentData()):

            def solve() -> Listing:
                return solved_listing(fitted.sample, feature, solved_rows(fitted, feature.key, MOST_ROWS_READ_BACK))

            self._rows_lane.replace(Job(solve, self._show_table_rows))

    def _show(self, section: Section) -> None:
        self.show_section(section.with_parts(table_rows=self._solved_rows))

    def _show_table_rows(self, listing: Listing) -> None:
        self._solved_rows = listing
        if self.section:
            self.show_parts(table_rows=listing)

    def _choose(self, at: int) -> None:
        self.document.view.controls["input to find"] = self.free.itemData(at)
        self.fill_form()

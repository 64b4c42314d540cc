"""From a result back to the input that gives it."""

import math
from collections.abc import Iterable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLayout, QWidget

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.data.typed_values import typed_value
from linreg_gui.data.units import PERCENT, Peers
from linreg_gui.fitting.predicting.inverse import Solved, solve_for, solved_rows
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import follow, keep, owned_lane
from linreg_gui.ui.kit.controls import combo
from linreg_gui.ui.kit.dialog import line_edit
from linreg_gui.ui.kit.layout import column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.text import describe, label, shortened
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.plots.response import Response, ResponsePlot
from linreg_gui.ui.predict.form_page import FormPage, responses
from linreg_gui.ui.predict.weight_field import WeightField
from linreg_gui.wording.amounts import target_words
from linreg_gui.wording.predictions import about_solved, solved_listing
from linreg_gui.wording.reliability import about_the_weight
from linreg_gui.wording.terms import value_text

_MOST_ROWS = 200


class BackwardsPage(FormPage):
    why_not = later("This needs a feature that is a number.")

    def applies_to(self, results: Results) -> bool:
        return any(not feature.is_category for feature in results.sample.terms.features.values())

    def build(self) -> QLayout:
        self.result, self.free = line_edit(tr("Result wanted")), combo(tr("Input to find"), letters=16)
        self.result.setAlignment(Qt.AlignmentFlag.AlignRight)
        keep(self.document, "result wanted", self.result)
        follow(self.document.opened, self, self.result.clear)
        self.result.textChanged.connect(self.recalculate)
        self.free.activated.connect(self._choose)
        self._result_name, self._rows_lane = label(), owned_lane(self.document, self)
        asking = QFormLayout()
        asking.addRow(self._result_name, self.result)
        asking.addRow(label(tr("Input to find")), self.free)
        self.table_rows = ListingView(tr("Rows of the table"))
        left = column(asking, fields := self.make_form(), self.table_rows, spacing=12, grow=(fields, self.table_rows))
        self.caption, self.value, self.remarks = label(role="muted", wrap=True), label(role="large"), label(wrap=True)
        describe(self.value, tr("Value found"))
        self.weight = WeightField(self.document)
        self.weight.changed.connect(self.recalculate)
        self.plot = ResponsePlot()
        attach(self.document, backwards=self.plot)
        right = column(self.caption, self.value, self.weight, self.remarks, self.plot, spacing=2, grow=self.plot)
        return row(left, right, margin=14, spacing=24, grow=(left, right))

    def first_field(self) -> QWidget:
        return self.result

    def asked(self, sample: Sample) -> Iterable[Feature]:
        numeric = [one for one in sample.inputs.features.values() if not one.is_category]
        self.free.clear()
        for one in numeric[:2000]:
            self.free.addItem(one.name, one.key)
        columns = self.results.exact.analysis.columns if self.results else {}
        shares = {one.key: np.nan_to_num(columns[one.key].importance) for one in numeric if one.key in columns}
        wanted = self.document.view.controls.get("input to find", max(shares, key=shares.__getitem__, default=None))
        self.free.setCurrentIndex(max(self.free.findData(wanted), 0))
        self._result_name.setText(
            tr("{target} should be", target=shortened(target_words(sample), self.fontMetrics(), 220))
        )
        self.table_rows.hide()
        if numeric and self.results:
            feature = sample.inputs.features[self.free.currentData()]
            self._rows_lane.replace(
                Job(
                    partial(solved_rows, self.results.exact, feature.key, _MOST_ROWS),
                    partial(self._list, sample, feature),
                )
            )
        return [one for one in super().asked(sample) if one.key != self.free.currentData()]

    def calculate(self, results: Results) -> None:
        def solve(feature: Feature) -> tuple[Solved | None, Response]:
            is_asked = not math.isnan(wanted + sum(value for key, value in point.items() if key != feature.key))
            found = solve_for(results.exact, point | weight, feature.key, wanted) if is_asked else None
            answer = found.answers[0] if found and found.answers else math.nan
            return found, responses(results.exact, point | weight | {feature.key: answer}, [feature], wanted)[0]

        sample, point, text = results.sample, self.point, self.result.text()
        weight = self.weight.ask_for(results.exact)
        if (feature := sample.inputs.features.get(self.free.currentData(), None)) is None:
            self.remarks.setText(tr(self.why_not))
            return
        if sample.family.predicts_a_chance:
            wanted = PERCENT.read(text, Peers(numerals.marks.decimal))
        else:
            wanted = typed_value(sample.target, text)
        self.in_background(partial(solve, feature), lambda found: self._show(sample, *found))

    def _show(self, sample: Sample, found: Solved | None, curve: Response) -> None:
        feature, assumption = curve.feature, ""
        if found and self.results and not math.isnan(found.low):
            assumption = about_the_weight(self.results.exact, found.point)
        self.caption.setText(tr("The {name} at which this result is predicted", name=feature.name))
        self.value.setText(value_text(feature, found.answers[0], 5) if found and found.answers else numerals.ABSENT)
        self.remarks.setText(
            sentences([*about_solved(sample, feature, found), assumption])
            if found
            else tr("Type the result, and a value for each other input.")
        )
        self.plot.show_response(curve, sample)

    def _list(self, sample: Sample, feature: Feature, rows: dict[int, Solved]) -> None:
        self.table_rows.show_listing(solved_listing(sample, feature, rows))
        self.table_rows.setVisible(bool(rows))

    def _choose(self, at: int) -> None:
        self.document.view.controls["input to find"] = self.free.itemData(at)
        self.fill_form()

"""Typing in values and getting a prediction."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QLayout

from linreg_gui.base.i18n import tr
from linreg_gui.export.formats.workbook import WORKBOOK
from linreg_gui.fitting.predicting.cases import case_at, point_of, stands_for
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample.reliability import WEIGHT
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.project.cases import Case
from linreg_gui.project.report import Asked
from linreg_gui.state.explaining import explain_what_if
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.part_views import KeyFigureLabels, TextLabel
from linreg_gui.ui.kit.section_page import IN_CONTROLS
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.plots.response import ResponsePlot
from linreg_gui.ui.predict.form_page import FormPage
from linreg_gui.ui.predict.kept_cases import KeptCases
from linreg_gui.ui.predict.weight_field import WeightField
from linreg_gui.wording.cases import next_case_name
from linreg_gui.wording.charts.response import Response, responses
from linreg_gui.wording.sections.base import KeyFigure, Section
from linreg_gui.wording.sections.cases import cases_section
from linreg_gui.wording.sections.what_if import what_if_section
from linreg_gui.wording.topics.cases import ask_to_compare, ask_what_if


def _answer(
    results: Results, point: dict[int, float], shown: list[Feature], compared: list[Case]
) -> tuple[Section, list[Response]]:
    section = what_if_section(results, point)
    if compared:
        section = section.with_parts(cases=cases_section(results.exact, compared))
    prediction = section.parts["prediction"]
    assert isinstance(prediction, KeyFigure)
    return section, responses(results.exact, point, shown, prediction.value)


class WhatIfPage(FormPage):
    def build(self) -> QLayout:
        self._responses: dict[int, Response] = {}
        self._kept: tuple[Case, ...] = ()
        self._in_form: Case | None = None
        self._compared: list[Case] = []
        self.other_file = button(
            tr("Predict for another file…"), lambda: self.document.command_wanted.emit("other_file")
        )
        self.workbook = button(tr(WORKBOOK.title), lambda: self.document.command_wanted.emit("workbook"))
        fields = self.make_form()
        self.keep = button(tr("Keep this case"), self._keep)
        describe(self.keep, tr("Keep this case"), tr("Keep these values under a name, to compare others with them."))
        self.why = button(tr("Why this number?"), partial(explain_what_if, self.document), "link")
        self.after_form = [self.keep, self.workbook, self.other_file]
        left = column(fields, row(self.keep, self.workbook, self.other_file, STRETCH), grow=fields)
        right = self._build_answer()
        self.cases = KeptCases(self.document)
        self.cases.recalled.connect(self._recall)
        self.place(**self.cases.views)
        follow(self.document.results_changed, self, self._follow_cases)
        above = row(left, right, spacing=24, grow=(left, right))
        return column(above, self.cases, margin=14, spacing=10, grow=above)

    def _build_answer(self) -> QLayout:
        prediction = KeyFigureLabels(tr("Prediction"))
        of_a_row, of_the_mean = TextLabel(wrap=False), TextLabel(wrap=False)
        describe(
            of_a_row, tr("Prediction interval"), tr("Where one new row with these values will fall, 95 times in 100.")
        )
        describe(
            of_the_mean, tr("Confidence interval"), tr("Where the average of many such rows lies, with 95% confidence.")
        )
        self.weight, about_weight, remarks = WeightField(self.document), TextLabel("muted"), TextLabel("warning")
        self.weight.changed.connect(self.recalculate)
        self.plot = ResponsePlot()
        attach(self.document, response=self.plot)
        response = PictureView(self.plot)
        self.place(
            prediction=prediction,
            row_interval=of_a_row,
            mean_interval=of_the_mean,
            weight=about_weight,
            remarks=remarks,
            inputs=IN_CONTROLS,
            response=response,
        )
        figures = row(prediction.value, STRETCH, column(of_a_row, of_the_mean, spacing=0))
        caption = row(prediction.caption, self.why, grow=prediction.caption)
        return column(caption, figures, self.weight, about_weight, remarks, response, spacing=2, grow=response)

    def question(self) -> Asked | None:
        if self.section is None:
            return None
        if len(self._compared) > 1:
            return ask_to_compare(self._compared)
        if self._in_form is None:
            return None
        # One that is listed alone is kept, and has the form's values.
        return ask_what_if(self._compared[0] if self._compared else replace(self._in_form, name=""))

    def calculate(self, results: Results) -> None:
        point = self.point | self.weight.ask_for(results.exact)
        shown = [line.feature for line in self.rows]
        kept = self._kept = results.project.cases
        is_complete = all(map(math.isfinite, self.point.values()))
        self._in_form = case_at(results.exact, next_case_name(kept), point) if is_complete else None
        self.keep.setEnabled(self._unkept is not None)
        self._compared = [*kept, self._unkept] if kept and self._unkept else list(kept)
        self.in_background(partial(_answer, results, point, shown, self._compared), lambda answer: self._show(*answer))

    @property
    def _unkept(self) -> Case | None:
        """The values in the form, unless a kept case has them."""
        in_form = self._in_form
        if in_form is None or self.results is None:
            return None
        return None if any(stands_for(self.results.exact, case, in_form) for case in self._kept) else in_form

    def _keep(self) -> None:
        if self.results and self.point and (case := self._unkept):
            self.document.change(lambda project: replace(project, cases=(*project.cases, case)))
            self.enter()

    def _recall(self, case: Case) -> None:
        """An input that the case lacks stays as it is."""
        if self.results is None or not self.point:
            return
        fitted, typed = self.results.exact, self.document.view.typed
        point = point_of(fitted, case).point
        for key, feature in fitted.sample.inputs.features.items():
            if math.isfinite(point[key]):
                typed[feature.meaning] = point[key], ""
        if fitted.reliability and WEIGHT in point:
            typed[fitted.reliability.feature.meaning] = point[WEIGHT], ""
        self.point = self.point | self.document.view.typed_point(fitted.sample)
        self.fill_form()

    def _follow_cases(self) -> None:
        if self.results and self.results.project.cases != self._kept and self.isVisible():
            self.recalculate()

    def _show(self, section: Section, curves: list[Response]) -> None:
        self.show_section(section)
        self.cases.show_cases(self._kept, self._in_form, is_form_listed=self._unkept is not None)
        self._responses = {curve.feature.key: curve for curve in curves}
        ys = np.concatenate([np.empty(0), *(curve.ys for curve in curves)])
        for line in self.rows:
            line.thumbnail.show_response(self._responses[line.feature.key], (np.fmin.reduce(ys), np.fmax.reduce(ys)))
        self.focus_input(self.featured)

    def focus_input(self, key: int | None) -> None:
        self.featured = key if key in self._responses else next(iter(self._responses), None)
        if self.featured is not None and self.results:
            self.show_parts(response=self._responses[self.featured].picture())

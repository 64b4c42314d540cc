"""Typing in values and getting a prediction."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QLayout

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.part_views import KeyFigureLabels, TextLabel
from linreg_gui.ui.kit.section_page import IN_CONTROLS
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.plots.response import ResponsePlot
from linreg_gui.ui.predict.form_page import FormPage
from linreg_gui.ui.predict.weight_field import WeightField
from linreg_gui.wording.charts.response import Response, responses
from linreg_gui.wording.sections.base import KeyFigure, Section
from linreg_gui.wording.sections.what_if import what_if_section


def _answer(results: Results, point: dict[int, float], shown: list[Feature]) -> tuple[Section, list[Response]]:
    section = what_if_section(results, point)
    prediction = section.parts["prediction"]
    assert isinstance(prediction, KeyFigure)
    return section, responses(results.exact, point, shown, prediction.value)


class WhatIfPage(FormPage):
    def build(self) -> QLayout:
        self._responses: dict[int, Response] = {}
        self.other_file = button(
            tr("Predict for another file…"), lambda: self.document.command_wanted.emit("other_file")
        )
        self.workbook = button(tr("Export workbook…"), lambda: self.document.command_wanted.emit("workbook"))
        fields = self.make_form()
        self.after_form = [self.workbook, self.other_file]
        left = column(fields, row(self.workbook, self.other_file, STRETCH), grow=fields)
        right = self._build_answer()
        return row(left, right, margin=14, spacing=24, grow=(left, right))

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
        return column(
            prediction.caption, figures, self.weight, about_weight, remarks, response, spacing=2, grow=response
        )

    def calculate(self, results: Results) -> None:
        point = self.point | self.weight.ask_for(results.exact)
        shown = [line.feature for line in self.rows]
        self.in_background(partial(_answer, results, point, shown), lambda answer: self._show(*answer))

    def _show(self, section: Section, curves: list[Response]) -> None:
        self.show_section(section)
        self._responses = {curve.feature.key: curve for curve in curves}
        ys = np.concatenate([np.empty(0), *(curve.ys for curve in curves)])
        for line in self.rows:
            line.thumbnail.show_response(self._responses[line.feature.key], (np.fmin.reduce(ys), np.fmax.reduce(ys)))
        self.focus_input(self.featured)

    def focus_input(self, key: int | None) -> None:
        self.featured = key if key in self._responses else next(iter(self._responses), None)
        if self.featured is not None and self.results:
            self.show_parts(response=self._responses[self.featured].picture())

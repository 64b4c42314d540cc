"""Typing in values and getting a prediction."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtWidgets import QLayout

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.plots.response import Response, ResponsePlot
from linreg_gui.ui.predict.form_page import FormPage, responses
from linreg_gui.ui.predict.weight_field import WeightField
from linreg_gui.wording.amounts import target_value
from linreg_gui.wording.predictions import predicted_name, remarks_on
from linreg_gui.wording.reliability import about_the_weight


@dataclass(frozen=True)
class _Outcome:
    prediction: Predictions
    remarks: list[str]
    responses: dict[int, Response]
    about_weight: str


def _evaluate(fitted: Fitted, point: dict[int, float], shown: list[Feature]) -> _Outcome:
    found = fitted.predict_point(point)
    value = float(found.value[0]) if found.determined[0] else math.nan
    curves = responses(fitted, point, shown, value) if shown else []
    by_key = {curve.feature.key: curve for curve in curves}
    return _Outcome(found, remarks_on(fitted, point, found), by_key, about_the_weight(fitted, point))


class WhatIfPage(FormPage):
    def build(self) -> QLayout:
        self._responses: dict[int, Response] = {}
        self.other_file = button(
            tr("Predict for another file…"), lambda: self.document.command_wanted.emit("other_file")
        )
        self.workbook = button(tr("Export workbook…"), lambda: self.document.command_wanted.emit("workbook"))
        left = column(fields := self.make_form(), row(self.workbook, self.other_file, STRETCH), grow=fields)
        self.after_form = [self.workbook, self.other_file]
        self.caption, self.value = label(role="muted", wrap=True), label(role="large")
        describe(self.value, tr("Prediction"))
        self.single, self.mean, self.remarks = label(), label(), label(role="warning", wrap=True)
        describe(
            self.single,
            tr("Prediction interval"),
            tr("Where one new row with these values will fall, 95 times in 100."),
        )
        describe(
            self.mean, tr("Confidence interval"), tr("Where the average of many such rows lies, with 95% confidence.")
        )
        self.weight, self.about_weight = WeightField(self.document), label(role="muted", wrap=True)
        self.weight.changed.connect(self.recalculate)
        self.plot = ResponsePlot()
        attach(self.document, response=self.plot)
        figures = row(self.value, STRETCH, column(self.single, self.mean, spacing=0))
        right = column(
            self.caption, figures, self.weight, self.about_weight, self.remarks, self.plot, spacing=2, grow=self.plot
        )
        return row(left, right, margin=14, spacing=24, grow=(left, right))

    def calculate(self, results: Results) -> None:
        point = self.point | self.weight.ask_for(results.exact)
        self.in_background(partial(_evaluate, results.exact, point, [line.feature for line in self.rows]), self._show)

    def _show(self, outcome: _Outcome) -> None:
        assert self.results is not None
        found, sample = outcome.prediction, self.results.sample
        written, caption = partial(target_value, sample), predicted_name(sample)
        unfinished = tr("{name}, by the exact solution rather than the unfinished run", name=caption)
        self.caption.setText(caption if self.results.lab.run.is_finished else unfinished)
        self.value.setText(written(found.value[0] if found.determined[0] else math.nan))
        # One row of a yes/no target is simply yes or no.
        single = (found.low[0], found.high[0]) if sample.family.has_row_interval else (math.nan, math.nan)
        for text, (low, high), words in (
            (self.single, single, later("One row (95%): {low} to {high}")),
            (self.mean, (found.mean_low[0], found.mean_high[0]), later("Their mean (95%): {low} to {high}")),
        ):
            text.setText(tr(words, low=written(low), high=written(high)) if math.isfinite(low + high) else "")
        self.about_weight.setText(outcome.about_weight)
        self.about_weight.setVisible(bool(outcome.about_weight and self.single.text()))
        self.remarks.setText(sentences(outcome.remarks))
        self.remarks.setVisible(bool(outcome.remarks))
        self._responses = outcome.responses
        ys = np.concatenate([np.empty(0), *(response.ys for response in self._responses.values())])
        for line in self.rows:
            line.thumbnail.show_response(self._responses[line.feature.key], (np.fmin.reduce(ys), np.fmax.reduce(ys)))
        self.feature(self.featured)

    def feature(self, key: int | None) -> None:
        self.featured = key if key in self._responses else next(iter(self._responses), None)
        if self.featured is not None and self.results:
            self.plot.show_response(self._responses[self.featured], self.results.sample)

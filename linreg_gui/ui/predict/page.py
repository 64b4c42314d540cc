"""Typing in values and getting a prediction."""

import math
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.data.words import folded
from linreg_gui.fitting.fitted import Fitted, Predictions
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.terms import Feature
from linreg_gui.ui.kit.binding import keep
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, boxed, clear_layout, column, row, scrolling
from linreg_gui.ui.kit.page import ResultPage
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.plots.response import Response, ResponsePlot
from linreg_gui.ui.predict.form import InputRow
from linreg_gui.wording.predictions import prediction_text, remarks_on

_MOST_FIELDS = 20


@dataclass(frozen=True)
class _Outcome:
    prediction: Predictions
    remarks: list[str]
    responses: dict[int, Response]


def _evaluate(fitted: Fitted, point: dict[int, float], shown: list[Feature]) -> _Outcome:
    found, ranges = fitted.predict_point(point), fitted.sample.spans
    responses = {}
    for feature in shown:
        span, here = ranges[feature.key], point[feature.key]
        xs = (
            np.arange(float(len(feature.levels)))
            if feature.levels
            else np.linspace(np.fmin(span.low, here), np.fmax(span.high, here), 41)
        )
        along = fitted.predict_along(point, feature.key, xs)
        responses[feature.key] = Response(
            feature,
            xs,
            along.value,
            along.prediction,
            (here, float(found.value[0]) if found.determined[0] else math.nan),
        )
    return _Outcome(found, remarks_on(fitted, point, found), responses)


class PredictPage(ResultPage):
    _wants_focus = False

    def build(self) -> QLayout:
        self.rows: list[InputRow] = []
        self._point: dict[int, float] = {}
        self._responses: dict[int, Response] = {}
        self._featured: int | None = None
        self.search, self._form = QLineEdit(), column(spacing=6)
        describe(self.search, tr("Search the columns"))
        self.search.setPlaceholderText(tr("Search the columns; those not listed stay at typical values"))
        keep(self.document, "predict search", self.search)
        self.search.textChanged.connect(self._build_form)
        self.other_file = button(
            tr("Predict for another file…"), lambda: self.document.command_wanted.emit("other_file")
        )
        self.workbook = button(tr("Export workbook…"), lambda: self.document.command_wanted.emit("workbook"))
        fields = scrolling(boxed(column(self._form, STRETCH)))
        left = column(self.search, fields, row(self.workbook, self.other_file, STRETCH), grow=fields)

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
        self.plot = ResponsePlot()
        attach(self.document, response=self.plot)
        figures = row(self.value, STRETCH, column(self.single, self.mean, spacing=0))
        right = column(self.caption, figures, self.remarks, self.plot, spacing=2, grow=self.plot)
        return row(left, right, margin=14, spacing=24, grow=(left, right))

    @property
    def areas(self) -> list[QWidget]:
        return [self]

    def enter(self) -> None:
        """The form may still be on its way."""
        self._wants_focus = True
        self.setFocus()
        self._focus_form()

    def _focus_form(self) -> None:
        if self._wants_focus and self.results and self._point and self.rows:
            self._wants_focus = False
            self.rows[0].field.setFocus(Qt.FocusReason.TabFocusReason)

    def subject(self, results: Results) -> object:
        return super().subject(results), results.lab.run.is_finished

    def show_results(self, results: Results) -> None:
        self._point = {}
        self.in_background(lambda: results.sample.typical_point, self._adopt)

    def _adopt(self, typical: dict[int, float]) -> None:
        assert self.results is not None
        self._point = typical | self.document.view.typed_point(self.results.sample)
        self._wants_focus |= any(line.field.hasFocus() for line in self.rows)
        self.search.setVisible(len(typical) > _MOST_FIELDS or bool(self.search.text()))
        self._build_form()

    def _build_form(self) -> None:
        if self.results is None or not self._point:
            return
        wanted, sample, typed = folded(self.search.text()), self.results.sample, self.document.view.typed
        shown = [one for one in sample.terms.features.values() if wanted in one.name.casefold()][:_MOST_FIELDS]
        clear_layout(self._form)
        self.rows = [
            InputRow(one, sample.spans[one.key], *typed.get(one.meaning, (self._point[one.key], ""))) for one in shown
        ]
        for line in self.rows:
            line.changed.connect(self._change)
            line.entered.connect(self._feature)
            self._form.addWidget(line)
            line.show()
        for before, after in pairwise(
            [self.search, *(line.field for line in self.rows), self.workbook, self.other_file]
        ):
            self.setTabOrder(before, after)
        self._focus_form()
        self._calculate()

    def _change(self, feature: Feature, value: float, text: str) -> None:
        self.document.view.typed[feature.meaning] = value, text
        self._point, self._featured = self._point | {feature.key: value}, feature.key
        self._calculate()

    def _calculate(self) -> None:
        if self.results and len(self._point) == len(self.results.sample.terms.features):
            self.in_background(
                partial(_evaluate, self.results.exact, self._point, [line.feature for line in self.rows]),
                self._show,
            )

    def _show(self, outcome: _Outcome) -> None:
        assert self.results is not None
        found, target = outcome.prediction, self.results.sample.target
        written = partial(prediction_text, self.results.sample)
        value = float(found.value[0]) if found.determined[0] else math.nan
        plain, exact = (
            later("Predicted {target}"),
            later("Predicted {target}, by the exact solution rather than the unfinished run"),
        )
        self.caption.setText(tr(plain if self.results.lab.run.is_finished else exact, target=target.name))
        self.value.setText(written(value))
        margins = (
            (self.single, found.prediction[0], later("One row (95%): {low} to {high}")),
            (self.mean, found.confidence[0], later("Their mean (95%): {low} to {high}")),
        )
        for text, margin, words in margins:
            text.setText(
                tr(words, low=written(value - margin), high=written(value + margin))
                if math.isfinite(value + margin)
                else ""
            )
        self.remarks.setText(sentences(outcome.remarks))
        self.remarks.setVisible(bool(outcome.remarks))
        self._responses = outcome.responses
        ys = np.concatenate([np.empty(0), *(response.ys for response in self._responses.values())])
        for line in self.rows:
            line.thumbnail.show_response(self._responses[line.feature.key], (np.fmin.reduce(ys), np.fmax.reduce(ys)))
        self._feature(self._featured)

    def _feature(self, key: int | None) -> None:
        self._featured = key if key in self._responses else next(iter(self._responses), None)
        if self._featured is not None and self.results:
            self.plot.show_response(self._responses[self._featured], self.results.sample.target.name)

"""Typing in values and getting a prediction."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QLineEdit

from linreg_gui import numerals
from linreg_gui.analysis.prediction import Predictions, Span, predict, remarks_on, spans, varied
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.terms import Input
from linreg_gui.data.dates import date_text
from linreg_gui.data.words import folded
from linreg_gui.i18n import later, sentences, tr
from linreg_gui.ui.plots.response import Response, ResponsePlot
from linreg_gui.ui.tabs.base import Tab
from linreg_gui.ui.tabs.linking import offer_saving
from linreg_gui.ui.tabs.predict_form import InputRow
from linreg_gui.ui.widgets import STRETCH, boxed, button, clear_layout, column, describe, label, row, scrolling

_MOST_FIELDS = 20


@dataclass(frozen=True)
class _Outcome:
    prediction: Predictions
    remarks: list[str]
    responses: dict[int, Response]


def _evaluate(results: Results, ranges: dict[int, Span], point: dict[int, float], shown: list[Input]) -> _Outcome:
    found = predict(results, {key: np.array([value]) for key, value in point.items()})
    responses = {}
    for given in shown:
        span, here = ranges[given.key], point[given.key]
        xs = (
            np.arange(float(len(given.levels)))
            if given.levels
            else np.linspace(np.fmin(span.low, here), np.fmax(span.high, here), 41)
        )
        along = predict(results, varied(point, given.key, xs))
        responses[given.key] = Response(
            given, xs, along.value, along.prediction, (here, float(found.value[0]) if found.determined[0] else math.nan)
        )
    return _Outcome(found, remarks_on(results.study, ranges, point, found), responses)


class PredictTab(Tab):
    other_file_wanted = Signal()
    workbook_wanted = Signal()

    def build(self) -> QLayout:
        self.rows: list[InputRow] = []
        self._inputs: tuple[Input, ...] = ()
        self._spans: dict[int, Span] = {}
        self._point: dict[int, float] = {}
        self._typed: set[int] = set()
        self._responses: dict[int, Response] = {}
        self._featured: int | None = None
        self.search, self._form = QLineEdit(), column(spacing=3)
        describe(self.search, tr("Search the columns"))
        self.search.setPlaceholderText(tr("Search the columns; those not listed stay at typical values"))
        self.search.textChanged.connect(self._build_form)
        self.other_file = button(tr("Predict for another file…"), self.other_file_wanted.emit)
        self.workbook = button(tr("Export workbook…"), self.workbook_wanted.emit)
        fields = scrolling(boxed(column(self._form, STRETCH)))
        left = column(self.search, fields, row(self.other_file, self.workbook, STRETCH), grow=fields)

        self.caption, self.value = label(role="muted", wrap=True), label(role="large")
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
        offer_saving(self.document, self.plot)
        figures = row(self.value, STRETCH, column(self.single, self.mean, spacing=0))
        right = column(self.caption, figures, self.remarks, self.plot, spacing=2, grow=self.plot)
        self.document.opened.connect(self._forget_typing)
        return row(left, right, margin=10, spacing=18, grow=(left, right))

    def subject(self, results: Results) -> object:
        return super().subject(results), results.run.is_finished

    def show_results(self, results: Results) -> None:
        self.in_background(partial(spans, results.study), self._adopt)

    def _forget_typing(self) -> None:
        self._typed.clear()

    def _adopt(self, ranges: dict[int, Span]) -> None:
        """What was typed stays through a refit, as long as it still means the same."""
        assert self.results is not None
        inputs, before = self.results.study.terms.inputs, set(self._inputs)
        self._typed &= {given.key for given in inputs if given in before}
        self._point = {key: self._point[key] if key in self._typed else span.typical for key, span in ranges.items()}
        self._inputs, self._spans = inputs, ranges
        self.search.setVisible(len(inputs) > _MOST_FIELDS or bool(self.search.text()))
        self._build_form()

    def _build_form(self) -> None:
        wanted = folded(self.search.text())
        shown = [given for given in self._inputs if wanted in given.name.casefold()][:_MOST_FIELDS]
        clear_layout(self._form)
        self.rows = [InputRow(given, self._spans[given.key], self._point[given.key]) for given in shown]
        for line in self.rows:
            line.changed.connect(self._change)
            line.entered.connect(self._feature)
            self._form.addWidget(line)
        self._calculate()

    def _change(self, key: int, value: float) -> None:
        self._point, self._featured = self._point | {key: value}, key
        self._typed.add(key)
        self._calculate()

    def _calculate(self) -> None:
        if self.results:
            self.document.prediction_point = self.results.study, self._point
            self.in_background(
                partial(_evaluate, self.results, self._spans, self._point, [line.given for line in self.rows]),
                self._show,
            )

    def _show(self, outcome: _Outcome) -> None:
        assert self.results is not None
        found, target = outcome.prediction, self.results.study.target
        written = (
            (lambda days: date_text(round(days))) if target.kind == "date" else partial(numerals.rounded, digits=5)
        )
        value = float(found.value[0]) if found.determined[0] else math.nan
        plain, exact = (
            later("Predicted {target}"),
            later("Predicted {target}, by the exact solution rather than the unfinished run"),
        )
        self.caption.setText(tr(plain if self.results.run.is_finished else exact, target=target.name))
        self.value.setText(written(value) if math.isfinite(value) else numerals.ABSENT)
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
            line.thumbnail.show_response(self._responses[line.given.key], (np.fmin.reduce(ys), np.fmax.reduce(ys)))
        self._feature(self._featured)

    def _feature(self, key: int | None) -> None:
        self._featured = key if key in self._responses else next(iter(self._responses), None)
        if self._featured is not None and self.results:
            self.plot.show_response(self._responses[self._featured], self.results.study.target.name)

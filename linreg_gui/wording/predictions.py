"""Predictions in words and as listings."""

import math
from collections.abc import Mapping

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.cells import Cells, text_cells
from linreg_gui.data.days import date_text
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.names import distinct_names
from linreg_gui.data.parsing.numbers import UNIT_SHARES, is_clock_unit
from linreg_gui.data.table import Column, Table
from linreg_gui.fitting.fitted import Fitted, Predictions
from linreg_gui.fitting.other_file import FilePredictions, UnitDoubt
from linreg_gui.fitting.sample import Sample
from linreg_gui.wording.listing import Day, Listing, Value


def prediction_text(sample: Sample, value: float) -> str:
    if not math.isfinite(value):
        return numerals.ABSENT
    return date_text(round(value)) if sample.target.kind == Kind.DATE else numerals.rounded(value, 5)


def remarks_on(fitted: Fitted, point: Mapping[int, float], found: Predictions) -> list[str]:
    """Why the prediction for one point is missing, or should not be trusted."""
    features, spans = fitted.sample.terms.features.values(), fitted.sample.spans
    if unreadable := [feature for feature in features if np.isnan(point[feature.key])]:
        dates = [tr("Write dates as 2024-01-31.")] * any(feature.kind == Kind.DATE for feature in unreadable)
        return [tr("Type a value for {names}.", names=[feature.name for feature in unreadable]), *dates]
    if np.isnan(found.value[0]):
        return [tr("The model can't take these values: a logarithm needs a value above 0, and none may be huge.")]
    if not found.determined[0]:
        words = later(
            "The data don't determine this prediction: equally good answers disagree about it. Drop a column that "
            "repeats others."
        )
        return [tr(words)]
    if outside := [one.name for one in features if not spans[one.key].low <= point[one.key] <= spans[one.key].high]:
        return [tr("Outside the data: {names}. The model may not hold there.", names=outside)]
    if found.leverage[0] > 1.5 * fitted.influence.leverage.max():
        return [tr("Outside the data: no fitted row combines values like these. The model may not hold there.")]
    return []


def prediction_headings(sample: Sample) -> list[str]:
    predicted = tr("Predicted {target}", target=sample.target.name)
    return [predicted, tr("95% prediction interval, low"), tr("95% prediction interval, high")]


def prediction_values(fitted: Fitted, place: int) -> list[Value]:
    """The prediction and its interval, for one of the `predicted_rows`."""
    found, kind = fitted.predicted_rows, Day if fitted.sample.target.kind == Kind.DATE else float
    return [kind(values[place]) for values in (found.value, found.low, found.high)]


def prediction_remark(fitted: Fitted, place: int) -> str:
    return tr("Prediction, outside the data") if fitted.predicted_rows.outside[place] else tr("Prediction")


def prediction_listing(fitted: Fitted, most: int | None = None) -> Listing:
    """The rows whose target is blank."""
    sample, predicted = fitted.sample, fitted.predicted_rows.rows[:most].tolist()
    names = sample.naming_columns if predicted else []
    rows = [
        [
            str(sample.table.row_numbers[row]),
            *(name.cells.written(row) for name in names),
            *prediction_values(fitted, at),
            prediction_remark(fitted, at),
        ]
        for at, row in enumerate(predicted)
    ]
    return Listing(
        tr("Predictions"), [tr("Row"), *(name.name for name in names), *prediction_headings(sample), tr("Remark")], rows
    )


def unit_question(doubt: UnitDoubt) -> tuple[str, dict[str, float]]:
    """The question, and the factor that each answer stands for."""
    cells, unit = doubt.column.cells, doubt.feature.unit or doubt.column.format.unit
    value = float(cells.numbers[doubt.example_row])
    facts = {"column": doubt.feature.name, "unit": unit, "example": cells.written(doubt.example_row)}
    if not doubt.feature.unit:
        words = later("{column} runs from {low} to {high} in your table. What would this file's {example} be there?")
        return tr(words, low=doubt.span.low, high=doubt.span.high, **facts), {
            numerals.in_cell(value * factor): factor for factor in doubt.factors
        }
    written = {numerals.in_cell(value * factor / UNIT_SHARES.get(unit, 1)): factor for factor in doubt.factors}
    answers = {
        tr("{value} hours", value=text) if is_clock_unit(unit) else text + unit: f for text, f in written.items()
    }
    return tr(
        "{column} was fitted in “{unit}”, and this file stores the number {example}. What does it mean?", **facts
    ), answers


def prediction_columns(sample: Sample, table: Table, predicted: FilePredictions) -> list[Column]:
    """To stand beside the other file's own."""
    found = predicted.predictions
    value = np.where(found.determined, found.value, np.nan)
    remarks = text_cells([tr("No prediction"), tr("Not determined by the data"), tr("Outside the data"), ""])
    which = np.select([np.isnan(found.value), ~found.determined, predicted.outside], [0, 1, 2], 3)
    cells = Cells(value), Cells(value - found.prediction), Cells(value + found.prediction), remarks.take(which)
    names = distinct_names([*prediction_headings(sample), tr("Remark")], table.names.values())
    return [
        Column(key, name, own, ColumnFormat(sample.target.kind if own.codes is None else Kind.TEXT))
        for key, (name, own) in enumerate(zip(names, cells, strict=True), max(table.positions) + 1)
    ]

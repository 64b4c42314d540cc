"""Predictions in words and as listings."""

import math
from collections.abc import Mapping
from functools import partial

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.data.cells import Cells, text_cells
from linreg_gui.data.days import date_text
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.names import distinct_names
from linreg_gui.data.table import Column, Table
from linreg_gui.data.timeline import NO_ROW
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions
from linreg_gui.fitting.predicting.future import Future
from linreg_gui.fitting.predicting.inverse import Solved
from linreg_gui.fitting.predicting.other_file import FilePredictions, UnitDoubt
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.outlook import Basis
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.wording.listing import Day, Listing, Value
from linreg_gui.wording.notation import LISTED_AS, notation_of, target_notation
from linreg_gui.wording.terms import value_text


def remarks_on(fitted: Fitted, point: Mapping[int, float], found: Predictions) -> list[str]:
    """Why the prediction for one point is missing, or should not be trusted."""
    features = fitted.sample.inputs.features.values()
    if unreadable := [feature for feature in features if np.isnan(point[feature.key])]:
        dates = [tr("Write dates as 2024-01-31.")] * any(feature.kind == Kind.DATE for feature in unreadable)
        return [tr("Type a value for {names}.", names=[feature.name for feature in unreadable]), *dates]
    if np.isnan(found.value[0]):
        return [
            tr(
                "The model can't take these values: a logarithm needs a value above 0, a formula must give a known "
                "value, and none may be huge."
            )
        ]
    if not found.determined[0]:
        words = later(
            "The data don't determine this prediction: equally good answers disagree about it. Drop a column that "
            "repeats others."
        )
        return [tr(words)]
    return about_the_outside(fitted.sample, point) if found.outside[0] else []


def about_the_outside(sample: Sample, point: Mapping[int, float]) -> list[str]:
    """For a point that is known to be outside the data."""
    names, limits = [one.name for one in sample.inputs_outside(point)], sample.terms.limits
    lines = [
        tr("Outside the data: {names}. The model may not hold there.", names=names)
        if names
        else tr("Outside the data: no fitted row combines values like these. The model may not hold there.")
    ]
    values = {key: np.array([value]) for key, value in point.items()}
    values = sample.inputs.derived(values) if values.keys() >= sample.inputs.features.keys() else values
    for key in [key for key in limits if key in values and sample.lies_outside(values, [key])[0]][:3]:
        one = sample.terms.features[key]
        nearest = value_text(one, float(np.clip(values[key][0], *limits[key])))
        lines.append(
            tr("This model takes {name} as {value}, the nearest within the data.", name=one.name, value=nearest)
        )
    return lines


def prediction_headings(sample: Sample) -> list[str]:
    return [predicted_name(sample), tr("95% prediction interval, low"), tr("95% prediction interval, high")]


def prediction_values(fitted: Fitted, place: int) -> list[Value]:
    """The prediction and its interval, for one of the `predicted_rows`."""
    found, kind = fitted.predicted_rows, LISTED_AS[target_notation(fitted.sample)]
    return [kind(values[place]) for values in (found.value, found.low, found.high)]


def prediction_remark(fitted: Fitted, place: int) -> str:
    if fitted.predicted_rows.held[place]:
        return tr("Outside the data, and predicted as if at their edge")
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
    headings = [tr("Row"), *(name.name for name in names), *prediction_headings(sample), tr("Remark")]
    return Listing(tr("Predictions"), headings, rows, unlisted=len(fitted.predicted_rows.rows) - len(rows))


def unit_question(doubt: UnitDoubt) -> tuple[str, dict[str, float]]:
    """The question, and the factor that each answer stands for."""
    cells, unit = doubt.column.cells, doubt.feature.unit
    value = float(cells.numbers[doubt.example_row])
    facts = {"column": doubt.feature.name, "unit": unit.symbol, "example": cells.written(doubt.example_row)}
    answers = {unit.amount(value * factor, 12): factor for factor in doubt.factors}
    if unit.symbol:
        words = later("{column} was fitted in “{unit}”, and this file stores the number {example}. What does it mean?")
        return tr(words, **facts), answers
    words = later("{column} runs from {low} to {high} in your table. What would this file's {example} be there?")
    return tr(words, low=doubt.span.low, high=doubt.span.high, **facts), answers


def prediction_columns(sample: Sample, table: Table, predicted: FilePredictions) -> list[Column]:
    """To stand beside the other file's own."""
    found = predicted.predictions
    value = np.where(found.determined, found.value, np.nan)
    flags = {
        tr("No prediction"): np.isnan(found.value),
        tr("Not determined by the data"): ~found.determined,
        tr("Outside the data, and predicted as if at their edge"): found.held,
        tr("Outside the data"): found.outside,
    }
    remarks, which = text_cells([*flags, ""]), np.select(list(flags.values()), np.arange(len(flags)), len(flags))
    cells = Cells(value), Cells(found.low), Cells(found.high), remarks.take(which)
    names = distinct_names([*prediction_headings(sample), tr("Remark")], table.names.values())
    form = ColumnFormat(
        Kind.DATE if sample.target.kind == Kind.DATE else Kind.NUMBER,
        styled_unit=sample.target_unit.symbol,
    )
    return [
        Column(key, name, own, form if own.codes is None else ColumnFormat(Kind.TEXT))
        for key, (name, own) in enumerate(zip(names, cells, strict=True), max(table.positions) + 1)
    ]


def predicted_name(sample: Sample) -> str:
    if sample.answers:
        return tr("Chance of {target} = {answer}", target=sample.target.name, answer=sample.answers[1])
    return tr("Predicted {target}", target=sample.target.name)


def about_solved(sample: Sample, feature: Feature, found: Solved) -> list[str]:
    if not found.answers:
        return [tr("No value of {name} gives this result, within the data or far beyond them.", name=feature.name)]
    written, lines = partial(value_text, feature, digits=5), []
    if math.isfinite(found.low + found.high):
        lines.append(tr("One row (95%): {low} to {high}", low=written(found.low), high=written(found.high)))
    elif math.isfinite(found.low):
        lines.append(
            tr("The interval has no upper end: anything from {low} up could give this result.", low=written(found.low))
        )
    elif math.isfinite(found.high):
        lines.append(
            tr("The interval has no lower end: anything up to {high} could give this result.", high=written(found.high))
        )
    elif not math.isnan(found.low):
        lines.append(tr("The interval has no end: the result says too little about {name}.", name=feature.name))
    if others := [written(answer) for answer in found.answers[1:]]:
        lines.append(tr("There is more than one answer. Also: {values}.", values=others))
    return lines + (about_the_outside(sample, found.point) if found.is_outside else [])


def solved_listing(sample: Sample, feature: Feature, rows: Mapping[int, Solved]) -> Listing:
    kind, listed = LISTED_AS[notation_of(feature)], list[list[Value]]()
    for row, one in rows.items():
        remark = tr("Several answers") if len(one.answers) > 1 else tr("Outside the data") * one.is_outside
        figures = map(kind, (next(iter(one.answers), math.nan), one.low, one.high))
        result = sample.target.value(row)
        result = result if isinstance(result, str) else LISTED_AS[target_notation(sample)](result)
        listed.append([sample.row_name(row), result, *figures, remark])
    title = tr("Rows that lack only {name}", name=feature.name)
    return Listing(
        title, [title, sample.target.name, feature.name, tr("95% low"), tr("95% high"), tr("Remark")], listed
    )


FIRST_FUTURE_INPUT = 4
"""The listing's columns are the time, the prediction, the two ends of its interval, and then the inputs."""
_ASSUMED = {
    Basis.LAST_VALUE: later("Where no value is given, these keep their last one: {names}."),
    Basis.LAST_YEAR: later("Where no value is given, these are as in the same season a year before: {names}."),
    Basis.LAST_WEEK: later("Where no value is given, these are as on the same day a week before: {names}."),
}


def future_listing(sample: Sample, future: Future) -> Listing:
    predictions, kind = future.predictions, LISTED_AS[target_notation(sample)]
    figures = np.where(predictions.determined, [predictions.value, predictions.low, predictions.high], np.nan)
    inputs = [asked.column for asked in future.inputs]
    rows: list[list[Value]] = [
        [time, *map(kind, figures[:, at].tolist()), *(_input_value(column, at) for column in inputs)]
        for at, time in enumerate(_time_values(future))
    ]
    headings = [future.time.name, predicted_name(sample), tr("95% low"), tr("95% high")]
    return Listing(tr("Next periods"), [*headings, *(column.name for column in inputs)], rows)


def _time_values(future: Future) -> list[Value]:
    times = future.times.tolist()
    if future.time.kind != Kind.DATE:
        return list(map(numerals.plain, times))
    return list(map(date_text if (future.times % 1).any() else Day, times))


def _input_value(column: Column, at: int) -> Value:
    value = column.value(at)
    return value if isinstance(value, str) else LISTED_AS[notation_of(column)](value)


def about_the_future(sample: Sample, future: Future) -> list[str]:
    values, lines = np.where(future.predictions.determined, future.predictions.value, np.nan), []
    for column in (asked.column for asked in future.inputs if asked.column.kind != Kind.TEXT):
        if len(unread := np.flatnonzero(column.cells.has_text & np.isnan(column.cells.numbers))):
            text = column.cells.text(unread[0])[:40]
            lines.append(tr("“{text}” is not a value of {column}. Type another.", text=text, column=column.name))
    if np.isnan(values).all():
        words = later(
            "These periods can't be predicted: the model needs a value, such as a category, that they don't have."
        )
        return lines or [tr(words)]
    if np.isnan(values).any() and not lines:
        lines.append(tr("Some periods can't be predicted: the model needs a value that they don't have."))
    lines.append(tr("This assumes that the past pattern goes on."))
    if len(values) > 1 and not np.ptp(values) and not future.feeds_back:
        lines.append(tr("Nothing that the model uses changes in these periods, so they all get the same value."))
    lines += _about_the_inputs(sample, future)
    if future.feeds_back:
        lines.append(tr("Later predictions build on earlier ones, so their intervals are too narrow."))
    return lines


def _about_the_inputs(sample: Sample, future: Future) -> list[str]:
    lines = []
    if len(planned := future.table_rows[future.table_rows != NO_ROW]):
        lines.append(
            trn(
                "One period is row {rows} of the table, so typing in it changes the table.",
                "{count} periods are rows of the table ({rows}), so typing in them changes the table.",
                len(planned),
                rows=sample.table.cite(planned),
            )
        )
    for basis, words in _ASSUMED.items():
        if names := [asked.column.name for asked in future.inputs if asked.basis == basis and asked.is_assumed.any()]:
            lines.append(tr(words, names=names))
            if basis == Basis.LAST_VALUE and future.last_time_is_shared:
                words = later("Several rows share the latest {column}, and the last of them is used.")
                lines.append(tr(words, column=future.time.name))
    if reliability := future.reliability:
        words = later("Where {column} is not given, the interval assumes a weight of {weight}.")
        lines.append(tr(words, column=reliability.feature.name, weight=reliability.assumed))
    beyond = {}
    for column in (asked.column for asked in future.inputs if not asked.levels):
        values = column.cells.numbers
        if column.key in sample.inputs.features and (outside := sample.lies_outside({column.key: values})).any():
            beyond[column.key] = float(values[outside][0])
    return lines + about_the_outside(sample, beyond) if beyond else lines

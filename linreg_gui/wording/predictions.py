"""Predictions in words and as listings."""

import math
from collections.abc import Mapping
from functools import partial

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions
from linreg_gui.fitting.predicting.inverse import Solved
from linreg_gui.fitting.predicting.other_file import UnitDoubt
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.wording.listing import Listing, RoughShare, Value
from linreg_gui.wording.notation import (
    LISTED_AS,
    STANDARD_ERRORS_IN_INTERVAL,
    listed_estimate,
    notation_of,
    target_notation,
)
from linreg_gui.wording.terms import value_text

_MOST_HELD_NAMED = 3
_ANSWER_DIGITS = 6


def remarks_on(fitted: Fitted, point: Mapping[int, float], prediction: Predictions) -> list[str]:
    """Why the prediction for one point is missing, or should not be trusted."""
    features = fitted.sample.inputs.features.values()
    if unreadable := [feature for feature in features if np.isnan(point[feature.key])]:
        lines = [tr("Type a value for {names}.", names=[feature.name for feature in unreadable])]
        if any(feature.kind == Kind.DATE for feature in unreadable):
            lines.append(tr("Write dates as 2024-01-31."))
        return lines
    if np.isnan(prediction.value[0]):
        return [
            tr(
                "The model can't take these values: a logarithm needs a value above 0, a square root one of 0 or more, "
                "a formula must give a known value, and none may be huge."
            )
        ]
    if not prediction.determined[0]:
        terms = fitted.sample.terms
        tied = (key for key, places in terms.of_column.items() if not fitted.determined[places].all())
        words = later(
            "The data don't determine this prediction: they leave the effect of {names} open, and equally good answers "
            "disagree about it. Overview tells how to mend that."
        )
        return [tr(words, names=[terms.column_names[key] for key in tied])]
    remarks = about_the_outside(fitted.sample, point) if prediction.outside[0] else []
    if prediction.value[0] == fitted.sample.least_prediction:
        remarks.append(
            tr("A prediction is never below zero, as no value of {target} is.", target=fitted.sample.target.name)
        )
    return remarks


def about_the_outside(sample: Sample, point: Mapping[int, float]) -> list[str]:
    """For a point that is known to be outside the data."""
    if names := [feature.name for feature in sample.inputs_outside(point)]:
        opening = tr("Outside the data: {names}. The model may not hold there.", names=names)
    else:
        opening = tr("Outside the data: no fitted row combines values like these. The model may not hold there.")
    return [opening, *_about_held_inputs(sample, point)]


def _about_held_inputs(sample: Sample, point: Mapping[int, float]) -> list[str]:
    limits, values = sample.terms.limits, {key: np.array([value]) for key, value in point.items()}
    if values.keys() >= sample.inputs.features.keys():
        values = sample.inputs.derived(values)
    held = [key for key in limits if key in values and sample.lies_outside(values, [key])[0]]
    lines = []
    for key in held[:_MOST_HELD_NAMED]:
        feature = sample.terms.features[key]
        nearest = value_text(feature, float(np.clip(values[key][0], *limits[key])))
        lines.append(
            tr("This model takes {name} as {value}, the nearest within the data.", name=feature.name, value=nearest)
        )
    return lines


def prediction_headings(sample: Sample) -> list[str]:
    if sample.family.predicts_a_chance and not sample.family.is_quadratic:
        return [predicted_name(sample), tr("95% interval of the chance, low"), tr("95% interval of the chance, high")]
    return [predicted_name(sample), tr("95% prediction interval, low"), tr("95% prediction interval, high")]


def prediction_values(fitted: Fitted, place: int) -> list[Value]:
    """The prediction and its interval, for one of the `predicted_rows`."""
    predicted, sample = fitted.predicted_rows, fitted.sample
    kind = RoughShare if sample.family.predicts_a_chance else LISTED_AS[target_notation(sample)]
    return [kind(values[place]) for values in (predicted.value, predicted.low, predicted.high)]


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
    answers = {unit.amount(value * factor, _ANSWER_DIGITS): factor for factor in doubt.factors}
    if unit.symbol:
        words = later("{column} was fitted in “{unit}”, and this file stores the number {example}. What does it mean?")
        return tr(words, **facts), answers
    words = later("{column} runs from {low} to {high} in your table. What would this file's {example} be there?")
    return tr(words, low=doubt.span.low, high=doubt.span.high, **facts), answers


def predicted_name(sample: Sample) -> str:
    if sample.answers:
        return tr("Chance of {target} = {answer}", target=sample.target.name, answer=sample.answers[1])
    return tr("Predicted {target}", target=sample.target.name)


def about_solved(sample: Sample, feature: Feature, solved: Solved) -> list[str]:
    if not solved.answers:
        return [tr("No value of {name} gives this result, within the data or far beyond them.", name=feature.name)]
    lines = []
    if interval := _about_the_interval(sample, feature, solved.low, solved.high):
        lines.append(interval)
    if others := [solved_text(feature, answer) for answer in solved.answers[1:]]:
        lines.append(tr("There is more than one answer. Also: {values}.", values=others))
    if solved.is_outside:
        lines += about_the_outside(sample, solved.point)
    return lines


def solved_text(feature: Feature, value: float) -> str:
    return value_text(feature, value, digits=5)


def _about_the_interval(sample: Sample, feature: Feature, low: float, high: float) -> str:
    """An end that is infinite is open. NaN means that there is no interval."""
    written = partial(solved_text, feature)
    if math.isfinite(low + high) and not sample.family.has_row_interval:
        return tr("For this chance (95%): {low} to {high}", low=written(low), high=written(high))
    if math.isfinite(low + high):
        return tr("One row (95%): {low} to {high}", low=written(low), high=written(high))
    if math.isfinite(low):
        return tr("The interval has no upper end: anything from {low} up could give this result.", low=written(low))
    if math.isfinite(high):
        return tr("The interval has no lower end: anything up to {high} could give this result.", high=written(high))
    if math.isnan(low):
        return ""
    return tr("The interval has no end: the result says too little about {name}.", name=feature.name)


def solved_listing(sample: Sample, feature: Feature, rows: Mapping[int, Solved]) -> Listing:
    widths = [solved.high - solved.low for solved in rows.values() if 0 < solved.high - solved.low < math.inf]
    error = min(widths, default=0.0) / STANDARD_ERRORS_IN_INTERVAL
    as_input = partial(listed_estimate, notation_of(feature), error=error)
    as_result = LISTED_AS[target_notation(sample)]
    listed: list[list[Value]] = []
    for row, solved in rows.items():
        result = sample.target.value(row)
        if not isinstance(result, str):
            result = as_result(result)
        answer = solved.answers[0] if solved.answers else math.nan
        listed.append(
            [sample.row_name(row), result, *map(as_input, (answer, solved.low, solved.high)), _solved_remark(solved)]
        )
    title = tr("Rows that lack only {name}", name=feature.name)
    headings = [title, sample.target.name, feature.name, tr("95% low"), tr("95% high"), tr("Remark")]
    return Listing(title, headings, listed)


def _solved_remark(solved: Solved) -> str:
    if len(solved.answers) > 1:
        return tr("Several answers")
    return tr("Outside the data") if solved.is_outside else ""

"""The next periods of a series, in words and as a listing."""

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.data.days import date_text
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.data.timeline import NO_ROW
from linreg_gui.fitting.predicting.future import Future
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.outlook import Basis
from linreg_gui.wording.listing import Day, Listing, RoughShare, Value
from linreg_gui.wording.live import Holds, predicted
from linreg_gui.wording.notation import LISTED_AS, listed_input, target_notation
from linreg_gui.wording.predictions import about_the_outside, predicted_name

FIRST_FUTURE_INPUT = 4
"""The listing's columns are the time, the prediction, the two ends of its interval, and then the inputs."""
_LONGEST_QUOTE = 40
_ASSUMED = {
    Basis.LAST_VALUE: later("Where no value is given, these keep their last one: {names}."),
    Basis.LAST_YEAR: later("Where no value is given, these are as in the same season a year before: {names}."),
    Basis.LAST_WEEK: later("Where no value is given, these are as on the same day a week before: {names}."),
}


def future_listing(sample: Sample, future: Future) -> Listing:
    predictions = future.predictions
    kind = RoughShare if sample.family.predicts_a_chance else LISTED_AS[target_notation(sample)]
    figures = np.where(predictions.determined, [predictions.value, predictions.low, predictions.high], np.nan)
    inputs = [asked.column for asked in future.inputs]
    rows: list[list[Value]] = [
        [time, *map(kind, figures[:, at].tolist()), *(_input_value(column, at) for column in inputs)]
        for at, time in enumerate(_time_values(future))
    ]
    headings = [future.time.name, predicted_name(sample), tr("95% low"), tr("95% high")]
    listing = Listing(tr("Next periods"), [*headings, *(column.name for column in inputs)], rows)
    places = {future.time.key: 0} | {column.key: place for place, column in enumerate(inputs, FIRST_FUTURE_INPUT)}
    model_inputs = {key: place for key, place in places.items() if key in sample.inputs.features}
    return predicted(listing, future.points, {1: Holds.PREDICTION, 2: Holds.LOW, 3: Holds.HIGH}, model_inputs)


def _time_values(future: Future) -> list[Value]:
    times = future.times.tolist()
    if future.time.kind != Kind.DATE:
        return list(map(numerals.plain, times))
    has_times_of_day = (future.times % 1).any()
    return list(map(date_text if has_times_of_day else Day, times))


def _input_value(column: Column, at: int) -> Value:
    value = column.value(at)
    return value if isinstance(value, str) else listed_input(column, value)


def about_the_future(sample: Sample, future: Future) -> list[str]:
    values = future.predictions.determined_value
    lines = _about_unreadable_inputs(future)
    if np.isnan(values).all():
        words = later(
            "These periods can't be predicted: the model needs a value, such as a category, that they don't have."
        )
        return lines or [tr(words)]
    if np.isnan(values).any() and not lines:
        lines.append(tr("Some periods can't be predicted: the model needs a value that they don't have."))
    lines.append(tr("This assumes that the past pattern goes on."))
    if sample.family.predicts_a_chance and not sample.family.is_quadratic:
        lines.append(tr("The interval is that of the chance. Each period itself will be one answer or the other."))
    if len(values) > 1 and not np.ptp(values) and not future.feeds_back:
        lines.append(tr("Nothing that the model uses changes in these periods, so they all get the same value."))
    lines += _about_the_inputs(sample, future)
    lines += _about_inputs_outside(sample, future)
    if future.feeds_back:
        lines.append(tr("Later predictions build on earlier ones, and so take on their errors."))
        if (
            np.isfinite(future.predictions.low[0])
            and np.isnan(future.predictions.low[future.predictions.determined]).any()
        ):
            lines.append(tr("How far those add up can't be told for this model, so later periods have no interval."))
    return lines


def _about_unreadable_inputs(future: Future) -> list[str]:
    lines = []
    for column in (asked.column for asked in future.inputs if asked.column.kind != Kind.TEXT):
        if len(unread := np.flatnonzero(column.cells.has_text & np.isnan(column.cells.numbers))):
            text = column.cells.text(unread[0])[:_LONGEST_QUOTE]
            lines.append(tr("“{text}” is not a value of {column}. Type another.", text=text, column=column.name))
    return lines


def _about_the_inputs(sample: Sample, future: Future) -> list[str]:
    lines = []
    if len(planned := future.table_rows[future.table_rows != NO_ROW]):
        lines.append(
            trn(
                "One period is row {rows} of the table, and shares its cells.",
                "{count} periods are rows of the table ({rows}), and share their cells.",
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
    return lines


def _about_inputs_outside(sample: Sample, future: Future) -> list[str]:
    beyond = {}
    for column in (asked.column for asked in future.inputs if not asked.levels):
        values = column.cells.numbers
        if column.key in sample.inputs.features and (outside := sample.lies_outside({column.key: values})).any():
            beyond[column.key] = float(values[outside][0])
    return about_the_outside(sample, beyond) if beyond else []

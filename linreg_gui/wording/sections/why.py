"""Why is this number predicted?"""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from linreg_gui.base.i18n import tr, trn
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions
from linreg_gui.fitting.predicting.cases import features_at, features_of_row, point_of
from linreg_gui.fitting.predicting.waterfall import Parts, parts_of_prediction
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.cases import Case, case_of_row
from linreg_gui.project.expressions.base import Values
from linreg_gui.wording.amounts import target_value
from linreg_gui.wording.cases import about_missing
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.traces import Scale
from linreg_gui.wording.charts.waterfall import Waterfall
from linreg_gui.wording.differences import signed_gap
from linreg_gui.wording.listing import Listing, Measured, Value
from linreg_gui.wording.notation import prediction_lister
from linreg_gui.wording.predictions import predicted_name, remarks_on
from linreg_gui.wording.sections.base import Section, Tone, paragraph
from linreg_gui.wording.terms import value_text

MOST_STEPS = 12


class _Step(NamedTuple):
    name: str
    size: float


def case_why_section(fitted: Fitted, case: Case, caution: str = "") -> Section:
    taken = point_of(fitted, case)
    if taken.missing:
        return _without_prediction(case.name, [caution, *about_missing(fitted, taken)])
    prediction = fitted.predict_point(taken.point)
    remarks = [caution, *remarks_on(fitted, taken.point, prediction)]
    return _section(fitted, case.name, features_at(fitted.sample, taken.point), taken.point, prediction, remarks)


def row_why_section(fitted: Fitted, row: int) -> Section:
    """For any row of the table, fitted or not."""
    sample = fitted.sample
    name, features = sample.row_name(row), features_of_row(fitted, row)
    prediction = fitted.predict_values(features)
    if np.isnan(prediction.value[0]):
        return case_why_section(fitted, case_of_row(sample.table, row, sample.inputs.features, name))
    point = {key: float(values[row]) for key, values in sample.inputs.values.items()}
    # A formula may do without an input, so a blank one is no reason for a remark.
    known = {key: sample.spans[key].typical if math.isnan(value) else value for key, value in point.items()}
    remarks = remarks_on(fitted, known, prediction)
    actual = ""
    if sample.target.cells.filled[row]:
        actual = tr("Its actual {target} is {value}.", target=sample.target.name, value=sample.target.shown(row))
    return _section(fitted, name, features, point, prediction, remarks, actual)


def _without_prediction(name: str, reasons: Sequence[str]) -> Section:
    return _assembled(name, [tr("There is no prediction for {name}.", name=name)], reasons)


def _assembled(
    name: str,
    answer: Sequence[str],
    remarks: Sequence[str],
    picture: Picture | None = None,
    listing: Listing | None = None,
    method: Sequence[str] = (),
) -> Section:
    return Section(
        tr("Why this number? {name}", name=name),
        {
            "answer": paragraph(*answer, tone=Tone.STRONG),
            "remarks": paragraph(*remarks, tone=Tone.WARNING),
            "waterfall": picture,
            "steps": listing,
            "method": paragraph(*method, tone=Tone.MUTED),
        },
    )


def _section(
    fitted: Fitted,
    name: str,
    features: Values,
    point: Mapping[int, float],
    prediction: Predictions,
    remarks: list[str],
    actual: str = "",
) -> Section:
    if not (prediction.determined[0] and np.isfinite(prediction.value[0])):
        return _without_prediction(name, remarks)
    sample, parts = fitted.sample, parts_of_prediction(fitted, features)
    values = {**point, **{key: float(value[0]) for key, value in features.items()}}
    by_size = sorted(_column_steps(sample, parts, values), key=lambda step: (-abs(step.size), step.name))
    steps = _in_possible_order(sample, parts.start, _folded(by_size))
    if parts.to_limit:
        steps.append(_Step(tr("Held within what is possible"), parts.to_limit))
    if parts.undetermined:
        names = [sample.table.names[key] for key in parts.undetermined]
        remarks = [*remarks, tr("The data don't determine the bars of {names}: others would fit as well.", names=names)]
    waterfall = _waterfall(sample, name, parts, steps)
    return _assembled(
        name,
        [*_answer(sample, name, parts, by_size), actual],
        remarks,
        Picture(tr("From the average row to {name}", name=name), waterfall),
        _listing(fitted, waterfall, prediction, parts.end),
        _method(sample),
    )


def _column_steps(sample: Sample, parts: Parts, values: Mapping[int, float]) -> list[_Step]:
    features, steps = sample.inputs.features | sample.terms.features, []
    for key, size in parts.of_columns.items():
        name = features[key].name
        if not math.isnan(values[key]):
            name += f" = {value_text(features[key], values[key])}"
        steps.append(_Step(name, size))
    return steps


def _folded(by_size: list[_Step]) -> list[_Step]:
    if len(by_size) <= MOST_STEPS:
        return list(by_size)
    large, small = by_size[: MOST_STEPS - 1], by_size[MOST_STEPS - 1 :]
    name = trn("{count} other column", "{count} other columns", len(small))
    return [*large, _Step(name, math.fsum(step.size for step in small))]


def _in_possible_order(sample: Sample, start: float, steps: list[_Step]) -> list[_Step]:
    """A step waits for its turn if it would take the total so far to an impossible value, such as a negative chance."""
    family = sample.family
    low = 0 if family.predicts_a_chance or family.multiplies else -math.inf
    high = 1 if family.predicts_a_chance else math.inf
    waiting, ordered, total = list(steps), [], start
    while waiting:
        step = next((step for step in waiting if low <= total + step.size <= high), waiting[0])
        waiting.remove(step)
        ordered.append(step)
        total += step.size
    return ordered


def _answer(sample: Sample, name: str, parts: Parts, by_size: Sequence[_Step]) -> list[str]:
    said = [
        tr(
            "{what}: {value} for {name}, against {average} for the average row.",
            what=predicted_name(sample),
            name=name,
            value=target_value(sample, parts.end),
            average=target_value(sample, parts.start),
        )
    ]
    if len(by_size) > 1 and by_size[0].size and not parts.undetermined:
        gap = signed_gap(sample.target_unit, by_size[0].size)
        said.append(tr("{column} makes the most difference: {gap}.", column=by_size[0].name, gap=gap))
    return said


def _waterfall(sample: Sample, name: str, parts: Parts, steps: Sequence[_Step]) -> Waterfall:
    largest = max(abs(step.size) for step in steps)
    gaps = [signed_gap(sample.target_unit, step.size, largest) for step in steps]
    return Waterfall(
        names=[tr("Average row"), *(step.name for step in steps), name],
        texts=[target_value(sample, parts.start), *gaps, target_value(sample, parts.end)],
        start=parts.start,
        steps=np.array([step.size for step in steps]),
        scale=Scale(predicted_name(sample), sample.target_unit),
    )


def _listing(fitted: Fitted, waterfall: Waterfall, prediction: Predictions, end: float) -> Listing:
    widths = prediction.high - prediction.low
    as_gap, as_result = prediction_lister(fitted, widths, is_gap=True), prediction_lister(fitted, widths)
    sizes, totals = [math.nan, *waterfall.steps.tolist(), math.nan], [*waterfall.totals.tolist(), end]
    adds = tr("Adds")
    if fitted.sample.family.predicts_a_chance:
        adds, as_gap = tr("Adds (points)"), partial(_as_points, float(np.abs(waterfall.steps).max(initial=0)))
    rows: list[list[Value]] = [
        [name, as_gap(size), as_result(total)] for name, size, total in zip(waterfall.names, sizes, totals, strict=True)
    ]
    return Listing("", [tr("Column"), adds, tr("So far")], rows)


def _as_points(largest: float, change: float) -> float:
    """With three digits of the largest change."""
    return Measured(100 * change, 10 * largest)


def _method(sample: Sample) -> list[str]:
    said = [tr("Each bar is what a column's value adds in this model, against that column in the fitted rows.")]
    if any(len(term.keys) > 1 for term in sample.terms.expressions):
        said.append(tr("A product is shared among its columns, whatever their order (Shapley values)."))
    if not sample.family.fits_target_units:
        said.append(
            tr(
                "This model is not a straight line, so the average row's prediction is not the average of {target}, "
                "and the size of each bar depends on the other columns too.",
                target=sample.target.name,
            )
        )
    return said

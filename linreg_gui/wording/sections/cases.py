"""How do these cases differ?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.predicting.cases import CasePoint, point_of
from linreg_gui.fitting.predicting.differences import UNKNOWN, Difference, between
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.project.cases import Case
from linreg_gui.wording.amounts import target_value
from linreg_gui.wording.cases import about_missing
from linreg_gui.wording.differences import (
    about_the_intervals,
    difference_values,
    interval_headings,
    signed_gap,
)
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.live import Holds
from linreg_gui.wording.live import predicted as live_predictions
from linreg_gui.wording.notation import gap_notation, listed_input, prediction_lister
from linreg_gui.wording.predictions import predicted_name, remarks_on
from linreg_gui.wording.sections.base import Section, Tone, paragraph

_MOST_INPUTS = 100


@dataclass(frozen=True, eq=False)
class _Predicted:
    taken: CasePoint
    value: float
    remarks: list[str]
    width: float = math.nan
    """Of its prediction interval."""


def cases_section(fitted: Fitted, cases: Sequence[Case], cautions: Sequence[str] = ()) -> Section:
    """Each is compared with the first, and the opening sentence speaks of the last."""
    first, *others = predicted = [_predicted(fitted, case) for case in cases]
    differences = [_difference(fitted, first, other) for other in others]
    remarks = [
        tr("{name}: {remarks}", name=case.taken.name, remarks=sentences(case.remarks))
        for case in predicted
        if case.remarks
    ]
    remarks += _about_the_held(fitted, others, differences)
    method = _method(fitted, differences) if others else []
    answer = _answer(fitted, first, others[-1], differences[-1]) if others else []
    return Section(
        tr("Cases compared"),
        {
            "case_answer": paragraph(*answer, tone=Tone.STRONG),
            "case_remarks": paragraph(*cautions, *remarks, tone=Tone.WARNING),
            "case_results": _result_listing(fitted, predicted, differences),
            "case_inputs": _input_listing(fitted, [case.taken for case in predicted]),
            "case_method": paragraph(*method, tone=Tone.MUTED),
        },
    )


def _predicted(fitted: Fitted, case: Case) -> _Predicted:
    taken = point_of(fitted, case)
    if taken.missing:
        return _Predicted(taken, math.nan, about_missing(fitted, taken))
    prediction = fitted.predict_point(taken.point)
    value = float(prediction.determined_value[0])
    width = float(prediction.high[0] - prediction.low[0])
    return _Predicted(taken, value, remarks_on(fitted, taken.point, prediction), width)


def _difference(fitted: Fitted, first: _Predicted, second: _Predicted) -> Difference:
    if not math.isfinite(first.value + second.value):
        return UNKNOWN
    return between(fitted, first.taken.point, second.taken.point)


def _answer(fitted: Fitted, first: _Predicted, second: _Predicted, difference: Difference) -> list[str]:
    sample, estimate, unit = fitted.sample, difference.estimate, fitted.sample.target_unit
    names = {"first": first.taken.name, "second": second.taken.name}
    if math.isnan(estimate.value):
        return [tr("{second} can't be compared with {first}, since a prediction is missing.", **names)]
    said = [
        tr(
            "{what}: {after} for {second} and {before} for {first}, a difference of {gap}.",
            what=predicted_name(sample),
            before=target_value(sample, first.value),
            after=target_value(sample, second.value),
            gap=signed_gap(unit, estimate.value),
            **names,
        )
    ]
    if difference.by_changes:
        estimate = difference.by_changes
        said.append(tr("The changes from row to row give {gap}.", gap=signed_gap(unit, estimate.value)))
    if estimate.low < estimate.high:
        ends = {"low": signed_gap(unit, estimate.low), "high": signed_gap(unit, estimate.high)}
        said.append(tr("The data allow {low} to {high} (95% interval).", **ends))
    return said


def _method(fitted: Fitted, differences: Sequence[Difference]) -> list[str]:
    said = [about_the_intervals(fitted)]
    if any(difference.estimate.low < difference.estimate.high for difference in differences):
        said.append(tr("The interval is that of the difference between the means of many such rows."))
    return said


def _about_the_held(fitted: Fitted, others: Sequence[_Predicted], differences: Sequence[Difference]) -> list[str]:
    names = [case.taken.name for case, difference in zip(others, differences, strict=True) if difference.is_held]
    if not names or not fitted.sample.spec.has_tests:
        return []
    words = later(
        "The difference for {names} has no interval: the straight line gives one of the compared cases an impossible "
        "value, so its prediction is held at the limit."
    )
    return [tr(words, names=names)]


def _result_listing(fitted: Fitted, predicted: Sequence[_Predicted], differences: Sequence[Difference]) -> Listing:
    sample, as_result = fitted.sample, prediction_lister(fitted, np.array([case.width for case in predicted]))
    headings = [tr("Case"), tr("Prediction")]
    rows: list[list[Value]] = [[case.taken.name, as_result(case.value)] for case in predicted]
    live = {1: Holds.PREDICTION}
    if differences:
        live[2] = Holds.CHANGE
        added = [tr("Minus {name}", name=predicted[0].taken.name), *interval_headings(fitted)]
        headings += added
        rows[0] += [math.nan] * len(added)
        for row, difference in zip(rows[1:], differences, strict=True):
            row += difference_values(fitted, difference, gap_notation(sample))
    return live_predictions(Listing("", headings, rows), [case.taken.point for case in predicted], live)


def _input_listing(fitted: Fitted, cases: Sequence[CasePoint]) -> Listing:
    """The inputs in which they differ come first."""

    def listed(feature: Feature, value: float) -> Value:
        if feature.is_category and not math.isnan(value):
            return feature.levels[int(value)]
        return listed_input(fitted.sample.table.column(feature.key), value)

    def is_shared(feature: Feature) -> bool:
        return all(case.point[feature.key] == cases[0].point[feature.key] for case in cases)

    features = sorted(fitted.sample.inputs.features.values(), key=is_shared)
    rows = [
        [feature.name, *(listed(feature, case.point[feature.key]) for case in cases)]
        for feature in features[:_MOST_INPUTS]
    ]
    return Listing("", [tr("Input"), *(case.name for case in cases)], rows, unlisted=len(features) - len(rows))

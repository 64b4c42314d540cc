"""Between a kept case and the inputs of the model at hand."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.in_order import fed_features
from linreg_gui.fitting.sample.inputs import feature_value, level_numbers
from linreg_gui.fitting.sample.reliability import WEIGHT, is_weight
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.project.cases import Case, CaseInput
from linreg_gui.project.expressions.values import Texts


@dataclass(frozen=True, eq=False)
class CasePoint:
    """A case as one model takes it."""

    case: Case
    point: dict[int, float]
    """Every input of the model; NaN for those that are missing."""
    missing: list[Feature]
    """The case has no value for them, or only a level that the fitted rows lack."""

    @property
    def name(self) -> str:
        return self.case.name


def case_at(fitted: Fitted, name: str, point: Mapping[int, float]) -> Case:
    """`point` is as for `predict_point`. An input that is NaN is left out."""
    sample, inputs = fitted.sample, []
    for key, feature in sample.inputs.features.items():
        if math.isfinite(point[key]):
            column = sample.table.column(key)
            inputs.append(CaseInput.of(column, _stored_value(feature, column.kind, point[key])))
    if fitted.reliability and is_weight(point.get(WEIGHT, math.nan)):
        key = fitted.reliability.feature.key
        if key not in sample.inputs.features:
            inputs.append(CaseInput.of(sample.table.column(key), point[WEIGHT]))
    return Case(name, tuple(inputs))


def point_of(fitted: Fitted, case: Case) -> CasePoint:
    sample, by_key = fitted.sample, {given.key: given for given in case.inputs}
    features = sample.inputs.features
    point = {key: _model_value(sample, feature, by_key.get(key)) for key, feature in features.items()}
    missing = [feature for key, feature in features.items() if math.isnan(point[key])]
    if fitted.reliability and not fitted.reliability.derivation:
        weight = fitted.reliability.feature
        point[WEIGHT] = _model_value(sample, weight, by_key.get(weight.key))
    return CasePoint(case, point, missing)


def stands_for(fitted: Fitted, kept: Case, asked: Case) -> bool:
    """Whether it gets the same answer. A value that it holds for another model may be this one's weight."""
    weight_key = fitted.reliability.feature.key if fitted.reliability else None
    weights = [given for given in kept.inputs if given.key == weight_key]
    return kept.includes(asked) and all(given in asked.inputs for given in weights)


def features_at(sample: Sample, point: Mapping[int, float]) -> dict[int, Array]:
    """The model's features, computed ones too, as one row."""
    return sample.inputs.derived({key: np.array([point[key]]) for key in sample.inputs.features})


def features_of_row(fitted: Fitted, row: int) -> dict[int, Array]:
    """For a row of the table. One that looks back on a blank target finds its prediction there."""
    sample, rows, place = fitted.sample, fitted.predicted_rows.rows, fitted.predicted_rows.place(row)
    if place is None or not fed_features(sample):
        return {key: values[[row]] for key, values in sample.values.items()}
    alone = {key: values[rows] for key, values in sample.values.items()}
    in_order = fitted.chain(sample.table, rows, alone).values
    return {key: values[[place]] for key, values in in_order.items()}


def _stored_value(feature: Feature, kind: Kind, value: float) -> float | str:
    if not feature.is_category:
        return value
    if kind == Kind.TEXT:
        return feature.levels[int(value)]
    return float(level_numbers(feature, kind)[int(value)])


def _model_value(sample: Sample, feature: Feature, given: CaseInput | None) -> float:
    column = sample.table.column(feature.key)
    if given is None or not given.suits(column):
        return math.nan
    value = Texts(np.zeros(1, dtype=np.intp), [given.level]) if column.kind == Kind.TEXT else np.array([given.number])
    return float(feature_value(feature, column.kind, value)[0])

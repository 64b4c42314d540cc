"""The weight of a new row, where weights say how reliable a row is: its variance is s²/w, with its own w."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.base.notices import Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later_n
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Table
from linreg_gui.fitting.sample.base import Sample, Span
from linreg_gui.fitting.sample.inputs import ModelInputs
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.model.spread import covering_weight
from linreg_gui.project.expressions.base import Expression, Values
from linreg_gui.project.expressions.calls import has_lag
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.values import Texts
from linreg_gui.project.spec import WeightKind

WEIGHT_ASSUMED = NoticeKind(
    "weight_assumed",
    Severity.REMARK,
    later_n(
        "Row {rows} has no weight above 0 in {column}, so its prediction interval assumes a weight of {weight}.",
        "{count} rows ({rows}) have no weight above 0 in {column}, so their prediction intervals assume a weight of "
        "{weight}.",
    ),
)

WEIGHT = -2
"""The key under which a new row's weight may stand among its values. No column has it."""
_ROWS_FOR_ASSUMED_WEIGHT = 5_000


@dataclass(frozen=True, eq=False)
class Reliability:
    feature: Feature
    """The column of weights."""
    span: Span
    average: float
    """Of the fitted rows. A row of this weight has the variance s²."""
    assumed: float
    """For a row without a weight. Its interval holds for 95 in 100 of rows whose weights are like the fitted ones."""
    derivation: ModelInputs | None
    """Where the weight follows from the model's inputs, as 1/x² does, what works it out. Then none is asked for."""

    def weights(self, inputs: Values, texts: Mapping[int, Texts] | None = None) -> Array:
        """Of new rows; NaN where one has none."""
        if self.derivation:
            return self.derivation.derived(inputs, texts)[WEIGHT]
        return inputs.get(WEIGHT, np.full(len(next(iter(inputs.values()))), np.nan))

    def variances(self, weights: Array | float) -> Array:
        """As multiples of s²."""
        return self.average / np.where(is_weight(weights), weights, self.assumed)

    def is_assumed_at(self, point: Mapping[int, float]) -> bool:
        return not is_weight(self.weights({key: np.array([value]) for key, value in point.items()}))[0]

    def typed_point(self, typed: Mapping[Hashable, tuple[float, str]]) -> dict[int, float]:
        """What the values typed into Predict add to a point."""
        return {WEIGHT: typed.get(self.feature.meaning, (math.nan, ""))[0]}

    def notices(self, table: Table, weights: Array, has_interval: Mask) -> list[Notice]:
        """The arrays run over the table's rows."""
        rows = has_interval & ~is_weight(weights)
        if not rows.any():
            return []
        facts = {"column": self.feature.name, "weight": self.assumed}
        return [WEIGHT_ASSUMED(count=int(rows.sum()), rows=table.cite(rows), **facts)]


def is_weight(values: Array | float) -> Mask:
    return np.isfinite(values) & np.greater(values, 0)


def reliability_of(sample: Sample) -> Reliability | None:
    """None unless there are weights that say something about one row's scatter."""
    weights = sample.spec.weights
    if weights is None or weights.kind != WeightKind.RELIABILITY or sample.family.has_known_scatter:
        return None
    column = sample.table.column(weights.key)
    feature = Feature(column.key, column.name, Kind.NUMBER, column.unit)
    fitted = column.cells.numbers[sample.rows]
    # Rounded, so that the weight that is named is the one that is used.
    assumed = float(f"{covering_weight(fitted[sample.spread_rows(_ROWS_FOR_ASSUMED_WEIGHT)]):.3g}")
    span = Span(float(fitted.min()), float(fitted.max()), assumed)
    return Reliability(feature, span, float(fitted.mean()), assumed, _derivation(sample, feature))


def _derivation(sample: Sample, weight: Feature) -> ModelInputs | None:
    inputs = sample.inputs
    formulas: dict[int, Expression] = dict(inputs.formulas)

    def follows_from_inputs(key: int) -> bool:
        if key in inputs.features or key in formulas:
            return True
        formula = sample.table.column(key).formula
        if formula is None or has_lag(formula) or not all(map(follows_from_inputs, formula.keys)):
            return False
        formulas[key] = formula
        return True

    if not follows_from_inputs(weight.key):
        return None
    formulas[WEIGHT] = Variable(weight.key)
    return replace(
        inputs, formulas=formulas, model_features={WEIGHT: weight}, kinds={**inputs.kinds, WEIGHT: Kind.NUMBER}
    )

"""The one interface to a result."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.notices import Notice
from linreg_gui.data.table import LeftOut, Table
from linreg_gui.fitting.matching import feature_values
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.diagnostics import Influence
from linreg_gui.model.inference import Inference
from linreg_gui.project.expressions.base import Expression, Values


@dataclass(frozen=True, eq=False)
class Predictions:
    """NaN where a value is missing or unusable. The margins are half-widths."""

    value: Array
    confidence: Array
    prediction: Array
    determined: Mask
    leverage: Array


@dataclass(frozen=True, eq=False)
class PredictedRows:
    """The table's rows whose target is blank and whose prediction the data determine."""

    rows: Rows
    value: Array
    low: Array
    high: Array
    outside: Mask

    def place(self, row: int) -> int | None:
        at = int(np.searchsorted(self.rows, row))
        return at if at < len(self.rows) and self.rows[at] == row else None


@dataclass(frozen=True)
class Summand:
    """One part of the equation; the intercept has no expression."""

    weight: float
    expression: Expression | None = None


class Fitted(ABC):
    """Words, plots and exports see a result only through this. NaN marks a value that does not exist."""

    sample: Sample

    @property
    @abstractmethod
    def coefficients(self) -> Array:
        """In the data's own units, the intercept first."""

    @property
    @abstractmethod
    def determined(self) -> Mask:
        """Which coefficients the data determine."""

    @property
    @abstractmethod
    def inference(self) -> Inference | None: ...

    @property
    @abstractmethod
    def residuals(self) -> Array: ...

    @property
    @abstractmethod
    def mean_squared_error(self) -> float: ...

    @property
    @abstractmethod
    def r2(self) -> float: ...

    @property
    @abstractmethod
    def influence(self) -> Influence: ...

    @property
    @abstractmethod
    def notices(self) -> Sequence[Notice]: ...

    @abstractmethod
    def curvature(self, along: Array) -> tuple[float, float]:
        """The share of the residual that a bend along these values would explain, and its p-value."""

    @abstractmethod
    def predict_values(self, values: Values) -> Predictions: ...

    @property
    def summands(self) -> list[Summand]:
        """The equation in a form that a spreadsheet's 15 digits can evaluate."""
        terms = self.sample.terms
        return [Summand(weight, terms.of_coefficient(at)) for at, weight in enumerate(self.coefficients.tolist())]

    @property
    def is_unique(self) -> bool:
        return bool(self.determined.all())

    @property
    def is_perfect(self) -> bool:
        return self.mean_squared_error == 0

    @property
    def rmse(self) -> float:
        return math.sqrt(self.mean_squared_error)

    @property
    def new_row_error(self) -> float:
        return self.influence.left_out_rmse

    @property
    def fitted_values(self) -> Array:
        return self.sample.y - self.residuals

    @cached_property
    def predicted_rows(self) -> PredictedRows:
        sample = self.sample
        asked = np.flatnonzero(~sample.target.cells.filled & (sample.table.left_out == LeftOut.NO) & ~sample.empty_rows)
        if not len(asked):
            return PredictedRows(asked, np.empty(0), np.empty(0), np.empty(0), np.empty(0, dtype=bool))
        values = {key: own[asked] for key, own in sample.values.items()}
        found = self.predict_values(values)
        value, margin = found.value[found.determined], found.prediction[found.determined]
        return PredictedRows(
            asked[found.determined],
            value,
            value - margin,
            value + margin,
            sample.lies_outside(values)[found.determined],
        )

    def predict(self, table: Table) -> Predictions:
        """For a table that has the original columns, matched by name."""
        return self.predict_values(feature_values(self.sample, table))

    def predict_point(self, point: Mapping[int, float]) -> Predictions:
        return self.predict_values({key: np.array([value]) for key, value in point.items()})

    def predict_along(self, point: Mapping[int, float], key: int, values: Array) -> Predictions:
        """For rows that equal `point` but for one feature."""
        return self.predict_values({k: values if k == key else np.full(len(values), v) for k, v in point.items()})

"""The rows and values that a Spec takes from a table."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.i18n import tr
from linreg_gui.base.memory import require_memory
from linreg_gui.data.counts import counts_things
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column, Table
from linreg_gui.data.units import PERCENT, Unit
from linreg_gui.fitting.sample.inputs import ModelInputs, find_inputs
from linreg_gui.fitting.sample.row_names import naming_columns
from linreg_gui.fitting.sample.terms import Feature, Terms
from linreg_gui.model.design import Design
from linreg_gui.model.families import family_for
from linreg_gui.model.families.base import Family
from linreg_gui.model.least_squares import memory_needed
from linreg_gui.project.expressions.base import Values
from linreg_gui.project.expressions.column import Level
from linreg_gui.project.spec import Spec, WeightKind

# Each fold keeps the products of all pairs of terms.
_PENALTY_BYTES_PER_PAIR = 100
_ROWS_FOR_TYPICAL = 5000
# Any level but the commonest counts as much as a number that lies a quarter of its range from the median.
_ODDNESS_OF_RARER_LEVEL = 0.25


@dataclass(frozen=True)
class Span:
    """The values that a feature has in the sample."""

    low: float
    high: float
    typical: float
    """Its value in one real row near the middle, since the middles of all columns may never occur together."""


@dataclass(frozen=True, eq=False)
class Sample:
    """Only an estimator asks for all of X. Everything else takes `block`s of rows, or one feature at a time."""

    table: Table
    spec: Spec
    target: Column
    terms: Terms
    values: dict[int, Array]
    """Each feature over all of the table's rows; NaN where it has no usable value."""
    used: Mask
    gaps: dict[int, Mask]
    """For each column that has any, the blank or unreadable cells that keep a row out."""
    empty_rows: Mask
    """Wholly blank rows, which are not counted as data."""
    wanted: Mask
    """The rows that are neither left out nor filtered out."""
    outcome: Array
    """The target over all of the table's rows; 0 and 1 for a yes/no target."""
    answers: tuple[str, ...] = ()
    """The two levels of a text target, or the two numbers of a logistic fit's: no, and then yes."""

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def rows(self) -> Rows:
        """The table's row for each row of the sample."""
        return np.flatnonzero(self.used)

    @cached_property
    def rows_total(self) -> int:
        return len(self.table) - int(self.empty_rows.sum())

    @cached_property
    def actual(self) -> Array:
        """The target in its own units."""
        return self.outcome[self._taken]

    @cached_property
    def answer_numbers(self) -> tuple[float, float]:
        """The target's numbers for which an `outcome` of 0 and of 1 stand."""
        if not self.answers or self.target.kind == Kind.TEXT:
            return 0.0, 1.0
        no, yes = (float(self.target.cells.numbers[(self.outcome == answer).argmax()]) for answer in (0, 1))
        return no, yes

    @cached_property
    def family(self) -> Family:
        return family_for(self.spec.family, self.actual)

    @cached_property
    def y(self) -> Array:
        """What is fitted, such as the target's logarithm."""
        return self.family.response(self.actual)

    @property
    def target_unit(self) -> Unit:
        """That of its predictions."""
        return PERCENT if self.family.predicts_a_chance else self.target.unit

    @cached_property
    def least_prediction(self) -> float:
        """Zero for a target that counts things, where a straight line would go on below that."""
        can_fall_below = self.family.fits_target_units and not self.family.predicts_a_chance
        return 0.0 if can_fall_below and counts_things(self.target, self.actual) else -math.inf

    @property
    def needs_robust_errors(self) -> bool:
        """Whatever the residuals show."""
        weights = self.spec.weights
        return self.family.is_uneven_by_nature or (weights is not None and weights.kind == WeightKind.SURVEY)

    @cached_property
    def weights(self) -> Array | None:
        """With a mean of 1."""
        if self.spec.weights is None:
            return None
        given = self.table.column(self.spec.weights.key).cells.numbers[self._taken]
        return given / given.mean()

    @cached_property
    def counts(self) -> Array:
        """How many rows each stands for. Weights that are no counts share out the rows that there are."""
        weights = self.spec.weights
        if weights and weights.kind == WeightKind.COUNTS:
            return self.table.column(weights.key).cells.numbers[self._taken]
        return np.ones(len(self)) if self.weights is None else self.weights

    def mean(self, values: Array) -> float:
        """Weighted, over the rows where the value is known."""
        known = ~np.isnan(values)
        if not known.any():
            return math.nan
        return float(np.average(values[known], weights=None if self.weights is None else self.weights[known]))

    @cached_property
    def file_order(self) -> Rows:
        """The sample's rows as they stood in the file, however the table is sorted now."""
        arrival = self.table.arrival
        return np.arange(len(self)) if arrival is None else np.argsort(arrival[self.rows], kind="stable")

    def spread_rows(self, most: int) -> Rows:
        """Some of the sample's rows, the same ones however the table is sorted."""
        if len(self) <= most:
            return self.file_order
        return self.file_order[np.sort(np.random.default_rng(0).choice(len(self), most, replace=False))]

    @cached_property
    def inputs(self) -> ModelInputs:
        return find_inputs(self.table, self.terms.features, self.values, self.used, self.target.key)

    def row_name(self, row: int) -> str:
        """For a row of the table."""
        number = self.table.row_label(row)
        name = " ".join(filter(None, (column.cells.written(row)[:40] for column in self.naming_columns)))
        return tr("{name} (row {number})", name=name, number=number) if name else tr("Row {number}", number=number)

    def feature_values(self, key: int) -> Array:
        return self.values[key][self._taken]

    def block(self, rows: slice) -> Array:
        return self.terms.block(self.values, rows if isinstance(self._taken, slice) else self.rows[rows])

    def design(self) -> Design:
        require_memory(self._memory_needed())
        weights, count = self.spec.weights, None
        if weights and weights.kind == WeightKind.COUNTS:
            count = float(self.table.column(weights.key).cells.numbers[self._taken].sum())
        x = self.terms.matrix(self.values, self._taken)
        return Design(x, self.y, self.terms.intercept, self.terms.products, self.weights, count)

    def _memory_needed(self) -> int:
        width = len(self.terms.expressions)
        needed = memory_needed(len(self), width + 1)
        if len(self) > width:
            # Levels stay codes, and get no columns of their own.
            needed -= 8 * len(self) * sum(isinstance(term, Level) for term in self.terms.expressions)
        if self.spec.penalty:
            needed += _PENALTY_BYTES_PER_PAIR * width**2
        return needed

    @cached_property
    def spans(self) -> dict[int, Span]:
        stride = max(1, len(self) // _ROWS_FOR_TYPICAL)
        ends, sampled = {}, {}
        oddness = np.zeros(len(self.rows[::stride]))
        for key, feature in (self.terms.features | self.inputs.features).items():
            values = (self.values[key] if key in self.values else self.inputs.values[key])[self._taken]
            low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
            some = np.nan_to_num(values[::stride], nan=low)
            ends[key], sampled[key] = (low, high), some
            if feature.is_category:
                oddness[some != np.bincount(some.astype(int)).argmax()] += _ODDNESS_OF_RARER_LEVEL
            else:
                oddness += np.abs(some - np.sort(some)[len(some) // 2]) / (high - low or 1)
        typical_row = int(oddness.argmin())
        return {key: Span(*ends[key], float(some[typical_row])) for key, some in sampled.items()}

    def lies_outside(self, values: Values, keys: Iterable[int] | None = None) -> Mask:
        """Which rows have a value beyond its column's range, by more than rounding."""
        outside = np.zeros(len(next(iter(values.values()))), dtype=bool)
        for key in values if keys is None else keys:
            span, slack = self.spans[key], 1e-14 * np.abs(values[key])
            outside |= (values[key] + slack < span.low) | (values[key] - slack > span.high)
        return outside

    def inputs_outside(self, point: Mapping[int, float]) -> list[Feature]:
        features = (self.inputs.features[key] for key in point if key in self.inputs.features)
        return [feature for feature in features if self.lies_outside({feature.key: np.array([point[feature.key]])})[0]]

    @property
    def typical_point(self) -> dict[int, float]:
        """The inputs of one real row near the middle."""
        return {key: self.spans[key].typical for key in self.inputs.features}

    @cached_property
    def naming_columns(self) -> list[Column]:
        return naming_columns(self.table, set(self.spec.keys))

    @property
    def _taken(self) -> Rows | slice:
        return slice(None) if len(self) == len(self.table) else self.rows


def prediction_text(sample: Sample, value: float) -> str:
    return sample.target_unit.rounded(value, 3 if sample.family.predicts_a_chance else 5)

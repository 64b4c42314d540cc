"""Rows that the fit has not seen, with what was expected of them and what they really had."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.notices import Notice
from linreg_gui.data.formats import Kind
from linreg_gui.data.joined import JoinedColumn, parts_of
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded
from linreg_gui.fitting.conclusions.fitted import Fitted, Predictions
from linreg_gui.fitting.predicting.carry_over import CarryOver
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.in_order import features_from_earlier_results
from linreg_gui.fitting.sample.reliability import WEIGHT
from linreg_gui.fitting.sample.series_time import series_time
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.spec import Spec, WeightKind


class Lack(Enum):
    BLANK = auto()
    UNREADABLE = auto()
    UNKNOWN_LEVEL = auto()


@dataclass(frozen=True, eq=False)
class Gap:
    """Why some rows have no value for one of the model's inputs."""

    lack: Lack
    name: str
    rows: Mask


@dataclass(frozen=True, eq=False)
class NewRows:
    """Every array runs over the rows of `table`."""

    fitted: Fitted
    table: Table
    inputs: Mapping[int, Array]
    """The original columns, by the model's keys."""
    values: Mapping[int, Array]
    """The model's features, and perhaps the rows' `WEIGHT`."""
    predictions: Predictions
    actual: Array
    gaps: Sequence[Gap]
    notices: Sequence[Notice] = ()
    table_rows: Rows | None = None
    """Where they stand in the model's own table, if they do."""
    carry_over: CarryOver | None = None
    """If what is expected builds on the predictions of earlier rows."""
    is_partly_covered: Mask | None = None
    """What was looked up for them covers only a part of their period."""

    def __len__(self) -> int:
        return len(self.table)

    @property
    def sample(self) -> Sample:
        return self.fitted.sample

    @cached_property
    def expected(self) -> Array:
        return self.predictions.determined_value

    @cached_property
    def differences(self) -> Array:
        return self.actual - self.expected

    @cached_property
    def is_compared(self) -> Mask:
        return np.isfinite(self.differences)

    @property
    def has_actuals(self) -> bool:
        return bool(self.is_compared.any())

    @cached_property
    def follows_actuals(self) -> bool:
        """What is expected rests on these rows' own earlier results, so their differences add up to nothing true."""
        return self.has_actuals and self.carry_over is None and bool(features_from_earlier_results(self.sample))

    @cached_property
    def is_beyond_interval(self) -> Mask:
        """A yes or a no has no interval to lie in."""
        if self.sample.family.predicts_a_chance:
            return np.zeros(len(self), dtype=bool)
        is_off = ~np.isclose(self.actual, self.expected, rtol=1e-9, atol=0)
        return is_off & ((self.actual < self.predictions.low) | (self.actual > self.predictions.high))

    @cached_property
    def count_column(self) -> Column | None:
        """It says how many rows each stands for."""
        weights = self.sample.spec.weights
        if weights is None or weights.kind != WeightKind.COUNTS:
            return None
        column = self.counterpart(self.sample.table.column(weights.key))
        return column if column and (column.cells.numbers[self.is_compared] >= 0).all() else None

    @cached_property
    def counts(self) -> Array:
        return self.count_column.cells.numbers if self.count_column else np.ones(len(self))

    @cached_property
    def time(self) -> Column | None:
        fitted_time = series_time(self.sample.table, self.sample.spec)
        if fitted_time and (time := self.counterpart(fitted_time)) and time.kind == fitted_time.kind:
            return time
        if self.table_rows is not None:
            return None
        time = series_time(self.table, Spec())
        return time if time and time.kind == Kind.DATE else None

    def counterpart(self, column: Column) -> Column | None:
        """What these rows have in a column of the model's table."""
        if self.table_rows is not None:
            return replace(column, cells=column.cells.take(self.table_rows))
        if isinstance(column, JoinedColumn):
            return None
        return next((other for other in self.table.columns if folded(other.name) == folded(column.name)), None)

    def point(self, row: int) -> dict[int, float]:
        """One row's inputs, as What if takes them."""
        return {key: float(self.inputs[key][row]) for key in self.sample.inputs.features}

    def weighted_point(self, row: int) -> dict[int, float]:
        """With the weight on which its interval rests, if it has one."""
        if WEIGHT not in self.values:
            return self.point(row)
        return self.point(row) | {WEIGHT: float(self.values[WEIGHT][row])}

    @cached_property
    def later_by_feature(self) -> dict[int, Mask]:
        """For each feature that only runs on with time, the rows in which it has passed the fitted ones."""
        sample = self.sample
        time = series_time(sample.table, sample.spec)
        time_keys = {part.key for part in parts_of(time)} if time else set()
        later = {
            key: self.values[key] > sample.spans[key].high
            for key, feature in sample.terms.features.items()
            if not feature.is_category and _original_keys(sample.table, key) <= time_keys
        }
        return {key: rows for key, rows in later.items() if rows.any()}

    @cached_property
    def is_outside(self) -> Mask:
        """For another reason than that time has gone on, which is so for every later row."""
        if not self.later_by_feature:
            return self.predictions.outside
        spans = self.sample.spans
        in_fitted_times = {
            key: np.where(is_later, spans[key].typical, self.values[key])
            for key, is_later in self.later_by_feature.items()
        }
        return self.predictions.outside & self.fitted.predict_values({**self.values, **in_fitted_times}).outside


def _original_keys(table: Table, key: int) -> set[int]:
    return {source for source in source_keys(table, key) if table.column(source).formula is None} or {key}


def gaps_in(feature: Feature, column: Column, lacks_value: Mask) -> list[Gap]:
    filled = column.cells.filled
    of_filled = Lack.UNKNOWN_LEVEL if feature.is_category else Lack.UNREADABLE
    gaps = Gap(Lack.BLANK, feature.name, lacks_value & ~filled), Gap(of_filled, feature.name, lacks_value & filled)
    return [gap for gap in gaps if gap.rows.any()]

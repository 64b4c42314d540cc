"""What a column contributed: the predictions for the fitted rows, less those with that column at zero."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.data.formats import Kind
from linreg_gui.data.joined import parts_of
from linreg_gui.data.table import Column
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.predicting.differences import UNKNOWN, Difference, StartingRows, passes_limit
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.project.expressions.base import Values
from linreg_gui.project.spec import WeightKind

_MOST_SUGGESTED = 6
# A column comes near zero, as a budget does and a year doesn't, if zero is within this share of its range.
_NEAR_ZERO_SHARE = 0.5
_MOST_TIMES = 500


@dataclass(frozen=True, eq=False)
class Contribution:
    feature: Feature
    against: float
    """Zero; or the column's value that is nearest to it, where the model has no value at zero."""
    total: Difference
    is_held: bool = False
    """A searched model took the end of a range in place of what zero would give."""
    is_determined: bool = True
    passes_limit: bool = False
    """Without the column, a straight line gives some rows a value that the target can't have."""
    over_time: Array | None = None


@dataclass(frozen=True, eq=False)
class Contributions:
    columns: list[Contribution]
    """The largest first."""
    together: Difference
    """Against all of them being zero at once. Under products and curved links, that is not their sum."""
    predicted: float
    """The total of the predictions."""
    rows: float
    times: "Times | None"


class Times:
    """The fitted rows' times. Of very many, neighbours are taken together."""

    def __init__(self, sample: Sample, column: Column) -> None:
        self.column = column
        times = column.cells.numbers[sample.rows]
        self._is_known = ~np.isnan(times)
        distinct, places = np.unique(times[self._is_known], return_inverse=True)
        self.stride = -(-len(distinct) // _MOST_TIMES)
        self.starts = distinct[:: self.stride]
        self._places = places // self.stride
        self._times_in_each = np.bincount(np.arange(len(distinct)) // self.stride)

    def totals(self, values: Array) -> Array:
        """Over the rows of one time, and averaged over the times that are taken together."""
        return np.bincount(self._places, values[self._is_known]) / self._times_in_each


def contributors(fitted: Fitted) -> list[Feature]:
    """The inputs of which there can be none: numbers, but not the time. A date as the target has no total."""
    if fitted.sample.target.kind == Kind.DATE:
        return []
    time = fitted.analysis.dependence.time
    of_time = {part.key for part in parts_of(time)} if time else set()
    numbers = (feature for feature in fitted.sample.inputs.features.values() if feature.kind == Kind.NUMBER)
    return [feature for feature in numbers if not feature.is_category and feature.key not in of_time]


def suggested_contributors(fitted: Fitted) -> list[int]:
    """The most important of those that come near zero; or of all, if none does."""
    sample, importance = fitted.sample, dict[int, float]()
    for key, column in fitted.analysis.columns.items():
        for source in sample.inputs.behind[key]:
            importance[source] = importance.get(source, 0.0) + float(np.nan_to_num(column.importance))

    def comes_near_zero(key: int) -> bool:
        span = sample.spans[key]
        return abs(_nearest_to_zero(sample, key)) <= _NEAR_ZERO_SHARE * (span.high - span.low)

    keys = sorted((feature.key for feature in contributors(fitted)), key=lambda key: -importance.get(key, 0.0))
    return (list(filter(comes_near_zero, keys)) or keys)[:_MOST_SUGGESTED]


def contributions(fitted: Fitted, keys: Sequence[int], per_row: bool = False) -> Contributions:
    """With `per_row`, every total is a mean over its rows."""
    sample, time = fitted.sample, fitted.analysis.dependence.time
    counts = _counts(sample)
    # A straight line is not held at its limits here, so that its totals are its coefficients times the columns' sums.
    in_units = np.asarray if sample.family.fits_target_units else fitted.in_units
    start = StartingRows(fitted, sample.feature_values, fitted.fitted_values, counts, in_units)
    times = Times(sample, time) if time else None
    factor = 1 / counts.sum() if per_row else 1.0
    divisors = times.totals(counts) if times and per_row else 1.0

    def contribution(feature: Feature) -> Contribution:
        against = 0.0
        moved = _features_with(sample, {feature.key: against})
        if not _is_determined(fitted, moved):
            return Contribution(feature, against, UNKNOWN, is_determined=False)
        if not np.isfinite(rises := start.rises(moved)).all():
            against = _nearest_to_zero(sample, feature.key)
            moved = _features_with(sample, {feature.key: against})
            rises = start.rises(moved)
        is_held = bool(sample.lies_outside(moved, moved.keys() & sample.terms.limits.keys()).any())
        over_time = times.totals(-counts * rises) / divisors if times and np.isfinite(rises).all() else None
        total = start.difference(moved).times(-factor)
        is_impossible = passes_limit(fitted, start.predicted + rises)
        return Contribution(feature, against, total, is_held, passes_limit=is_impossible, over_time=over_time)

    columns = [contribution(sample.inputs.features[key]) for key in keys]
    columns.sort(key=lambda column: -np.nan_to_num(abs(column.total.estimate.value), nan=-1))
    together = UNKNOWN
    if len(columns) > 1 and all(column.is_determined for column in columns):
        moved = _features_with(sample, {column.feature.key: column.against for column in columns})
        together = start.difference(moved).times(-factor)
    return Contributions(columns, together, float(factor * counts @ start.predicted), float(counts.sum()), times)


def _counts(sample: Sample) -> Array:
    """Only count weights repeat rows. Under any others, a total is that of the table's rows."""
    weights = sample.spec.weights
    return sample.counts if weights and weights.kind == WeightKind.COUNTS else np.ones(len(sample))


def _nearest_to_zero(sample: Sample, key: int) -> float:
    return float(np.clip(0, sample.spans[key].low, sample.spans[key].high))


def _features_with(sample: Sample, fixed: Mapping[int, float]) -> dict[int, Array]:
    """The features that follow from these inputs, over the fitted rows."""
    inputs = sample.inputs.following(fixed.keys())
    given = {key: sample.inputs.values[key][sample.rows] for key in inputs.features.keys() - fixed.keys()}
    return inputs.derived(given | {key: np.full(len(sample), value) for key, value in fixed.items()})


def _is_determined(fitted: Fitted, moved: Values) -> bool:
    return all(fitted.determined[fitted.sample.terms.of_column[key]].all() for key in moved)

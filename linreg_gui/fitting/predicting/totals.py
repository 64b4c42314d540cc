"""Actual minus expected, summed over new rows, with its 95% interval.

To first order it is aᵀε: each new row brings its own error, and each fitted row's has moved what is expected.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import joined
from linreg_gui.data.joined import parts_of
from linreg_gui.data.table import Column
from linreg_gui.fitting.conclusions.analysis import ExactAnalysis
from linreg_gui.fitting.conclusions.row_order import Order, is_ordered_by_time
from linreg_gui.fitting.predicting.new_rows import NewRows
from linreg_gui.fitting.sample.reliability import WEIGHT
from linreg_gui.fitting.sample.series import series_codes
from linreg_gui.fitting.sample.structure import Grouping
from linreg_gui.model.design import TINY, blocks
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.inference import critical_t
from linreg_gui.model.totals import ErrorSum
from linreg_gui.project.spec import ErrorKind, RowsAre

_STRETCHES_PER_SERIES = 6
"""Of the fitted rows: long enough to hold a slow swing, and enough of them to tell its size."""


@dataclass(frozen=True)
class Total:
    rows: int
    actual: float
    expected: float
    difference: float
    low: float
    high: float
    """NaN where the model gives no interval."""


def total_of(new: NewRows) -> Total | None:
    """Over the rows that have both an actual and an expected value. None without any, or if it would mislead."""
    rows = np.flatnonzero(new.is_compared)
    if not len(rows) or new.follows_actuals:
        return None
    counts = new.counts[rows]
    actual, expected, difference = (
        float(counts @ values[rows]) for values in (new.actual, new.expected, new.differences)
    )
    if counts.tolist() == [1] and not new.sample.family.predicts_a_chance and not new.carry_over:
        low, high = actual - new.predictions.high[rows[0]], actual - new.predictions.low[rows[0]]
        return Total(1, actual, expected, difference, float(low), float(high))
    margin = _margin(new, _gains(new))
    return Total(len(rows), actual, expected, difference, difference - margin, difference + margin)


def _gains(new: NewRows) -> Array:
    """How far an error of 1 in each row moves the total."""
    counts = np.where(new.is_compared, new.counts, 0.0)
    return new.carry_over.gains(counts) if new.carry_over else counts


def _margin(new: NewRows, gains: Array) -> float:
    """Of the ways in which the rows may depend on each other, the one that claims least."""
    analysis = cast(ExactAnalysis, new.fitted.analysis)
    space = analysis.system.solution.space
    if new.fitted.inference is None or not isinstance(space, ColumnSpace) or not np.isfinite(gains).all():
        return math.nan
    rows = np.flatnonzero(new.is_compared | ((gains != 0) & np.isfinite(new.expected)))
    errors, pull = _error_sum(new, rows, gains[rows], analysis, space)
    spec, dependence = new.sample.spec, analysis.dependence
    margins = []
    if spec.errors != ErrorKind.CLASSICAL:
        margins += [errors.margin_in_groups(_groups(new, rows, grouping)) for grouping in dependence.groupings]
        if dependence.order and _is_in_time(analysis, dependence.order):
            drifts = dependence.kind == ErrorKind.CHANGES
            margins.append(errors.margin_in_time(*_in_order(new, rows, dependence.order), drifts))
        if dependence.order and new.carry_over:
            # Looking back takes up the correlation of neighbours, and may leave slow swings that it no longer shows.
            stretches = _stretches(*_in_order(new, rows, dependence.order), len(new.sample))
            margins += [errors.margin_if_separate(), errors.margin_in_groups(stretches)]
    margin = float(np.max(margins)) if margins else errors.margin_if_separate()
    if not spec.has_tests and not dependence.kind:
        # A search or a penalty was tuned on the rows whose scatter this is.
        margin *= analysis.widening
    return math.hypot(margin, float(critical_t(math.inf)) * pull)


def _is_in_time(analysis: ExactAnalysis, order: Order) -> bool:
    spec, in_time = analysis.sample.spec, (ErrorKind.TIME, ErrorKind.CHANGES)
    if spec.errors in in_time or analysis.dependence.kind in in_time:
        return True
    return spec.rows_are != RowsAre.SEPARATE and is_ordered_by_time(analysis.sample, order)


def _error_sum(
    new: NewRows, rows: Rows, gains: Array, analysis: ExactAnalysis, space: ColumnSpace
) -> tuple[ErrorSum, float]:
    """Also how far a penalty has pulled the expected total from where the data alone would put it."""
    design, solution = space.design, analysis.system.solution
    direction, new_weights = _of_new_rows(new, rows, gains, analysis, space)
    influence = design.weighted(space.along(direction))
    residuals, sizes = _of_fitted_rows(new, analysis, space)
    variance, degrees = _variance(residuals, analysis, space)

    def axes() -> Iterator[Array]:
        for axis in np.eye(space.whitening.shape[1]):
            checkpoint()
            yield design.rooted(space.along(axis))

    weights = np.append(-influence * sizes / np.sqrt(design.repeats), new_weights)
    # Scaled so that their mean square stays the variance, where rows are repeated.
    residuals = residuals * np.sqrt(design.repeats * design.rows / design.observations)
    return ErrorSum(weights, residuals, variance, degrees, axes), float(influence @ solution.residuals)


def _variance(residuals: Array, analysis: ExactAnalysis, space: ColumnSpace) -> tuple[float, float]:
    """Of one scaled error, with its degrees of freedom."""
    design = space.design
    if analysis.sample.family.has_known_scatter:
        return 1.0, math.inf
    degrees = design.observations - analysis.system.solution.parameters
    if degrees <= 0:
        return math.nan, math.nan
    variance = float((design.repeats * residuals) @ residuals) / degrees
    scatter = analysis.spread.of_fitted_rows(space) ** 2 if analysis.spread else design.iteration_weights
    if scatter is None:
        return variance, degrees
    # The rows that scatter most rule a total, and often do so by more than the spread or the family says.
    shares = design.repeats * scatter
    of_widest = float(np.average(residuals**2, weights=shares)) * design.observations / degrees
    effective_rows = float(shares.sum() ** 2 / (shares @ scatter))
    return max(variance, of_widest), min(degrees, effective_rows)


def _of_fitted_rows(new: NewRows, analysis: ExactAnalysis, space: ColumnSpace) -> tuple[Array, Array]:
    """Their residuals, scaled to one variance, and the size of each one's error on the scale of the fit."""
    fitted, sample, curvature = new.fitted, new.sample, space.design.iteration_weights
    residuals, sizes = analysis.residuals, np.ones(len(sample))
    if fitted.smearing is not None:
        # A logarithm's errors add up as shares of the mean.
        residuals = np.exp(residuals) / fitted.smearing - 1
    if analysis.spread:
        sizes *= analysis.spread.of_fitted_rows(space)
    if fitted.reliability and sample.weights is not None:
        sizes /= np.sqrt(sample.weights)
    return residuals / sizes, sizes if curvature is None else sizes / np.sqrt(curvature)


def _of_new_rows(
    new: NewRows, rows: Rows, gains: Array, analysis: ExactAnalysis, space: ColumnSpace
) -> tuple[Array, Array]:
    """How their expected total moves with the whitened coefficients, and the size of each one's error."""
    terms, counts = new.sample.terms, new.counts[rows]
    slopes, sizes = _slopes_and_sizes(new, new.expected[rows])
    values = terms.held({key: column[rows] for key, column in new.values.items() if key != WEIGHT})
    direction = np.zeros(space.whitening.shape[1])
    for part in blocks(len(rows), len(terms.expressions), cells=1 << 20):
        basis_rows = space.basis.evaluate(terms.block(values, part))
        direction += basis_rows @ (gains * slopes)[part] @ space.whitening
        if analysis.spread:
            sizes[part] *= analysis.spread.at(basis_rows)
    if reliability := new.fitted.reliability:
        sizes *= np.sqrt(reliability.variances(new.values[WEIGHT][rows]))
    # A row with a count is the average of so many errors.
    return direction, sizes * gains / np.sqrt(np.where(counts > 0, counts, 1))


def _slopes_and_sizes(new: NewRows, means: Array) -> tuple[Array, Array]:
    """How each mean changes with η, and how large the family makes its error."""
    family = new.sample.family
    if family.fits_target_units:
        return np.ones(len(means)), np.ones(len(means))
    if family.is_quadratic:
        return means, means.copy()
    variances = np.maximum(means * (1 - means) if family.predicts_a_chance else means, TINY)
    return variances, np.sqrt(variances)


def _labels(new: NewRows, rows: Rows, column: Column) -> Rows | None:
    """A code for each fitted and each new row, equal where their labels are. None if the new rows have no labels."""
    labels = []
    for part in parts_of(column):
        if (counterpart := new.counterpart(part)) is None:
            return None
        labels.append(replace(part, cells=joined([part.cells.take(new.sample.rows), counterpart.cells.take(rows)])))
    return series_codes(labels, np.arange(len(new.sample) + len(rows)))


def _groups(new: NewRows, rows: Rows, grouping: Grouping) -> Rows:
    """Rows without labels are taken for new groups, as large as the fitted ones."""
    if (labels := _labels(new, rows, grouping.column)) is not None:
        return labels
    size = math.ceil(len(new.sample) / grouping.count)
    return np.append(grouping.codes, grouping.count + np.arange(len(rows)) // size)


def _stretches(order: Rows, series: Rows, fitted_count: int) -> Rows:
    """A code for each row, equal within a stretch of one series."""
    length = math.ceil(fitted_count / len(np.unique(series[:fitted_count])) / _STRETCHES_PER_SERIES)
    ordered = series[order]
    place_in_series = np.arange(len(order)) - np.searchsorted(ordered, ordered)
    codes = np.empty(len(order), dtype=np.intp)
    codes[order] = np.cumsum(place_in_series % length == 0) - 1
    return codes


def _in_order(new: NewRows, rows: Rows, order: Order) -> tuple[Rows, Rows]:
    """All rows, series by series and then by time, and each one's series. Undated new rows follow the fitted ones."""
    sample, count = new.sample, len(new.sample) + len(rows)
    series = _labels(new, rows, order.series) if order.series else None
    if series is None:
        series = np.zeros(count, dtype=np.intp)
        if order.series:
            fitted_series = series_codes([order.series], sample.rows)
            series = np.append(fitted_series, np.full(len(rows), fitted_series.max() + 1))
    arrival = np.argsort(sample.table.file_order)
    new_places = rows if new.table_rows is None else arrival[new.table_rows[rows]]
    if order.column and new.time and new.time.kind == order.column.kind:
        times = np.append(order.column.cells.numbers[sample.rows], new.time.cells.numbers[rows])
        return np.lexsort((np.append(arrival[sample.rows], new_places), times, series)), series
    is_new = np.arange(count) >= len(sample)
    return np.lexsort((np.append(order.periods, new_places), is_new, series)), series

"""The variance of a weighted sum aᵀε of the errors of fitted and new rows. No n × n matrix is needed.

In every array that covers both, the fitted rows come first.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.model.inference import critical_t

_MOST_AUTOCORRELATION = 0.97
# Errors that drift may never come back, which their own correlation is too low to show.
_AUTOCORRELATION_OF_DRIFT = 0.999
_FEWEST_DEGREES_OF_DRIFT = 2.5
"""Satterthwaite's, for the sum of squares of a random walk about its mean."""
_NEGLIGIBLE_CORRELATION = 1e-9
# Where the terms leave less than this share of the groups' differences, the groups are among the terms.
_LEAST_UNEXPLAINED = 1e-6
_Correlation = TypeVar("_Correlation", float, Array)


@dataclass(frozen=True, eq=False)
class ErrorSum:
    """The errors are scaled to have one variance."""

    weights: Array
    """a, for the fitted and the new rows."""
    residuals: Array
    """Of the fitted rows."""
    variance: float
    """Of one error, if the rows are separate."""
    degrees: float
    axes: Callable[[], Iterator[Array]]
    """Orthonormal columns whose outer products add up to the hat matrix H."""

    def margin_if_separate(self) -> float:
        return _margin(self.variance * float(self.weights @ self.weights), self.degrees)

    def margin_in_time(self, order: Rows, series: Rows, drifts: bool) -> float:
        """With R = ρ^|i−j| within each series. `order` lists the rows series by series, each by its time."""
        count = len(self.residuals)
        fitted_order = order[order < count]
        fitted_series = series[fitted_order]
        lag_one = _lag_one_correlation(self.residuals[fitted_order], fitted_series)
        if not lag_one > 0:
            return self.margin_if_separate()
        rho = min(less_biased_autocorrelation(lag_one, count), _MOST_AUTOCORRELATION)
        degrees = self.degrees
        if drifts:
            # A few long swings are all that tell their size.
            degrees = min(degrees, max(count * (1 - rho**2) / (1 + rho**2), _FEWEST_DEGREES_OF_DRIFT))
            rho = _AUTOCORRELATION_OF_DRIFT
        absorbed = sum(_correlated_square(axis[fitted_order], fitted_series, rho) for axis in self.axes())
        if absorbed >= count:
            return math.nan
        variance = float(self.residuals @ self.residuals) / (count - absorbed)
        return _margin(variance * _correlated_square(self.weights[order], series[order], rho), degrees)

    def margin_in_groups(self, groups: Rows) -> float:
        """The rows of a group share a part of their error. Both variances come from the sums of squares."""
        count, residuals = len(self.residuals), self.residuals
        codes = np.unique(groups[:count], return_inverse=True)[1]
        sizes = np.bincount(codes)
        absorbed, rank = np.zeros(len(sizes)), 0.0
        for axis in self.axes():
            absorbed += np.bincount(codes, axis) ** 2
            rank += float(axis @ axis)
        between_terms = float((absorbed / sizes).sum())
        within_degrees = count - len(sizes) - (rank - between_terms)
        unexplained = count - float(absorbed.sum())
        if within_degrees < 1 or unexplained < _LEAST_UNEXPLAINED * count:
            return self.margin_if_separate()
        squares = float(residuals @ residuals)
        within = (squares - float((np.bincount(codes, residuals) ** 2 / sizes).sum())) / within_degrees
        shared = max((squares - within * (count - rank)) / unexplained, 0.0)
        by_group = np.bincount(groups, self.weights)
        variance = within * float(self.weights @ self.weights) + shared * float(by_group @ by_group)
        return _margin(variance, max(len(sizes) - between_terms, 1))


def less_biased_autocorrelation(observed: _Correlation, count: int) -> _Correlation:
    """The residuals of a short series show less correlation than its errors have."""
    return observed + (2 + 3 * observed) / count


def _margin(variance: float, degrees: float) -> float:
    return float(critical_t(degrees) * np.sqrt(max(variance, 0.0)))


def _lag_one_correlation(residuals: Array, series: Rows) -> float:
    follows = series[1:] == series[:-1]
    squares = float(residuals @ residuals)
    if not (squares and follows.any()):
        return math.nan
    return float(residuals[1:][follows] @ residuals[:-1][follows] / squares * len(follows) / follows.sum())


def _correlated_square(values: Array, series: Rows, rho: float) -> float:
    """vᵀRv. Each pass doubles how far back the discounted sums reach."""
    sums, reach = values.copy(), 1
    while reach < len(values) and rho**reach > _NEGLIGIBLE_CORRELATION:
        sums[reach:] += rho**reach * sums[:-reach] * (series[reach:] == series[:-reach])
        reach *= 2
    return float(2 * values @ sums - values @ values)

"""Under curves and products a column has no one coefficient, so its effect is averaged over the rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Rows, spread_of
from linreg_gui.fitting.conclusions.errors import Changes, Errors, Estimate
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.model.design import with_ones
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.least_squares import LeastSquares

# A large table is averaged over some of its rows.
_AVERAGED_CELLS, _FEWEST_AVERAGED = 500_000, 500
# Half the width of a central difference, as a share of the column's spread.
_SMOOTH_STEP, _ROUGH_STEP = 1e-5, 1 / 4
_TYPICAL_QUANTILES, _MOST_TYPICAL_LEVELS = (0.1, 0.9), 4
_ROUNDING_SHARE = 1e-6

Fixed = Mapping[int, Array | float]
"""Columns that are given these values in place of the rows' own."""


@dataclass(frozen=True, eq=False)
class Contrasts:
    """On the scale of the fit."""

    sample: Sample
    system: LeastSquares
    errors: Errors
    changes: Changes | None = None
    """Whose slopes stand in for the fit's own."""

    def predictions(self, fixed: Fixed) -> Array:
        answer = self.system.answer()
        if self.changes is None:
            return answer.weights @ self._basis_rows(fixed)
        as_they_are = answer.weights @ answer.basis.evaluate(self.sample.terms.block(self._values))
        moves = self._basis_rows(fixed) - self._basis_rows({})
        moved = moves.any(axis=1)
        return np.asarray(as_they_are + self.changes.slopes[moved] @ moves[moved])

    def average(self, values: Array) -> float:
        return float(np.average(values, weights=self._weights))

    def gap(self, key: int, reference: float, level: float, fixed: Fixed) -> Estimate:
        return self._rise({**fixed, key: reference}, {**fixed, key: level}, 1.0)

    def slope(self, key: int, is_smooth: bool, fixed: Fixed) -> Estimate:
        """A step has no slope, so there the difference is taken over a good stretch."""
        values = self._values[key]
        spread = spread_of(values)
        at = np.full(len(values), fixed[key]) if key in fixed else values
        if is_smooth:
            # A column that may have a logarithm must stay above zero.
            step = _SMOOTH_STEP * (np.minimum(spread, np.abs(at)) if values.min() > 0 else spread)
            high, low = at + step, at - step
        else:
            step = _ROUGH_STEP * spread
            high, low = np.clip([at + step, at - step], values.min(), values.max())
        with np.errstate(all="ignore"):
            return self._rise({**fixed, key: low}, {**fixed, key: high}, high - low)

    def typical_values(self, feature: Feature) -> list[float]:
        """Its commonest levels, or a low and a high value."""
        values = self._values[feature.key]
        if feature.is_category:
            commonest = np.argsort(-np.bincount(values.astype(np.intp)), kind="stable")[:_MOST_TYPICAL_LEVELS]
            return np.sort(commonest).astype(float).tolist()
        ends = np.unique(np.quantile(values, _TYPICAL_QUANTILES, method="nearest"))
        return ends.tolist() if len(ends) > 1 else [float(values.min()), float(values.max())]

    def _rise(self, low: Fixed, high: Fixed, widths: Array | float) -> Estimate:
        """The average change in the prediction, for each unit of the widths."""
        direction = np.average((self._basis_rows(high) - self._basis_rows(low)) / widths, axis=1, weights=self._weights)
        if self.changes:
            return self.changes.estimate(direction)
        return self._estimate(float(self.system.answer().weights @ direction), direction)

    def _estimate(self, value: float, direction: Array) -> Estimate:
        """`direction` is the value's gradient by the weights of the basis columns."""
        space = self.system.solution.space
        if not isinstance(space, ColumnSpace) or not is_determined(space, direction):
            return Estimate(math.nan)
        (error,), (margin,) = self.errors.margins((direction @ space.whitening)[None])
        return Estimate(value, float(error), value - float(margin), value + float(margin))

    def _basis_rows(self, fixed: Fixed) -> Array:
        values = {
            key: np.broadcast_to(fixed[key], column.shape).astype(float) if key in fixed else column
            for key, column in self._values.items()
        }
        block = self.sample.terms.block(values)
        if self.changes:
            return with_ones(block, self.sample.terms.intercept).T
        return self.system.answer().basis.evaluate(block)

    @cached_property
    def _rows(self) -> Rows:
        return self.sample.spread_rows(max(_FEWEST_AVERAGED, _AVERAGED_CELLS // self.sample.terms.unknowns))

    @cached_property
    def _values(self) -> dict[int, Array]:
        return {key: column[self.sample.rows[self._rows]] for key, column in self.sample.values.items()}

    @property
    def _weights(self) -> Array | None:
        return None if self.sample.weights is None else self.sample.weights[self._rows]


class MeanContrasts(Contrasts):
    """In the target's units, with errors by the delta method. The mean's slope by η is the cost's curvature."""

    def gap(self, key: int, reference: float, level: float, fixed: Fixed) -> Estimate:
        """Two chances differ by less than 1, so their interval is made on Fisher's scale."""
        gap = super().gap(key, reference, level, fixed)
        if not (self.sample.family.predicts_a_chance and abs(gap.value) < 1):
            return gap
        margin = (gap.high - gap.value) / (1 - gap.value**2)
        return replace(
            gap, low=math.tanh(math.atanh(gap.value) - margin), high=math.tanh(math.atanh(gap.value) + margin)
        )

    def slope(self, key: int, is_smooth: bool, fixed: Fixed) -> Estimate:
        """No row lies between the two values of a column such as 0 and 1, so it is their difference that counts."""
        values = self._values[key]
        low, high = float(values.min()), float(values.max())
        if low < high and np.isin(values, (low, high)).all():
            return self.gap(key, low, high, fixed).times(1 / (high - low))
        return super().slope(key, is_smooth, fixed)

    def _rise(self, low: Fixed, high: Fixed, widths: Array | float) -> Estimate:
        family, weights = self.sample.family, self.system.answer().weights
        shares = (np.ones(len(self._rows)) if self._weights is None else self._weights) / widths
        shares /= len(self._rows) if self._weights is None else self._weights.sum()
        means, gradients = [], []
        for fixed in (low, high):
            basis_rows = self._basis_rows(fixed)
            eta = weights @ basis_rows
            means.append(family.inverse_link(eta))
            gradients.append(basis_rows @ (shares * family.curvature(eta, eta)))
        return self._estimate(float(shares @ (means[1] - means[0])), gradients[1] - gradients[0])


def is_determined(space: ColumnSpace, direction: Array) -> bool:
    """Whether all of the equally good answers agree along it."""
    if space.freedom is None:
        return True
    free = space.freedom.weights
    return not (np.abs(direction @ free) > _ROUNDING_SHARE * (np.abs(direction) @ np.abs(free))).any()

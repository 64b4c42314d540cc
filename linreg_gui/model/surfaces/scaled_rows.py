"""Products with the scaled X, which is not scaled anew for each."""

from abc import ABC, abstractmethod

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model.design import Design, blocks
from linreg_gui.model.exact.wide import ScaledMatrix
from linreg_gui.model.indicators import Indicators
from linreg_gui.model.scaling import Scaling

_MOST_NUMBERS_COPIED = 4_000_000
# A column whose centre is this many times its spread loses too many digits unless it is centred first.
_FAR_CENTRE = 1e4


class ScaledRows(ABC):
    """With the column of ones. θ, and the values for the rows, lie along the last axis."""

    def __init__(self, design: Design, scaling: Scaling) -> None:
        self.design, self.scaling = design, scaling

    @abstractmethod
    def times(self, theta: Array) -> Array: ...

    @abstractmethod
    def transposed_times(self, values: Array) -> Array: ...

    def gram(self, weights: Array) -> Array:
        """XᵀWX."""
        design = self.design
        total = np.zeros((design.unknowns, design.unknowns))
        for rows in blocks(design.rows, design.unknowns, at_least=1024):
            rooted = self.block(rows) * np.sqrt(weights[rows])[:, None]
            total += rooted.T @ rooted
        return total

    def block(self, rows: slice) -> Array:
        return self.scaling.apply(self.design.x[rows])


def scaled_rows(design: Design, scaling: Scaling) -> ScaledRows:
    if isinstance(design.x, Indicators):
        return _ByCodes(design, scaling)
    if design.x.size <= _MOST_NUMBERS_COPIED or (np.abs(scaling.centre) > _FAR_CENTRE * scaling.divisor).any():
        return _Copied(design, scaling)
    return _InPlace(design, scaling)


class _Copied(ScaledRows):
    def __init__(self, design: Design, scaling: Scaling) -> None:
        super().__init__(design, scaling)
        self._x = np.asfortranarray(scaling.apply(design.x))

    def times(self, theta: Array) -> Array:
        return theta @ self._x.T

    def transposed_times(self, values: Array) -> Array:
        return values @ self._x

    def block(self, rows: slice) -> Array:
        return self._x[rows]


class _InPlace(ScaledRows):
    """θ is scaled instead of the rows."""

    def times(self, theta: Array) -> Array:
        return ScaledMatrix(self.design, self.scaling).times(theta)

    def transposed_times(self, values: Array) -> Array:
        return ScaledMatrix(self.design, self.scaling).transposed_times(values)


class _ByCodes(ScaledRows):
    def __init__(self, design: Design, scaling: Scaling) -> None:
        super().__init__(design, scaling)
        # `Indicators` always has the column of ones.
        self._kept = slice(0 if design.intercept else 1, None)
        self._divisor = np.append(1.0, scaling.divisor)[self._kept]

    def times(self, theta: Array) -> Array:
        if theta.ndim > 1:
            return np.array([self.times(point) for point in theta])
        weights = np.zeros(self.design.features + 1)
        weights[self._kept] = theta / self._divisor
        return np.asarray(self.design.x.times(self.scaling.centre, weights))

    def transposed_times(self, values: Array) -> Array:
        if values.ndim > 1:
            return np.array([self.transposed_times(line) for line in values])
        return np.asarray(self.design.x.sums(self.scaling.centre, values)[self._kept] / self._divisor)

    def gram(self, weights: Array) -> Array:
        gram = self.design.x.gram(self.scaling.centre, weights)[self._kept, self._kept]
        return np.asarray(gram / np.outer(self._divisor, self._divisor))

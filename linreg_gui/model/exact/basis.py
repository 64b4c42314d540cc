"""Centred columns that span the same fits as the design's, and the exact way back.

Powers of a calendar year are nearly parallel, but powers of (year − mean) are not. The solver finds
the weights γ of the centred columns; multiplying out the brackets gives the coefficients θ = Tγ.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model.exact import twofold
from linreg_gui.model.exact.twofold import Twofold


@dataclass(frozen=True, eq=False)
class Basis:
    centre: Array
    intercept: bool
    products: Mapping[int, tuple[int, ...]]

    @property
    def shift(self) -> Array:
        """Without an intercept nothing could make up for shifting a column, or a product's first factor."""
        return self.centre if self.intercept else np.zeros_like(self.centre)

    def factors(self, column: int) -> list[tuple[int, float]]:
        """A basis column is the product of x[:, factor] − shift over these."""
        first, *others = self.products.get(column, (column,))
        first_shift = float(self.centre[first]) if self.intercept else 0.0
        return [(first, first_shift), *((other, float(self.centre[other])) for other in others)]

    def evaluate(self, x: Array) -> Array:
        """The basis at the given rows, transposed: one row per unknown."""
        ones = int(self.intercept)
        z = np.ones((x.shape[1] + ones, len(x)))
        np.subtract(x.T, self.shift[:, None], out=z[ones:])
        for column in self.products:
            z[column + ones] = np.prod([x[:, factor] - shift for factor, shift in self.factors(column)], axis=0)
        return z

    def evaluate_twofold(self, x: Array) -> Twofold:
        ones = int(self.intercept)
        shape = (x.shape[1] + ones, len(x))
        high, low = np.ones(shape), np.zeros(shape)
        high[ones:], low[ones:] = twofold.exact_sum(np.ascontiguousarray(x.T), -self.shift[:, None])
        for column in self.products:
            product, *others = (twofold.exact_sum(x[:, i], np.array(-shift)) for i, shift in self.factors(column))
            for other in others:
                product = twofold.multiply(product, other)
            high[column + ones], low[column + ones] = product
        return Twofold(high, low)

    def expand(self, weights: Twofold) -> Array:
        """T @ weights, for a matrix with one row per unknown."""
        result = weights.high.copy()
        for row, (sources, entries) in self._mixed_rows.items():
            result[row] = twofold.combine(entries, Twofold(weights.high[sources], weights.low[sources])).high
        return result

    def contract(self, coefficients: Array) -> Array:
        """T⁻¹ @ coefficients, in plain precision. A term takes only from those of higher degree."""
        ones, weights = int(self.intercept), coefficients.copy()
        degrees = {row: len(self.factors(row - ones)) if row >= ones else 0 for row in self._mixed_rows}
        for row in sorted(degrees, key=degrees.__getitem__, reverse=True):
            sources, entries = self._mixed_rows[row]
            weights[row] = 0
            weights[row] = coefficients[row] - entries.high @ weights[sources]
        return weights

    def expansion_size(self, weights: Array) -> Array:
        """|T| @ |weights|: the size of what cancels in `expand`."""
        size = np.abs(weights)
        result = size.copy()
        for row, (sources, entries) in self._mixed_rows.items():
            result[row] = np.abs(entries.high) @ size[sources]
        return result

    @cached_property
    def _mixed_rows(self) -> dict[int, tuple[list[int], Twofold]]:
        """The rows of T that differ from the identity's."""
        ones = int(self.intercept)
        columns = range(len(self.centre))
        position = {tuple(sorted(self.products.get(column, (column,)))): column + ones for column in columns}
        position[()] = 0
        rows: dict[int, dict[int, Fraction]] = defaultdict(dict)
        for column in columns:
            for monomial, multiple in self._multiplied_out(column).items():
                if multiple and position[monomial] != column + ones:
                    row = position[monomial]
                    rows[row].update({row: Fraction(1), column + ones: multiple})
        return {row: (list(entries), twofold.from_fractions(list(entries.values()))) for row, entries in rows.items()}

    def _multiplied_out(self, column: int) -> dict[tuple[int, ...], Fraction]:
        polynomial: dict[tuple[int, ...], Fraction] = {(): Fraction(1)}
        for factor, shift in self.factors(column):
            grown: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
            for monomial, multiple in polynomial.items():
                grown[tuple(sorted((*monomial, factor)))] += multiple
                grown[monomial] -= multiple * Fraction(shift)
            polynomial = grown
        return polynomial

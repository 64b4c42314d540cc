"""The precise path: QR on centred columns, refined with residuals and gradients at 106 bits."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import EPSILON, Array
from linreg_gui.model.design import Design, blocks, upper_triangle
from linreg_gui.model.exact import twofold
from linreg_gui.model.exact.basis import Basis
from linreg_gui.model.exact.columns import ColumnSpace, Freedom
from linreg_gui.model.exact.rank import Selection, select_columns
from linreg_gui.model.exact.solution import ExactPath, Solution
from linreg_gui.model.exact.twofold import Twofold
from linreg_gui.model.moments import INPUT_PRECISION, Moments, is_whole

_FACTORISATION_NOISE = 1e-14
_TWOFOLD_NOISE = 1e-29
_MOST_REFINEMENTS = 12
_SETTLED = 1e-13
# Whole numbers are read without rounding, so only this share of the usual allowance is made for it.
_ROUNDING_OF_WHOLE_NUMBERS = 1e-10
_MOST_CANCELLED = 1e-4
# Columns of R⁻¹ longer than this would leave the standard errors with fewer than 11 digits.
_LONG = 1e4
# Whitened columns have length 1 in every direction. Below this squared length, R took its own rounding for data.
_LEAST_WHITENED = 0.25


def solve_qr(design: Design, moments: Moments) -> Solution:
    basis = Basis(moments.mean, design.intercept, design.products)
    level = moments.y_mean if design.intercept else 0.0
    triangle = _triangle(design, basis, level)
    norms = np.linalg.norm(triangle[:, :-1], axis=0)
    norms[norms == 0] = 1
    rounding = _rounding(design, moments, basis)

    # Rounding errors mostly cancel, but add up over thousands of equal values. So the usual allowance for them holds
    # only where it keeps every column, and the whitening bears that out.
    factorisation_noise, worst_noise = _FACTORISATION_NOISE, design.rows * EPSILON
    while True:
        noise = factorisation_noise + INPUT_PRECISION * rounding
        selection = select_columns(triangle[: design.unknowns, :-1] / norms, noise)
        kept = selection.kept
        reduced = upper_triangle(triangle[:, [*kept, -1]])
        factor = _Factor(design, basis, kept, reduced[: len(kept), :-1])
        may_hold = len(kept) == design.unknowns or factorisation_noise >= worst_noise
        if may_hold and (whitened := factor.whitening(norms)):
            break
        factorisation_noise = max(2 * factorisation_noise, worst_noise)
    whitening, error_factors = whitened

    start = factor.padded(np.linalg.solve(factor.r, reduced[: len(kept), -1]))
    start[0] += level
    weights, residuals = factor.refine(start)

    y_norm = float(np.linalg.norm(design.y))
    coefficients = factor.coefficients(weights)
    coefficients[np.abs(coefficients) < _TWOFOLD_NOISE * y_norm * error_factors] = 0
    # Residuals that the inputs' rounding alone would give are those of a perfect fit.
    y_rounding = y_norm * _ROUNDING_OF_WHOLE_NUMBERS if is_whole(design.y) else y_norm
    blur = EPSILON * (y_rounding + np.abs(weights.high) @ (rounding * norms))
    residual_ss = design.squares(residuals)
    if residual_ss <= blur**2 or len(kept) == design.rows:
        residual_ss, residuals = 0.0, np.zeros(design.rows)

    freedom = None
    if len(kept) < design.unknowns:
        freedom = _freedom(basis, selection, norms, noise)
        error_factors[freedom.coefficients.any(axis=1)] = np.nan
    space = ColumnSpace(design, basis, coefficients, weights.high, whitening, freedom)
    dependencies = freedom.dependencies if freedom else ()
    return Solution(ExactPath.QR, space, len(kept), residuals, residual_ss, error_factors, dependencies)


def _triangle(design: Design, basis: Basis, level: float) -> Array:
    """R of the basis columns with y beside them, a block of rows at a time."""
    triangle: Array = np.empty((0, design.unknowns + 1))
    for rows in blocks(design.rows, design.unknowns, cells=1 << 16, at_least=4 * design.unknowns):
        block = design.rooted(np.vstack([basis.evaluate(design.x[rows]), design.y[rows] - level]), rows).T
        triangle = upper_triangle(np.vstack([triangle, block]))
    return triangle


def _rounding(design: Design, moments: Moments, basis: Basis) -> Array:
    """How many times larger a column's relative rounding becomes once it is centred. Integers have none."""
    whole = np.logical_and.reduce([is_whole(design.x[rows]) for rows in blocks(*design.x.shape)])
    spread = np.hypot(moments.sd, moments.mean - basis.shift)
    ratio = np.where(whole, 0, np.hypot(moments.sd, moments.mean) / np.where(spread > 0, spread, np.inf))
    for column, factors in design.products.items():
        ratio[column] = ratio[list(factors)].sum()
    return np.append(0.0, ratio) if design.intercept else ratio


def _freedom(basis: Basis, selection: Selection, norms: Array, noise: Array) -> Freedom:
    weights = selection.combinations / norms[:, None]
    coefficients = basis.expand(twofold.widen(weights))
    blur = noise @ np.abs(selection.combinations)
    # Means that cancel leave a trace in the intercept, which is not part of the dependency.
    cancelled = np.abs(coefficients) < np.minimum(10 * blur, _MOST_CANCELLED) * basis.expansion_size(weights)
    if basis.intercept:
        cancelled[0] |= np.abs(coefficients[0]) < np.minimum(blur, _MOST_CANCELLED) / norms[0]
    coefficients[cancelled] = 0
    return Freedom(weights, coefficients, blur)


@dataclass(frozen=True, eq=False)
class _Factor:
    """The triangular factor of the kept basis columns."""

    design: Design
    basis: Basis
    kept: list[int]
    r: Array

    def padded(self, values: Array) -> Array:
        """From one row per kept column to one per unknown."""
        result = np.zeros((self.design.unknowns, *values.shape[1:]))
        result[self.kept] = values
        return result

    def coefficients(self, weights: Twofold) -> Array:
        return self.basis.expand(Twofold(weights.high[:, None], weights.low[:, None]))[:, 0]

    def refine(self, start: Array) -> tuple[Twofold, Array]:
        """Correct the weights until the coefficients no longer change. Returns them with the residuals."""
        weights, last_size = twofold.widen(start), np.inf
        coefficients = self.coefficients(weights)
        for _ in range(_MOST_REFINEMENTS):
            residuals, gradient = self._residuals_and_gradient(weights)
            # Reversed, Rᵀ is upper triangular too, so that `solve` substitutes without pivoting.
            whitened = np.linalg.solve(self.r.T[::-1, ::-1], gradient[self.kept][::-1])[::-1]
            step = self.padded(np.linalg.solve(self.r, whitened))
            weights = twofold.add(weights, twofold.widen(step))
            before, coefficients = coefficients, self.coefficients(weights)
            size = float(np.linalg.norm(whitened))
            if (np.abs(coefficients - before) <= _SETTLED * np.abs(coefficients)).all() or size > last_size / 2:
                break
            last_size = size
        for rows in blocks(*self.design.x.shape):
            residuals[rows] -= step @ self.basis.evaluate(self.design.x[rows])
        return weights, residuals

    def whitening(self, norms: Array) -> tuple[Array, Array] | None:
        """R⁻¹, and the row lengths of TR⁻¹. With nearly identical columns R is itself corrected first.

        None if that shows a kept column to be a combination of the others.
        """
        inverse = self.padded(np.linalg.inv(self.r))
        expanded = self.basis.expand(twofold.widen(inverse))
        long = np.flatnonzero(np.linalg.norm(inverse * norms[:, None], axis=0) > _LONG)
        if len(long):
            gram = np.zeros_like(self.r)
            for rows, z in self._twofold_blocks():
                whitened = inverse.T @ z.high
                for column in long:
                    whitened[column] = twofold.combine(twofold.widen(inverse[:, column]), z).high
                gram += self.design.weighted(whitened, rows) @ whitened.T
            if np.linalg.eigvalsh(gram)[0] < _LEAST_WHITENED:
                return None
            correction = np.linalg.inv(np.linalg.cholesky(gram).T)
            inverse, expanded = inverse @ correction, expanded @ correction
        return inverse, np.linalg.norm(expanded, axis=1)

    def _residuals_and_gradient(self, weights: Twofold) -> tuple[Array, Array]:
        residuals = np.empty(self.design.rows)
        gradient = twofold.widen(np.zeros(self.design.unknowns))
        negated = Twofold(-weights.high, -weights.low)
        for rows, z in self._twofold_blocks():
            residual = twofold.add(twofold.widen(self.design.y[rows]), twofold.combine(negated, z))
            residuals[rows] = residual.high
            if self.design.row_weights is not None:
                residual = twofold.multiply(residual, twofold.widen(self.design.row_weights[rows]))
            gradient = twofold.add(gradient, twofold.combine(residual, z.transposed))
        return residuals, gradient.high

    def _twofold_blocks(self) -> Iterator[tuple[slice, Twofold]]:
        for rows in blocks(self.design.rows, self.design.unknowns, cells=1 << 14):
            yield rows, self.basis.evaluate_twofold(self.design.x[rows])

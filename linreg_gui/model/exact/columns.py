"""A solution held as a factorisation of the columns, for data that are not wide."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.model.design import Design, row_by_row, summed
from linreg_gui.model.exact import twofold
from linreg_gui.model.exact.basis import Basis
from linreg_gui.model.exact.solution import Answer
from linreg_gui.model.indicators import Indicators
from linreg_gui.model.scaling import Scaling

_BAND = 256
# Shares of a size up to which a change in the predictions, or a row's part along a free direction, is rounding.
_HARMLESS_SHARE, _ROUNDING_SHARE = 1e-10, 1e-9
# Taking off a shift after a product may lose up to five digits.
_MOST_CANCELLING = 1e5


@dataclass(frozen=True, eq=False)
class Freedom:
    """Directions, one per column, in which the answer can move without changing any fitted value."""

    weights: Array
    coefficients: Array
    slack: Array
    """How far from zero the data's own rows come out along each direction."""

    @property
    def rounding(self) -> Array:
        """The sizes of a row's terms times this, plus the slack, is how far along each direction it may come out."""
        return _ROUNDING_SHARE * np.abs(self.weights)

    @property
    def dependencies(self) -> tuple[tuple[int, ...], ...]:
        """The coefficients that move along each direction."""
        return tuple(tuple(np.flatnonzero(direction).tolist()) for direction in self.coefficients.T)


@dataclass(frozen=True, eq=False)
class ColumnSpace:
    design: Design
    basis: Basis
    coefficients: Array
    weights: Array
    """Of the basis columns."""
    whitening: Array
    """S, such that the basis columns times S are orthonormal."""
    freedom: Freedom | None = None

    def shortest(self, scaling: Scaling) -> Answer:
        if self.freedom is None:
            return Answer(self.coefficients, self.basis, self.weights)
        directions = scaling.to_scaled(self.freedom.coefficients.T).T
        start = scaling.to_scaled(self.coefficients)
        if scaling.is_centred:
            # The scaled intercept is the mean of y in every answer; what stands here is rounding.
            directions[0] = start[0] = 0
        # Householder QR copes with rows of very different size when the largest come first.
        order = np.argsort(-np.abs(directions).max(axis=1))
        q, r = np.linalg.qr(directions[order])
        move = -np.linalg.solve(r, q.T @ start[order])
        coefficients = self.coefficients + self.freedom.coefficients @ move
        # With high powers the move can be so long that its rounding would show in the predictions.
        is_harmless = self.freedom.slack @ np.abs(move) < _HARMLESS_SHARE * np.linalg.norm(self.design.y)
        weights = self.weights + self.freedom.weights @ move if is_harmless else self.weights
        return Answer(coefficients, self.basis, weights)

    def reach(self, x: Array) -> tuple[Array, Mask]:
        z = self.basis.evaluate(x)
        whitened = self.whitening.T @ z
        determined = np.ones(len(x), dtype=bool)
        if self.freedom is not None:
            allowed = self.freedom.rounding.T @ np.abs(z) + self.freedom.slack[:, None]
            determined = np.asarray((np.abs(self.freedom.weights.T @ z) <= allowed).all(axis=0))
        return np.einsum("ij,ij->j", whitened, whitened), determined

    def leverage(self) -> Array:
        x = self.design.x
        if self._is_coded:
            return self.design.weighted(x.lengths(self.basis.shift, self._padded))

        def squared_lengths(rows: slice) -> Array:
            whitened = self.whitened(x[rows])
            return np.asarray(np.einsum("ij,ij->j", whitened, whitened))

        return self.design.weighted(row_by_row(squared_lengths, *x.shape, at_least=512))

    def whitened(self, x: Array) -> Array:
        """U, a column for each row. For the design's own rows, UWUᵀ is the identity."""
        z = self.basis.evaluate(x)
        if len(self._panels) < 2:
            return self.whitening.T @ z
        return np.vstack([panel @ z[: panel.shape[1]] for panel in self._panels])

    def project(self, values: Array) -> Array:
        """U times one value for each row, or times each of several such series."""
        x = self.design.x
        if self._is_coded:
            return np.apply_along_axis(partial(x.sums, self.basis.shift), -1, values) @ self._padded
        if self._is_near_zero:
            total = values.sum(axis=-1, keepdims=True)
            products = summed(lambda rows: values[..., rows] @ x[rows], *x.shape, cells=1 << 19)
            return np.concatenate([total, products - self.basis.shift * total], axis=-1) @ self._padded
        return summed(lambda rows: values[..., rows] @ self.basis.evaluate(x[rows]).T, *x.shape) @ self.whitening

    def along(self, direction: Array) -> Array:
        """Uᵀ times a direction: one value for each row."""
        x, weights = self.design.x, self._padded @ direction
        if self._is_coded:
            return x.times(self.basis.shift, weights)
        if self._is_near_zero:
            level = weights[0] - self.basis.shift @ weights[1:]
            return row_by_row(lambda rows: x[rows] @ weights[1:] + level, *x.shape)
        of_basis = self.whitening @ direction
        return row_by_row(lambda rows: of_basis @ self.basis.evaluate(x[rows]), *x.shape)

    def gram(self, weights: Array) -> Array:
        """U·diag(weights)·Uᵀ, for weights that are not negative."""
        x = self.design.x
        if self._is_coded:
            return self._padded.T @ x.gram(self.basis.shift, weights) @ self._padded

        def gram_of(rows: slice) -> Array:
            rooted = self.whitened(x[rows]) * np.sqrt(weights[rows])
            return np.asarray(rooted @ rooted.T)

        return summed(gram_of, *x.shape, at_least=512)

    @cached_property
    def expanded(self) -> Array:
        """How the coefficients move with the whitened ones."""
        return self.basis.expand(twofold.widen(self.whitening))

    @cached_property
    def _panels(self) -> list[Array]:
        """Sᵀ in bands without their trailing zeros. S is mostly a triangle, so this halves a large product."""
        bands = (self.whitening.T[start : start + _BAND] for start in range(0, self.whitening.shape[1], _BAND))
        return [band[:, : np.flatnonzero(band.any(axis=0)).max(initial=0) + 1] for band in bands]

    @property
    def _is_coded(self) -> bool:
        return isinstance(self.design.x, Indicators) and not self.basis.products

    @cached_property
    def _is_near_zero(self) -> bool:
        """Then the shift can be taken off after a product with X, which saves copying X."""
        sizes = np.abs(self.basis.shift) @ np.abs(self._padded[1:]) * self.design.rows**0.5
        return not self.basis.products and bool(sizes.max(initial=0) < _MOST_CANCELLING)

    @cached_property
    def _padded(self) -> Array:
        return self.whitening if self.design.intercept else np.pad(self.whitening, ((1, 0), (0, 0)))

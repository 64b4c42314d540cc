"""A solution held as a factorisation of the columns, for data that are not wide."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.model.design import Design, blocks
from linreg_gui.model.exact.basis import Basis
from linreg_gui.model.exact.solution import Answer
from linreg_gui.model.scaling import Scaling


@dataclass(frozen=True, eq=False)
class Freedom:
    """Directions, one per column, in which the answer can move without changing any fitted value."""

    weights: Array
    coefficients: Array
    slack: Array
    """How far from zero the data's own rows come out along each direction."""


@dataclass(frozen=True, eq=False)
class ColumnSpace:
    design: Design
    basis: Basis
    coefficients: Array
    weights: Array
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
        is_harmless = self.freedom.slack @ np.abs(move) < 1e-10 * np.linalg.norm(self.design.y)
        return Answer(coefficients, self.basis, self.weights + is_harmless * (self.freedom.weights @ move))

    def reach(self, x: Array) -> tuple[Array, Mask]:
        z = self.basis.evaluate(x)
        whitened = self.whitening.T @ z
        determined = np.ones(len(x), dtype=bool)
        if self.freedom is not None:
            allowed = 1e-9 * (np.abs(self.freedom.weights).T @ np.abs(z)) + self.freedom.slack[:, None]
            determined = np.asarray((np.abs(self.freedom.weights.T @ z) <= allowed).all(axis=0))
        return np.einsum("ij,ij->j", whitened, whitened), determined

    def leverage(self) -> Array:
        x = self.design.x
        return np.concatenate([self.reach(x[rows])[0] for rows in blocks(*x.shape)])

    def explained(self, vectors: Array) -> Array:
        x = self.design.x
        products = sum(vectors[:, rows] @ self.basis.evaluate(x[rows]).T for rows in blocks(*x.shape))
        whitened = products @ self.whitening
        return whitened @ whitened.T

"""A fit by maximum likelihood to which a search adds columns."""

import math

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint
from linreg_gui.model.design import TINY
from linreg_gui.model.families.base import Family
from linreg_gui.model.search import ALONE, AddedSpace, DesignEffect, Growing

# A search needs no exact minimum, and separated answers have none.
_MOST_STEPS, _LEAST_GAIN = 12, 1e-6
# Newton's step may overshoot or fall short, so the best of these multiples of it is taken.
_STEP_SHARES = (1, 2, 1 / 2, 1 / 4, 1 / 16, 1 / 256, 0)
# As shares of the mean curvature: the least that a row has in a step, and in the ranking of candidates.
_LEAST_CURVATURE, _LEAST_RANKING_CURVATURE = 1e-6, 0.05


class GrowingLikelihood(Growing):
    """It is refitted after each addition. Its residuals are the rows' scores, by which candidates are ranked, and the
    squares of its leave-one-out errors are deviances.
    """

    def __init__(self, family: Family, y: Array, weights: Array, intercept: bool, near: Array | None = None) -> None:
        """Candidates are ranked as if the rows had the curvatures that they have at the η `near`."""
        self.family, self.weights = family, weights
        level = family.link(float(np.average(y, weights=weights))) if intercept else 0.0
        self.eta: Array = np.full(len(y), level)
        curvature = family.curvature(self.eta if near is None else near, y)
        scale = np.sqrt(weights * (curvature + _LEAST_RANKING_CURVATURE * curvature.mean()))
        super().__init__(y, scale, intercept)
        if not intercept:
            self._refit()

    def add(self, part: Array) -> None:
        self.basis = np.vstack([self.basis, part])
        self._refit()

    def left_out(self, part: Array | None = None) -> Array:
        """Each row is taken out by one of Newton's steps, and a part is added by one."""
        eta, leverage = self.eta, self._working.leverage
        if part is not None:
            part = self._working_part(part)
            eta, leverage = self._stepped(part), leverage + (part**2).sum(axis=0)
        pull = self.family.gradient(eta, self.y) * self.weights / self._working.scale**2
        # No new row is predicted far beyond all the fitted ones, once its inputs are held.
        unseen = np.clip(eta + pull * leverage / np.maximum(1 - leverage, ALONE), eta.min() - 1, eta.max() + 1)
        deviances = 2 * self.weights * np.maximum(self.family.cost(unseen, self.y), 0)
        errors = np.copysign(np.sqrt(deviances), -pull)
        return self._typical_where_alone(errors, leverage)

    def gain(self, part: Array, errors_before: Array, errors: Array, design_effect: DesignEffect) -> float:
        """The fall in deviance over the dispersion, which is that of the rows that the part rests on if it is more."""
        working_part = self._working_part(part)
        variances = self._variances(self._stepped(working_part))
        dispersion = max(float(variances.mean()), float((working_part**2).sum(axis=0) @ variances), TINY)
        fall = float(np.mean(errors_before**2 - errors**2))
        return fall / dispersion / design_effect(part[0], errors - errors.mean())

    def added_space(self, rank_before: int) -> AddedSpace:
        working = self._working
        basis = working.basis[rank_before:] * (working.scale / self.scale)
        return AddedSpace(basis, basis @ (self.eta * self.scale), float(self._variances(self.eta).sum()))

    def _variances(self, eta: Array) -> Array:
        """Of each row's weighted Pearson residual."""
        if self.family.has_known_scatter:
            return self.weights
        return self.weights * self.family.gradient(eta, self.y) ** 2 / self._curvature(eta)

    def _refit(self) -> None:
        cost = math.inf
        for _ in range(_MOST_STEPS):
            checkpoint()
            self._working = self._working_fit()
            self.eta = self._stepped(self._working.basis)
            before, cost = cost, self._cost(self.eta)
            if before - cost <= _LEAST_GAIN * cost:
                break
        scores = -self.weights * self.family.gradient(self.eta, self.y) / self.scale
        self.residuals = scores - (self.basis @ scores) @ self.basis

    def _working_fit(self) -> Growing:
        """The same columns in the same order, orthonormal under the curvatures as weights."""
        working = Growing(self.eta, np.sqrt(self.weights * self._curvature(self.eta)), intercept=False)
        columns = self.basis * (working.scale / self.scale)
        working.add(np.linalg.inv(np.linalg.cholesky(columns @ columns.T)) @ columns)
        return working

    def _working_part(self, part: Array) -> Array:
        return self._working.new_part(part * (self._working.scale / self.scale))

    def _stepped(self, working_basis: Array) -> Array:
        """η after Newton's step within these directions."""
        scale = self._working.scale
        scores = -self.weights * self.family.gradient(self.eta, self.y) / scale
        step = (working_basis @ scores) @ working_basis / scale
        return min((self.eta + share * step for share in _STEP_SHARES), key=self._cost)

    def _curvature(self, eta: Array) -> Array:
        curvature = self.family.curvature(eta, self.y)
        return curvature + _LEAST_CURVATURE * curvature.mean() + TINY

    def _cost(self, eta: Array) -> float:
        with np.errstate(over="ignore"):
            return float(self.weights @ self.family.cost(eta, self.y))

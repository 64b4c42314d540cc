"""Choosing a penalty's strength by the cost on held-out rows, along a path on which each fit starts from the last."""

import math

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.model.design import Design
from linreg_gui.model.exact.penalised import lasso_from
from linreg_gui.model.families.base import Family
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.strength import StrengthPath, path_from_folds

_STRENGTHS = 25
# Times the mean curvature for ridge, and times the strength at which every θ is zero for lasso.
_RIDGE_RANGE, _LASSO_RANGE = (1e2, 1e-4), (1, 3e-3)
_MOST_NUMBERS, _FEWEST_ROWS = 1_000_000, 5000
_MOST_STEPS, _MOST_HALVINGS = 10, 30
# As a share of the cost. The choice of a strength needs no more.
_LEAST_GAIN = 1e-4


def strength_path(design: Design, family: Family, kind: PenaltyKind, folds: Rows, is_forward: bool) -> StrengthPath:
    """Its errors are root mean deviances. A long table is tried on evenly spread rows."""
    rows = slice(None, None, max(design.rows // max(_MOST_NUMBERS // design.unknowns, _FEWEST_ROWS), 1))
    x, y, folds = np.array(design.x[rows]), design.y[rows], folds[rows]
    weights = design.weighted(np.ones(len(y)), rows)
    whole = _Training(x, y, weights, family, design.intercept)
    strengths = whole.strengths(kind)
    numbers, errors_by_fold = np.unique(folds).tolist(), []
    for fold in numbers[1:] if is_forward else numbers:
        seen, unseen = folds < fold if is_forward else folds != fold, folds == fold
        if np.ptp(y[seen]) > 0:
            training = _Training(x[seen], y[seen], weights[seen], family, design.intercept)
            etas = [level + training.scaled(x[unseen]) @ theta for level, theta in training.path(kind, strengths)]
            errors_by_fold.append(
                [2 * np.average(family.cost(eta, y[unseen]), weights=weights[unseen]) for eta in etas]
            )
    thetas = np.array([theta for _, theta in whole.path(kind, strengths)])
    return path_from_folds(strengths, thetas, np.array(errors_by_fold or [[np.float64(1)] * len(strengths)]))


class _Training:
    """Some rows in standard scaling."""

    def __init__(self, x: Array, y: Array, weights: Array, family: Family, intercept: bool) -> None:
        self.y, self.shares, self.family, self.intercept = y, weights / weights.sum(), family, intercept
        mean = self.shares @ x
        sd = np.sqrt(self.shares @ (x - mean) ** 2 * len(y) / max(len(y) - 1, 1))
        self._centre, self._divisor = mean * intercept, np.where(np.ptp(x, axis=0) > 0, sd, np.inf)
        self.x = self.scaled(x)
        self.first_level = family.link(float(self.shares @ y)) if intercept else 0.0

    def scaled(self, x: Array) -> Array:
        return (x - self._centre) / self._divisor

    def strengths(self, kind: PenaltyKind) -> Array:
        eta = np.full(len(self.y), self.first_level)
        if kind == PenaltyKind.RIDGE:
            return np.geomspace(*_RIDGE_RANGE, _STRENGTHS) * (self.shares @ self.family.curvature(eta, self.y))
        zeroing = float(np.abs(self.shares * self.family.gradient(eta, self.y) @ self.x).max())
        return np.geomspace(*_LASSO_RANGE, _STRENGTHS) * (zeroing or 1.0)

    def path(self, kind: PenaltyKind, strengths: Array) -> list[tuple[float, Array]]:
        """The intercept and θ for each strength."""
        level, fits = self.first_level, []
        theta: Array = np.zeros(self.x.shape[1])
        for strength in strengths.tolist():
            penalty = Penalty(kind, strength)
            cost = self._cost(level, theta, penalty)
            for _ in range(_MOST_STEPS):
                checkpoint()
                before = cost
                level, theta, cost = self._step(level, theta, cost, penalty)
                if before - cost <= _LEAST_GAIN * cost:
                    break
            fits.append((level, theta))
        return fits

    def _cost(self, level: float, theta: Array, penalty: Penalty) -> float:
        with np.errstate(over="ignore", invalid="ignore"):
            return float(self.shares @ self.family.cost(level + self.x @ theta, self.y)) + penalty.cost(theta)

    def _step(self, level: float, theta: Array, cost: float, penalty: Penalty) -> tuple[float, Array, float]:
        """Newton's, with the intercept taken out by centring, and halved until the cost falls."""
        eta = level + self.x @ theta
        slopes = self.shares * self.family.gradient(eta, self.y)
        weights = self.shares * self.family.curvature(eta, self.y)
        centre = weights @ self.x / weights.sum() * self.intercept
        rooted = (self.x - centre) * np.sqrt(weights)[:, None]
        pull = rooted @ theta @ rooted - slopes @ (self.x - centre)
        move = _penalised_minimum(rooted, pull, theta, penalty) - theta
        level_move = -(slopes.sum() / weights.sum() + centre @ move) if self.intercept else 0.0
        for halvings in range(_MOST_HALVINGS):
            tried = level + math.ldexp(level_move, -halvings), theta + np.ldexp(move, -halvings)
            if (lower := self._cost(*tried, penalty)) <= cost:
                return *tried, lower
        return level, theta, cost


def _penalised_minimum(rooted: Array, pull: Array, start: Array, penalty: Penalty) -> Array:
    """Of ½‖Rθ‖² − pull·θ and the penalty."""
    strength, (rows, columns) = penalty.strength or 0.0, rooted.shape
    if penalty.kind == PenaltyKind.LASSO:
        return lasso_from(rooted.T @ rooted, pull, strength, start.copy())
    if columns <= rows:
        return np.linalg.solve(rooted.T @ rooted + strength * np.eye(columns), pull)
    # Woodbury's identity, since the rows are fewer.
    return (pull - np.linalg.solve(rooted @ rooted.T + strength * np.eye(rows), rooted @ pull) @ rooted) / strength

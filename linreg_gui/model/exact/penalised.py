"""Ridge and lasso, from the Gram matrix of the standardised columns."""

import math

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint
from linreg_gui.model.design import Design, blocks
from linreg_gui.model.exact.basis import Basis
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.exact.solution import ExactPath, Solution
from linreg_gui.model.moments import Moments
from linreg_gui.model.penalty import Penalty, PenaltyKind

_MOST_ROUNDS, _MOST_COLUMNS_BY_GRAM = 2000, 400


def _standard_hessian(design: Design, moments: Moments, divisor: Array) -> Array:
    """XᵀX/m in standard scaling, without the free intercept."""
    hessian = moments.cross / design.rows
    if not design.intercept:
        hessian += np.outer(moments.mean, moments.mean)
    hessian /= divisor
    hessian /= divisor[:, None]
    return hessian


def penalised_path(hessian: Array, pull: Array, kind: PenaltyKind, strengths: Array) -> Array:
    """θ for each strength, the strongest first."""
    if kind == PenaltyKind.RIDGE:
        return ridge_path(*np.linalg.eigh(hessian), pull, strengths)
    path: list[Array] = [np.zeros(len(pull))]
    for strength in strengths.tolist():
        path.append(_lasso(hessian, pull, strength, path[-1].copy()))
    return np.array(path[1:])


def ridge_path(spectrum: Array, axes: Array, pull: Array, strengths: Array) -> Array:
    return (pull @ axes / (np.maximum(spectrum, 0) + strengths[:, None])) @ axes.T


def spectrum_of_rows(z: Array) -> tuple[Array, Array]:
    """That of ZᵀZ, where it is not zero. With far fewer rows than columns this takes a moment, not a minute."""
    axes, sizes, _ = np.linalg.svd(z.T, full_matrices=False)
    return sizes**2, axes


def is_very_wide(design: Design) -> bool:
    return design.features > max(2 * design.rows, _MOST_COLUMNS_BY_GRAM)


def _lasso(hessian: Array, pull: Array, strength: float, theta: Array) -> Array:
    """Coordinate descent finds which θ are not zero, and their signs; a linear system then gives their values."""
    for _ in range(_MOST_ROUNDS):
        checkpoint()
        downhill = pull - theta[theta != 0] @ hessian[theta != 0]
        misses = np.where(theta == 0, np.abs(downhill) - strength, np.abs(downhill - strength * np.sign(theta)))
        if not len(moving := np.flatnonzero(misses > 1e-9 * strength + 1e-13 * np.abs(pull).max())):
            break
        for at in moving[np.argsort(-misses[moving])].tolist():
            reach = downhill[at] + hessian[at, at] * theta[at]
            new = math.copysign(max(abs(reach) - strength, 0), reach) / hessian[at, at]
            downhill -= hessian[at] * (new - theta[at])
            theta[at] = new
        while len(active := np.flatnonzero(theta)):
            own, inner = theta[active], hessian[np.ix_(active, active)]
            slope = pull[active] - strength * np.sign(own) - inner @ own
            step = np.linalg.solve(inner + 1e-12 * np.eye(len(active)), slope)
            # Only as far as the first θ that reaches zero.
            room = np.where(own * step < 0, -own / np.where(step == 0, 1, step), np.inf)
            theta[active] = np.where(room <= min(room.min(), 1), 0, own + min(room.min(), 1) * step)
            if room.min() >= 1:
                break
    return theta


def solve_penalised(design: Design, moments: Moments, penalty: Penalty) -> Solution:
    divisor = np.where(moments.constant, 1.0, moments.sd)
    pull = (moments.cross_y / design.rows + moments.mean * moments.y_mean * (not design.intercept)) / divisor
    strength, is_ridge = penalty.strength or 0.0, penalty.kind == PenaltyKind.RIDGE
    if is_ridge and is_very_wide(design):
        z = design.rooted((design.x[:] - moments.mean * design.intercept).T).T / divisor / math.sqrt(design.rows)
        active, (spectrum, axes) = np.arange(len(pull)), spectrum_of_rows(z)
    elif is_ridge:
        active, (spectrum, axes) = np.arange(len(pull)), np.linalg.eigh(_standard_hessian(design, moments, divisor))
    else:
        hessian = _standard_hessian(design, moments, divisor)
        # The way down from the strength at which all θ are zero is quicker than a cold start.
        strengths = np.geomspace(max(np.abs(pull).max(), strength), strength, 12)
        theta = penalised_path(hessian, pull, penalty.kind, np.append(strengths[:-1], strength))[-1]
        active = np.flatnonzero(theta)
        spectrum, axes = np.linalg.eigh(hessian[np.ix_(active, active)])
    theta = ridge_path(spectrum, axes, pull, np.array([strength]))[0] if is_ridge else theta
    stiffness = np.maximum(spectrum, 0) + (strength if is_ridge else 1e-10)
    whitening = np.zeros((len(theta), len(spectrum)))
    whitening[active] = axes / np.sqrt(design.rows * stiffness) / divisor[active, None]
    weights = coefficients = theta / divisor
    if design.intercept:
        weights = np.append(moments.y_mean, weights)
        coefficients = np.append(moments.y_mean - coefficients @ moments.mean, coefficients)
        whitening = np.pad(whitening, (1, 0))
        whitening[0, 0] = design.rows**-0.5
    space = ColumnSpace(design, Basis(moments.mean, design.intercept, {}), coefficients, weights, whitening)
    residuals = design.y - np.concatenate(
        [weights @ space.basis.evaluate(design.x[rows]) for rows in blocks(*design.x.shape)]
    )
    cost = float(strength * (theta @ theta / 2 if is_ridge else np.abs(theta).sum()))
    used = float((np.maximum(spectrum, 0) / stiffness).sum()) + design.intercept
    factors, path = np.zeros(design.unknowns), ExactPath.RIDGE if is_ridge else ExactPath.LASSO
    return Solution(path, space, design.unknowns, residuals, design.squares(residuals), factors, (), cost, used)

"""Ridge and lasso, from the Gram matrix of the standardised columns."""

import math
from typing import NamedTuple

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.model.design import Design, row_by_row
from linreg_gui.model.exact.basis import Basis
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.exact.solution import ExactPath, Solution
from linreg_gui.model.moments import Moments
from linreg_gui.model.penalty import Penalty, PenaltyKind

_MOST_ROUNDS = 2000
_WARM_STARTS = 12
_MOST_SHARES_TRIED = 32
# Lasso's conditions for a minimum may be missed by these shares of the strength and of the largest Xᵀy/m.
_SLACK_OF_STRENGTH, _SLACK_OF_PULL = 1e-9, 1e-13
# These keep the systems of columns that repeat each other solvable.
_RIDGE_OF_STEP, _RIDGE_OF_WHITENING = 1e-12, 1e-10


def _standard_hessian(design: Design, moments: Moments, divisor: Array) -> Array:
    """XᵀX/m in standard scaling, without the free intercept."""
    hessian = moments.cross / design.rows
    if not design.intercept:
        hessian += np.outer(moments.mean, moments.mean)
    hessian /= divisor
    hessian /= divisor[:, None]
    return hessian


def _standard_rows(design: Design, moments: Moments, divisor: Array) -> Array:
    """Z, such that ZᵀZ is that Hessian."""
    x = design.x[:] - moments.mean if design.intercept else design.x[:]
    return design.rooted(x.T).T / (divisor * math.sqrt(design.rows))


def _standard_pull(design: Design, moments: Moments, divisor: Array) -> Array:
    """Xᵀy/m in standard scaling."""
    pull = moments.cross_y / design.rows
    if not design.intercept:
        pull += moments.mean * moments.y_mean
    return pull / divisor


def penalised_path(hessian: Array, pull: Array, kind: PenaltyKind, strengths: Array) -> Array:
    """θ for each strength, the strongest first. The Hessian is XᵀX/m, and the pull Xᵀy/m."""
    if kind == PenaltyKind.RIDGE:
        return ridge_path(*np.linalg.eigh(hessian), pull, strengths)
    path: list[Array] = [np.zeros(len(pull))]
    for strength in strengths.tolist():
        path.append(lasso_from(hessian, pull, strength, path[-1].copy()))
    return np.array(path[1:])


def ridge_path(spectrum: Array, axes: Array, pull: Array, strengths: Array) -> Array:
    return (pull @ axes / (np.maximum(spectrum, 0) + strengths[:, None])) @ axes.T


def path_of_rows(z: Array, y: Array, kind: PenaltyKind, strengths: Array) -> Array:
    """The same for far fewer rows than columns, without forming the Hessian ZᵀZ. The pull is Zᵀy."""
    if kind == PenaltyKind.RIDGE:
        return ridge_path(*np.linalg.eigh(z @ z.T), y, strengths) @ z
    return _lasso_path_of_rows(z, y @ z, strengths)


def _lasso_path_of_rows(z: Array, pull: Array, strengths: Array) -> Array:
    """Only the few columns that are in the fit, or press hardest to enter it, get their products formed."""
    columns = np.ascontiguousarray(z.T)
    path = np.zeros((len(strengths), len(pull)))
    theta, pressure = np.zeros(len(pull)), np.abs(pull)
    for at, strength in enumerate(strengths.tolist()):
        is_taken, is_settled = theta != 0, False
        while True:
            pressing = np.flatnonzero(~is_taken & (pressure > strength))
            if is_settled and not len(pressing):
                break
            is_taken[pressing[np.argsort(-pressure[pressing])[: len(z)]]] = True
            if is_taken.any():
                taken = columns[is_taken]
                theta[is_taken] = lasso_from(taken @ taken.T, pull[is_taken], strength, theta[is_taken])
                pressure = np.abs(pull - columns @ (theta[is_taken] @ taken))
            is_settled = True
        path[at] = theta
    return path


def _spectrum_of_rows(z: Array) -> tuple[Array, Array]:
    """That of ZᵀZ, where it is not zero. With far fewer rows than columns this takes a moment, not a minute."""
    axes, sizes, _ = np.linalg.svd(z.T, full_matrices=False)
    return sizes**2, axes


def lasso_from(hessian: Array, pull: Array, strength: float, theta: Array) -> Array:
    """Coordinate descent finds which θ are not zero, and their signs; a linear system then gives their values."""
    for _ in range(_MOST_ROUNDS):
        checkpoint()
        downhill = pull - theta[theta != 0] @ hessian[theta != 0]
        # How far each θ is from the Karush–Kuhn–Tucker conditions.
        misses = np.where(theta == 0, np.abs(downhill) - strength, np.abs(downhill - strength * np.sign(theta)))
        moving = np.flatnonzero(misses > _SLACK_OF_STRENGTH * strength + _SLACK_OF_PULL * np.abs(pull).max())
        if not len(moving):
            break
        for at in moving[np.argsort(-misses[moving])].tolist():
            unpenalised = downhill[at] + hessian[at, at] * theta[at]
            soft_thresholded = math.copysign(max(abs(unpenalised) - strength, 0), unpenalised) / hessian[at, at]
            downhill -= hessian[at] * (soft_thresholded - theta[at])
            theta[at] = soft_thresholded
        _solve_active(hessian, pull, strength, theta)
    return theta


def _solve_active(hessian: Array, pull: Array, strength: float, theta: Array) -> None:
    """In place: moves the θ that are not zero to the minimum for their signs. One that reaches zero stays there."""
    while len(active := np.flatnonzero(theta)):
        current, inner = theta[active], hessian[active][:, active]
        downhill = pull[active] - strength * np.sign(current) - inner @ current
        inner[np.diag_indices_from(inner)] += _RIDGE_OF_STEP
        step = np.linalg.solve(inner, downhill)
        share_to_zero = np.where(current * step < 0, -current / np.where(step == 0, 1, step), np.inf)
        if share_to_zero.min() >= 1:
            theta[active] = np.where(share_to_zero <= 1, 0, current + step)
            break
        # Stopping at the first zero always gains. Going on, with those that reach zero held there, often gains more.
        shares = np.unique(np.minimum(share_to_zero, 1))[:_MOST_SHARES_TRIED, None]
        moves = np.where(share_to_zero <= shares, -current, shares * step)
        gains = moves @ downhill - np.einsum("ij,ij->i", moves @ inner, moves) / 2
        theta[active] = current + moves[gains.argmax()]


class _Minimum(NamedTuple):
    """In standard scaling, without the intercept."""

    path: ExactPath
    theta: Array
    penalty_cost: float
    active: Rows
    """The θ that the data can move."""
    spectrum: Array
    axes: Array
    """Of the Hessian of those."""
    ridge: float
    """What is added to its eigenvalues."""


def solve_penalised(design: Design, moments: Moments, penalty: Penalty) -> Solution:
    divisor = np.where(moments.constant, 1.0, moments.sd)
    minimise = _ridge_minimum if penalty.kind == PenaltyKind.RIDGE else _lasso_minimum
    minimum = minimise(design, moments, divisor, penalty.strength or 0.0)
    spectrum = np.maximum(minimum.spectrum, 0)
    regularised = spectrum + minimum.ridge
    whitening = np.zeros((design.features, len(spectrum)))
    whitening[minimum.active] = minimum.axes / np.sqrt(design.rows * regularised) / divisor[minimum.active, None]
    space = _space(design, moments, minimum.theta / divisor, whitening)
    residuals = design.y - row_by_row(
        lambda rows: space.weights @ space.basis.evaluate(design.x[rows]), *design.x.shape
    )
    return Solution(
        path=minimum.path,
        space=space,
        rank=design.unknowns,
        residuals=residuals,
        residual_ss=design.squares(residuals),
        error_factors=np.zeros(design.unknowns),
        penalty_cost=minimum.penalty_cost,
        # The trace of the hat matrix.
        effective_rank=float((spectrum / regularised).sum()) + design.intercept,
    )


def _ridge_minimum(design: Design, moments: Moments, divisor: Array, strength: float) -> _Minimum:
    if design.is_very_wide:
        spectrum, axes = _spectrum_of_rows(_standard_rows(design, moments, divisor))
    else:
        spectrum, axes = np.linalg.eigh(_standard_hessian(design, moments, divisor))
    theta = ridge_path(spectrum, axes, _standard_pull(design, moments, divisor), np.array([strength]))[0]
    cost = float(strength * (theta @ theta / 2))
    return _Minimum(ExactPath.RIDGE, theta, cost, np.arange(len(theta)), spectrum, axes, strength)


def _lasso_minimum(design: Design, moments: Moments, divisor: Array, strength: float) -> _Minimum:
    pull = _standard_pull(design, moments, divisor)
    # The way down from the strength at which all θ are zero is quicker than a cold start.
    strengths = np.geomspace(max(np.abs(pull).max(), strength), strength, _WARM_STARTS)
    strengths[-1] = strength
    if design.is_very_wide:
        z = _standard_rows(design, moments, divisor)
        theta = _lasso_path_of_rows(z, pull, strengths)[-1]
        active = np.flatnonzero(theta)
        inner: Array = z[:, active].T @ z[:, active]
    else:
        hessian = _standard_hessian(design, moments, divisor)
        theta = penalised_path(hessian, pull, PenaltyKind.LASSO, strengths)[-1]
        active = np.flatnonzero(theta)
        inner = hessian[np.ix_(active, active)]
    spectrum, axes = np.linalg.eigh(inner)
    cost = float(strength * np.abs(theta).sum())
    return _Minimum(ExactPath.LASSO, theta, cost, active, spectrum, axes, _RIDGE_OF_WHITENING)


def _space(design: Design, moments: Moments, slopes: Array, whitening: Array) -> ColumnSpace:
    """With the intercept, which is not penalised."""
    basis = Basis(moments.mean, design.intercept, {})
    if not design.intercept:
        return ColumnSpace(design, basis, slopes, slopes, whitening)
    coefficients = np.append(moments.y_mean - slopes @ moments.mean, slopes)
    whitening = np.pad(whitening, (1, 0))
    whitening[0, 0] = design.rows**-0.5
    return ColumnSpace(design, basis, coefficients, np.append(moments.y_mean, slopes), whitening)

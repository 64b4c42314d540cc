"""How each row bears on the fit, and tests of what is left in the residuals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.model.design import TINY, inverse_triangle
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.inference import f_test
from linreg_gui.model.least_squares import LeastSquares

# A row with a leverage this close to 1 is fitted by a coefficient of its own.
_ALONE = 1 - 1e-8
# Below these, a spread or an eigenvalue is rounding.
_LEAST_SPREAD, _LEAST_NEW_SHARE, _LEAST_EIGENVALUE = 1e-9, 1e-8, 1e-10
# Keeps the correlations of columns that repeat each other invertible.
_RIDGE = 1e-12
FEWEST_FOR_SPREAD_TEST = 12
_SMALLEST_SIZE_SHARE = 1e-3


@dataclass(frozen=True, eq=False)
class Influence:
    leverage: Array
    studentised: Array
    cook: Array
    left_out_errors: Array
    """Each row's error had it not been fitted; NaN where the other rows can't predict it."""


def influence(system: LeastSquares) -> Influence:
    design, solution = system.design, system.solution
    leverage = np.minimum(solution.space.leverage() / design.repeats, 1.0)
    # 1 − h: the share of a row's error that the fit leaves in its residual.
    kept_share = np.where(leverage < _ALONE, 1 - leverage, np.nan)
    degrees = design.observations - solution.parameters
    sd = math.sqrt(solution.residual_ss / degrees) if solution.residual_ss and degrees > 0 else math.nan
    studentised = design.rooted(solution.residuals) / (sd * np.sqrt(kept_share * design.repeats))
    cook = studentised**2 * leverage / (kept_share * (solution.parameters or math.nan))
    return Influence(leverage, studentised, cook, solution.residuals / kept_share)


def normal_quantiles(count: int) -> Array:
    """Where the ordered values of a normal sample are expected (Blom's positions)."""
    from scipy import special

    return special.ndtri((np.arange(1, count + 1) - 0.375) / (count + 0.25))


def curve_tests(system: LeastSquares, alongs: Array) -> list[tuple[float, float]]:
    """Would a square and a cube of each row of `alongs` help? The share of the residual they explain, and its p.

    This is Ramsey's RESET, with the added columns first cleared of what the model already has.
    """
    design, solution, space = system.design, system.solution, system.solution.space
    if solution.residual_ss == 0 or not isinstance(space, ColumnSpace):
        return [(0.0, 1.0)] * len(alongs)
    z = alongs - alongs.mean(axis=1, keepdims=True)
    z /= np.maximum(np.abs(z).max(axis=1, keepdims=True), TINY)
    spread = z.std(axis=1, keepdims=True)
    z /= np.where(spread > _LEAST_SPREAD, spread, np.inf)
    powers = np.stack([z * z, z * z * z], axis=1)
    explained = space.project(design.weighted(powers).reshape(-1, design.rows)).reshape(len(z), 2, -1)
    return [_added_test(system, *pair) for pair in zip(powers, explained, strict=True)]


def _added_test(system: LeastSquares, added: Array, explained: Array) -> tuple[float, float]:
    """The partial F test of added columns. `explained` is their projection on the model's own."""
    design, solution = system.design, system.solution
    weighted = design.weighted(added)
    spectrum, axes = np.linalg.eigh(weighted @ added.T - explained @ explained.T)
    is_new = spectrum > _LEAST_NEW_SHARE * (added**2).sum()
    added_df = int(is_new.sum())
    residual_df = design.rows - solution.parameters - added_df
    if not added_df or residual_df < 1:
        return 0.0, 1.0
    added_ss = float((((weighted @ solution.residuals) @ axes[:, is_new]) ** 2 / spectrum[is_new]).sum())
    share = min(added_ss / solution.residual_ss, 1 - 1e-15)
    return share, f_test(share / (1 - share) * residual_df / added_df, added_df, residual_df)


def group_test(values: Array, groups: Rows) -> tuple[float, float]:
    """Do the groups' means differ? The share of the variation between them, and the p-value of the one-way F."""
    counts = np.bincount(groups)
    centred = values - values.mean()
    total_ss = float(centred @ centred)
    between_ss = float((np.bincount(groups, centred) ** 2 / np.maximum(counts, 1)).sum())
    between_df = int(np.count_nonzero(counts)) - 1
    within_df = len(values) - between_df - 1
    if not (between_df and within_df and total_ss):
        return 0.0, 1.0
    within_ms = max((total_ss - between_ss) / within_df, TINY)
    return between_ss / total_ss, f_test(between_ss / between_df / within_ms, between_df, within_df)


def generalised_vifs(cross: Array, groups: Sequence[Sequence[int]]) -> tuple[Array, Array]:
    """Fox and Monette (1992), from centred cross products, as the q-th root for a group of q columns.

    Also, for each pair of groups, the strongest correlation between them.
    """
    order = np.concatenate(groups)
    norms = np.sqrt(np.maximum(np.diag(cross), TINY))
    correlation = (cross / np.outer(norms, norms))[np.ix_(order, order)]
    bounds = np.cumsum([0, *map(len, groups)])
    spans = [slice(start, end) for start, end in pairwise(bounds.tolist())]
    for span in spans:
        if span.stop - span.start > 1:
            _decorrelate(correlation, span)
    starts = bounds[:-1]
    closeness = np.maximum.reduceat(np.maximum.reduceat(np.abs(correlation), starts), starts, axis=1)
    # With no correlation left inside a group, its VIF is the determinant of its block of the inverse.
    correlation[np.diag_indices_from(correlation)] = 1 + _RIDGE
    root = _root_of_inverse(correlation)
    vifs = [math.exp(np.linalg.slogdet(root[span] @ root[span].T)[1] / len(root[span])) for span in spans]
    return np.array(vifs), closeness


def _decorrelate(correlation: Array, span: slice) -> None:
    """In place: these columns give way to their principal components."""
    spectrum, axes = np.linalg.eigh(correlation[span, span])
    axes = np.where(spectrum > _LEAST_EIGENVALUE, axes, 0) / np.sqrt(np.maximum(spectrum, _LEAST_EIGENVALUE))
    correlation[span] = axes.T @ correlation[span]
    correlation[:, span] = correlation[:, span] @ axes


def _root_of_inverse(correlation: Array) -> Array:
    try:
        return inverse_triangle(np.linalg.cholesky(correlation).T)
    except np.linalg.LinAlgError:
        spectrum, axes = np.linalg.eigh(correlation)
        return axes / np.sqrt(np.maximum(spectrum, _RIDGE))


def spread_test(fitted: Array, studentised: Array) -> tuple[float, float]:
    """Does the size of the errors change with the prediction? The ratio of the largest to the smallest
    typical size over thirds of the rows, and the p-value of an F test between the thirds (Levene's test).
    """
    known = np.isfinite(studentised)
    sizes, fitted = np.abs(studentised[known]), fitted[known]
    if len(sizes) < FEWEST_FOR_SPREAD_TEST:
        return 1.0, 1.0
    third = np.searchsorted(np.quantile(fitted, [1 / 3, 2 / 3]), fitted)
    counts = np.bincount(third)
    means = np.bincount(third, sizes) / np.maximum(counts, 1)
    groups = int((counts > 0).sum())
    within_ss = float(((sizes - means[third]) ** 2).sum())
    if groups < 2 or within_ss == 0:
        return 1.0, 1.0
    between_ss = counts @ (means - sizes.mean()) ** 2
    between_df, within_df = groups - 1, len(sizes) - groups
    ratio = means.max() / max(means[counts > 0].min(), _SMALLEST_SIZE_SHARE * means.max())
    return float(ratio), f_test((between_ss / between_df) / (within_ss / within_df), between_df, within_df)

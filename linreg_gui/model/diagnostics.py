"""How each row bears on the fit, and tests of what is left in the residuals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.model.design import inverse_triangle
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.inference import f_test
from linreg_gui.model.least_squares import LeastSquares

# A row with a leverage this close to 1 is fitted by a coefficient of its own.
_ALONE = 1 - 1e-8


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
    room, degrees = np.where(leverage < _ALONE, 1 - leverage, np.nan), design.observations - solution.parameters
    sd = math.sqrt(solution.residual_ss / degrees) if solution.residual_ss and degrees > 0 else math.nan
    studentised = design.rooted(solution.residuals) / (sd * np.sqrt(room * design.repeats))
    cook = studentised**2 * leverage / (room * solution.parameters)
    return Influence(leverage, studentised, cook, solution.residuals / room)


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
    z /= np.maximum(np.abs(z).max(axis=1, keepdims=True), 1e-300)
    z /= np.where((spread := z.std(axis=1, keepdims=True)) > 1e-9, spread, np.inf)
    powers = np.stack([z * z, z * z * z], axis=1)
    explained = space.project(design.weighted(powers).reshape(-1, design.rows)).reshape(len(z), 2, -1)
    return [_added_test(system, *pair) for pair in zip(powers, explained, strict=True)]


def _added_test(system: LeastSquares, added: Array, explained: Array) -> tuple[float, float]:
    design, solution, weighted = system.design, system.solution, system.design.weighted(added)
    spectrum, axes = np.linalg.eigh(weighted @ added.T - explained @ explained.T)
    new = spectrum > 1e-8 * (added**2).sum()
    count, degrees = int(new.sum()), design.rows - solution.parameters - int(new.sum())
    if not count or degrees < 1:
        return 0.0, 1.0
    gain = float((((weighted @ solution.residuals) @ axes[:, new]) ** 2 / spectrum[new]).sum())
    share = min(gain / solution.residual_ss, 1 - 1e-15)
    return share, f_test(share / (1 - share) * degrees / count, count, degrees)


def group_test(values: Array, groups: Rows) -> tuple[float, float]:
    """Do the groups' means differ? The share of the variation between them, and the p-value of the one-way F."""
    counts, values = np.bincount(groups), values - values.mean()
    between, total = float((np.bincount(groups, values) ** 2 / np.maximum(counts, 1)).sum()), float(values @ values)
    first = int(np.count_nonzero(counts)) - 1
    second = len(values) - first - 1
    if not (first and second and total):
        return 0.0, 1.0
    return between / total, f_test(between / first / max((total - between) / second, 1e-300), first, second)


def generalised_vifs(cross: Array, groups: Sequence[Sequence[int]]) -> tuple[Array, Array]:
    """Fox and Monette (1992), from centred cross products, as the q-th root for a group of q columns.

    Also, for each pair of groups, the strongest correlation between them.
    """
    order, norms = np.concatenate(groups), np.sqrt(np.maximum(np.diag(cross), 1e-300))
    correlation, starts = (cross / np.outer(norms, norms))[np.ix_(order, order)], np.cumsum([0, *map(len, groups)])
    spans = [slice(start, end) for start, end in pairwise(starts.tolist())]
    for span in (span for span in spans if span.stop - span.start > 1):
        spectrum, axes = np.linalg.eigh(correlation[span, span])
        axes = axes * (spectrum > 1e-10) / np.sqrt(np.maximum(spectrum, 1e-10))
        correlation[span] = axes.T @ correlation[span]
        correlation[:, span] = correlation[:, span] @ axes
    closeness = np.maximum.reduceat(np.maximum.reduceat(np.abs(correlation), starts[:-1]), starts[:-1], axis=1)
    correlation[np.diag_indices_from(correlation)] = 1 + 1e-12
    try:
        root = inverse_triangle(np.linalg.cholesky(correlation).T)
    except np.linalg.LinAlgError:
        spectrum, axes = np.linalg.eigh(correlation)
        root = axes / np.sqrt(np.maximum(spectrum, 1e-12))
    return np.array(
        [math.exp(np.linalg.slogdet(root[span] @ root[span].T)[1] / len(root[span])) for span in spans]
    ), closeness


def spread_test(fitted: Array, studentised: Array) -> tuple[float, float]:
    """Does the size of the errors change with the prediction? The ratio of the largest to the smallest
    typical size over thirds of the rows, and the p-value of an F test between the thirds (Levene's test).
    """
    from scipy import special

    known = np.isfinite(studentised)
    sizes, fitted = np.abs(studentised[known]), fitted[known]
    if len(sizes) < 12:
        return 1.0, 1.0
    third = np.searchsorted(np.quantile(fitted, [1 / 3, 2 / 3]), fitted)
    counts = np.bincount(third)
    means = np.bincount(third, sizes) / np.maximum(counts, 1)
    groups, within = int((counts > 0).sum()), float(((sizes - means[third]) ** 2).sum())
    if groups < 2 or within == 0:
        return 1.0, 1.0
    f = (counts @ (means - sizes.mean()) ** 2 / (groups - 1)) / (within / (len(sizes) - groups))
    ratio = means.max() / max(means[counts > 0].min(), 1e-3 * means.max())
    return float(ratio), float(special.fdtrc(groups - 1, len(sizes) - groups, f))

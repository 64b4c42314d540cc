"""How each row bears on the fit, and tests of what is left in the residuals."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model.least_squares import LeastSquares

# A row with a leverage this close to 1 is fitted by a coefficient of its own.
_ALONE = 1 - 1e-9


@dataclass(frozen=True, eq=False)
class Influence:
    leverage: Array
    studentised: Array
    cook: Array
    left_out_errors: Array
    """Each row's error had it not been fitted; NaN where the other rows can't predict it."""

    @property
    def left_out_rmse(self) -> float:
        known = self.left_out_errors[np.isfinite(self.left_out_errors)]
        return float(np.sqrt(np.mean(known**2))) if len(known) else math.nan


def influence(system: LeastSquares) -> Influence:
    solution, rows = system.solution, system.design.rows
    leverage = np.minimum(solution.space.leverage(), 1.0)
    room = np.where(leverage < _ALONE, 1 - leverage, np.nan)
    sd = math.sqrt(solution.residual_ss / (rows - solution.rank)) if solution.residual_ss else math.nan
    studentised = solution.residuals / (sd * np.sqrt(room))
    cook = studentised**2 * leverage / (room * solution.rank)
    return Influence(leverage, studentised, cook, solution.residuals / room)


def normal_quantiles(count: int) -> Array:
    """Where the ordered values of a normal sample are expected (Blom's positions)."""
    from scipy import special

    return special.ndtri((np.arange(1, count + 1) - 0.375) / (count + 0.25))


def curve_test(system: LeastSquares, along: Array) -> tuple[float, float]:
    """Would a square and a cube of `along` help? The share of the residual they explain, and its p-value.

    This is Ramsey's RESET, with the added columns first cleared of what the model already has.
    """
    from scipy import special

    design, solution = system.design, system.solution
    if along.std() == 0 or solution.residual_ss == 0:
        return 0.0, 1.0
    z = (along - along.mean()) / along.std()
    added = np.array([z * z, z * z * z])
    spectrum, axes = np.linalg.eigh(added @ added.T - solution.space.explained(added))
    new = spectrum > 1e-8 * (added**2).sum()
    count, degrees = int(new.sum()), design.rows - solution.rank - int(new.sum())
    if not count or degrees < 1:
        return 0.0, 1.0
    gain = float((((added @ solution.residuals) @ axes[:, new]) ** 2 / spectrum[new]).sum())
    share = min(gain / solution.residual_ss, 1 - 1e-15)
    return share, float(special.fdtrc(count, degrees, share / (1 - share) * degrees / count))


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

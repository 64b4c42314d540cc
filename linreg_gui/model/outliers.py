"""Rows that lie far off, and those of them that move the fit."""

from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.model.diagnostics import Influence, influence
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.least_squares import LeastSquares, solve
from linreg_gui.model.spread import UNEVEN_P, fit_spread, koenker_p

DECISIVE_SHIFT = 3
"""Rows decide a result if it moves by over this many standard errors without them."""
# The chance that normal errors give any outlier, on each side.
_OUTLIER_TAIL = 0.005
_FEWEST_DEGREES = 3
_MOST_SUSPECTS = 5
# A row that makes less of the suspects' joint pull than this is not named with them.
_LEAST_SHARE_OF_PULL = 0.1
# Rows that alone settle a coefficient leave an eigenvalue that is zero but for rounding.
_SINGULAR = 1e-8


def far_rows(system: LeastSquares, row_influence: Influence) -> Rows:
    """By the externally studentised residual with Bonferroni's correction, or by Cook's distance. The worst first."""
    from scipy import special

    degrees = system.design.observations - system.solution.parameters
    if degrees < _FEWEST_DEGREES:
        return np.empty(0, dtype=np.intp)
    studentised = np.nan_to_num(row_influence.studentised)
    # The limits are for the squares of the externally and of the internally studentised residual.
    external_limit = special.stdtrit(degrees - 1, _OUTLIER_TAIL / system.design.rows) ** 2
    internal_limit = degrees * external_limit / (degrees - 1 + external_limit)
    # With very few rows to spare, some row always weighs much.
    cook_limit = max(1, 10 / degrees)
    rows = np.flatnonzero((studentised**2 > internal_limit) | (row_influence.cook > cook_limit))
    return rows[np.argsort(-np.abs(studentised[rows]))]


def outliers(system: LeastSquares, row_influence: Influence, spread_rows: Rows) -> Rows:
    """The far rows that an uneven spread doesn't excuse. That spread is fitted to `spread_rows`."""
    design, space = system.design, system.solution.space
    far = far_rows(system, row_influence)
    if not len(far) or not isinstance(space, ColumnSpace):
        return far
    worst = int(far[0])
    if koenker_p(space, system.solution.residuals, without=worst) >= UNEVEN_P:
        return far
    # Where the scatter is wide a large error is ordinary, so a row must also stand out once that is evened out.
    spread = fit_spread(system, row_influence.studentised, spread_rows[spread_rows != worst])
    weights = design.weighted(spread.of_fitted_rows(space) ** -2.0) / design.repeats
    evened = solve(replace(design, weights=weights / weights.mean(), iteration_weights=None, count=None))
    still_far = far_rows(evened, influence(evened))
    return still_far[np.isin(still_far, far)]


def pulling_rows(system: LeastSquares, row_influence: Influence) -> Rows:
    """The few far rows that pull the fit most, if together they may decide a result. The strongest first.

    No uneven spread excuses them, since the worst rows inflate the very spread that they would be judged by.
    """
    design, solution, space = system.design, system.solution, system.solution.space
    far = far_rows(system, row_influence)
    suspects = far[np.argsort(-row_influence.cook[far])][:_MOST_SUSPECTS]
    degrees = design.observations - solution.parameters - np.broadcast_to(design.repeats, design.rows)[suspects].sum()
    if not len(suspects) or degrees < _FEWEST_DEGREES or not isinstance(space, ColumnSpace):
        return suspects[:0]
    whitened = design.rooted(space.whitened(design.x[suspects]), suspects)
    residuals = design.rooted(solution.residuals[suspects], suspects)
    kept_share = np.eye(len(suspects)) - whitened.T @ whitened
    left_out_errors = np.linalg.pinv(kept_share, rcond=_SINGULAR, hermitian=True) @ residuals
    pull = whitened @ left_out_errors
    variance_without = max(solution.residual_ss - residuals @ left_out_errors, 0) / degrees
    # No combination of the coefficients moves by more standard errors than the whitened ones do together.
    if pull @ pull <= DECISIVE_SHIFT**2 * variance_without:
        return suspects[:0]
    shares = left_out_errors * (pull @ whitened) / (pull @ pull)
    return suspects[shares >= _LEAST_SHARE_OF_PULL]

"""Errors that are larger for some rows than for others, and the rows that stand out even so."""

import math
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.model.diagnostics import Influence, influence
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.inference import CONFIDENCE, critical_t
from linreg_gui.model.least_squares import LeastSquares, solve

UNEVEN_P = 0.05
"""Below this p-value of Koenker's test, the spread is taken to be uneven."""
# No row's spread is put below this share of the average.
_LEAST_SPREAD_SHARE = 0.25
_FEWEST_FOR_QUANTILES = 60
# The chance that normal errors give any outlier, on each side.
_OUTLIER_TAIL = 0.005
_FEWEST_DEGREES = 3
_BISECTIONS = 40


@dataclass(frozen=True, eq=False)
class Spread:
    """A new row's error lies between `low` and `high` times the spread at that row, 95 times in 100."""

    weights: Array
    """Of the basis columns."""
    floor: float
    low: float
    high: float

    def at(self, basis_rows: Array) -> Array:
        return np.maximum(self.weights @ basis_rows, self.floor)


def koenker_p(space: ColumnSpace, residuals: Array, without: int | None = None) -> float:
    """Of n·R² from regressing the squared residuals on X. The row `without` gets the mean of the others."""
    from scipy import special

    design = space.design
    squares = design.weighted(residuals**2) / design.repeats
    if without is not None:
        squares[without] = (squares.sum() - squares[without]) / (len(squares) - 1)
    unit = squares.mean() or 1
    centred = squares / unit - design.weighted(squares).mean() / unit
    explained = space.project(design.weighted(centred))
    total_ss = design.squares(centred)
    degrees = space.whitening.shape[1] - design.intercept
    if not (total_ss and degrees):
        return 1.0
    return float(special.chdtrc(degrees, design.rows * (explained @ explained) / total_ss))


def fit_spread(space: ColumnSpace, row_influence: Influence, without: int | None = None) -> tuple[Spread, Array]:
    """Regresses the sizes of the leave-one-out errors on X. Also gives the spread of each fitted row."""
    design, errors = space.design, row_influence.left_out_errors
    known = np.isfinite(errors)
    sizes = np.where(known, np.abs(errors), np.abs(errors[known]).mean())
    if without is not None and known[without]:
        # The value that the other rows predict for it has no pull on the fit.
        miss = sizes[without] - space.along(space.project(design.weighted(sizes)))[without]
        sizes[without] -= miss / (1 - row_influence.leverage[without])
    direction = space.project(design.weighted(sizes))
    spreads = np.maximum(space.along(direction), _LEAST_SPREAD_SHARE * float(np.abs(sizes).mean()))
    low, high = _central_range((errors / spreads)[known])
    # Beyond the data the line would go on falling, and promise more than any fitted row bears out.
    return Spread(space.whitening @ direction, float(spreads.min()), low, high), spreads


def _central_range(ratios: Array) -> tuple[float, float]:
    """That holds 95 in 100 of new ones. Of a few ratios the tails can't be seen, so they are taken to be normal."""
    if len(ratios) >= _FEWEST_FOR_QUANTILES:
        low, high = np.quantile(ratios, [0.025, 0.975], method="weibull")
        return float(low), float(high)
    margin = float(critical_t(len(ratios) - 1) * math.sqrt(np.mean(ratios**2)))
    return -margin, margin


def covering_weight(weights: Array) -> float:
    """The one weight whose interval holds 95 in 100 of normal errors whose variances are 1/`weights`."""
    from scipy import special

    critical = special.erfinv(CONFIDENCE)
    low, high = math.log(weights.min()), math.log(weights.max())
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        if special.erf(critical * np.sqrt(weights) * math.exp(-middle / 2)).mean() > CONFIDENCE:
            low = middle
        else:
            high = middle
    return math.exp(low)


def outliers(system: LeastSquares, row_influence: Influence) -> Rows:
    """By the externally studentised residual with Bonferroni's correction, or by Cook's distance. The worst first."""
    space = system.solution.space
    flagged = _flagged(system, row_influence)
    if not len(flagged) or not isinstance(space, ColumnSpace):
        return flagged
    worst = int(flagged[0])
    if koenker_p(space, system.solution.residuals, without=worst) >= UNEVEN_P:
        return flagged
    # Where the scatter is wide a large error is ordinary, so a row must also stand out once that is evened out.
    weights = fit_spread(space, row_influence, without=worst)[1] ** -2.0
    evened = solve(replace(system.design, weights=weights / weights.mean(), count=None))
    still_flagged = _flagged(evened, influence(evened))
    return still_flagged[np.isin(still_flagged, flagged)]


def _flagged(system: LeastSquares, row_influence: Influence) -> Rows:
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

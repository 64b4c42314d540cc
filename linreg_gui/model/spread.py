"""Errors that are larger for some rows than for others, and the rows that stand out even so."""

import math
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.model.diagnostics import Influence, influence
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.inference import CONFIDENCE, critical_t
from linreg_gui.model.least_squares import LeastSquares, solve

_FLOOR, _FEWEST_FOR_QUANTILES = 0.25, 60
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
    from scipy import special

    design = space.design
    squares = design.weighted(residuals**2) / design.repeats
    if without is not None:
        squares[without] = (squares.sum() - squares[without]) / (len(squares) - 1)
    squares = squares / (squares.mean() or 1) - design.weighted(squares).mean() / (squares.mean() or 1)
    explained, total, count = (
        space.project(design.weighted(squares)),
        design.squares(squares),
        space.whitening.shape[1] - design.intercept,
    )
    return float(special.chdtrc(count, design.rows * (explained @ explained) / total)) if total and count else 1.0


def fit_spread(space: ColumnSpace, found: Influence, without: int | None = None) -> tuple[Spread, Array]:
    """Regresses the sizes of the leave-one-out errors on X. Also gives the spread of each fitted row."""
    design, errors = space.design, found.left_out_errors
    known = np.isfinite(errors)
    sizes = np.where(known, np.abs(errors), np.abs(errors[known]).mean())
    if without is not None and known[without]:
        # The value that the other rows predict for it has no pull on the fit.
        miss = sizes[without] - space.along(space.project(design.weighted(sizes)))[without]
        sizes[without] -= miss / (1 - found.leverage[without])
    direction, floor = space.project(design.weighted(sizes)), _FLOOR * float(np.abs(sizes).mean())
    own = np.maximum(space.along(direction), floor)
    ratios = (errors / own)[known]
    if len(ratios) >= _FEWEST_FOR_QUANTILES:
        low, high = np.quantile(ratios, [0.025, 0.975], method="weibull")
    else:
        high = critical_t(len(ratios) - 1) * math.sqrt(np.mean(ratios**2))
        low = -high
    # Beyond the data the line would go on falling, and promise more than any fitted row bears out.
    return Spread(space.whitening @ direction, float(own.min()), float(low), float(high)), own


def covering_weight(weights: Array) -> float:
    """The one weight whose interval holds 95 in 100 of normal errors whose variances are 1/`weights`."""
    from scipy import special

    critical, low, high = special.erfinv(CONFIDENCE), math.log(weights.min()), math.log(weights.max())
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        if special.erf(critical * np.sqrt(weights) * math.exp(-middle / 2)).mean() > CONFIDENCE:
            low = middle
        else:
            high = middle
    return math.exp(low)


def outliers(system: LeastSquares, found: Influence) -> Rows:
    """By the externally studentised residual with Bonferroni's correction, or by Cook's distance. The worst first."""
    space, design = system.solution.space, system.design
    if not len(flagged := _flagged(system, found)) or not isinstance(space, ColumnSpace):
        return flagged
    if koenker_p(space, system.solution.residuals, int(flagged[0])) >= 0.05:
        return flagged
    weights = fit_spread(space, found, int(flagged[0]))[1] ** -2.0
    even = solve(replace(design, weights=weights / weights.mean(), count=None))
    still = _flagged(even, influence(even))
    return still[np.isin(still, flagged)]


def _flagged(system: LeastSquares, found: Influence) -> Rows:
    from scipy import special

    degrees, inner = system.design.observations - system.solution.parameters, np.nan_to_num(found.studentised)
    if degrees < 3:
        return np.empty(0, dtype=np.intp)
    outer = special.stdtrit(degrees - 1, 0.005 / system.design.rows) ** 2
    # With very few rows to spare, some row always weighs much.
    rows = np.flatnonzero((inner**2 > degrees * outer / (degrees - 1 + outer)) | (found.cook > max(1, 10 / degrees)))
    return rows[np.argsort(-np.abs(inner[rows]))]

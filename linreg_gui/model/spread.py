"""Errors that are larger for some rows than for others."""

import math
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.model.design import TINY, blocks
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.inference import CONFIDENCE, critical_t
from linreg_gui.model.least_squares import LeastSquares

UNEVEN_P = 0.05
"""Below this p-value of Koenker's test, the spread is taken to be uneven."""
MOST_SPREAD_ROWS = 20_000
"""So many rows leave 500 in each tail of an interval, so a larger table gives a sample."""
_MOST_TERMS = 200
# Larger errors count as much as this quantile, so that a few wild rows don't shape the spread.
_CAP_QUANTILE = 0.99
# The ridge holds the spread toward an even one as firmly as this share of the rows would.
_RIDGE_SHARE = 0.1
_MOST_NEWTON_STEPS, _LONGEST_STEP, _SETTLED_STEP = 50, 2.0, 1e-10
_MOST_PARTS, _FEWEST_IN_PART = 3, 30
# So many rows with the same terms get their index from each other, not from their own errors.
_FEWEST_ALIKE, _INDEX_DECIMALS = 10, 9
# No part's spread is put below this share of the average, even if its rows are fitted perfectly.
_LEAST_SPREAD_SHARE = 0.02
_FEWEST_FOR_QUANTILES = 60
_BISECTIONS = 40


@dataclass(frozen=True, eq=False)
class Spread:
    """A new row's own scatter lies between `low` and `high` times the spread at that row, 95 times in 100.

    A row's index is a weighted sum of its terms. The logarithm of its spread follows the broken line through the
    knots, and is flat beyond them.
    """

    weights: Array
    """Of the basis columns."""
    knots: Array
    """Rising values of the index."""
    log_sizes: Array
    low: float = -1.0
    high: float = 1.0

    def at(self, basis_rows: Array) -> Array:
        return self.at_index(self.weights @ basis_rows)

    def at_index(self, index: Array) -> Array:
        return np.exp(np.interp(index, self.knots, self.log_sizes))

    def of_fitted_rows(self, space: ColumnSpace) -> Array:
        x = space.design.x
        return np.concatenate([self.at(space.basis.evaluate(x[rows])) for rows in blocks(*x.shape)])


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


def fit_spread(system: LeastSquares, errors: Array, rows: Rows, frequencies: Array | None = None) -> Spread:
    """From these rows' errors, which are e/√(1 − h). `frequencies` say how much each of the design's rows counts."""
    rows = rows[np.isfinite(errors[rows])]
    errors = errors[rows]
    frequencies = np.ones(len(rows)) if frequencies is None else frequencies[rows] / frequencies[rows].mean()
    sizes = np.minimum(np.abs(errors), _quantile(np.abs(errors), frequencies, _CAP_QUANTILE))
    mean_size = float(np.average(sizes, weights=frequencies))
    if not mean_size:
        return Spread(np.zeros(system.design.unknowns), np.zeros(1), np.zeros(1), 0.0, 0.0)
    directions, terms = _spread_terms(system, rows)
    centre = np.average(terms, axis=1, weights=frequencies)
    slopes, left_out_changes = _log_link_fit(terms - centre[:, None], sizes / mean_size, frequencies)
    index = _left_out_index(slopes @ terms, left_out_changes)
    knots, log_sizes = _broken_line(index, sizes / mean_size, frequencies)
    shape = Spread(directions @ slopes, knots, log_sizes + math.log(mean_size))
    low, high = _central_range(errors / shape.at_index(index), frequencies)
    return replace(shape, low=low, high=high)


def _spread_terms(system: LeastSquares, rows: Rows) -> tuple[Array, Array]:
    """Mixtures of the basis columns, one per column; and their values, one per row, which have a variance near 1.

    Whitened terms give the same spread whatever the units and the reference levels. A very wide model takes the
    terms that move the prediction most.
    """
    design, space = system.design, system.solution.space
    assert isinstance(space, ColumnSpace)
    directions = space.whitening * math.sqrt(design.rows)
    if directions.shape[1] > _MOST_TERMS:
        sd = np.where(system.moments.constant, np.inf, system.moments.sd)
        first = int(design.intercept)
        strongest = np.argsort(-np.abs(space.weights[first:]) * system.moments.sd)[:_MOST_TERMS]
        directions = np.zeros((design.unknowns, len(strongest)))
        directions[first + strongest, np.arange(len(strongest))] = 1 / sd[strongest]
    parts = blocks(len(rows), design.unknowns)
    return directions, np.hstack([directions.T @ space.basis.evaluate(design.x[rows[part]]) for part in parts])


def _log_link_fit(terms: Array, sizes: Array, frequencies: Array) -> tuple[Array, Array]:
    """Poisson regression with a ridge, of sizes whose mean is 1 on centred terms, by Newton's method.

    Gives the slopes, and how each row's linear predictor would change if that row were left out.
    """
    z = np.vstack([np.ones(len(sizes)), terms])
    ridge = np.full(len(z), _RIDGE_SHARE * len(sizes))
    ridge[0] = 0
    coefficients = np.zeros(len(z))
    for _ in range(_MOST_NEWTON_STEPS):
        checkpoint()
        expected = np.exp(coefficients @ z)
        hessian = (z * (frequencies * expected)) @ z.T + np.diag(ridge)
        step = np.linalg.solve(hessian, z @ (frequencies * (sizes - expected)) - ridge * coefficients)
        length = float(np.abs(step @ z).max())
        if length < _SETTLED_STEP:
            break
        coefficients += step * min(1, _LONGEST_STEP / length)
    reach = frequencies * np.einsum("ij,ij->j", z, np.linalg.inv(hessian) @ z)
    return coefficients[1:], reach * (expected - sizes) / np.maximum(1 - reach * expected, TINY)


def _left_out_index(index: Array, left_out_changes: Array) -> Array:
    """Rows that are alike stay together: left out one by one, they would be sorted by nothing but their own errors."""
    index = index.round(_INDEX_DECIMALS)
    _, kinds, counts = np.unique(index, return_inverse=True, return_counts=True)
    return np.where(counts[kinds] >= _FEWEST_ALIKE, index, index + left_out_changes)


def _broken_line(index: Array, sizes: Array, frequencies: Array) -> tuple[Array, Array]:
    """A knot for each third of the rows, at the index that it should have and the log size that it has.

    So the spread varies only as much as left-out rows bear out. Above the last third it rises as the fit says, up to
    the largest index.
    """
    from scipy.special import logsumexp

    count = min(max(len(index) // _FEWEST_IN_PART, 1), _MOST_PARTS)
    cuts = [_quantile(index, frequencies, part / count) for part in range(1, count)]
    parts = np.unique(np.searchsorted(cuts, index), return_inverse=True)[1]
    totals = np.bincount(parts, frequencies).astype(float)
    knots = np.array(
        [logsumexp(index[parts == part], b=frequencies[parts == part] / total) for part, total in enumerate(totals)]
    )
    mean_sizes = _non_decreasing(np.bincount(parts, frequencies * sizes) / totals, totals)
    log_sizes = np.log(np.maximum(mean_sizes, _LEAST_SPREAD_SHARE))
    rise = float(index.max() - knots[-1])
    if rise < _SETTLED_STEP:
        return knots, log_sizes
    return np.append(knots, knots[-1] + rise), np.append(log_sizes, log_sizes[-1] + rise)


def _non_decreasing(means: Array, weights: Array) -> Array:
    """Isotonic regression, by the min-max formula, which is short and suits a few values."""

    def lowest_from(start: int, at: int) -> float:
        ends = range(at + 1, len(means) + 1)
        return min(float(np.average(means[start:end], weights=weights[start:end])) for end in ends)

    return np.array([max(lowest_from(start, at) for start in range(at + 1)) for at in range(len(means))])


def _quantile(values: Array, frequencies: Array, share: float) -> float:
    """With equal frequencies, the kth of n values stands at k/(n + 1): the chance that a new value falls below it."""
    order = np.argsort(values)
    ranks = np.cumsum(frequencies[order]) - (frequencies[order] - 1) / 2
    return float(np.interp(share * (len(values) + 1), ranks, values[order]))


def _central_range(ratios: Array, frequencies: Array) -> tuple[float, float]:
    """That holds 95 in 100 of new ones. Of a few ratios the tails can't be seen, so they are taken to be normal."""
    if len(ratios) >= _FEWEST_FOR_QUANTILES:
        tail = (1 - CONFIDENCE) / 2
        return min(_quantile(ratios, frequencies, tail), 0.0), max(_quantile(ratios, frequencies, 1 - tail), 0.0)
    margin = float(critical_t(len(ratios) - 1) * math.sqrt(np.average(ratios**2, weights=frequencies)))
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

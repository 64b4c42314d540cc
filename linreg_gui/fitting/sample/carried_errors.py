"""How the error of one prediction carries over into those that build on it."""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint
from linreg_gui.fitting.sample.in_order import Chain
from linreg_gui.model.design import blocks
from linreg_gui.model.totals import less_biased_autocorrelation

_NUDGE = 1e-6
"""Of the target's spread, by which slopes are measured."""
_POWER_TOLERANCE, _FAR_FACTOR = 1e-3, 1e6
_GENTLE_BEND = 0.3
"""Of the second derivative between the logarithms. ln(c + x) never bends by more than a quarter."""
_SPARE_PROBES, _MOST_MISSED = 2, 0.01
# Each row's own error is followed apart from the others'. In a longer chain they share places, with random signs.
_MOST_NUMBERS_FOLLOWED, _FEWEST_PLACES = 4_000_000, 16


def carrying_slopes(chain: Chain) -> Array:
    """Of each row's prediction, by each earlier one that it reads. NaN where they can't be told."""
    return _with_bias_allowed_for(_measured_slopes(chain), len(chain.sample))


def carried_margins(chain: Chain, margins: Array, mean_margins: Array) -> tuple[Array, Array]:
    """From the half-widths for one step, of a row and of its mean, to those with the earlier rows' errors.

    The rows' own errors are separate and add in squares. The doubt about the fit is the same in all, and adds up.
    """
    slopes, of_fit = carrying_slopes(chain), np.nan_to_num(mean_margins)
    own = np.sqrt(np.maximum(margins**2 - of_fit**2, 0))
    of_fit = np.abs(_added_up(chain, slopes, of_fit))
    return np.hypot(_added_in_squares(chain, slopes, own), of_fit), of_fit


def log_variances(chain: Chain) -> Array:
    """Of each row's logarithm, as a multiple of the variance of one step."""
    return _added_in_squares(chain, _elasticities(chain), np.ones(len(chain.rows))) ** 2


def log_shifts(chain: Chain, smearing: float) -> Array:
    """What to add to the logarithm of each row's prediction, so that it is a mean although those that it reads vary.

    The mean of a power is not the power of the mean. The gap is known where a prediction is a product of powers of
    the earlier ones, as when a logarithm is fitted on its own earlier values. A gentle bend away from that is
    allowed for to the second order. Any other row gets nothing.
    """
    powers, variances = _elasticities(chain), log_variances(chain)
    with np.errstate(all="ignore"):
        below, above, far_above = (_power_on_scaling(chain, factor) for factor in (1 / 2, 2, _FAR_FACTOR))
        bend = (above - below) / np.log(2)
    # A bend towards a power above 1 feeds on itself, and leaves no mean.
    is_known = (np.abs(bend) < _POWER_TOLERANCE) | ((np.abs(bend) < _GENTLE_BEND) & (np.abs(far_above) < 1))
    earlier = np.append(variances, 0)[chain.read_places]
    gap = variances - 1 - (powers * earlier).sum(axis=0) + bend * earlier.max(axis=0, initial=0)
    return np.where(is_known, np.nan_to_num(np.log(smearing) * gap), 0.0)


def _power_on_scaling(chain: Chain, factor: float) -> Array:
    """The power of that factor by which each prediction grows, when those that it reads grow by the factor."""
    moved = chain.response_to((factor - 1) * chain.predicted)
    return np.asarray(np.log1p(moved / chain.predicted) / np.log(factor))


def _added_up(chain: Chain, slopes: Array, own: Array) -> Array:
    """`own` has a number, or a line of them, for each row."""
    # The extra row at the end stands for all that is outside the chain.
    sums = np.concatenate([own, np.zeros_like(own[:1])])
    for turn in chain.turns:
        checkpoint()
        for read, slope in zip(chain.read_places[:, turn], slopes[:, turn], strict=True):
            sums[turn] += (slope * sums[read].T).T
    return sums[:-1]


def _added_in_squares(chain: Chain, slopes: Array, own: Array) -> Array:
    count = len(chain.rows)
    places = min(count, max(_MOST_NUMBERS_FOLLOWED // count, _FEWEST_PLACES))
    parts = np.zeros((count, places))
    parts[np.arange(count), np.arange(count) % places] = own * np.random.default_rng(0).choice([-1, 1], count)
    return np.asarray(np.linalg.norm(_added_up(chain, slopes, parts), axis=1))


def _elasticities(chain: Chain) -> Array:
    """The slopes between the logarithms."""
    predicted = np.nan_to_num(np.append(chain.predicted, 0), nan=1)
    with np.errstate(all="ignore"):
        return np.asarray(_measured_slopes(chain) * predicted[chain.read_places] / predicted[:-1])


def _measured_slopes(chain: Chain) -> Array:
    """Any formula may lie between a prediction and one that reads it.

    So all predictions are nudged at once, in a few patterns, and each row's responses are solved for its slopes.
    """
    ways, count = chain.read_places.shape
    step = _NUDGE * float(chain.sample.actual.std())
    patterns = np.random.default_rng(0).standard_normal((ways + _SPARE_PROBES, count + 1))
    patterns[:, -1] = 0
    responses = np.array([chain.response_to(step * pattern[:-1]) / step for pattern in patterns])
    slopes = np.zeros((ways, count))
    for part in blocks(count, ways * len(patterns), cells=1 << 18):
        checkpoint()
        nudges = patterns[:, chain.read_places[:, part]].transpose(2, 0, 1)
        slopes[:, part] = np.einsum("rwp,pr->wr", np.linalg.pinv(nudges), responses[:, part])
        # A level that changes add up to depends on all earlier rows, and not only on those that are read.
        misses = np.einsum("rpw,wr->pr", nudges, slopes[:, part]) - responses[:, part]
        slopes[:, part][:, np.abs(misses).max(axis=0) > _MOST_MISSED] = np.nan
    return np.where(np.isfinite(chain.predicted), slopes, 0.0)


def _with_bias_allowed_for(slopes: Array, fitted_rows: int) -> Array:
    """Least squares finds less persistence than a short series has."""
    persistence, sizes = slopes.sum(axis=0), np.abs(slopes).sum(axis=0)
    lacking = np.minimum(less_biased_autocorrelation(persistence, fitted_rows), 1) - persistence
    allowed: Array = slopes + np.maximum(lacking, 0) * np.abs(slopes) / np.where(sizes > 0, sizes, 1)
    return allowed

"""How the error of one prediction carries over into those that build on it."""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint
from linreg_gui.fitting.sample.in_order import Chain
from linreg_gui.model.design import blocks
from linreg_gui.model.totals import less_biased_autocorrelation

_NUDGE = 1e-6
"""Of the target's spread, by which slopes are measured."""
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
    slopes, count = carrying_slopes(chain), len(chain.rows)
    of_fit = np.nan_to_num(mean_margins)
    own = np.sqrt(np.maximum(margins**2 - of_fit**2, 0))
    places = min(count, max(_MOST_NUMBERS_FOLLOWED // count, _FEWEST_PLACES))
    # The extra row at the end stands for all that is outside the chain.
    parts, of_fit = np.zeros((count + 1, places)), np.append(of_fit, 0)
    parts[np.arange(count), np.arange(count) % places] = own * np.random.default_rng(0).choice([-1, 1], count)
    for turn in chain.turns:
        checkpoint()
        for read, slope in zip(chain.read_places[:, turn], slopes[:, turn], strict=True):
            parts[turn] += slope[:, None] * parts[read]
            of_fit[turn] += slope * of_fit[read]
    of_fit = np.abs(of_fit[:-1])
    return np.hypot(np.linalg.norm(parts[:-1], axis=1), of_fit), of_fit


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

"""Sharing out a replay's time, so that it is spent where the curves change."""

from collections.abc import Sequence

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.model.run import Run

# A first step often goes most of the way, and must not hold the replay still.
_LONGEST_PAUSE = 0.06
# Of the distance at the start. Past these bounds a run has left the picture.
_NEAREST, _FURTHEST = 1e-11, 3
# How much the changes of the distance and of its logarithm count, on each kind of axis.
_MIX_ON_LOG_AXIS, _MIX_ON_LINEAR_AXIS = (0.3, 0.7), (0.85, 0.15)
# The count of iterations has a say too, so that the replay moves on where the curves are flat.
_WEIGHT_OF_ITERATIONS = 0.1


def pace(runs: Sequence[Run], logarithmic: bool) -> tuple[Rows, Array]:
    """Every iteration that some run has kept, and the share of the replay that has passed when it is shown."""
    histories = [run.history for run in runs if run.history]
    stops = np.unique(np.concatenate([[0], *(history.iterations for history in histories)]))
    linear, relative = np.zeros((2, len(stops) - 1))
    for history in histories:
        frames = np.searchsorted(history.iterations, stops, side="right") - 1
        # How far the predictions are from the exact ones.
        with np.errstate(over="ignore", invalid="ignore"):
            distance = np.sqrt(history.excess[frames] / (history.excess[0] or 1))
        distance = np.clip(np.nan_to_num(distance, nan=_FURTHEST), _NEAREST, _FURTHEST)
        linear += _shares(distance)
        relative += _shares(np.log(distance))
    of_linear, of_relative = _MIX_ON_LOG_AXIS if logarithmic else _MIX_ON_LINEAR_AXIS
    pauses = (of_linear * linear + of_relative * relative) / max(len(histories), 1)
    pauses += _WEIGHT_OF_ITERATIONS * _shares(np.log1p(stops))
    elapsed = _running_total(np.minimum(pauses, _LONGEST_PAUSE))
    return stops, _running_total(_shares(elapsed))


def _running_total(steps: Array) -> Array:
    return np.append(0, np.cumsum(steps))


def _shares(values: Array) -> Array:
    """Each step's share of the whole way that the values go."""
    changes = np.abs(np.diff(values))
    return np.asarray(changes / (changes.sum() or 1))

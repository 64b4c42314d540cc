"""Sharing out a replay's time, so that it is spent where the curves change."""

from collections.abc import Sequence

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.model.run import Run

# A first step often goes most of the way, and must not hold the replay still.
_LONGEST_PAUSE = 0.06


def pace(runs: Sequence[Run], logarithmic: bool) -> tuple[Rows, Array]:
    """Every iteration that some run has kept, and the share of the replay that has passed when it is shown."""
    histories = [run.history for run in runs if run.history]
    stops = np.unique(np.concatenate([[0], *(history.iterations for history in histories)]))
    linear, relative = np.zeros((2, len(stops) - 1))
    for history in histories:
        frames = np.searchsorted(history.iterations, stops, side="right") - 1
        # How far the predictions are from the exact ones. Past these bounds a run has left the picture.
        distance = np.clip(np.nan_to_num(np.sqrt(history.excess[frames] / (history.excess[0] or 1)), nan=3), 1e-11, 3)
        linear += _shares(distance)
        relative += _shares(np.log(distance))
    weights = (0.3 * linear + 0.7 * relative) if logarithmic else (0.85 * linear + 0.15 * relative)
    weights = weights / max(len(histories), 1) + 0.1 * _shares(np.log1p(stops))
    return stops, np.append(0, np.cumsum(_shares(np.append(0, np.cumsum(np.minimum(weights, _LONGEST_PAUSE))))))


def _shares(values: Array) -> Array:
    changes = np.abs(np.diff(values))
    return np.asarray(changes / (changes.sum() or 1))

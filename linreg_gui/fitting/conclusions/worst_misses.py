"""The one group, or the few rows, that make most of the error on new rows."""

import math
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data.roles.headings import is_private
from linreg_gui.data.table import Column
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.validation import Scheme, Validation

# Without them, the error must be below this share of what it is with them.
_MOST_ERROR_LEFT = 0.5
_MOST_ROWS = 3
# A larger share of the predicted rows than this is no exception.
_LARGEST_GROUP, _LARGEST_SHARE_OF_ROWS = 0.2, 0.1


@dataclass(frozen=True, eq=False)
class WorstMisses:
    rows: Rows
    """Of the table."""
    error_elsewhere: float
    group: Column | None
    """In which they all have the same value, if they are a group."""


_KNOWN: WeakKeyDictionary[Validation, WorstMisses | None] = WeakKeyDictionary()


def worst_misses(fitted: Fitted) -> WorstMisses | None:
    validation = fitted.analysis.validation
    if validation not in _KNOWN:
        _KNOWN[validation] = _sought(fitted)
    return _KNOWN[validation]


def _sought(fitted: Fitted) -> WorstMisses | None:
    sample, validation = fitted.sample, fitted.analysis.validation
    squares = np.where(np.isfinite(validation.errors), validation.errors**2, np.nan)
    for places, group in _suspects(fitted, squares):
        elsewhere = squares.copy()
        elsewhere[places] = np.nan
        error = math.sqrt(sample.mean(elsewhere))
        if error < _MOST_ERROR_LEFT * validation.error:
            return WorstMisses(np.sort(sample.rows[places]), error, group)
    return None


def _suspects(fitted: Fitted, squares: Array) -> list[tuple[Rows, Column | None]]:
    """The worst group, and then ever more of the worst rows."""
    predicted_count, losses = np.count_nonzero(~np.isnan(squares)), np.nan_to_num(squares)
    if fitted.sample.weights is not None:
        losses = losses * fitted.sample.weights
    suspects: list[tuple[Rows, Column | None]] = []
    if fitted.analysis.validation.scheme == Scheme.GROUPS:
        grouping = fitted.analysis.dependence.groupings[0]
        places = np.flatnonzero(grouping.codes == np.bincount(grouping.codes, losses).argmax())
        if len(places) <= _LARGEST_GROUP * predicted_count and not is_private(grouping.column):
            suspects.append((places, grouping.column))
    most = min(_MOST_ROWS, int(_LARGEST_SHARE_OF_ROWS * predicted_count))
    worst = np.argpartition(losses, -max(most, 1))[-max(most, 1) :]
    worst = worst[np.argsort(-losses[worst])]
    suspects += [(worst[:count], None) for count in range(1, most + 1)]
    return suspects

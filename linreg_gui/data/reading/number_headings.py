"""Whole numbers that head their columns: years, or 1, 2, 3 …

`labels` are one row's numbers, and `below` some later rows of the same columns.
"""

import numpy as np

from linreg_gui.base.arrays import Array

FEWEST_SURE_STEPS, SMALL_NUMBER = 6, 100
"""Fewer numbers than this, or smaller ones, fall into step by chance."""
FIRST_YEAR, LAST_YEAR = 1800, 2100
_NEAR_YEARS = (1500, 2500)
_LONGEST_YEAR_STEP, _ROUND_YEARS = 25, 5
# Labels are unlike their columns if less of what stands below resembles them.
_ALIKE_SHARE = 0.3
_COUNTING_SHARE = 0.6


def are_counted_off(labels: Array, below: Array) -> bool:
    """They go in even steps, as no row below does."""
    steps = np.diff(labels)
    if len(steps) < 2 or not steps[0] or np.ptp(steps) != 0 or (np.ptp(np.diff(below), axis=1) == 0).any():
        return False
    if np.abs(labels).min() >= SMALL_NUMBER:
        return True
    return labels[0] in (0, 1) and bool(np.isin(below, labels).mean() < _ALIKE_SHARE)


def stand_apart(labels: Array, below: Array) -> bool:
    """Most are far from the size of what their columns hold."""
    sizes = np.abs(below)
    is_far = (10 * np.abs(labels) < np.fmin.reduce(sizes)) | (np.abs(labels) > 4 * np.fmax.reduce(sizes))
    return bool(is_far.mean() > 0.5)


def are_years(labels: Array, below: Array, beside_word: bool) -> bool:
    if not ((labels >= FIRST_YEAR) & (labels <= LAST_YEAR)).all():
        return False
    steps = np.diff(labels)
    is_one_way = len(steps) > 0 and ((steps > 0).all() or (steps < 0).all())
    in_order = is_one_way and (np.abs(steps) <= _LONGEST_YEAR_STEP).all()
    if ((below >= _NEAR_YEARS[0]) & (below <= _NEAR_YEARS[1])).mean() < _ALIKE_SHARE:
        # Tables beside each other each begin their years again.
        mostly_count_on = len(steps) >= FEWEST_SURE_STEPS - 1 and (np.abs(steps) == 1).mean() >= _COUNTING_SHARE
        return bool(beside_word or in_order or mostly_count_on)
    # The values are of the size of years too, so only their regularity tells the years from them.
    are_regular = in_order and ((np.abs(steps) == 1).all() or (labels % _ROUND_YEARS == 0).all())
    values_are_uneven = (below % _ROUND_YEARS > 0).mean() > 0.5
    some_row_is_like_years = (np.abs(np.diff(below)) <= _LONGEST_YEAR_STEP).all(axis=1).any()
    return bool(are_regular and values_are_uneven and not some_row_is_like_years)

"""What the values of ids and row numbers are like. `roles` weighs that with the heading."""

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.data.cells import Cells

_GLANCED_ROWS, _JUDGED_ROWS = 100, 100_000
_FEWEST_ROW_NUMBERS, _FEWEST_TO_RULE_OUT_CHANCE = 4, 10
_SHORTEST_CODE, _LONG_CODE = 100, 1e6
_FIRST_YEAR, _LAST_YEAR = 1800, 2100
MOST_GROUPS_PER_ROW = 0.75
"""With more different labels than this, they tell rows apart rather than put them together."""
FEWEST_SUBJECTS = 4
"""Fewer are mostly the arms of an experiment, or classes of something."""
_NAMES_PER_ROW = 0.8
_FLAG_VALUES, _USUAL_FLAG_SHARE = 6, 0.7


def is_whole(values: Array) -> bool:
    """Blanks don't count."""
    return not (np.abs(values - np.rint(values)) > 0).any()


def begins_whole(cells: Cells) -> bool:
    """Which spares most measurements a pass over their rows."""
    return is_whole(cells.numbers[:_GLANCED_ROWS])


def known_numbers(cells: Cells, rows: Mask) -> Array:
    known = rows & ~np.isnan(cells.numbers)
    return cells.numbers if known.all() else cells.numbers[known]


def are_whole(values: Array) -> bool:
    return len(values) > 0 and is_whole(values[:_JUDGED_ROWS])


def look_like_codes(values: Array) -> bool:
    """Of one length, or in order, or leaving few gaps."""
    low, high = values.min(), values.max()
    lost_zeros = 1 if low >= _LONG_CODE else 0
    if low >= _SHORTEST_CODE and len(str(int(low))) + lost_zeros >= len(str(int(high))):
        return True
    judged = values[:_JUDGED_ROWS]
    return bool((np.diff(judged) >= 0).all() or high - low < 3 * len(np.unique(judged)))


def number_subjects(values: Array) -> bool:
    """Ten or more numbers without gaps, each with rows of its own that stand together."""
    judged = values[:_JUDGED_ROWS]
    runs = np.count_nonzero(np.diff(judged)) + 1
    return bool(_FEWEST_TO_RULE_OUT_CHANCE <= runs == np.ptp(judged) + 1 == len(np.unique(judged)))


def count_rows(values: Array) -> bool:
    """1, 2, 3 in any order, or in order from a round number such as 101."""
    if len(values) < _FEWEST_ROW_NUMBERS or np.ptp(values) != len(values) - 1:
        return False
    first, judged = values.min(), values[:_JUDGED_ROWS]
    is_in_order = bool((np.diff(judged) == 1).all())
    is_long = len(values) >= _FEWEST_TO_RULE_OUT_CHANCE
    if first in (0, 1):
        return is_in_order or (is_long and len(np.unique(judged)) == len(judged))
    return is_in_order and is_long and first % 100 in (0, 1) and not _FIRST_YEAR <= first <= _LAST_YEAR


def are_row_labels(values: Array) -> bool:
    """Whole, all different, and not years."""
    judged = values[:_JUDGED_ROWS]
    are_years = ((judged >= _FIRST_YEAR) & (judged <= _LAST_YEAR)).all()
    return bool((judged == np.rint(judged)).all() and len(np.unique(judged)) == len(judged) and not are_years)


def make_groups(values: Array) -> bool:
    judged = values[:_JUDGED_ROWS]
    return FEWEST_SUBJECTS <= len(np.unique(judged)) <= MOST_GROUPS_PER_ROW * len(judged)


def are_flags(values: Array, needs_a_usual_one: bool) -> bool:
    """A few whole values."""
    distinct, counts = np.unique(values[:: len(values) // _JUDGED_ROWS + 1], return_counts=True)
    if not 0 < len(distinct) <= _FLAG_VALUES or not is_whole(distinct):
        return False
    return not needs_a_usual_one or bool(counts.max() > _USUAL_FLAG_SHARE * counts.sum())


def are_names(cells: Cells) -> bool:
    """Nearly every row has a text of its own."""
    fewest = _NAMES_PER_ROW * len(cells)
    if len(cells.texts) < fewest:
        return False
    if len(cells) > _JUDGED_ROWS:
        return True
    # Typing leaves texts behind that no cell has any more, and repeats others.
    return len(set(cells.without_unused_texts().texts)) >= fewest

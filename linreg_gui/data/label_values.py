"""What the values of ids and row numbers are like. `roles` weighs that with the heading."""

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.cells import Cells

_GLANCED_ROWS, _JUDGED_ROWS = 100, 100_000
_FEWEST_ROW_NUMBERS, _FEWEST_TO_RULE_OUT_CHANCE = 4, 10
_SHORTEST_CODE, _LONG_CODE = 100, 1e6
_FIRST_YEAR, _LAST_YEAR = 1800, 2100
MOST_GROUPS_PER_ROW = 0.75
"""With more different labels than this, they tell rows apart rather than put them together."""
FEWEST_SUBJECTS = 4
"""Fewer are mostly the arms of an experiment, or classes of something."""
FEWEST_GROUPS = 10
"""With so many, a column's values can show that it is a label, whatever its heading."""
_CLEAR_TREND = 0.005
_STRAY_RUNS = 0.1
"""A group may come up again, as when a forgotten row was added at the end: for this share of the groups."""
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


def stand_together(values: Array | Rows) -> bool:
    """Equal values are next to each other."""
    starts = values[np.append(True, values[1:] != values[:-1])]
    return len(starts) <= (1 + _STRAY_RUNS) * len(np.unique(starts))


def are_numbered_from_the_start(values: Array) -> bool:
    """From 1, or a round number such as 101, and without gaps. Ages and scores start anywhere."""
    distinct = np.unique(values[~np.isnan(values)])
    return bool(len(distinct) and distinct[0] % 100 in (0, 1) and np.ptp(distinct) + 1 == len(distinct))


def number_repeated_subjects(values: Array) -> bool:
    """As `number_subjects`, with two rows or more for most of them."""
    if not (are_whole(values) and np.ptp(values) < len(values) and number_subjects(values)):
        return False
    counts = np.unique(values, return_counts=True)[1]
    return bool(2 * np.count_nonzero(counts > 1) > len(counts))


def describes_subjects(described: Array, numbers: Array) -> bool:
    """It differs between the subjects that these numbers list, and never within one, as a person's age does.

    What only rises with the numbers is the same amount on another scale, or bands of it. But subjects are often
    numbered from 1, one treatment after the other.
    """
    known = ~(np.isnan(described) | np.isnan(numbers))
    changes, is_new_subject = np.diff(described[known]), np.diff(numbers[known]) != 0
    if changes[~is_new_subject].any() or not changes.any():
        return False
    directions = np.sign(changes * np.diff(numbers[known]))[is_new_subject]
    if directions.min() < 0 < directions.max():
        return True
    return not directions.all() and are_numbered_from_the_start(numbers)


def only_rise_or_fall(values: Array) -> bool:
    """As row numbers do."""
    steps = np.diff(values[~np.isnan(values)])
    return bool((steps >= 0).all() or (steps <= 0).all())


def runs_along(values: Array, numbers: Array, described: Array) -> bool:
    """Whether the values clearly rise or fall with the numbers, within the levels of what is `described`.

    A yield does so with a dose. Nothing does with a subject's number.
    """
    from scipy import special

    known = ~np.isnan(values + numbers + described)
    distinct, first_rows, places = np.unique(numbers[known], return_index=True, return_inverse=True)
    means = np.bincount(places, values[known]) / np.bincount(places)
    levels = np.unique(described[known][first_rows], return_inverse=True)[1]
    if len(levels) == 0 or 2 * levels.max() >= len(levels):
        levels = np.zeros(len(levels), dtype=np.intp)
    x, y = (part - (np.bincount(levels, part) / np.bincount(levels))[levels] for part in (distinct, means))
    degrees = len(distinct) - int(levels.max(initial=0)) - 2
    if degrees < 1 or not (x @ x) * (y @ y) > 0:
        return False
    explained = min(float((x @ y) ** 2 / (x @ x) / (y @ y)), 1.0)
    return bool(special.betainc(degrees / 2, 0.5, 1 - explained) < _CLEAR_TREND)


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

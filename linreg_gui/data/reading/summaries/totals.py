"""Totals that their figures give away, whatever their labels."""

from itertools import product

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.data.reading.summaries.rounding import is_sum
from linreg_gui.data.reading.summaries.search import CONVINCING_ROWS, MOST_WITH_SUBTOTALS, Search
from linreg_gui.data.reading.summaries.subtotals import FEWEST_PARTS, covering_subtotals, scattered_subtotals

# No part is this share of a lone total.
_LARGEST_PART = 0.4
# As a share: how near a row must come to half of its column's sum to be tried as the total.
_TOTAL_SLACK = 0.02


def mark_totals(search: Search) -> None:
    """A row that equals the sum of the others, whatever its label, and an average row after it."""
    rows = np.flatnonzero(search.plain)
    if len(rows) <= FEWEST_PARTS:
        return
    for place, averages_after in _possible_totals(search, rows):
        others = np.delete(rows[: len(rows) - averages_after], place)
        row = int(rows[place])
        sums, means, tried = search.matches(row, others, least_rows=FEWEST_PARTS)
        is_at_an_end = place in (0, len(others))
        if not (is_at_an_end or len(others) >= CONVINCING_ROWS or search.label(row)):
            # The middle row of a short series is its mean.
            means = 0
        is_total = sums > 0 and (sums + means >= max(2, tried / 3) or (is_at_an_end and _dwarfs(search, row, others)))
        if not is_total or _may_be_calibration(search, row, others):
            continue
        if not averages_after or 2 * search.matches(int(rows[-1]), others)[1] >= tried:
            search.plain[rows[place : place + averages_after + 1]] = False


def _possible_totals(search: Search, rows: Rows) -> list[tuple[int, int]]:
    """Each is a place among the rows, and how many rows follow it that may hold the average."""
    everything = slice(None) if len(rows) == len(search.plain) else rows
    candidates: set[tuple[int, int]] = set()
    for column in search.numbers:
        values = column[everything]
        if np.isnan(total := values.sum()):
            values = np.nan_to_num(values)
            total = values.sum()
        # In a column of one sign the total is the extreme; with mixed signs, look at the ends only.
        places = {int(values.argmax()), int(values.argmin()), 0, len(values) - 1}
        candidates |= {(place, 0) for place in places if _is_about_half(values[place], total)}
        if _is_about_half(values[-2], total - values[-1]):
            candidates.add((len(values) - 2, 1))
    return sorted(candidates)


def mark_subtotals(search: Search) -> None:
    """Unlabelled subtotals, and a grand total of those."""
    rows = np.flatnonzero(search.plain)
    if not 0 < len(rows) < MOST_WITH_SUBTOTALS:
        return
    amounts = [values[rows] for values in search.numbers if (values[rows] > 0).all()]
    if len(amounts) < 2:
        return
    # Read backwards, subtotals under their rows stand above them.
    for find, direction in product((covering_subtotals, scattered_subtotals), (1, -1)):
        if places := find([values[::direction] for values in amounts]):
            search.plain[rows[::direction][places]] = False
            mark_totals(search)
            return


def _dwarfs(search: Search, row: int, others: Rows) -> bool:
    """The sum of many positive values, none of which comes near it, as they would in a doubling series."""
    return any(
        len(rest) >= CONVINCING_ROWS and rest.min() > 0 and rest.max() < _LARGEST_PART * value and is_sum(value, rest)
        for value, rest in search.beside(row, others)
    )


def _may_be_calibration(search: Search, row: int, others: Rows) -> bool:
    """10, 20, 30, 40, 100 with a price in proportion is one coincidence, not two."""
    if len(others) >= CONVINCING_ROWS or any(not column.cells.filled[row] for column in search.columns):
        return False
    pairs = [rest / value for value, rest in search.beside(row, others) if value and len(rest) == len(others)]
    return len(pairs) > 1 and all(np.allclose(pairs[0], shares, atol=0.01) for shares in pairs)


def _is_about_half(value: float, total: float) -> bool:
    return bool(total and abs(2 * value / total - 1) < _TOTAL_SLACK)

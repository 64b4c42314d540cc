"""Labelled summaries in a table's first row and in its last few."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data.reading.summaries.rounding import MOST_ROUNDING, without_blanks
from linreg_gui.data.reading.summaries.search import CONVINCING_ROWS, MOST_COLUMNS, MOST_WITH_SUBTOTALS, Search

_EDGE_ROWS = 12
_MOST_CLOSING_ROWS = 5
_SPREADS = (np.std, np.var, partial(np.std, ddof=1), partial(np.var, ddof=1))
_FEWEST_DESCRIBED_ROWS = 5


def mark_closing_statistics(search: Search) -> None:
    """In any language: labelled rows at the end that equal statistics of the rest, with its mean and its spread."""
    if len(search.plain) >= MOST_WITH_SUBTOTALS or not search.numbers:
        return
    rows = np.flatnonzero(search.plain)
    for start in range(max(len(rows) - _EDGE_ROWS, _FEWEST_DESCRIBED_ROWS), len(rows) - 1):
        block, others = rows[start:], rows[:start]
        if not all(_has_word(search, row) for row in block.tolist()) or _may_agree_by_chance(search, block):
            continue
        if not (_has_statistic(search, block, others, [np.mean]) and _has_statistic(search, block, others, _SPREADS)):
            continue
        known = [search.fits_label(row, others, None) or search.summarises(row, others) for row in block.tolist()]
        if known[0] and 2 * sum(known) > len(known) and _are_labelled_apart(search, block, others):
            search.plain[block] = False
            return


def _may_agree_by_chance(search: Search, block: Rows) -> bool:
    """A single whole number in each row."""
    figures = without_blanks(np.concatenate([values[block] for values in search.numbers]))
    return len(figures) <= len(block) and not (figures % 1).any()


def _are_labelled_apart(search: Search, block: Rows, others: Rows) -> bool:
    """Each by a word of its own, where rows of data would share their categories with the others."""
    for column in search.columns[:MOST_COLUMNS]:
        codes = column.cells.all_codes
        if (
            len(set(codes[block].tolist())) == len(block)
            and not np.isin(codes[block], codes[others]).any()
            and np.isnan(column.cells.numbers[block]).all()
        ):
            return True
    return False


def _has_word(search: Search, row: int) -> bool:
    return any(
        column.cells.text(row) and np.isnan(column.cells.numbers[row]) for column in search.columns[:MOST_COLUMNS]
    )


def _has_statistic(search: Search, block: Rows, others: Rows, statistics: Sequence[Callable[[Array], Any]]) -> bool:
    """Whether one of the block's rows comes near one of these in every column in which it has a figure."""
    fits, has_figure = np.ones((len(statistics), len(block)), dtype=bool), np.zeros(len(block), dtype=bool)
    for values in search.numbers:
        figures, rest = values[block], without_blanks(values[others])
        if len(rest) < 2 or not np.ptp(rest):
            continue
        expected = np.array([[statistic(rest)] for statistic in statistics])
        fits &= np.isnan(figures) | (np.abs(figures - expected) <= MOST_ROUNDING * np.abs(expected))
        has_figure |= ~np.isnan(figures)
        if not fits.any():
            return False
    return bool((fits & has_figure).any())


def mark_closing_rows(search: Search) -> None:
    """Once one of the labelled rows at the end is confirmed, its neighbours need not be understood."""
    rows = np.flatnonzero(search.plain)
    labels = {row: search.label(row) for row in rows[-_EDGE_ROWS:].tolist()}
    count = 0
    while count < min(len(labels), len(rows) - 2) and labels[int(rows[-1 - count])]:
        count += 1
    for start in range(max(len(rows) - _MOST_CLOSING_ROWS, CONVINCING_ROWS), len(rows) - count):
        # Below a known word, an unknown one must be borne out by its figures.
        block = rows[start:].tolist()
        if labels[block[0]] and all(search.fits_label(row, rows[:start], labels[row]) for row in block):
            search.plain[block] = False
            return
    for start in range(len(rows) - count, len(rows)):
        block, others = rows[start:].tolist(), rows[:start]
        words = [label.string for row in block if (label := labels[row])]
        if len(set(words)) == len(words) and search.fits_label(block[0], others, labels[block[0]]):
            search.plain[block] = False
            return
        if len(block) > 2 and any(search.summarises(row, others) for row in block[1:]):
            search.plain[block] = False
            return


def mark_opening_row(search: Search) -> None:
    rows = np.flatnonzero(search.plain)
    if len(rows) > 2 and (label := search.label(int(rows[0]))):
        sums, means, tried = search.matches(int(rows[0]), rows[1:])
        search.plain[rows[0]] = not ((label["total"] and sums) or (label["average"] and 2 * means >= max(tried, 1)))

"""What each way of finding summary rows works on."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.summaries.labels import LABEL, label_word
from linreg_gui.data.reading.summaries.rounding import is_sum, rounds_to, without_blanks
from linreg_gui.data.table import Column

MOST_COLUMNS, MOST_WITH_SUBTOTALS = 50, 50_000
# With fewer rows than this, one of them may well equal the sum of the others by chance.
CONVINCING_ROWS = 8
# In standard deviations from the mean: a weighted average among its rows.
_NEAR_MEAN = 0.1
# A labelled total that is out of date is still this many times the largest row.
_STALE_TOTAL = 1.5
_STATISTICS: tuple[Callable[[Array], Any], ...] = (
    np.mean,
    np.median,
    np.min,
    np.max,
    np.std,
    np.var,
    len,
    partial(np.std, ddof=1),
    partial(np.var, ddof=1),
)


class Search:
    """The rows that still count as data, and how a row compares with others."""

    def __init__(self, columns: Sequence[Column], counted: Mask) -> None:
        self.columns = columns
        self.plain = counted.copy()
        """The counted rows that have not been marked as summaries."""
        self.numbers = [column.cells.numbers for column in columns if column.kind == Kind.NUMBER][:MOST_COLUMNS]

    def label(self, row: int) -> re.Match[str] | None:
        texts = (column.cells.text(row) for column in self.columns[:MOST_COLUMNS])
        return next(filter(None, (LABEL.fullmatch(label_word(text)) for text in texts if text)), None)

    def fits_label(self, row: int, others: Rows, label: re.Match[str] | None) -> bool:
        """Loosely, since a total may be out of date and an average weighted."""
        pairs = self.beside(row, others)
        if label and label["total"]:
            towers = any(abs(value) > _STALE_TOTAL * np.abs(rest).max() for value, rest in pairs)
            return towers or self.summarises(row, others)
        if label and label["average"] and len(others) >= CONVINCING_ROWS:
            near = [abs(value - rest.mean()) < _NEAR_MEAN * rest.std() for value, rest in pairs]
            if near and all(near):
                return True
        for statistic in _STATISTICS:
            if 2 * sum(rounds_to(value, float(statistic(rest))) for value, rest in pairs) > len(pairs):
                return True
        return False

    def summarises(self, row: int, others: Rows) -> bool:
        sums, means, tried = self.matches(row, others)
        return (sums > 0 and 3 * (sums + means) >= tried) or (means > 0 and 2 * means > tried)

    def matches(self, row: int, others: Rows, least_rows: int = 2) -> tuple[int, int, int]:
        """In how many columns the row is the others' sum, in how many their mean, and how many it has."""
        pairs = self.beside(row, others)
        sums = sum(is_sum(value, rest) for value, rest in pairs if np.count_nonzero(rest) >= least_rows)
        return sums, sum(rounds_to(value, rest.mean()) for value, rest in pairs if np.ptp(rest)), len(pairs)

    def beside(self, row: int, others: Rows) -> list[tuple[float, Array]]:
        pairs = ((float(values[row]), values[others]) for values in self.numbers if not np.isnan(values[row]))
        return [(value, known) for value, rest in pairs if len(known := without_blanks(rest)) >= 2 and known.any()]

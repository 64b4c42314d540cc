"""Summaries that a column of labels marks: a whole among its parts, and each group's total or mean."""

import re

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.summaries.labels import LABEL, NATIONAL, WHOLE_HINT, group_labels, label_word
from linreg_gui.data.reading.summaries.rounding import is_mean, is_sum, without_blanks
from linreg_gui.data.reading.summaries.search import MOST_COLUMNS, MOST_WITH_SUBTOTALS, Search
from linreg_gui.data.table import Column

_MOST_PARTS = 12
_MOST_LEVELS, _MOST_GROUP_LABELS, _MOST_GROUP_NAMES, _TRIED_GROUPS = 3000, 1000, 400, 20
# A whole has two parts or more, so its rows are about a third of all at most.
_FEWEST_ROWS_PER_WHOLE = 2.9
# In standard deviations from the mean: a nation among its parts.
_CENTRAL = 0.7


def mark_whole_levels(search: Search) -> None:
    """A label whose rows stand for all the others: a total for each year, or the nation above its parts."""
    for column in search.columns[:MOST_COLUMNS]:
        if column.kind == Kind.TEXT and column.cells.texts:
            _mark_whole_levels_in(search, column.cells)


def _mark_whole_levels_in(search: Search, cells: Cells) -> None:
    counts = cells.text_counts(search.plain)
    is_few = np.count_nonzero(counts) <= _MOST_PARTS and len(search.plain) < MOST_WITH_SUBTOTALS
    for code in np.flatnonzero(counts)[:_MOST_LEVELS].tolist():
        word = label_word(cells.texts[code]) if is_few or WHOLE_HINT.search(cells.texts[code]) else ""
        label, is_national = LABEL.fullmatch(word), bool(NATIONAL.fullmatch(word))
        may_be_whole = is_national or (counts[code] > 1 and (label or is_few))
        if may_be_whole and _FEWEST_ROWS_PER_WHOLE * counts[code] <= counts.sum():
            level = search.plain & (cells.all_codes == code)
            if _stands_for_the_rest(search, level, is_national, label):
                search.plain &= ~level


def _wholes_and_parts(search: Search, level: Mask) -> list[tuple[Array, Array]]:
    """For each column that can tell, the level's values and the other rows'."""
    pairs, others = [], search.plain & ~level
    for values in search.numbers:
        whole, parts = without_blanks(values[level]), without_blanks(values[others])
        if not 0 < len(whole) < len(parts) or not np.ptp(parts):
            continue
        # A column of years holds the same values in both.
        if len(whole) < 2 or not np.isin(whole, parts).all():
            pairs.append((whole, parts))
    return pairs


def _stands_for_the_rest(search: Search, level: Mask, is_national: bool, label: re.Match[str] | None) -> bool:
    pairs = _wholes_and_parts(search, level)
    sums = sum(is_sum(float(whole.sum()), parts) for whole, parts in pairs)
    central = sum(bool(abs(whole.mean() - parts.mean()) < _CENTRAL * parts.std()) for whole, parts in pairs)
    if is_national:
        towers = any(whole.mean() > 2 * parts.max() > 0 for whole, parts in pairs)
        return towers or 2 * (sums + central) > len(pairs)
    if not label:
        return sums >= max(2, len(pairs) / 2)
    if label["total"]:
        return sums > 0 and 3 * (sums + central) >= len(pairs)
    return bool(label["average"]) and len(pairs) > 1 and all(is_mean(whole, parts) for whole, parts in pairs)


def mark_labelled_groups(search: Search) -> None:
    """Subtotals and group means, which cover the rows back to the last such row or on to the next."""
    for column in search.columns[:MOST_COLUMNS]:
        codes = group_labels(column.cells)
        codes += [code for code in _derived_labels(search, column) if code not in codes]
        if 0 < len(codes) <= _MOST_GROUP_LABELS:
            _mark_labelled_groups_in(search, column.cells, codes)


def _mark_labelled_groups_in(search: Search, cells: Cells, codes: list[int]) -> None:
    all_codes = cells.all_codes
    labelled = np.isin(all_codes, codes) & search.plain
    rows, others = np.flatnonzero(labelled), np.flatnonzero(search.plain & ~labelled)
    # The labelled rows cut the others into groups.
    edges = np.unique([0, *np.searchsorted(others, rows), len(others)])
    if len(edges) <= 2:
        return
    for code in codes:
        with_label, verdicts = rows[all_codes[rows] == code], []
        for row in with_label[:_TRIED_GROUPS].tolist():
            groups = _groups_around(row, others, edges)
            if len(with_label) == 1:
                groups.append(others)
            verdicts.append(any(search.summarises(row, group) for group in groups))
        # A word that mostly labels ordinary rows is a category, whatever a few of its rows add up to.
        if 2 * sum(verdicts) > len(verdicts):
            search.plain[with_label] = False


def _derived_labels(search: Search, column: Column) -> list[int]:
    """In any language: a group's name with another word, once."""
    if column.kind != Kind.TEXT or len(column.cells.texts) > _MOST_GROUP_NAMES:
        return []
    counted = list(zip(column.cells.texts, column.cells.text_counts(search.plain).tolist(), strict=True))
    groups = [f" {text.strip()} " for text, count in counted if count > 2]
    return [
        code for code, (text, count) in enumerate(counted) if count == 1 and any(name in f" {text} " for name in groups)
    ]


def _groups_around(row: int, others: Rows, edges: Rows) -> list[Rows]:
    """The group above the row, and the one below. `edges` are the places in `others` where groups meet."""
    edge = int(np.searchsorted(edges, np.searchsorted(others, row)))
    start, end = edges[max(edge - 1, 0)], edges[min(edge + 1, len(edges) - 1)]
    return [others[start : edges[edge]], others[edges[edge] : end]]

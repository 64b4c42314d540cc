"""The labels that tell a table's series apart, such as a shop and an item."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.joined import parts_of
from linreg_gui.data.roles.headings import may_number_series
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.fitting.sample.drawing import wanted_rows
from linreg_gui.fitting.sample.series_time import series_time
from linreg_gui.fitting.sample.structure import Grouping, group_codes, label_groupings, numbered_groupings, value_codes
from linreg_gui.project.expressions.calls import Call, calls_in
from linreg_gui.project.expressions.operations import LAGS
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.spec import Spec

_MOST_CANDIDATES, _MOST_LABELS, _MOST_TRIED_IN_FULL, _SAMPLED_ROWS = 12, 4, 5, 10_000
# A few rows that were entered twice don't undo a series.
_REPEATED_SHARE = 0.02
# Numbers are taken for labels only if their series have rows for this share of the times. No measurement does so.
_FILLED_SHARE = 0.75


def series_columns(table: Table, spec: Spec) -> list[Column]:
    """The time column, and the labels that tell the series apart if the times repeat.

    They hold for the whole table, which LAG looks at, or failing that for the rows that the filter keeps.
    """
    if (time := series_time(table, spec)) is None:
        return []
    is_dated = ~np.isnan(time.cells.numbers)
    filtered = _not_from_time(table, time, spec.filter.keys if spec.filter else ())
    named = [*filtered, *lag_labels(table, spec, time)]
    labels = _labels(table, time, (table.left_out == LeftOut.NO) & is_dated, named)
    if labels is None and spec.filter:
        kept = wanted_rows(table, spec) & is_dated
        fixed = [column for column in filtered if not group_codes(column, np.flatnonzero(kept)).any()]
        labels = [*fixed, *(_labels(table, time, kept, named) or ())]
    return [time, *(labels or ())]


def model_sources(table: Table, spec: Spec) -> list[int]:
    """The model's columns, and all that they are computed from."""
    return sorted({source for key in spec.keys for source in source_keys(table, key)})


def model_lags(table: Table, spec: Spec) -> Iterator[Call]:
    for key in model_sources(table, spec):
        yield from calls_in(table.column(key).formula, *LAGS)


def lag_labels(table: Table, spec: Spec, time: Column) -> list[Column]:
    """The columns by which the model's LAGs keep series apart."""
    keys = [key for lag in model_lags(table, spec) for group in lag.arguments[3:] for key in group.keys]
    return _not_from_time(table, time, keys)


def series_codes(labels: Sequence[Column], rows: Rows) -> Rows:
    """From 0, in the order of the labels."""
    return _combined([np.zeros(len(rows), dtype=np.intp), *(group_codes(label, rows) for label in labels)])


def shares_times(order: Sequence[Column], rows: Rows) -> bool:
    """Whether the `series_columns` leave most of these rows with the same time and labels as another."""
    counts = np.bincount(series_codes(order, rows))
    return 2 * int(np.count_nonzero(counts == 1)) < len(rows)


def _not_from_time(table: Table, time: Column, keys: Sequence[int]) -> list[Column]:
    time_keys = {part.key for part in parts_of(time)}
    return [table.column(key) for key in dict.fromkeys(keys) if time_keys.isdisjoint(source_keys(table, key))]


def _labels(table: Table, time: Column, among: Mask, named: list[Column]) -> list[Column] | None:
    """Those that identify a row, given its time, with the fewest series. None if no labels do."""
    rows = np.flatnonzero(among)
    periods = group_codes(time, rows)
    # One time that occurs twice is a slip, which any label might tell apart by chance.
    if (repeats := len(rows) - _count(periods)) <= 1:
        return []
    candidates = {column.key: Grouping(column, group_codes(column, rows)) for column in named}
    for grouping in islice(label_groupings(table, rows, set(candidates)), _MOST_CANDIDATES):
        candidates[grouping.column.key] = grouping
    # The labels must tell apart most of the rows that share a time, however few those are.
    allowed = min(_REPEATED_SHARE, repeats / len(rows) / 2)
    if labels := _fewest_series(table, list(candidates.values()), periods, allowed, len(rows) // 2):
        return labels
    if repeats <= _REPEATED_SHARE * len(rows):
        return []
    most = min(int(len(rows) / _count(periods) / _FILLED_SHARE), len(rows) // 2)
    others = (column for column in table.columns if column.key not in candidates and may_number_series(column))
    numbered = numbered_groupings(others, rows, most)
    groupings = [*islice(numbered, _MOST_LABELS), *candidates.values()]
    return _fewest_series(table, groupings, periods, allowed, most) if len(groupings) > len(candidates) else None


def _fewest_series(
    table: Table, groupings: list[Grouping], periods: Rows, allowed_share: float, most_series: int
) -> list[Column] | None:
    counts = _identifying(sorted(groupings, key=lambda grouping: table.positions[grouping.column.key]), periods)
    for labels in sorted(counts, key=counts.__getitem__)[:_MOST_TRIED_IN_FULL]:
        series = _combined([label.codes for label in labels])
        if _count(series) <= most_series and _repeated_share(series, periods) <= allowed_share:
            return [label.column for label in labels]
    return None


def _identifying(groupings: list[Grouping], periods: Rows) -> dict[tuple[Grouping, ...], int]:
    """The sets of labels that identify the rows of the last periods, with the number of series that each makes."""
    some = np.argsort(periods, kind="stable")[-_SAMPLED_ROWS:]
    codes, periods = {grouping: value_codes(grouping.codes[some]) for grouping in groupings}, value_codes(periods[some])
    counts = dict[tuple[Grouping, ...], int]()
    for size in range(1, _MOST_LABELS + 1):
        for labels in combinations(groupings, size):
            checkpoint()
            if not any(set(fewer) <= set(labels) for fewer in counts):
                series = _combined([codes[label] for label in labels])
                if _repeated_share(series, periods) <= _REPEATED_SHARE:
                    counts[labels] = _count(series)
    return counts


def _repeated_share(series: Rows, periods: Rows) -> float:
    pairs = np.sort(series * _count(periods) + periods)
    return np.count_nonzero(np.diff(pairs) == 0) / len(pairs)


def _count(codes: Rows) -> int:
    return int(codes.max(initial=-1)) + 1


def _combined(all_codes: Sequence[Rows]) -> Rows:
    combined = all_codes[0]
    for codes in all_codes[1:]:
        combined = value_codes(combined * _count(codes) + codes)
    return combined

"""Finding out whether rows belong together in groups, or follow each other in time."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.label_values import FEWEST_SUBJECTS, MOST_GROUPS_PER_ROW
from linreg_gui.data.roles import labels_these_rows, traits_of
from linreg_gui.data.table import Column
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.structure import Grouping, group_codes, label_groupings, series_label
from linreg_gui.model.diagnostics import group_test
from linreg_gui.model.inference import f_test
from linreg_gui.project.expressions.calls import has_lag, present_keys
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.spec import ErrorKind

_DATED_SHARE, _FEWEST_DATED = 0.75, 3
# Residuals have streaks if their autocorrelation is this large, and this many standard errors (1%, one-sided).
_STREAKY, _STREAKY_Z = 0.3, 2.33
_DRIFTING = 0.8
_SPARE_CHANGES = 4
"""A fit of changes needs this many more of them than it has unknowns."""
_FEWEST_GROUPS = 10
_SIGNIFICANT = 0.01
_FEWEST_FOR_A_TREND, _WEAKEST_TREND, _SAME_AS_TIME = 8, 0.1, 0.9
_SORTED_COLUMNS_TRIED, _TRENDING_FEATURES_TRIED = 200, 100


@dataclass(frozen=True, eq=False)
class Order:
    column: Column | None
    """None for the order of the file."""
    series: Column | None
    """Tells apart several series over the same times."""
    periods: Rows
    """For each row of the sample, from 0."""
    before: Rows
    after: Rows
    """The pairs of rows that follow each other."""


@dataclass(frozen=True, eq=False)
class Dependence:
    kind: ErrorKind | None
    """CLUSTER, CHANGES or TIME; None if the rows seem independent."""
    groupings: list[Grouping]
    order: Order | None
    correlation: float = math.nan
    """Between each residual and the one before it."""

    @property
    def time(self) -> Column | None:
        column = self.order.column if self.order else None
        return column if column and column.kind != Kind.TEXT else None


def find_dependence(sample: Sample, residuals: Array) -> Dependence:
    spec, time = sample.spec, _usable_time(sample)
    order = _order(sample, time)
    correlation = _autocorrelation(residuals, order)
    if group := spec.named_column(sample.table, Role.GROUP):
        return Dependence(ErrorKind.CLUSTER, [Grouping(group, group_codes(group, sample.rows))], order, correlation)
    is_serial = correlation > _STREAKY and correlation * math.sqrt(len(sample)) > _STREAKY_Z
    if groupings := _groupings(sample, residuals, order, is_serial):
        return Dependence(ErrorKind.CLUSTER, groupings, order, correlation)
    if is_serial and time is None and (spec.errors == ErrorKind.HC3 or _is_sorted_by_a_measurement(sample)):
        return Dependence(None, [], None)
    drifts = (is_serial and correlation > _DRIFTING) or _trend_together(sample, order)
    if drifts and len(order.before) >= sample.terms.unknowns + _SPARE_CHANGES:
        return Dependence(ErrorKind.CHANGES, [], order, correlation)
    return Dependence(ErrorKind.TIME if is_serial else None, [], order, correlation)


def _usable_time(sample: Sample) -> Column | None:
    """One that was only guessed must not be the target, and must date most of the rows."""
    spec = sample.spec
    if (time := spec.time_column(sample.table)) is None:
        return None
    dated = np.count_nonzero(~np.isnan(time.cells.numbers[sample.rows]))
    if dated < min(_FEWEST_DATED, len(sample)):
        return None
    if spec.named_column(sample.table, Role.TIME):
        return time
    return time if time.key != spec.target and dated >= _DATED_SHARE * len(sample) else None


def _order(sample: Sample, time: Column | None) -> Order:
    """A row without a time follows none, and shares the period of the row above it in the file."""
    rows, periods = sample.file_order, np.full(len(sample), -1)
    if time is not None:
        rows = rows[~np.isnan(time.cells.numbers[sample.rows[rows]])]
        times = group_codes(time, sample.rows[rows])
        if label := series_label(sample.table, sample.rows[rows], times):
            periods[rows], ranked = times, np.lexsort((times, label.codes))
            rows, same = rows[ranked], np.diff(label.codes[ranked]) == 0
            return Order(time, label.column, _filled_down(periods, sample.file_order), rows[:-1][same], rows[1:][same])
        rows = rows[np.argsort(times.astype(np.uint16 if times.max() < 1 << 16 else np.intp), kind="stable")]
    periods[rows] = np.arange(len(rows))
    return Order(time, None, _filled_down(periods, sample.file_order), rows[:-1], rows[1:])


def _filled_down(periods: Rows, file_order: Rows) -> Rows:
    if periods.min() < 0:
        is_known = periods[file_order] >= 0
        periods[file_order] = periods[file_order[is_known]][np.maximum(np.cumsum(is_known) - 1, 0)]
    return periods


def _autocorrelation(residuals: Array, order: Order) -> float:
    centred = residuals - residuals.mean()
    if not (total := float(centred @ centred)) or not len(order.before):
        return math.nan
    return float(centred[order.before] @ centred[order.after]) / total * (len(centred) - 1) / len(order.before)


def _groupings(sample: Sample, residuals: Array, order: Order, is_serial: bool) -> list[Grouping]:
    """The label whose groups differ most, and a repeating date, if their residuals differ and they are not in the
    model.
    """
    groupings = [_likeliest_label(sample, residuals, order, is_serial), _repeating_time(sample, residuals, order)]
    return [grouping for grouping in groupings if grouping]


def _likeliest_label(sample: Sample, residuals: Array, order: Order, is_serial: bool) -> Grouping | None:
    def is_subject(label: Grouping) -> bool:
        return traits_of(sample.table, label.column).is_subject

    def qualifies(label: Grouping) -> bool:
        # Rows without a label are groups of their own, but make no label more of a grouping.
        count = int((np.bincount(label.codes) > 1).sum())
        if count >= FEWEST_SUBJECTS and (is_subject(label) or label.column is order.series):
            return True
        if is_serial and order.column is None and count < _FEWEST_GROUPS:
            # A file that is listed group by group has streaks that are nothing but its groups.
            means = np.bincount(label.codes, residuals) / np.bincount(label.codes)
            return _autocorrelation(residuals - means[label.codes], order) < _STREAKY
        # Within one dated series, a label that comes round again is a season.
        return count >= _FEWEST_GROUPS and not (is_serial and order.series is None and _is_series(sample, order))

    # An id that enters as a plain number gives its groups no levels of their own.
    told_apart = {sample.target.key, *(key for key, feature in sample.terms.features.items() if feature.is_category)}
    labels = filter(qualifies, label_groupings(sample.table, sample.rows, told_apart))
    p_values = {label: group_test(residuals, label.codes)[1] for label in labels}
    differing = [label for label, p in p_values.items() if p < _SIGNIFICANT]
    return min(differing, key=lambda label: (not is_subject(label), p_values[label]), default=None)


def _repeating_time(sample: Sample, residuals: Array, order: Order) -> Grouping | None:
    time = order.column
    if time is None or _is_in_model(sample, time):
        return None
    times = Grouping(time, order.periods if order.series else group_codes(time, sample.rows))
    repeats_enough = _FEWEST_GROUPS <= times.count <= MOST_GROUPS_PER_ROW * len(sample)
    return times if repeats_enough and group_test(residuals, times.codes)[1] < _SIGNIFICANT else None


def _is_in_model(sample: Sample, column: Column) -> bool:
    """Itself, or through a column that is computed from it in the same row."""
    if column.key in sample.spec.keys:
        return True
    unlagged = (key for key in sample.spec.keys if not _is_lagged(sample, key))
    return any(column.key in source_keys(sample.table, key, present_keys) for key in unlagged)


def _is_series(sample: Sample, order: Order) -> bool:
    """Not a list of separate things that merely have a year."""
    if order.column is None or order.series:
        return order.column is not None
    times = order.column.cells.numbers[sample.rows][order.after]
    return bool(2 * np.count_nonzero(np.diff(times)) > len(times) - 3)


def _is_lagged(sample: Sample, key: int) -> bool:
    return has_lag(sample.table.column(key).formula)


def _is_sorted_by_a_measurement(sample: Sample) -> bool:
    table, rows = sample.table, sample.rows[sample.file_order]
    for column in table.columns[:_SORTED_COLUMNS_TRIED]:
        if column.kind != Kind.NUMBER:
            continue
        steps = np.diff(column.cells.numbers[rows])
        if not (steps.any() and ((steps >= 0).all() or (steps <= 0).all())):
            continue
        is_numbering = traits_of(table, column).is_label or labels_these_rows(column, sample.used)
        if column.key in sample.spec.keys or not is_numbering:
            return True
    return False


def _trend_together(sample: Sample, order: Order) -> bool:
    """The time is not in the model, and the target and some feature each go with it."""
    time = order.column
    if time is None or time.key in sample.terms.features or len(sample) < _FEWEST_FOR_A_TREND:
        return False
    times = time.cells.numbers[sample.rows]
    is_dated = ~np.isnan(times)
    dated = slice(None) if is_dated.all() else is_dated
    times = times[dated]

    def trend(values: Array) -> float:
        with np.errstate(all="ignore"):
            return abs(float(np.corrcoef(times, values[dated])[0, 1]))

    def is_clear(r: float) -> bool:
        degrees = len(times) - 2
        return r > _WEAKEST_TREND and f_test(r**2 / max(1 - r**2, 1e-300) * degrees, 1, degrees) < _SIGNIFICANT

    if not (is_clear(trend(sample.y)) and _is_series(sample, order)):
        return False
    features = list(sample.terms.features.values())[:_TRENDING_FEATURES_TRIED]
    trends = {feature.key: trend(sample.feature_values(feature.key)) for feature in features if not feature.is_category}
    for key, r in trends.items():
        sources = source_keys(sample.table, key)
        stands_for_time = r > _SAME_AS_TIME and time.key in sources and not _is_lagged(sample, key)
        if stands_for_time or sample.target.key in sources:
            return False
    return any(map(is_clear, trends.values()))


def design_effect(sample: Sample, dependence: Dependence, picked: Rows) -> Callable[[Array, Array], float]:
    """How many times too strong the evidence for a unit-length column looks among these rows, given the residuals."""

    def in_groups(column: Array, residuals: Array) -> float:
        def together(values: Array) -> float:
            return float((np.bincount(codes, values) ** 2).sum() / (values @ values or 1)) - 1

        return 1 + max(together(residuals), 0) * max(together(column), 0) / max(together(np.ones(len(codes))), 1e-9)

    def in_time(column: Array, residuals: Array) -> float:
        def autocorrelation(values: Array) -> float:
            return max(float(values[rows[:-1]] @ values[rows[1:]] / (values @ values or 1)), 0.0)

        both = autocorrelation(column) * autocorrelation(residuals)
        return (1 + both) / max(1 - both, 1e-3)

    if dependence.kind == ErrorKind.CLUSTER:
        codes = dependence.groupings[0].codes[picked]
        return in_groups
    if dependence.kind and (order := dependence.order):
        series = group_codes(order.series, sample.rows[picked]) if order.series else np.zeros(len(picked))
        rows = np.lexsort((order.periods[picked], series))
        return in_time
    return lambda *_: 1.0

"""Finding out whether rows belong together in groups, or follow each other in time."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data.formats import Kind
from linreg_gui.data.identifiers import is_label, names_a_subject
from linreg_gui.data.table import Column
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.structure import Grouping, group_codes, label_groupings, series_label, time_column
from linreg_gui.model.diagnostics import group_test
from linreg_gui.model.inference import f_test
from linreg_gui.project.expressions.calls import has_lag, present_keys
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.spec import ErrorKind

_DATED_SHARE = 0.75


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
        return self.order.column if self.order and self.order.column and self.order.column.kind != Kind.TEXT else None


def find_dependence(sample: Sample, residuals: Array) -> Dependence:
    spec, table = sample.spec, sample.table
    time = time_column(table, spec.time)
    dated = np.count_nonzero(~np.isnan(time.cells.numbers[sample.rows])) if time else 0
    is_unfit = time and (time.key == spec.target or dated < _DATED_SHARE * len(sample))
    if dated < min(3, len(sample)) or (is_unfit and spec.time is None):
        time = None
    order = _order(sample, time)
    correlation = _correlation(residuals, order)
    if spec.cluster is not None:
        return Dependence(
            ErrorKind.CLUSTER,
            [Grouping(table.column(spec.cluster), group_codes(table.column(spec.cluster), sample.rows))],
            order,
            correlation,
        )
    is_serial = correlation > 0.3 and correlation * math.sqrt(len(sample)) > 2.33
    if groupings := _groupings(sample, residuals, order, is_serial):
        return Dependence(ErrorKind.CLUSTER, groupings, order, correlation)
    if is_serial and time is None and (spec.errors == ErrorKind.HC3 or _is_sorted_by_a_measurement(sample)):
        return Dependence(None, [], None)
    drifts = (is_serial and correlation > 0.8) or _trend_together(sample, order)
    has_room = len(order.before) >= sample.terms.unknowns + 4
    return Dependence(
        ErrorKind.CHANGES if drifts and has_room else ErrorKind.TIME if is_serial else None, [], order, correlation
    )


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


def _correlation(residuals: Array, order: Order) -> float:
    centred = residuals - residuals.mean()
    if not (total := float(centred @ centred)) or not len(order.before):
        return math.nan
    return float(centred[order.before] @ centred[order.after]) / total * (len(centred) - 1) / len(order.before)


def _groupings(sample: Sample, residuals: Array, order: Order, is_serial: bool) -> list[Grouping]:
    """The label whose groups differ most, and a repeating date, if their residuals differ and they are not in the
    model.
    """
    in_model = {
        key
        for one in sample.spec.keys
        for key in source_keys(sample.table, one, present_keys)
        if not _is_lagged(sample, one)
    }
    in_model |= set(sample.spec.keys)
    # An id that enters as a plain number gives its groups no levels of their own.
    told_apart = {sample.target.key, *(key for key, one in sample.terms.features.items() if one.is_category)}

    def qualifies(one: Grouping) -> bool:
        # Rows without a label are groups of their own, but make no label more of a grouping.
        count = int((np.bincount(one.codes) > 1).sum())
        if count >= 4 and (names_a_subject(one.column) or one.column is order.series):
            return True
        if is_serial and order.column is None and count < 10:
            # A file that is listed group by group has streaks that are nothing but its groups.
            means = np.bincount(one.codes, residuals) / np.bincount(one.codes)
            return _correlation(residuals - means[one.codes], order) < 0.3
        # Within one dated series, a label that comes round again is a season.
        return count >= 10 and not (is_serial and order.series is None and _is_series(sample, order))

    labels = list(filter(qualifies, label_groupings(sample.table, sample.rows, told_apart)))
    tests = {one: p for one in labels if (p := group_test(residuals, one.codes)[1]) < 0.01}
    found = sorted(tests, key=lambda one: (not names_a_subject(one.column), tests[one]))[:1]
    if order.column and order.column.key not in in_model:
        times = Grouping(order.column, order.periods if order.series else group_codes(order.column, sample.rows))
        found += [times] * (10 <= times.count <= 0.75 * len(sample) and group_test(residuals, times.codes)[1] < 0.01)
    return found


def _is_series(sample: Sample, order: Order) -> bool:
    """Not a list of separate things that merely have a year."""
    if order.column is None or order.series:
        return order.column is not None
    times = order.column.cells.numbers[sample.rows][order.after]
    return bool(2 * np.count_nonzero(np.diff(times)) > len(times) - 3)


def _is_lagged(sample: Sample, key: int) -> bool:
    return bool((formula := sample.table.column(key).formula) and has_lag(formula))


def _is_sorted_by_a_measurement(sample: Sample) -> bool:
    rows = sample.rows[sample.file_order]
    for column in (one for one in sample.table.columns[:200] if one.kind == Kind.NUMBER):
        steps = np.diff(column.cells.numbers[rows])
        is_sorted = steps.any() and ((steps >= 0).all() or (steps <= 0).all())
        if is_sorted and (column.key in sample.spec.keys or not is_label(column, sample.used)):
            return True
    return False


def _trend_together(sample: Sample, order: Order) -> bool:
    """The time is not in the model, and the target and some feature each go with it."""
    if order.column is None or order.column.key in sample.terms.features or len(sample) < 8:
        return False
    times = order.column.cells.numbers[sample.rows]
    dated = slice(None) if (is_dated := ~np.isnan(times)).all() else is_dated
    times = times[dated]

    def trend(values: Array) -> float:
        with np.errstate(all="ignore"):
            return abs(float(np.corrcoef(times, values[dated])[0, 1]))

    def is_clear(r: float) -> bool:
        return r > 0.1 and f_test(r**2 / max(1 - r**2, 1e-300) * (len(times) - 2), 1, len(times) - 2) < 0.01

    if not (is_clear(trend(sample.y)) and _is_series(sample, order)):
        return False
    features = {
        key: trend(sample.feature_values(key))
        for key, one in list(sample.terms.features.items())[:100]
        if not one.is_category
    }
    is_trend = (
        r > 0.9 and order.column.key in source_keys(sample.table, key) and not _is_lagged(sample, key)
        for key, r in features.items()
    )
    return (
        any(map(is_clear, features.values()))
        and not any(is_trend)
        and sample.target.key not in {k for key in features for k in source_keys(sample.table, key)}
    )


def design_effect(sample: Sample, dependence: Dependence, picked: Rows) -> Callable[[Array, Array], float]:
    """How many times too strong the evidence for a unit-length column looks among these rows, given the residuals."""

    def in_groups(column: Array, residuals: Array) -> float:
        def together(values: Array) -> float:
            return float((np.bincount(codes, values) ** 2).sum() / (values @ values or 1)) - 1

        return 1 + max(together(residuals), 0) * max(together(column), 0) / max(together(np.ones(len(codes))), 1e-9)

    def in_time(column: Array, residuals: Array) -> float:
        both = math.prod(
            max(float(own[rows[:-1]] @ own[rows[1:]] / (own @ own or 1)), 0.0) for own in (column, residuals)
        )
        return (1 + both) / max(1 - both, 1e-3)

    if dependence.kind == ErrorKind.CLUSTER:
        codes = dependence.groupings[0].codes[picked]
        return in_groups
    if dependence.kind and (order := dependence.order):
        series = group_codes(order.series, sample.rows[picked]) if order.series else np.zeros(len(picked))
        rows = np.lexsort((order.periods[picked], series))
        return in_time
    return lambda *_: 1.0

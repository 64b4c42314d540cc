"""Which row follows which, and whether the residuals run in streaks along that order."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.joined import JoinedColumn, parts_of
from linreg_gui.data.label_values import FEWEST_GROUPS, stand_together
from linreg_gui.data.table import Column
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.series import series_codes, series_columns
from linreg_gui.fitting.sample.series_time import series_time
from linreg_gui.fitting.sample.structure import group_codes

_DATED_SHARE, _FEWEST_DATED = 0.75, 3
# Residuals have streaks if their autocorrelation is this large, and this many standard errors (1%, one-sided).
STREAKY, _STREAKY_Z = 0.3, 2.33
_HARMFUL_STREAKS = 0.25
"""The residuals' autocorrelation times a feature's. At 0.25, the true standard error is 1.3 times the classical one."""
_FEATURES_TRIED = 100
# A column is nearly sorted if it goes this closely with the row's place, and at most such a share of its steps go back.
_SORTED_CORRELATION, _MOST_BACK_IN_TARGET, _MOST_BACK_IN_FEATURE = 0.9, 0.05, 0.15
_RAGGED_STEPS = 0.8
"""How much a step differs from the last, over its size: about 1 between sorted values, and less in steady growth."""
_CURVE_DEGREE = 3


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

    @property
    def keys(self) -> set[int]:
        """Of the table's columns that give the time and tell the series apart."""
        return {part.key for column in (self.column, self.series) if column for part in parts_of(column)}


def order_of(sample: Sample) -> Order:
    """A row without a time follows none, and shares the period of the row above it in the file."""
    time, rows, periods = _usable_time(sample), sample.file_order, np.full(len(sample), -1)
    if time is not None:
        rows = rows[~np.isnan(time.cells.numbers[sample.rows[rows]])]
        times = group_codes(time, sample.rows[rows])
        if times.max() + 1 < len(rows) and (label := _series_label(sample)):
            series = group_codes(label, sample.rows[rows])
            periods[rows], ranked = times, np.lexsort((times, series))
            rows, same = rows[ranked], np.diff(series[ranked]) == 0
            return Order(time, label, _filled_down(periods, sample.file_order), rows[:-1][same], rows[1:][same])
        rows = rows[np.argsort(times.astype(np.uint16 if times.max() < 1 << 16 else np.intp), kind="stable")]
    periods[rows] = np.arange(len(rows))
    return Order(time, None, _filled_down(periods, sample.file_order), rows[:-1], rows[1:])


def _usable_time(sample: Sample) -> Column | None:
    """One that was only guessed must not be the target, and must date most of the rows."""
    spec = sample.spec
    if (time := series_time(sample.table, spec)) is None:
        return None
    dated = np.count_nonzero(~np.isnan(time.cells.numbers[sample.rows]))
    if dated < min(_FEWEST_DATED, len(sample)):
        return None
    if spec.named_column(sample.table, Role.TIME):
        return time
    return time if time.key != spec.target and dated >= _DATED_SHARE * len(sample) else None


def _series_label(sample: Sample) -> Column | None:
    """The labels that forecasts and LAG go by, as far as they differ among the sample's rows, read as one."""
    table = sample.table
    _, *labels = series_columns(table, sample.spec)
    labels = [label for label in labels if label.key != sample.target.key and group_codes(label, sample.rows).any()]
    if len(labels) <= 1:
        return next(iter(labels), None)
    codes = series_codes(labels, np.arange(len(table)))
    return JoinedColumn.of(labels, Cells(codes.astype(float)), Kind.NUMBER)


def _filled_down(periods: Rows, file_order: Rows) -> Rows:
    if periods.min() < 0:
        is_known = periods[file_order] >= 0
        periods[file_order] = periods[file_order[is_known]][np.maximum(np.cumsum(is_known) - 1, 0)]
    return periods


def is_series(sample: Sample, order: Order) -> bool:
    """Not a list of separate things that merely have a year."""
    if order.column is None or order.series:
        return order.column is not None
    times = order.column.cells.numbers[sample.rows][order.after]
    return bool(2 * np.count_nonzero(np.diff(times)) > len(times) - 3)


def is_ordered_by_time(sample: Sample, order: Order) -> bool:
    """A few years that many rows share leave most of the order to the file."""
    if order.column is None:
        return False
    if sample.spec.named_column(sample.table, Role.TIME) or is_series(sample, order):
        return True
    return bool(group_codes(order.column, sample.rows).max() + 1 >= FEWEST_GROUPS)


def autocorrelation(values: Array, order: Order) -> float:
    centred = values - values.mean()
    if not (total := float(centred @ centred)) or not len(order.before):
        return math.nan
    return float(centred[order.before] @ centred[order.after]) / total * (len(centred) - 1) / len(order.before)


def are_streaks(correlation: float, rows: int) -> bool:
    return correlation > STREAKY and correlation * math.sqrt(rows) > _STREAKY_Z


def is_sorted_by_target(sample: Sample) -> bool:
    """Or nearly. A series that grows is nearly sorted too, but by steadier steps."""
    values = sample.y[sample.file_order]
    if _is_sorted(values):
        return True
    if not _is_nearly_sorted(values, _MOST_BACK_IN_TARGET):
        return False
    steps = np.diff(values)
    return bool(np.abs(np.diff(steps)).mean() > _RAGGED_STEPS * np.abs(steps).mean())


def streaks_would_mislead(sample: Sample, residuals: Array, order: Order, correlation: float) -> bool:
    """Streaks do harm only where a feature has them too. In a file that is sorted by one, they are a missed curve."""
    largest = 0.0
    for feature in list(sample.terms.features.values())[:_FEATURES_TRIED]:
        values = sample.feature_values(feature.key)
        in_file = values[sample.file_order]
        is_sorted = stand_together(in_file) if feature.is_category else _is_sorted(in_file)
        if is_sorted and not has_two_values(values):
            return False
        is_nearly_sorted = not feature.is_category and _is_nearly_sorted(in_file, _MOST_BACK_IN_FEATURE)
        if is_nearly_sorted and _curve_explains_streaks(values, residuals, order):
            return False
        streakiness = _persistence(values, order) if feature.is_category else autocorrelation(values, order)
        largest = float(np.fmax(largest, streakiness))
    return correlation * largest > _HARMFUL_STREAKS


def has_two_values(values: Array) -> bool:
    """Or fewer."""
    return bool(((values == values.min()) | (values == values.max())).all())


def _is_sorted(values: Array) -> bool:
    steps = np.diff(values)
    return bool(steps.any() and ((steps >= 0).all() or (steps <= 0).all()))


def _is_nearly_sorted(values: Array, most_back: float) -> bool:
    steps = np.diff(values)
    moves = np.count_nonzero(steps)
    if not moves or min(np.count_nonzero(steps < 0), np.count_nonzero(steps > 0)) > most_back * moves:
        return False
    return bool(abs(np.corrcoef(values, np.arange(len(values)))[0, 1]) > _SORTED_CORRELATION)


def _curve_explains_streaks(values: Array, residuals: Array, order: Order) -> bool:
    """A feature that grows with time is nearly sorted too, but its streaks outlast a curve."""
    powers = np.vander((values - values.mean()) / values.std(), _CURVE_DEGREE + 1)
    left = residuals - powers @ np.linalg.lstsq(powers, residuals)[0]
    return autocorrelation(left, order) <= STREAKY


def _persistence(levels: Array, order: Order) -> float:
    """A category's autocorrelation: Cohen's kappa between each row's level and that of the row before."""
    by_chance = float(((np.bincount(levels.astype(np.intp)) / len(levels)) ** 2).sum())
    if by_chance == 1:
        return math.nan
    return (float(np.mean(levels[order.before] == levels[order.after])) - by_chance) / (1 - by_chance)

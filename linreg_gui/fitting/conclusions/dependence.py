"""Finding out whether rows belong together in groups, or follow each other in time."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.table import Column
from linreg_gui.fitting.conclusions.row_groups import GroupSearch
from linreg_gui.fitting.conclusions.row_order import (
    Order,
    are_streaks,
    autocorrelation,
    is_ordered_by_time,
    is_sorted_by_target,
    order_of,
    streaks_would_mislead,
)
from linreg_gui.fitting.conclusions.trends import trend_together
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.structure import Grouping, group_codes
from linreg_gui.project.spec import ErrorKind, RowsAre

_DRIFTING = 0.8
_SPARE_CHANGES = 4
"""A fit of changes needs this many more of them than it has unknowns."""


@dataclass(frozen=True, eq=False)
class Dependence:
    kind: ErrorKind | None
    """CLUSTER, CHANGES or TIME; None if the rows are taken to be independent."""
    groupings: list[Grouping]
    order: Order | None
    """None where the order of the file means nothing."""
    correlation: float = math.nan
    """Between each residual and the one before it."""
    is_order_unknown: bool = False
    """There are streaks, and only the user can say whether they come from time or from how the file is sorted."""
    few_groups: Grouping | None = None
    """They differ, but are too few to cluster on."""

    @property
    def time(self) -> Column | None:
        column = self.order.column if self.order else None
        return column if column and column.kind != Kind.TEXT else None


def find_dependence(sample: Sample, residuals: Array) -> Dependence:
    spec, order = sample.spec, order_of(sample)
    correlation = autocorrelation(residuals, order)
    if group := spec.named_column(sample.table, Role.GROUP):
        grouping = Grouping(group, group_codes(group, sample.rows))
        # One group, taken by itself, is judged like any other table.
        if grouping.count > 1:
            return Dependence(ErrorKind.CLUSTER, [grouping], order, correlation)
    if spec.rows_are == RowsAre.SEPARATE:
        return Dependence(None, [], order if order.column else None, correlation)

    is_in_time = spec.says_rows_are_in_order or is_ordered_by_time(sample, order)
    has_streaks = are_streaks(correlation, len(sample)) and (is_in_time or not is_sorted_by_target(sample))
    search = GroupSearch(sample, residuals, order, has_streaks)
    if spec.rows_are != RowsAre.IN_ORDER and (groupings := search.clusters()):
        return Dependence(ErrorKind.CLUSTER, groupings, order, correlation)
    few_groups = search.too_few_to_cluster()
    if is_in_time:
        drifts = (has_streaks and correlation > _DRIFTING) or trend_together(sample, residuals, order, has_streaks)
        kind = _kind_in_order(sample, order, has_streaks, drifts)
        return Dependence(kind, [], order, correlation, few_groups=few_groups)
    if not has_streaks or (few_groups and search.explains_streaks(few_groups)):
        return Dependence(None, [], order, correlation, few_groups=few_groups)
    if subjects := search.repeated_measures():
        return Dependence(ErrorKind.CLUSTER, [subjects], order, correlation)
    if spec.errors == ErrorKind.HC3:
        # Projects from before there was a question say in this way that the order means nothing.
        return Dependence(None, [], order if order.column else None, correlation, few_groups=few_groups)
    kind = None
    if streaks_would_mislead(sample, residuals, order, correlation):
        kind = _kind_in_order(sample, order, has_streaks, drifts=correlation > _DRIFTING)
    return Dependence(kind, [], order, correlation, is_order_unknown=True, few_groups=few_groups)


def _kind_in_order(sample: Sample, order: Order, has_streaks: bool, drifts: bool) -> ErrorKind | None:
    """A chance stays between 0 and 1, so it can't drift away as an amount can."""
    has_enough_changes = len(order.before) >= sample.terms.unknowns + _SPARE_CHANGES
    if drifts and has_enough_changes and not sample.family.predicts_a_chance:
        return ErrorKind.CHANGES
    return ErrorKind.TIME if has_streaks else None


def design_effect(sample: Sample, dependence: Dependence, picked: Rows) -> Callable[[Array, Array], float]:
    """How many times too strong the evidence for a unit-length column looks among these rows, given the residuals."""

    def in_groups(column: Array, residuals: Array) -> float:
        def together(values: Array) -> float:
            return float((np.bincount(codes, values) ** 2).sum() / (values @ values or 1)) - 1

        return 1 + max(together(residuals), 0) * max(together(column), 0) / max(together(np.ones(len(codes))), 1e-9)

    def in_time(column: Array, residuals: Array) -> float:
        def streakiness(values: Array) -> float:
            return max(float(values[rows[:-1]] @ values[rows[1:]] / (values @ values or 1)), 0.0)

        both = streakiness(column) * streakiness(residuals)
        return (1 + both) / max(1 - both, 1e-3)

    if dependence.kind == ErrorKind.CLUSTER:
        codes = dependence.groupings[0].codes[picked]
        return in_groups
    if dependence.kind and (order := dependence.order):
        series = group_codes(order.series, sample.rows[picked]) if order.series else np.zeros(len(picked))
        rows = np.lexsort((order.periods[picked], series))
        return in_time
    return lambda *_: 1.0

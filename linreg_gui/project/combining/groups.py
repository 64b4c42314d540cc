"""Combining the rows that share a key into one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.i18n import MOST_CITED
from linreg_gui.base.notices import Notice
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import Cells, blank_cells, joined
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.table import Column
from linreg_gui.data.written_periods import WrittenPeriod
from linreg_gui.project.combining.keys import NO_KEY, joint_codes, key_codes
from linreg_gui.project.combining.notices import (
    BLANKS_NOT_SUMMED,
    PARTLY_COVERED,
    PARTS_NOT_SUMMED,
    VALUES_DIFFER,
    WEEKS_NOT_SPLIT,
)
from linreg_gui.project.combining.periods import Periods, length_rank, partly_covered, periods_of
from linreg_gui.project.combining.steps import Combine, Grain

_TOTALS = (Combine.SUM, Combine.COUNT)


@dataclass(frozen=True, eq=False)
class Groups:
    of_rows: Rows
    """NO_KEY for a row that is in none."""
    count: int

    @cached_property
    def rows(self) -> Rows:
        return np.flatnonzero(self.of_rows != NO_KEY)

    @cached_property
    def sizes(self) -> Rows:
        return np.bincount(self.of_rows[self.rows], minlength=self.count)

    @cached_property
    def first_rows(self) -> Rows:
        """Past the last row for a group that has none."""
        firsts = np.full(self.count, len(self.of_rows))
        np.minimum.at(firsts, self.of_rows[self.rows], self.rows)
        return firsts

    def among(self, rows: Mask) -> "Groups":
        return Groups(np.where(rows, self.of_rows, NO_KEY), self.count)

    def reduced(self, values: Array, how: Combine) -> Array:
        """Blanks are skipped, and a group of nothing else is blank."""
        known = self.among(~np.isnan(values))
        groups, values = known.of_rows[known.rows], values[known.rows]
        if how in (Combine.MIN, Combine.MAX):
            extremes = np.full(self.count, np.nan)
            (np.fmin if how == Combine.MIN else np.fmax).at(extremes, groups, values)
            return extremes
        totals = np.bincount(groups, values, self.count).astype(float)
        if how == Combine.MEAN:
            totals = totals / np.maximum(known.sizes, 1)
        return np.where((known.sizes > 0) & np.isfinite(totals), totals, np.nan)


@dataclass(frozen=True, eq=False)
class Coverage:
    """The groups whose period their rows cover only in part."""

    is_partial: Mask
    names: list[str]
    has_straddling_weeks: bool
    """The rows are weeks, and the periods are months or longer."""


def coverage(
    groups: Groups,
    wanted: Mask,
    dates: Column,
    written: WrittenPeriod | None,
    periods: Periods,
    other_keys: Sequence[Column],
) -> Coverage:
    """Of the `wanted` groups. The rows of the others still tell the rhythm of the dates."""
    days = dates.cells.numbers
    rows = groups.among(~np.isnan(days)).rows
    series = np.zeros(len(days), dtype=np.intp)
    if other_keys:
        series = joint_codes([key_codes([column])[0] for column in other_keys])
    is_partial = np.zeros(groups.count, dtype=bool)
    if len(rows):
        is_partial[groups.of_rows[rows[partly_covered(days[rows], series[rows], periods, written)]]] = True
    is_partial &= wanted
    own_periods = periods_of(days[rows], written)
    are_weeks = own_periods is not None and own_periods.grain == Grain.WEEK
    rows = groups.first_rows[is_partial][:MOST_CITED]
    starts = periods.starts(dates.cells.numbers[rows]).tolist()
    names = [
        " / ".join([*(column.cells.written(row) for column in other_keys), periods.name(start)])
        for row, start in zip(rows.tolist(), starts, strict=True)
    ]
    return Coverage(is_partial, names, are_weeks and length_rank(periods) > length_rank(own_periods))


def combined(
    figures: Sequence[tuple[Column, Combine]], groups: Groups, parts: Coverage | None, sums_parts: bool
) -> tuple[list[Column], list[Notice]]:
    """The columns with one cell for each group, and what is to be said about them."""
    columns, mixed, short, unsummed, of_parts = [], [], [], [], []
    for column, how in figures:
        checkpoint()
        if not _has_figure(column, how):
            cells, is_mixed = _shared_values(column, groups)
            columns.append(replace(column, cells=cells))
            if is_mixed:
                mixed.append(column.name)
            continue
        figure = _figure(column, groups, how)
        if how == Combine.SUM and _sums_skip_blanks(column, figure, groups):
            short.append(column.name)
        if parts and how in _TOTALS and not sums_parts:
            figure.cells.numbers[parts.is_partial] = np.nan
            unsummed.append(column.name)
        else:
            of_parts.append(column.name)
        columns.append(figure)
    notices = [kind(columns=names) for kind, names in ((VALUES_DIFFER, mixed), (BLANKS_NOT_SUMMED, short)) if names]
    if parts and parts.names:
        kinds = (PARTS_NOT_SUMMED, unsummed), (PARTLY_COVERED, of_parts)
        notices += [kind(periods=parts.names, columns=names) for kind, names in kinds if names]
    totals = [column.name for column, how in figures if how in _TOTALS and _has_figure(column, how)]
    if parts and parts.has_straddling_weeks and totals:
        notices.append(WEEKS_NOT_SPLIT(columns=totals))
    return columns, notices


def _has_figure(column: Column, how: Combine) -> bool:
    if column.kind == Kind.DATE:
        return how in (Combine.COUNT, Combine.MIN, Combine.MAX)
    return column.kind == Kind.NUMBER or how == Combine.COUNT


def _figure(column: Column, groups: Groups, how: Combine) -> Column:
    form = column.format
    if how == Combine.COUNT:
        has_value = column.cells.filled if column.kind == Kind.TEXT else ~np.isnan(column.cells.numbers)
        counts = np.where(groups.sizes > 0, groups.among(has_value).sizes, np.nan)
        return replace(column, cells=Cells(counts), format=ColumnFormat(decimal=form.decimal), caption="")
    form = ColumnFormat(form.kind, form.decimal, form.unit, styled_unit=form.styled_unit)
    return replace(column, cells=Cells(groups.reduced(column.cells.numbers, how)), format=form)


def _sums_skip_blanks(column: Column, sums: Column, groups: Groups) -> bool:
    has_blanks = groups.among(np.isnan(column.cells.numbers)).sizes > 0
    return bool((has_blanks & ~np.isnan(sums.cells.numbers)).any())


def _shared_values(column: Column, groups: Groups) -> tuple[Cells, bool]:
    """The value that a group's rows agree on, and whether those of any group disagree."""
    codes = key_codes([column])[0]
    groups, values = groups.among(codes != NO_KEY), codes.astype(float)
    is_mixed = groups.reduced(values, Combine.MIN) < groups.reduced(values, Combine.MAX)
    return cells_at(column.cells, np.where(is_mixed, len(codes), groups.first_rows)), bool(is_mixed.any())


def cells_at(cells: Cells, rows: Rows) -> Cells:
    """A row past the last, or −1, is blank."""
    return joined([cells, blank_cells(1)]).take(rows).without_unused_texts()

"""Which summary is likely to be wanted, and which columns may be summed."""

from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.roles import role_of
from linreg_gui.data.roles.headings import is_named_as_a_level
from linreg_gui.data.roles.places import time_column
from linreg_gui.data.table import Column, Table
from linreg_gui.data.units.shares import CountedShare, Share
from linreg_gui.project.combining.groups import Groups
from linreg_gui.project.combining.keys import key_codes
from linreg_gui.project.combining.steps import Combine, Figure, Grain, Summary

_JUDGED_ROWS, _MOST_LABELS = 2000, 12
_FEWEST_REPEATS = 6
"""So many rows don't have the value of an earlier row of their shop by chance."""
_DEGREES = ("°", "℃", "℉")


def proposed_summary(table: Table) -> Summary:
    """By month if there are dates, or else by the first category."""
    time = time_column(table)
    dates = [column for column in (time, *table.columns) if column and column.kind == Kind.DATE]
    keys = dates or _labels(table)
    measures = [c for c in table.columns if c.kind == Kind.NUMBER and role_of(table, c) == Role.MEASURE]
    levels = level_names(table)
    figures = (Figure(c.key, Combine.MEAN if c.name_in_source in levels else Combine.SUM) for c in measures)
    return Summary(tuple(column.key for column in keys[:1]), tuple(figures), Grain.MONTH)


def level_names(table: Table) -> set[str]:
    """Of the columns whose sum means nothing: shares, temperatures, prices, and what each shop has just one of."""
    rows = np.flatnonzero(table.kept)[:_JUDGED_ROWS]
    groupings = []
    for label in _labels(table)[:_MOST_LABELS]:
        codes = key_codes([replace(label, cells=label.cells.take(rows))])[0]
        groupings.append((label.key, Groups(codes, int(codes.max(initial=0)) + 1)))

    def is_level(column: Column) -> bool:
        if isinstance(column.unit, Share | CountedShare) or column.unit.name.startswith(_DEGREES):
            return True
        values = column.cells.numbers[rows]
        is_repeated = any(_is_one_for_each(values, groups) for key, groups in groupings if key != column.key)
        return is_repeated or is_named_as_a_level(column)

    return {column.name_in_source for column in table.columns if column.kind == Kind.NUMBER and is_level(column)}


def _labels(table: Table) -> list[Column]:
    return [column for column in table.columns if role_of(table, column) in (Role.GROUP, Role.CATEGORY)]


def _is_one_for_each(values: Array, groups: Groups) -> bool:
    groups = groups.among(~np.isnan(values))
    lowest, highest = (groups.reduced(values, how)[groups.sizes > 0] for how in (Combine.MIN, Combine.MAX))
    repeats = len(groups.rows) - len(lowest)
    return bool(repeats >= _FEWEST_REPEATS and (lowest == highest).all() and np.ptp(lowest) > 0)

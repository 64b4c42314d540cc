"""Periods that have no row. LAG counts rows, so after one it reaches further back than it seems."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data import edits
from linreg_gui.data.days import date_text
from linreg_gui.data.fixes import TableEdit
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column, Table
from linreg_gui.fitting.future import following_times
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.structure import group_codes
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.calls import Call
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.formulas.columns import holds_data, source_keys

PERIODS_SKIPPED = NoticeKind(
    "periods_skipped",
    Severity.WARNING,
    later(
        "{column} skips {times}. LAG counts rows, so after the gap it takes a value from further back, unless each "
        "period has a row."
    ),
    lambda facts: facts["fixes"],
)
_MOST_ADDED, _EVEN_SHARE, _MONTH = 2000, 0.7, 365.25 / 12


@dataclass(frozen=True)
class AddPeriods(TableEdit):
    keys: tuple[int, ...]
    """The time column, and the group's if there is one."""
    rows: tuple[tuple[str | float, ...], ...]

    @property
    def label(self) -> str:
        return tr("Add a blank row for each")

    def edited(self, table: Table) -> Table:
        end = len(table)
        for key, values in zip(self.keys, zip(*self.rows, strict=True), strict=True):
            table = edits.put(table, end, table.positions[key], [[value] for value in values])
        return table


def skipped_period_notices(sample: Sample) -> list[Notice]:
    table = sample.table
    formulas = (table.column(key).formula for one in sample.spec.keys for key in source_keys(table, one))
    for keys in dict.fromkeys(keys for formula in formulas if formula for keys in _lag_orders(formula)):
        time, *group = columns = [table.column(key) for key in keys]
        # Codes such as 20184 for a quarter leap at each new year.
        is_counted = time.kind == Kind.NUMBER and np.fmax.reduce(time.cells.numbers) < 10_000
        if (is_counted or time.kind == Kind.DATE) and (skipped := _skipped(table, time, group)):
            written = date_text if time.kind == Kind.DATE else numerals.in_cell
            rows = tuple((when, *(one.value(row) for one in group)) for row, when in skipped)
            fixes = [AddPeriods(keys, rows)] * (not any(one.formula for one in columns))
            times = list(map(written, sorted({when for _, when in skipped})))
            return [PERIODS_SKIPPED(column=time.name, times=times, fixes=fixes)]
    return []


def _lag_orders(node: Expression) -> Iterator[tuple[int, ...]]:
    if isinstance(node, Call):
        if node.name == "LAG" and node.arguments[2:] and all(isinstance(one, Variable) for one in node.arguments[2:]):
            yield tuple(one.keys[0] for one in node.arguments[2:])
        for argument in node.arguments:
            yield from _lag_orders(argument)


def _skipped(table: Table, time: Column, group: list[Column]) -> list[tuple[int, float]]:
    """Each time, with the row before its gap. None for days, where weekends and holidays are no gaps."""
    rows = np.flatnonzero(holds_data(table) & ~np.isnan(time.cells.numbers))
    groups = group_codes(group[0], rows) if group else np.zeros(len(rows))
    order = np.lexsort((time.cells.numbers[rows], groups))
    times: Array = time.cells.numbers[rows := rows[order]]
    gaps = np.diff(times) * (np.diff(groups[order]) == 0)
    if not gaps.any() or ((usual := float(np.median(gaps[gaps > 0]))) < 7 and time.kind == Kind.DATE):
        return []
    if time.kind == Kind.DATE and usual >= 28 and abs(usual / _MONTH - round(usual / _MONTH)) < 0.1:
        usual = _MONTH * round(usual / _MONTH)
    steps = gaps[gaps > 0] / usual
    if np.abs(steps - np.rint(steps)).max() > 0.25 or np.mean(np.rint(steps) == 1) < _EVEN_SHARE:
        return []
    lacking = np.maximum(np.rint(gaps / usual).astype(int) - 1, 0)
    return [
        (int(rows[at]), float(f"{when:.12g}"))
        for at in (np.flatnonzero(lacking).tolist() if lacking.sum() <= _MOST_ADDED else ())
        for when in following_times(times[at] - [usual, 0], lacking[at], time.kind).tolist()
    ]

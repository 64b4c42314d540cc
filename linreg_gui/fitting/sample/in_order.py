"""Rows with a blank target are predicted in order: where LAG looks back on one, it finds that row's prediction."""

from collections.abc import Callable, Iterator
from typing import Protocol

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Table
from linreg_gui.data.timeline import NO_ROW
from linreg_gui.fitting.sample.base import Sample
from linreg_gui.fitting.sample.inputs import feature_value
from linreg_gui.project.expressions.base import Expression, Values
from linreg_gui.project.expressions.calls import Call, has_lag, present_keys
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.operations import LAGS
from linreg_gui.project.formulas.cell_values import CellValues
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.formulas.solving import implied_values

LONGEST_CHAIN = 1000
"""Of predictions that build on each other. Each link takes a step of its own, and beyond these they say nothing."""


class Predicted(Protocol):
    @property
    def value(self) -> Array: ...

    @property
    def determined(self) -> Mask: ...


def blank_target_rows(sample: Sample) -> Rows:
    return np.flatnonzero(~sample.target.cells.filled & sample.wanted & ~sample.empty_rows)


def outcome_keys(sample: Sample) -> set[int]:
    """The columns that a prediction may settle: the target, and the numbers in its row that it is computed from."""
    if sample.target.kind == Kind.TEXT:
        return set()
    keys = source_keys(sample.table, sample.target.key, present_keys)
    return {key for key in keys if sample.table.column(key).kind != Kind.TEXT}


def fed_features(sample: Sample) -> list[int]:
    """Those that look back on an outcome."""
    table, outcomes = sample.table, outcome_keys(sample)

    def looks_back(key: int) -> bool:
        formula = table.column(key).formula
        return has_lag(formula) and not outcomes.isdisjoint(source_keys(table, key) - {key})

    return [key for key in sample.terms.features if any(map(looks_back, source_keys(table, key)))]


def values_in_order(
    sample: Sample, table: Table, rows: Rows, values: Values, predict: Callable[[Values], Predicted]
) -> Values:
    """The features of these rows, with the predictions of earlier ones filled in. `values` has them without.

    The table is the sample's, or that with more rows.
    """
    if not (fed := fed_features(sample)):
        return values
    outcomes, target = outcome_keys(sample), Variable(sample.target.key)
    stand_ins = {key: table.column(key).cells.numbers.copy() for key in outcomes}
    computed = (column.key for column in table.columns if column.formula)
    cells = CellValues(table, stand_ins, frozenset(key for key in computed if outcomes & source_keys(table, key)))
    values = {key: column.copy() for key, column in values.items()}
    no, yes = sample.answer_numbers
    for turn in _turns(rows, list(_awaited_rows(cells, [*fed, target.key], rows)), len(table)):
        checkpoint()
        now = cells.at(rows[turn])
        for key in fed:
            values[key][turn] = feature_value(sample.terms.features[key], table.column(key).kind, now[key])
        predicted = predict({key: column[turn] for key, column in values.items()})
        # A chance stands in as the average of the two numbers that it is between.
        result = np.where(predicted.determined, no + (yes - no) * predicted.value, np.nan)
        for key, implied in implied_values(target, result, now, table):
            is_settled = ~np.isnan(implied)
            if key in stand_ins:
                stand_ins[key][rows[turn[is_settled]]] = implied[is_settled]
    return values


def _awaited_rows(cells: CellValues, keys: list[int], rows: Rows) -> Iterator[Rows]:
    """For each way in which these columns look back on an outcome: the row whose blank each row reads, or NO_ROW."""
    waiting: list[tuple[Expression, tuple[Call, ...], Rows]] = [(Variable(key), (), rows) for key in keys]
    seen = set[tuple[int, tuple[Call, ...]]]()
    while waiting:
        node, lags, read = waiting.pop()
        if isinstance(node, Call) and node.name in LAGS:
            earlier = np.where(read == NO_ROW, NO_ROW, cells.earlier_rows(node)[read])
            waiting.append((node.arguments[0], (*lags, node), earlier))
        elif isinstance(node, Call):
            waiting += [(argument, lags, read) for argument in node.arguments]
        elif isinstance(node, Variable) and (node.key, lags) not in seen:
            seen.add((node.key, lags))
            if node.key in cells.stand_ins and lags:
                yield np.where(np.isnan(cells.stand_ins[node.key][read]) & (read != rows), read, NO_ROW)
            if node.key in cells.outdated and (formula := cells.table.column(node.key).formula):
                waiting.append((formula, lags, read))


def _turns(rows: Rows, awaited: list[Rows], table_length: int) -> Iterator[Rows]:
    """Places among `rows`: first those that wait for none, then those that waited only for these, and so on."""
    # The extra entry at the end answers for NO_ROW.
    is_pending = np.zeros(table_length + 1, dtype=bool)
    is_pending[rows] = True
    places, needs = np.arange(len(rows)), np.array(awaited, dtype=np.intp).reshape(len(awaited), len(rows))
    for _ in range(LONGEST_CHAIN):
        waits = is_pending[needs].any(axis=0)
        if waits.all():
            return
        yield places[~waits]
        is_pending[rows[places[~waits]]] = False
        places, needs = places[waits], needs[:, waits]


def builds_on_predictions(sample: Sample, rows: Rows) -> Mask:
    """Which of the table's predicted rows have a feature that only an earlier prediction gives."""
    builds = np.zeros(len(rows), dtype=bool)
    for key in fed_features(sample) if len(rows) else ():
        builds |= np.isnan(sample.values[key][rows])
    return builds

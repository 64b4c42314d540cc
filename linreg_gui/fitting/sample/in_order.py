"""Rows with a blank target are predicted in order: where LAG looks back on one, it finds that row's prediction."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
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
SHIFT = -3
"""The key under which a row's values may hold what a chain adds to the logarithm of its prediction."""


class Predicted(Protocol):
    @property
    def determined_value(self) -> Array: ...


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
    return looking_back(sample.table, sample.terms.features, outcome_keys(sample))


def features_from_earlier_results(sample: Sample) -> list[int]:
    """The `fed_features`, and those that look back on a text target, for which no prediction can stand in."""
    return looking_back(sample.table, sample.terms.features, outcome_keys(sample) | {sample.target.key})


def looking_back(table: Table, keys: Iterable[int], outcomes: set[int]) -> list[int]:
    def looks_back(key: int) -> bool:
        formula = table.column(key).formula
        return has_lag(formula) and not outcomes.isdisjoint(source_keys(table, key) - {key})

    return [key for key in keys if any(map(looks_back, source_keys(table, key)))]


class Chain:
    """Rows whose predictions stand in for their results. `values` and `predicted` run over these rows."""

    def __init__(
        self,
        sample: Sample,
        table: Table,
        rows: Rows,
        values: Values,
        predict: Callable[[Values], Predicted],
        hides_results: bool = False,
    ) -> None:
        self.sample, self.rows, self.fed, self._predict = sample, rows, fed_features(sample), predict
        self.values = {key: column.copy() for key, column in values.items()}
        self.predicted = np.full(len(rows), np.nan)
        outcomes = outcome_keys(sample)
        self._stand_ins = {key: table.column(key).cells.numbers.copy() for key in outcomes}
        # What the model takes as given is no result.
        for key in outcomes - sample.inputs.features.keys() if hides_results else ():
            self._stand_ins[key][rows] = np.nan
        self._given = {key: numbers[rows] for key, numbers in self._stand_ins.items()}
        computed = (column.key for column in table.columns if column.formula)
        outdated = frozenset(key for key in computed if outcomes & source_keys(table, key))
        self.cells = CellValues(table, self._stand_ins, outdated)
        self._awaited = list(_awaited_rows(self.cells, [*self.fed, sample.target.key], rows))
        self.turns = list(_turns(rows, self._awaited, len(table)))

    @cached_property
    def read_places(self) -> Rows:
        """For each way of looking back, the place of the row that each row reads; -1 if it is none of these."""
        places = np.full(len(self.cells.table) + 1, -1)
        places[self.rows] = np.arange(len(self.rows))
        return places[np.array(self._awaited, dtype=np.intp).reshape(len(self._awaited), len(self.rows))]

    @property
    def builds_on_others(self) -> Mask:
        return np.asarray((self.read_places >= 0).any(axis=0))

    @property
    def found(self) -> dict[int, Array]:
        """The values that follow from the earlier rows."""
        return {key: values for key, values in self.values.items() if key == SHIFT or key in self.fed}

    def predict_in_order(self) -> None:
        self._forget_predictions()
        for turn in self.turns:
            checkpoint()
            values = self._values_at(turn)
            for key in self.fed:
                self.values[key][turn] = values[key]
            self.predicted[turn] = self._prediction(values)
            self._stand_in(turn, self.predicted[turn])

    def response_to(self, changes: Array) -> Array:
        """How each row's prediction moves if those that it reads are so changed."""
        everywhere = np.arange(len(self.rows))
        self._forget_predictions()
        self._stand_in_order(self.predicted + changes)
        moved = self._prediction(self._values_at(everywhere))
        self._forget_predictions()
        self._stand_in_order(self.predicted)
        return moved - self.predicted

    def _stand_in_order(self, predicted: Array) -> None:
        """Where the target is a change, each level follows from the one before."""
        for turn in self.turns:
            self._stand_in(turn, predicted[turn])

    def _forget_predictions(self) -> None:
        for key, numbers in self._given.items():
            self._stand_ins[key][self.rows] = numbers

    def _values_at(self, places: Rows) -> dict[int, Array]:
        now, table = self.cells.at(self.rows[places]), self.cells.table
        values = {key: column[places] for key, column in self.values.items()}
        for key in self.fed:
            values[key] = feature_value(self.sample.terms.features[key], table.column(key).kind, now[key])
        return values

    def _prediction(self, values: Values) -> Array:
        return self._predict(values).determined_value

    def _stand_in(self, places: Rows, predicted: Array) -> None:
        rows, (no, yes) = self.rows[places], self.sample.answer_numbers
        # A chance stands in as the average of the two numbers that it is between.
        result = no + (yes - no) * predicted
        target = Variable(self.sample.target.key)
        for key, implied in implied_values(target, result, self.cells.at(rows), self.cells.table):
            is_settled = ~np.isnan(implied)
            if key in self._stand_ins:
                self._stand_ins[key][rows[is_settled]] = implied[is_settled]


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

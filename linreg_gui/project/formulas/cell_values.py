"""How a formula reaches a table's cells: in its own rows, and through LAG in earlier ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import all_levels
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.timeline import NO_ROW, Timeline, timeline_of
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.calls import Call, TableValues
from linreg_gui.project.expressions.values import Computed, Texts, Type, blanked, ranks, spread, taken
from linreg_gui.project.formulas.parsing import type_of


def column_value(column: Column) -> Computed:
    if column.kind != Kind.TEXT:
        return column.cells.numbers
    levels = all_levels(column)
    return Texts(levels.of_rows, levels.names)


def holds_data(table: Table) -> Mask:
    """A row that the user has left out is still the one before the next; a total is not."""
    return np.isin(table.left_out, (LeftOut.NO, LeftOut.BY_USER))


def blanks_with_a_value(column: Column) -> Mask:
    """The cells that are blank in the file, and were read as a number: the 0 of a column of ticks."""
    if column.kind == Kind.TEXT or column.cells.codes is None:
        return np.zeros(len(column.cells), dtype=bool)
    return column.cells.has_text & ~column.cells.as_written().has_text


def lag_timeline(lag: Call, table: Table) -> Timeline:
    """By LAG's third value, or else the order of the file, within the groups of its fourth."""

    def sortable(expression: Expression) -> Array:
        value = spread(expression.evaluate(CellValues(table).at(slice(None))), len(table))
        return ranks(value)[0] if isinstance(value, Texts) else np.asarray(value)

    order = lag.arguments[2] if len(lag.arguments) > 2 else None
    group = lag.arguments[3] if len(lag.arguments) > 3 else None
    arrival = table.places_in_file
    kind = type_of(order, table) if order else None
    return timeline_of(
        np.where(holds_data(table), sortable(order) if order else arrival, np.nan),
        sortable(group) if group else np.zeros(len(table)),
        is_date=kind == Type.DATE,
        counts_periods=lag.name == "LAG" and kind in (Type.DATE, Type.NUMBER),
    )


@dataclass(eq=False)
class CellValues:
    """What is worked out for the whole table is kept, so that reading a few rows costs little."""

    table: Table
    stand_ins: Mapping[int, Array] = field(default_factory=dict)
    """Numbers that take the place of these columns' cells. Their owner may go on filling them."""
    outdated: frozenset[int] = frozenset()
    """The computed columns that follow from the stand-ins, and are computed again whenever they are read."""
    _columns: dict[int, Computed] = field(default_factory=dict)
    _blanks: dict[int, Mask] = field(default_factory=dict)
    _earlier_rows: dict[object, Rows] = field(default_factory=dict)

    def at(self, rows: Rows | slice) -> "RowValues":
        return RowValues(self, rows)

    def stored(self, key: int) -> Computed:
        if key not in self._columns:
            self._columns[key] = column_value(self.table.column(key))
        return self._columns[key]

    def blanks_with_a_value(self, key: int) -> Mask:
        if key not in self._blanks:
            self._blanks[key] = blanks_with_a_value(self.table.column(key))
        return self._blanks[key]

    def earlier_rows(self, lag: Call) -> Rows:
        """For each row, the one that this LAG reads, or NO_ROW."""
        way = lag.name, lag.arguments[1:]
        if way not in self._earlier_rows:
            self._earlier_rows[way] = lag_timeline(lag, self.table).rows_back(int(lag.arguments[1].evaluate({})[0]))
        return self._earlier_rows[way]


class RowValues(TableValues):
    def __init__(self, cells: CellValues, rows: Rows | slice) -> None:
        self._cells, self._rows = cells, rows
        self._read: dict[int, Computed] = {}

    def __iter__(self) -> Iterator[int]:
        return iter(self._cells.table.positions)

    def __len__(self) -> int:
        return len(self._cells.table.columns)

    def __getitem__(self, key: int) -> Computed:
        if key not in self._read:
            self._read[key] = self._value(key)
        return self._read[key]

    def earlier(self, lag: Call) -> Computed:
        rows = self._cells.earlier_rows(lag)[self._rows]
        return blanked(spread(lag.arguments[0].evaluate(self._cells.at(rows)), len(rows)), rows == NO_ROW)

    def blank_in_file(self, key: int) -> Mask:
        return self._cells.blanks_with_a_value(key)[self._rows]

    def _value(self, key: int) -> Computed:
        cells = self._cells
        stand_in = cells.stand_ins[key][self._rows] if key in cells.stand_ins else None
        formula = cells.table.column(key).formula
        if formula is None or key not in cells.outdated:
            return taken(cells.stored(key), self._rows) if stand_in is None else stand_in
        value = formula.evaluate(self)
        return value if stand_in is None else np.where(np.isnan(stand_in), value, stand_in)

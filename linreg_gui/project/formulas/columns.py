"""Computed columns: adding one, and keeping all of them up to date."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data import edits
from linreg_gui.data.cells import Cells, joined, text_cells
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.table import Column, Table
from linreg_gui.data.units.times import Clock
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.calls import Call
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.operations import LAGS
from linreg_gui.project.expressions.values import Computed, Texts, Type, spread
from linreg_gui.project.formulas.cell_values import CellValues
from linreg_gui.project.formulas.parsing import type_of

FORMULA_CIRCLE = NoticeKind(
    "formula_circle", Severity.REFUSAL, later("The formula of {column} would depend on itself.")
)
FORMULA_NEEDS_COLUMN = NoticeKind(
    "formula_needs_column",
    Severity.REFUSAL,
    later("The formula of {column} uses this column. Change or delete {column} first."),
)


def evaluated(expression: Expression, table: Table) -> Computed:
    """One value for each row."""
    return spread(expression.evaluate(CellValues(table).at(slice(None))), len(table))


def computed(column: Column, table: Table) -> Column:
    assert column.formula is not None
    kind, value = type_of(column.formula, table), evaluated(column.formula, table)
    if isinstance(value, Texts):
        cells = joined([text_cells([*value.names, ""]).take(value.codes)]).without_unused_texts()
    else:
        cells = Cells(value)
    form = ColumnFormat(Kind.NUMBER if kind == Type.TRUTH else Kind(kind.value), chosen=True)
    return replace(column, cells=cells, format=replace(form, styled_unit=_unit(column.formula, table)))


def _unit(node: Expression, table: Table) -> str:
    """An earlier value keeps its unit, and so does a sum or difference of values that share one."""
    if isinstance(node, Variable):
        unit = table.column(node.key).unit
        return "" if isinstance(unit, Clock) else unit.symbol
    if not isinstance(node, Call) or node.name not in (*LAGS, "+", "-"):
        return ""
    values = node.arguments[:1] if node.name in LAGS else node.arguments
    units = {_unit(value, table) for value in values}
    return units.pop() if len(units) == 1 else ""


def with_formula(table: Table, name: str, expression: Expression, key: int | None = None) -> Table:
    """Changes the column `key`, or adds one at the end."""
    if key is None:
        table = edits.insert_columns(table, len(table.columns), 1)
        key = table.columns[-1].key
    table = edits.rename(table, key, name)
    return recomputed(table.with_columns(replace(table.column(key), formula=expression)), table)


def recomputed(table: Table, before: Table | None) -> Table:
    """Only the columns whose formula or inputs differ from `before`."""
    inputs = {column.key: column.formula.keys for column in table.columns if column.formula}
    try:
        order = [key for key in TopologicalSorter(inputs).static_order() if key in inputs]
    except CycleError as error:
        raise Refusal(FORMULA_CIRCLE(column=table.names[error.args[1][0]])) from None
    for key in order:
        column = table.column(key)
        if not all(needed in table.positions for needed in inputs[key]):
            raise Refusal(FORMULA_NEEDS_COLUMN(column=column.name))
        if before is None or not _is_up_to_date(column, inputs[key], table, before):
            table = table.with_columns(computed(column, table))
    return table


def _is_up_to_date(column: Column, inputs: Iterable[int], table: Table, before: Table) -> bool:
    has_same_cells = table.shares_cells_with(before, (column.key, *inputs))
    return has_same_cells and before.column(column.key).formula == column.formula and before.left_out is table.left_out


def source_keys(
    table: Table, key: int, keys_of: Callable[[Expression], Iterable[int]] = lambda formula: formula.keys
) -> set[int]:
    """The column, and all that it is computed from."""
    sources, waiting = set[int](), [key]
    while waiting:
        if (source := waiting.pop()) not in sources:
            sources.add(source)
            if formula := table.column(source).formula:
                waiting += keys_of(formula)
    return sources

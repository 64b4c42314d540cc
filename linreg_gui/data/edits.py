"""Edits: each takes a table and returns the next one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import blank_cells, joined
from linreg_gui.data.entering import require_typed, typed_into
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.levels import level_values, levels_of
from linreg_gui.data.limits import check_size
from linreg_gui.data.names import distinct_names, neutral_names
from linreg_gui.data.parsing import kinds
from linreg_gui.data.rules import read_by
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded, tidy

LAST_COLUMN = NoticeKind(
    "last_column", Severity.REFUSAL, later("A table needs at least one column. Add another before you delete this one.")
)
BLANK_NAME = NoticeKind("blank_name", Severity.REFUSAL, later("A column needs a name. Type one."))
NAME_TAKEN = NoticeKind(
    "name_taken", Severity.REFUSAL, later("There is already a column called “{name}”. Choose another name.")
)
_BLANK_ROWS, _BLANK_COLUMNS = 20, 3

Area = tuple[range, range]
"""Rows and column positions."""


def blank_table() -> Table:
    rows_alone = Table((), np.arange(1, _BLANK_ROWS + 1), np.zeros(_BLANK_ROWS, dtype=np.uint8))
    return insert_columns(rows_alone, 0, _BLANK_COLUMNS)


def put(table: Table, row: int, position: int, block: Sequence[Sequence[str | float]]) -> Table:
    """Type or paste rows of cells with their corner at a cell, growing the table as needed."""
    width = max(map(len, block))
    check_size(row + len(block), position + width)
    table = insert_rows(table, len(table), row + len(block) - len(table))
    table = insert_columns(table, len(table.columns), position + width - len(table.columns))
    rows = np.arange(row, row + len(block))
    return table.with_columns(
        *(
            typed_into(column, rows, [line[offset] if offset < len(line) else "" for line in block])
            for offset, column in enumerate(table.columns[position : position + width])
        )
    )


def fill(table: Table, areas: Sequence[Area], value: str | float) -> Table:
    """Put one value into every cell of the areas; an empty one clears them."""
    for rows, positions in areas:
        span = np.arange(rows.start, rows.stop)
        table = table.with_columns(*(typed_into(table.columns[at], span, [value]) for at in positions))
    return table


def put_at(table: Table, rows: Rows, position: int, texts: Sequence[str]) -> Table:
    """Into scattered rows of one column; a single text goes into all of them."""
    return table.with_columns(typed_into(table.columns[position], rows, texts))


def fill_down(table: Table, areas: Sequence[Area]) -> Table:
    """Copy each area's first row down; a single row copies from the row above, as in a spreadsheet."""
    for rows, positions in areas:
        source = rows.start if len(rows) > 1 else max(rows.start - 1, 0)
        order = np.arange(len(table))
        order[rows.start : rows.stop] = source
        columns = [require_typed(table.columns[at]) for at in positions]
        table = table.with_columns(*(replace(column, cells=column.cells.take(order)) for column in columns))
    return table


def insert_rows(table: Table, at: int, count: int) -> Table:
    if count <= 0:
        return table
    check_size(len(table) + count, len(table.columns))
    require_memory(8 * (len(table) + count) * len(table.columns))
    columns = []
    for column in table.columns:
        checkpoint()
        cells = joined([column.cells.take(slice(at)), blank_cells(count), column.cells.take(slice(at, None))])
        columns.append(replace(column, cells=cells))
    numbers = _renumbered(table, len(table) + count)
    if 0 < at == len(table):
        numbers = np.append(table.row_numbers, table.row_numbers[-1] + 1 + np.arange(count))
    arrival = table.arrival
    if arrival is not None:
        arrival = np.insert(arrival, at, arrival.max(initial=0) + 1 + np.arange(count))
    left_out = np.insert(table.left_out, at, np.zeros(count, dtype=np.uint8))
    origins = table.origins.with_typed_rows(at, count) if table.origins else None
    return Table(tuple(columns), numbers, left_out, arrival, origins)


def delete_rows(table: Table, rows: Mask) -> Table:
    remaining = _reordered(table, np.flatnonzero(~rows))
    return remaining if len(remaining) else insert_rows(remaining, 0, 1)


def first_rows(table: Table, count: int) -> Table:
    columns = tuple(replace(column, cells=column.cells.take(slice(count))) for column in table.columns)
    return Table(columns, table.row_numbers[:count], table.left_out[:count])


def insert_columns(table: Table, at: int, count: int) -> Table:
    if count <= 0:
        return table
    check_size(len(table), len(table.columns) + count)
    names = distinct_names([""] * count, (column.name for column in table.columns), len(table.columns))
    first_key, blank = max(table.positions, default=-1) + 1, blank_cells(len(table))
    form = ColumnFormat(decimal=numerals.marks.decimal)
    neutral = neutral_names(
        [""] * count, (column.neutral_name or column.name for column in table.columns), len(table.columns)
    )
    added = (Column(first_key + n, name, blank, form, neutral_name=neutral[n]) for n, name in enumerate(names))
    return replace(table, columns=(*table.columns[:at], *added, *table.columns[at:]))


def delete_columns(table: Table, positions: set[int]) -> Table:
    if len(positions) == len(table.columns):
        raise Refusal(LAST_COLUMN())
    return replace(table, columns=tuple(column for at, column in enumerate(table.columns) if at not in positions))


def rename(table: Table, key: int, name: str) -> Table:
    if not tidy(name):
        raise Refusal(BLANK_NAME())
    if any(folded(column.name) == folded(name) for column in table.columns if column.key != key):
        raise Refusal(NAME_TAKEN(name=name))
    return table.with_columns(table.column(key).named(tidy(name)))


def promote_first_row(table: Table) -> Table:
    """Make the first row the column names."""
    names = distinct_names([column.cells.written(0) or column.name for column in table.columns])
    rest = delete_rows(table, np.arange(len(table)) == 0)
    rest = replace(rest, row_numbers=table.row_numbers[-len(rest) :])
    return rest.with_columns(*(column.named(name) for column, name in zip(rest.columns, names, strict=True)))


def set_kind(table: Table, key: int, kind: Kind) -> Table:
    column = table.column(key)
    if kind == column.kind:
        if column.format.chosen:
            return table
        return table.with_columns(replace(column, format=replace(column.format, chosen=True)))
    if not column.link:
        require_typed(column)
    if column.format.originals:
        column = read_by(column, ())
    cells, form = kinds.retype(column.cells, column.format, kind)
    return table.with_columns(replace(column, cells=cells, format=form))


def settle(table: Table, key: int, other_way: bool) -> Table:
    """Confirm a column's decimal mark or order of day and month, or switch to the other one."""
    column = table.column(key)
    form = replace(column.format, doubt="", chosen=True, settled=column.kind)
    if other_way:
        form = replace(
            form, decimal="," if form.decimal == "." else ".", order=form.other_order, other_order=form.order
        )
    cells, form = kinds.reread(column.cells, form)
    column = replace(column, cells=cells, format=form)
    return table.with_columns(read_by(column, form.guesses) if form.guesses else column)


def unlink(table: Table, key: int) -> Table:
    """A column that was looked up keeps its values, and becomes the user's own."""
    return table.with_columns(replace(table.column(key), link=None))


def set_left_out(table: Table, rows: Mask | Rows, left_out: bool) -> Table:
    reasons = table.left_out.copy()
    reasons[rows] = LeftOut.BY_USER if left_out else LeftOut.NO
    return replace(table, left_out=reasons)


def sort(table: Table, key: int, descending: bool) -> Table:
    """Equal cells keep their order, and blank or unreadable ones go last."""
    column = table.column(key)
    values = column.cells.numbers
    if column.kind == Kind.TEXT and (levels := levels_of(column, most=len(table))):
        values = level_values(levels)
    return sort_by(table, values, descending)


def sort_by(table: Table, values: Array, descending: bool) -> Table:
    """By one value for each row."""
    return _reordered(table, np.argsort(-values if descending else values, kind="stable"))


def _reordered(table: Table, order: Rows) -> Table:
    require_memory(8 * len(order) * len(table.columns))
    columns = []
    for done, column in enumerate(table.columns):
        checkpoint(done / len(table.columns))
        columns.append(replace(column, cells=column.cells.take(order)))
    arrival = None
    if table.arrival is not None:
        arrival = table.arrival[order]
    elif (np.diff(order) < 0).any():
        arrival = order
    origins = table.origins.take(order) if table.origins else None
    return Table(tuple(columns), _renumbered(table, len(order)), table.left_out[order], arrival, origins)


def _renumbered(table: Table, count: int) -> Rows:
    return np.arange(count) + (table.row_numbers[0] if len(table) else 1)

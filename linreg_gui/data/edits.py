"""Edits: each takes a table and returns the next one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import Cells, blank_cells, joined, mixed_cells
from linreg_gui.data.formats import ColumnFormat, DateOrder, Kind
from linreg_gui.data.levels import NO_LEVEL, levels_of
from linreg_gui.data.limits import check_size
from linreg_gui.data.names import distinct_names, neutral_names
from linreg_gui.data.parsing import kinds
from linreg_gui.data.parsing.dates import ORDERS, read_dates, typed_date
from linreg_gui.data.parsing.guessing import guess_kind
from linreg_gui.data.parsing.numbers import (
    NumberReadings,
    currency_in,
    is_clock_unit,
    read_number,
    typed_number,
    unit_set_by,
)
from linreg_gui.data.parsing.rules import CELL_RULES, read_by
from linreg_gui.data.table import Column, LeftOut, Place, Table
from linreg_gui.data.words import folded, tidy

LAST_COLUMN = NoticeKind(
    "last_column", Severity.REFUSAL, later("A table needs at least one column. Add another before you delete this one.")
)
BLANK_NAME = NoticeKind("blank_name", Severity.REFUSAL, later("A column needs a name. Type one."))
NAME_TAKEN = NoticeKind(
    "name_taken", Severity.REFUSAL, later("There is already a column called “{name}”. Choose another name.")
)


COMPUTED_COLUMN = NoticeKind(
    "computed_column",
    Severity.REFUSAL,
    later("“{column}” is computed by a formula. Edit the formula, in the column's menu."),
)
_MOST_UNREAD = 200
Area = tuple[range, range]
"""Rows and column positions."""


def blank_table(rows: int = 20, columns: int = 3) -> Table:
    return insert_columns(Table((), np.arange(1, rows + 1), np.zeros(rows, dtype=np.uint8)), 0, columns)


def put(table: Table, row: int, position: int, block: Sequence[Sequence[str | float]]) -> Table:
    """Type or paste rows of cells with their corner at a cell, growing the table as needed."""
    width = max(map(len, block))
    check_size(row + len(block), position + width)
    table = insert_rows(table, len(table), row + len(block) - len(table))
    table = insert_columns(table, len(table.columns), position + width - len(table.columns))
    rows = np.arange(row, row + len(block))
    return table.with_columns(
        *(
            _typed_into(column, rows, [line[offset] if offset < len(line) else "" for line in block])
            for offset, column in enumerate(table.columns[position : position + width])
        )
    )


def fill(table: Table, areas: Sequence[Area], value: str | float) -> Table:
    """Put one value into every cell of the areas; an empty one clears them."""
    for rows, positions in areas:
        span = np.arange(rows.start, rows.stop)
        table = table.with_columns(*(_typed_into(table.columns[at], span, [value]) for at in positions))
    return table


def put_at(table: Table, rows: Rows, position: int, texts: Sequence[str]) -> Table:
    """Into scattered rows of one column; a single text goes into all of them."""
    return table.with_columns(_typed_into(table.columns[position], rows, texts))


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
    arrival = (
        None
        if table.arrival is None
        else np.insert(table.arrival, at, table.arrival.max(initial=0) + 1 + np.arange(count))
    )
    return Table(tuple(columns), numbers, np.insert(table.left_out, at, np.zeros(count, dtype=np.uint8)), arrival)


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
    neutral = neutral_names([""] * count, (one.neutral_name or one.name for one in table.columns), len(table.columns))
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
    if kind != column.kind:
        require_typed(column)
    if kind == column.kind:
        return (
            table
            if column.format.chosen
            else table.with_columns(replace(column, format=replace(column.format, chosen=True)))
        )
    column = read_by(column, ()) if column.format.originals else column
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


def set_left_out(table: Table, rows: Mask | Rows, left_out: bool) -> Table:
    reasons = table.left_out.copy()
    reasons[rows] = LeftOut.BY_USER if left_out else LeftOut.NO
    return replace(table, left_out=reasons)


def sort(table: Table, key: int, descending: bool) -> Table:
    """Equal cells keep their order, and blank or unreadable ones go last."""
    column = table.column(key)
    values = column.cells.numbers
    if column.kind == Kind.TEXT and (levels := levels_of(column, most=len(table))):
        values = np.where(levels.of_rows == NO_LEVEL, np.nan, levels.of_rows)
    return _reordered(table, np.argsort(-values if descending else values, kind="stable"))


def require_typed(column: Column) -> Column:
    if column.formula:
        raise Refusal(COMPUTED_COLUMN(column=column.name))
    return column


def _reordered(table: Table, order: Rows) -> Table:
    require_memory(8 * len(order) * len(table.columns))
    columns = []
    for done, column in enumerate(table.columns):
        checkpoint(done / len(table.columns))
        columns.append(replace(column, cells=column.cells.take(order)))
    arrival = table.arrival[order] if table.arrival is not None else order if (np.diff(order) < 0).any() else None
    return Table(tuple(columns), _renumbered(table, len(order)), table.left_out[order], arrival)


def _renumbered(table: Table, count: int) -> Rows:
    return np.arange(count) + (table.row_numbers[0] if len(table) else 1)


def _typed_into(column: Column, rows: Rows, texts: Sequence[str | float]) -> Column:
    checkpoint()
    require_typed(column)
    typed = mixed_cells(texts)
    order_is_open = _order_is_open(column)
    column = replace(_without_replaced_unit(column, rows, typed), place=_place_after_typing(column, rows))
    if not (column.format.chosen or typed.codes is None or column.cells.filled.any()):
        column = replace(column, format=ColumnFormat(guess_kind(typed), numerals.marks.decimal))
        if column.kind == Kind.DATE or (column.kind == Kind.NUMBER and len(texts) > 1):
            cells, form = kinds.retype(column.cells.replaced(rows, typed), column.format)
            return replace(column, cells=cells, format=form)
        if column.kind == Kind.NUMBER:
            column = replace(column, format=replace(column.format, unit=unit_set_by(str(texts[0]), column.name)))
    new, applied = (
        _read_typed(typed, column, order_is_open),
        [guess for guess in column.format.guesses if guess.is_applied],
    )
    if applied and column.kind != Kind.TEXT and len(odd := _in_its_currency(new, column)):
        # What the ordinary reading can't take may be written like the rest of the column.
        with suppress(Refusal):
            new = new.replaced(odd, read_by(replace(column, cells=new.take(odd)), applied).cells)
    for guess in (guess for guess in applied if CELL_RULES[guess.rule].reads_numbers):
        new = CELL_RULES[guess.rule].read(replace(column, cells=new), guess.way).cells
    cells, form = column.cells.replaced(rows, new), column.format
    # Typed dates keep no text, and would be taken for numbers.
    are_dates = form.kind == Kind.DATE and 2 * np.count_nonzero(~np.isnan(cells.numbers)) >= cells.filled.sum()
    may_change = not (form.chosen or applied or are_dates) and typed.codes is not None
    if may_change and guess_kind(typed) != form.kind != guess_kind(cells):
        cells, form = kinds.retype(cells, form)
    elif order_is_open and new.texts:
        cells, form = kinds.retype(cells, form, Kind.DATE)
        form = replace(form, chosen=column.format.chosen)
    return replace(column, cells=cells, format=form)


def _order_is_open(column: Column) -> bool:
    """Among dates that were all typed, the next one may be the first to show whether the day comes first."""
    form = column.format
    if form.kind != Kind.DATE or column.place or form.settled or form.guesses:
        return False
    return bool(form.doubt) or not _depend_on_order(np.array(read_dates(column.cells.texts[:500]))).any()


def _depend_on_order(by_order: Array) -> Mask:
    """Dates that read differently by the order, or that prove one."""
    day_first, month_first = (np.isnan(by_order[ORDERS.index(one)]) for one in (DateOrder.DMY, DateOrder.MDY))
    return np.asarray((np.fmax.reduce(by_order) > np.fmin.reduce(by_order)) | (day_first != month_first))


def _without_replaced_unit(column: Column, rows: Rows, typed: Cells) -> Column:
    """A unit that was only typed goes when every cell is typed again with another."""
    form = column.format
    if column.place or not form.unit or form.chosen or np.delete(column.cells.filled, rows).any():
        return column
    is_another = typed.texts and read_number(typed.texts[0])[2] not in ("", form.unit)
    return replace(column, cells=blank_cells(len(column.cells))) if is_another else column


def _in_its_currency(typed: Cells, column: Column) -> Rows:
    """The rows with a text that names no other currency than the column's."""
    own = currency_in(" ".join([column.format.shown_unit, column.name, *column.cells.texts[:1]]))
    suits = np.array([not own or currency_in(text) in ("", own) for text in typed.texts], dtype=bool)
    return typed.text_rows[suits[typed.all_codes[typed.text_rows]]]


def _place_after_typing(column: Column, rows: Rows) -> Place | None:
    """Mostly overwritten, it is no longer the sheet's column."""
    place, cells = column.place, column.cells
    if place is None or 2 * len(rows) > len(cells):
        return None
    odd = rows[np.isnan(cells.numbers[rows])][:1000] if column.kind != Kind.TEXT else rows[:0]
    if is_clock_unit(column.format.unit) and not place.is_edited:
        # From now on the sheet's bare numbers can't be told from typed ones.
        odd = np.append(odd, np.flatnonzero((np.abs(cells.numbers) > 0) & ~cells.has_text)[:1])
    unread = dict.fromkeys([*place.unread, *filter(None, map(cells.written, odd.tolist()))])
    return replace(place, is_edited=True, unread=tuple(unread)[:_MOST_UNREAD])


def _read_typed(typed: Cells, column: Column, order_is_open: bool) -> Cells:
    """What is typed follows the user's locale, not the file's. A text is kept only if it says more than its value."""
    form = column.format
    if form.kind == Kind.TEXT or typed.codes is None:
        return typed
    if form.kind == Kind.DATE:
        read = [typed_date(text, form.order) for text in typed.texts]
        by_order = np.array(read_dates(typed.texts))
        says_more = _depend_on_order(by_order) & (order_is_open | (by_order[ORDERS.index(form.order)] == read))
    else:
        mark = (readings := NumberReadings.of(typed.texts)).proven_mark(typed.text_counts()) or numerals.marks.decimal
        largest = column.largest
        read = [typed_number(text, mark, form.shown_unit, column.name, largest) for text in typed.texts]
        # "3号店" may yet turn out to be a name.
        says_more = (readings.unit_codes > 0) & (readings.values(form.decimal, form.unit) == read) & (not column.place)
    numbers = np.where(typed.has_text, np.array([*read, np.nan])[typed.codes], typed.numbers)
    is_spent = (np.abs(numbers) < 2**53) & ~np.append(says_more, False)[typed.codes]
    codes = np.where(is_spent, -1, typed.codes).astype(np.int32)
    return Cells(numbers, codes, typed.texts).without_unused_texts()

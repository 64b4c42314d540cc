"""How a column takes what is typed or pasted into it: its kind, its unit, and its order of day and month."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import Cells, blank_cells, mixed_cells
from linreg_gui.data.formats import ColumnFormat, DateOrder, Kind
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
from linreg_gui.data.rules import CELL_RULES, read_by
from linreg_gui.data.table import Column, Place

COMPUTED_COLUMN = NoticeKind(
    "computed_column",
    Severity.REFUSAL,
    later("“{column}” is computed by a formula. Edit the formula, in the column's menu."),
)
_MOST_UNREAD = 200


def require_typed(column: Column) -> Column:
    if column.formula:
        raise Refusal(COMPUTED_COLUMN(column=column.name))
    return column


def typed_into(column: Column, rows: Rows, texts: Sequence[str | float]) -> Column:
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
    new = _read_typed(typed, column, order_is_open)
    applied = [guess for guess in column.format.guesses if guess.is_applied]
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

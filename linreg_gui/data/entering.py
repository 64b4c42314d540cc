"""How a column takes what is typed or pasted into it: its kind, its unit, and its order of day and month."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import NO_TEXT, Cells, blank_cells, mixed_cells
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.parsing import kinds
from linreg_gui.data.parsing.dates import ORDERS, depend_on_order, read_dates
from linreg_gui.data.parsing.guessing import guess_kind
from linreg_gui.data.parsing.numbers import NumberReadings, read_number
from linreg_gui.data.parsing.symbols import LATIN_POWERS, SHARE_PLACES, is_clock_unit, is_currency
from linreg_gui.data.rules import UNIT_RULES, with_guesses
from linreg_gui.data.table import Column, Place
from linreg_gui.data.typed_values import read_texts
from linreg_gui.data.units.measures import Multiple

COMPUTED_COLUMN = NoticeKind(
    "computed_column",
    Severity.REFUSAL,
    later("“{column}” is computed by a formula. Edit the formula, in the column's menu."),
)
LOOKED_UP_COLUMN = NoticeKind(
    "looked_up_column",
    Severity.REFUSAL,
    later(
        "“{column}” is looked up in another table. Change it there and reload, or choose “Keep the values, and stop "
        "looking them up” in the column's menu."
    ),
)
_MOST_UNREAD = 200


def require_typed(column: Column) -> Column:
    if column.formula:
        raise Refusal(COMPUTED_COLUMN(column=column.name))
    if column.link:
        raise Refusal(LOOKED_UP_COLUMN(column=column.name))
    return column


def typed_into(column: Column, rows: Rows, texts: Sequence[str | float]) -> Column:
    checkpoint()
    require_typed(column)
    typed = mixed_cells(texts)
    order_is_open = _order_is_open(column)
    if _replaces_its_unit(column, rows, typed):
        column = emptied(column)
    column = replace(column, place=_place_after_typing(column, rows))
    if not (column.format.chosen or typed.codes is None or column.cells.filled.any()):
        column = replace(column, format=ColumnFormat(guess_kind(typed), numerals.marks.decimal))
        if column.kind != Kind.NUMBER or len(texts) > 1:
            return _read_afresh(replace(column, cells=column.cells.replaced(rows, typed)))
        column = replace(column, format=replace(column.format, unit=_first_unit(column, typed.texts[0])))
    new = _read_typed(typed, column, order_is_open)
    column = replace(column, cells=column.cells.replaced(rows, new))
    if _changes_its_kind(column, typed):
        return _read_afresh(column)
    if order_is_open and new.texts:
        return _read_afresh(column, Kind.DATE)
    return _in_a_better_unit(column) if _unread(new).any() else column


def emptied(column: Column) -> Column:
    """For a column that is replaced whole: it lends the new values no % or currency."""
    return replace(column, cells=blank_cells(len(column.cells)), format=ColumnFormat(column.kind))


def _replaces_its_unit(column: Column, rows: Rows, typed: Cells) -> bool:
    """A unit that was only typed goes when every cell is typed again with another."""
    form = column.format
    if column.place or not form.unit or form.chosen or np.delete(column.cells.filled, rows).any():
        return False
    return bool(typed.texts) and read_number(typed.texts[0])[2] not in ("", form.unit)


def _first_unit(column: Column, text: str) -> str:
    """What an empty column takes from its first number. The heading's unit comes first, and 5k is only an amount."""
    symbol, stated = read_number(text)[2], column.stated_unit
    if symbol == stated.name:
        return symbol
    is_converted = symbol not in SHARE_PLACES and not np.isnan(stated.size_of(symbol))
    return "" if symbol in LATIN_POWERS or is_converted or isinstance(stated, Multiple) else symbol


def _read_afresh(column: Column, kind: Kind | None = None) -> Column:
    """As the same cells would be read in a file."""
    cells, form = kinds.retype(column.cells, column.format, kind)
    column = replace(column, cells=cells, format=replace(form, chosen=column.format.chosen))
    return with_guesses(column, _below_its_name(column), rules=UNIT_RULES)


def _below_its_name(column: Column) -> Mask:
    rows = np.ones(len(column.cells), dtype=bool)
    rows[0] = not column.has_name_in_first_cell
    return rows


def _changes_its_kind(column: Column, typed: Cells) -> bool:
    cells, form = column.cells, column.format
    if form.chosen or typed.codes is None or any(guess.is_applied for guess in form.guesses):
        return False
    # Typed dates keep no text, and would be taken for numbers.
    if form.kind == Kind.DATE and 2 * np.count_nonzero(~np.isnan(cells.numbers)) >= cells.filled.sum():
        return False
    return guess_kind(typed) != form.kind != guess_kind(cells)


def _in_a_better_unit(column: Column) -> Column:
    """A later cell may be the first to show the unit of those before it, as the 6% after a 5 does."""
    cells, form = column.cells, column.format
    if column.kind != Kind.NUMBER or column.stated_unit.name or form.chosen or form.guesses or form.styled_unit:
        return column
    lack_text = cells.filled & ~cells.has_text
    if lack_text.any() and (form.unit or column.place):
        return column
    written = _in_the_users_mark(cells.spelled_out(lack_text), cells, form)
    afresh = _read_afresh(replace(column, cells=written), Kind.NUMBER)
    is_all_read = not (_unread(afresh.cells) & _below_its_name(column)).any()
    # Bare numbers take any currency that suits their size, so one that they left unread is not theirs.
    is_foreign = afresh.format.unit in LATIN_POWERS or (not form.unit and is_currency(afresh.format.unit))
    return afresh if is_all_read and not is_foreign else column


def _in_the_users_mark(spelled: Cells, before: Cells, form: ColumnFormat) -> Cells:
    """Numbers are spelled out with a point, and must read as one with the texts that were typed."""
    added = (text.replace(".", form.decimal) for text in spelled.texts[len(before.texts) :])
    return replace(spelled, texts=(*before.texts, *added))


def _unread(cells: Cells) -> Mask:
    return cells.has_text & np.isnan(cells.numbers)


def _order_is_open(column: Column) -> bool:
    """Among dates that were all typed, the next one may be the first to show whether the day comes first."""
    form = column.format
    if form.kind != Kind.DATE or column.place or form.settled or form.guesses:
        return False
    return bool(form.doubt) or column.peers.order is None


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
    """A text is kept only if it says more than its value, and would be read the same again."""
    form = column.format
    if form.kind == Kind.TEXT or typed.codes is None:
        return typed
    values, is_ruled = read_texts(column, typed.texts)
    if form.kind == Kind.DATE:
        in_own_order = (read_dates(typed.texts)[ORDERS.index(form.order)] == values) & bool(column.peers.order)
        says_more = depend_on_order(typed.texts) & (order_is_open | in_own_order)
    else:
        # "3号店" may yet turn out to be a name.
        readings = NumberReadings.of(typed.texts)
        says_more = (readings.unit_codes > 0) & (readings.values(form.decimal, form.unit) == values)
        says_more &= column.place is None
    numbers = np.where(typed.has_text, np.append(values, np.nan)[typed.codes], typed.numbers)
    is_spent = (np.abs(numbers) < 2**53) & ~np.append(says_more | is_ruled, False)[typed.codes]
    return Cells(numbers, np.where(is_spent, NO_TEXT, typed.codes).astype(np.int32), typed.texts).without_unused_texts()

"""Deciding what a column holds, and reading its texts accordingly. A column decides as a whole, never a cell."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import NO_TEXT, Cells
from linreg_gui.data.formats import ColumnFormat, DateOrder, Kind
from linreg_gui.data.parsing.date_columns import FIRST_LIKELY_DAY, DateColumn, with_odd_days_as_text
from linreg_gui.data.parsing.guessing import guess_kind, is_plain_number
from linreg_gui.data.parsing.habits import Habits
from linreg_gui.data.parsing.number_columns import NumberColumn, with_odd_shares_as_text

_LONG_COLUMN = 2000


def type_columns(
    columns: Sequence[Cells], habits: Habits, counted: Mask, known: Mapping[int, ColumnFormat] | None = None
) -> list[tuple[Cells, ColumnFormat]]:
    """Type a file's columns, judging by the `counted` rows. Each column is evidence for the others.

    The given cells are used up: their arrays become the typed columns'. The `known` formats, by position, are those in
    which most of a long column has been read already.
    """
    readers, known = [], known or {}
    for done, cells in enumerate(columns):
        checkpoint(done / len(columns))
        readers.append(_Reader(cells, counted, known[done].kind if done in known else None))
    marks = {reader.proven_mark for reader in readers} - {None}
    orders = {reader.proven_order for reader in readers} - {None}
    mark = marks.pop() if len(marks) == 1 else None
    order = orders.pop() if len(orders) == 1 else None
    return [
        reader.read(known.get(at) or reader.format(habits, mark, order), in_place=True)
        for at, reader in enumerate(readers)
    ]


def retype(cells: Cells, form: ColumnFormat, kind: Kind | None = None) -> tuple[Cells, ColumnFormat]:
    """Read a column as the given kind, or as whichever it now looks like. What was settled stays so."""
    reader = _Reader(cells.as_written(), None, kind)
    new_form = reader.format(Habits(locale_decimal=form.decimal), None, None)
    if form.settled:
        doubt = "" if new_form.kind == form.settled else new_form.doubt
        new_form = replace(new_form, settled=form.settled, doubt=doubt)
    if form.settled == Kind.NUMBER:
        new_form = replace(new_form, decimal=form.decimal)
    elif form.settled == Kind.DATE:
        new_form = replace(new_form, order=form.order, other_order=form.other_order)
    return reader.read(replace(new_form, chosen=kind is not None))


def reread(cells: Cells, form: ColumnFormat) -> tuple[Cells, ColumnFormat]:
    """Read a column in exactly this form."""
    return _Reader(cells.as_written(), None, form.kind).read(form)


class _Reader:
    def __init__(self, cells: Cells, counted: Mask | None, kind: Kind | None = None) -> None:
        self.cells = cells = cells.without_unused_texts()
        self.proven_mark: str | None = None
        self.proven_order: DateOrder | None = None
        self.kind = kind or guess_kind(cells, counted)
        if self.kind == Kind.DATE:
            self.cells = cells = with_odd_days_as_text(cells, 1 if kind else FIRST_LIKELY_DAY)
        if self.kind == Kind.NUMBER and kind is None:
            self.cells = cells = with_odd_shares_as_text(cells)
        counts = cells.text_counts(counted)
        if self.kind == Kind.NUMBER:
            self.numbers = NumberColumn(cells, counts)
            self.proven_mark = self.numbers.proven_mark
        elif self.kind == Kind.DATE:
            self.dates = DateColumn(cells, counts)
            self.proven_order = self.dates.proven_order

    def format(self, habits: Habits, file_mark: str | None, file_order: DateOrder | None) -> ColumnFormat:
        if self.kind == Kind.NUMBER:
            return self.numbers.format(habits, file_mark)
        if self.kind == Kind.DATE:
            return self.dates.format(habits, file_order)
        return ColumnFormat(Kind.TEXT, habits.decimal or file_mark or habits.locale_decimal)

    def read(self, form: ColumnFormat, in_place: bool = False) -> tuple[Cells, ColumnFormat]:
        cells = self.cells
        if cells.codes is None:
            return cells, form
        values: Array = np.full(len(cells.texts), np.nan)
        if form.kind == Kind.NUMBER:
            values = self.numbers.readings.values(form.decimal, form.unit)
        elif form.kind == Kind.DATE:
            values = self.dates.days[form.order]
        numbers, codes = (cells.numbers, cells.codes) if in_place else (cells.numbers.copy(), cells.codes.copy())
        rows = cells.text_rows
        numbers[rows] = values[codes[rows]]
        read = rows[np.abs(numbers[rows]) < 2**53]
        is_mostly_bare = len(cells) > max(5 * len(read), _LONG_COLUMN)
        if form.kind == Kind.NUMBER and is_mostly_bare and not (form.doubt or form.chosen):
            # The first rows of a long file arrive as text, which need not be kept beside a million numbers.
            is_plain = np.array([bool(is_plain_number(text)) for text in cells.texts])
            codes[read[is_plain[codes[read]]]] = NO_TEXT
        return Cells(numbers, codes, cells.texts).without_unused_texts(), form

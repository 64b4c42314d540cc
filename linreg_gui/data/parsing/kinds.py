"""Deciding what a column holds, and reading its texts accordingly. A column decides as a whole, never a cell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base import numerals, region
from linreg_gui.base.arrays import Array, Mask
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import NO_TEXT, Cells, text_cells
from linreg_gui.data.formats import ColumnFormat, DateOrder, Kind
from linreg_gui.data.parsing.dates import ORDERS, read_dates
from linreg_gui.data.parsing.guessing import guess_kind, is_plain_number
from linreg_gui.data.parsing.numbers import FAR_ABOVE, NumberReadings
from linreg_gui.data.parsing.symbols import currency_in, is_currency

_TEXTS_SEARCHED = 100
_POINT_CURRENCIES = ("¥", "£")
# The day numbers that a bare number among dates may be: 1927 to 2173.
_FIRST_LIKELY_DAY, _LAST_LIKELY_DAY = 10_000, 100_000
_LONG_COLUMN = 2000


@dataclass(frozen=True)
class Habits:
    """What to assume where the cells themselves don't tell."""

    decimal: str | None = None
    """Given by the user, and then not open to evidence."""
    separator: str = ""
    locale_decimal: str = "."
    is_japanese: bool = False
    """The header is: then the decimal mark is a point, and the year comes first."""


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


def _with_odd_days_as_text(cells: Cells, first_day: int) -> Cells:
    """A bare number among dates is Excel's day number if it can be; otherwise it is 20240105, or a slip."""
    odd = np.flatnonzero(((cells.numbers < first_day) | (cells.numbers > _LAST_LIKELY_DAY)) & ~cells.has_text)
    return cells.replaced(odd, text_cells(map(numerals.plain, cells.numbers[odd].tolist()))) if len(odd) else cells


def _with_odd_shares_as_text(cells: Cells) -> Cells:
    """A workbook's bare 0.05 among texts such as 6% is a share like them. Its bare 5 is no more so than a file's."""
    if not any("%" in text or "％" in text for text in cells.texts[:_TEXTS_SEARCHED]):
        return cells
    readings = NumberReadings.of(cells.texts)
    shares = np.abs(np.fmin(readings.point, readings.comma)[readings.has_unit("%")])
    if not len(shares):
        return cells
    # Ten times is halfway, in ratio, to a hundred times.
    is_odd = np.abs(cells.numbers) > max(10 * np.nanmedian(shares), 1)
    return cells.spelled_out(is_odd) if np.count_nonzero(is_odd) <= len(cells.text_rows) else cells


class _Reader:
    def __init__(self, cells: Cells, counted: Mask | None, kind: Kind | None = None) -> None:
        self.cells = cells = cells.without_unused_texts()
        self.proven_mark: str | None = None
        self.proven_order: DateOrder | None = None
        self.kind = kind or guess_kind(cells, counted)
        if self.kind == Kind.DATE:
            self.cells = cells = _with_odd_days_as_text(cells, 1 if kind else _FIRST_LIKELY_DAY)
        if self.kind == Kind.NUMBER and kind is None:
            self.cells = cells = _with_odd_shares_as_text(cells)
        self.counts = cells.text_counts(counted)
        if self.kind == Kind.NUMBER:
            self.numbers = NumberReadings.of(cells.texts)
            self.proven_mark = self.numbers.proven_mark(self.counts)
        elif self.kind == Kind.DATE:
            self.dates = dict(zip(ORDERS, read_dates(cells.texts), strict=True))
            readable = {order: self.counts[~np.isnan(days)].sum() for order, days in self.dates.items()}
            self.orders = [order for order in ORDERS if readable[order] == max(readable.values())]
            self.proven_order = self.orders[0] if len(self.orders) == 1 else None

    def format(self, habits: Habits, file_mark: str | None, file_order: DateOrder | None) -> ColumnFormat:
        if self.kind == Kind.NUMBER:
            return self._number_form(habits, file_mark)
        if self.kind == Kind.DATE:
            return self._date_form(habits, file_order)
        return ColumnFormat(Kind.TEXT, habits.decimal or file_mark or habits.locale_decimal)

    def read(self, form: ColumnFormat, in_place: bool = False) -> tuple[Cells, ColumnFormat]:
        cells = self.cells
        if cells.codes is None:
            return cells, form
        values: Array = np.full(len(cells.texts), np.nan)
        if form.kind == Kind.NUMBER:
            values = self.numbers.values(form.decimal, form.unit)
        elif form.kind == Kind.DATE:
            values = self.dates[form.order]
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

    def _unit(self) -> str:
        """One $5 gives a column its currency, but 75000円 beside 7 and 8 does not."""
        cells, readings = self.cells, self.numbers
        stored = int(np.count_nonzero(cells.filled)) - len(cells.text_rows)
        unit = readings.shared_unit(self.counts, stored)
        is_bare, has_unit = (readings.has_unit(symbol) & (self.counts > 0) for symbol in ("", unit))
        if not is_currency(unit) or self.counts[has_unit].sum() >= stored + self.counts[is_bare].sum():
            return unit
        sizes = np.abs(np.fmax(readings.point, readings.comma))
        largest_bare = np.fmax.reduce(np.append(sizes[is_bare], np.abs(cells.numbers[~cells.has_text])))
        return "" if np.nanmin(sizes[has_unit]) > FAR_ABOVE * largest_bare > 0 else unit

    def _number_form(self, habits: Habits, file_mark: str | None) -> ColumnFormat:
        unit = self._unit()
        mark, two_way = habits.decimal or self.proven_mark or file_mark, self.numbers.two_way(self.counts)
        if mark or not len(two_way):
            is_settled = len(two_way) and (habits.decimal or not self.proven_mark)
            return ColumnFormat(
                Kind.NUMBER, mark or habits.locale_decimal, unit, settled=Kind.NUMBER if is_settled else None
            )
        example = self.cells.texts[two_way[0]].strip()
        has_point = "," not in example
        if (
            (habits.separator == "," and has_point)
            or habits.is_japanese
            or (is_currency(unit) and currency_in(unit) in _POINT_CURRENCIES)
        ):
            return ColumnFormat(Kind.NUMBER, ".", unit, settled=Kind.NUMBER)
        # Semicolons separate where the comma is taken by the decimals.
        mark = {",": ".", ";": "." if has_point else ","}.get(habits.separator, habits.locale_decimal)
        if (np.abs(self.numbers.point[self.numbers.point == self.numbers.comma]) >= 100).any():
            # Beside a plain 950, the mark in 1.150 is for thousands.
            mark = "," if has_point else "."
        return ColumnFormat(Kind.NUMBER, mark, unit, doubt=example)

    def _usual_order(self, example: str, habits: Habits) -> DateOrder:
        """Only slashes are used in every order."""
        if habits.is_japanese:
            return DateOrder.YMD
        if "/" not in example or habits.separator == ";":
            return DateOrder.DMY
        local = DateOrder(region.date_order())
        return local if local in self.orders else DateOrder.MDY

    def _date_form(self, habits: Habits, file_order: DateOrder | None) -> ColumnFormat:
        readings = np.array([self.dates[order] for order in self.orders])
        two_way = np.flatnonzero((np.ptp(readings, axis=0) > 0) & (self.counts > 0))
        if file_order in self.orders or not len(two_way):
            order = file_order if file_order in self.orders else self.orders[0]
            return ColumnFormat(Kind.DATE, order=order, settled=Kind.DATE if len(two_way) else None)
        example = self.cells.texts[two_way[0]].strip()
        usual = self._usual_order(example, habits)

        def oddness(order: DateOrder) -> tuple[bool, bool, bool]:
            """Real dates lie close together, and monthly ones are not the first twelve days of each January."""
            days = np.unique(self.dates[order][two_way])
            spans = [np.ptp(self.dates[other][two_way]) for other in self.orders]
            is_monthly = len(days) > 12 and bool((np.diff(days) >= 28).all() and np.median(np.diff(days)) <= 31)
            return bool(np.ptp(days) > max(50 * min(spans), 400)), not is_monthly, order != usual

        order, *others = sorted(self.orders, key=oddness)
        for code in two_way.tolist():
            if self.dates[order][code] != self.dates[others[0]][code]:
                example = self.cells.texts[code].strip()
                break
        return ColumnFormat(Kind.DATE, order=order, other_order=others[0], doubt=example)

"""Deciding what a column holds, and reading its texts accordingly. A column decides as a whole, never a cell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.data.cells import NO_TEXT, Cells, Flags, Floats
from linreg_gui.data.dates import read_date
from linreg_gui.data.numbers import NumberReadings
from linreg_gui.data.table import Form
from linreg_gui.data.words import means_missing
from linreg_gui.progress import checkpoint

_SAMPLE = 1000
_PADDED_CODE = re.compile(r"\s*0\d{2,}\s*")


@dataclass(frozen=True)
class Habits:
    """What to assume where the cells themselves don't tell."""

    decimal: str | None = None
    """Given by the user, and then not open to evidence."""
    separator: str = ""
    locale_decimal: str = "."


def type_columns(columns: Sequence[Cells], habits: Habits, counted: Flags) -> list[tuple[Cells, Form]]:
    """Type a file's columns, judging by the `counted` rows. Each column is evidence for the others.

    The given cells are used up: their arrays become the typed columns'.
    """
    readers = []
    for done, cells in enumerate(columns):
        checkpoint(done / len(columns))
        readers.append(_Reader(cells, counted))
    marks = {reader.proven_mark for reader in readers} - {None}
    orders = {reader.proven_order for reader in readers} - {None}
    mark, order = marks.pop() if len(marks) == 1 else None, orders.pop() if len(orders) == 1 else None
    return [reader.read(reader.form(habits, mark, order), in_place=True) for reader in readers]


def retype(cells: Cells, form: Form, kind: str | None = None) -> tuple[Cells, Form]:
    """Read a column as the given kind, or as whichever it now looks like."""
    reader = _Reader(cells, None, kind)
    found = reader.form(Habits(locale_decimal=form.decimal), None, None)
    return reader.read(replace(found, chosen=kind is not None))


def reread(cells: Cells, form: Form) -> tuple[Cells, Form]:
    """Read a column in exactly this form."""
    return _Reader(cells, None, form.kind).read(form)


def guess_kind(cells: Cells, counted: Flags | None = None) -> str:
    """By a majority of the cells that say anything, over an even sample."""
    if cells.codes is None:
        return "number"
    is_filled = cells.filled if counted is None else cells.filled & counted
    if 20 * len(cells.text_rows) < np.count_nonzero(is_filled):
        return "number"
    filled = np.flatnonzero(is_filled)
    sample = cells.take(filled[:: max(1, len(filled) // _SAMPLE)]).without_unused_texts()
    counts, stored = sample.text_counts(), int((~sample.has_text).sum())
    readings = NumberReadings.of(sample.texts)
    unit = readings.shared_unit(counts, stored)
    is_number = ~(np.isnan(readings.values(".", unit)) & np.isnan(readings.values(",", unit)))
    others = [(sample.texts[code], counts[code]) for code in np.flatnonzero(~is_number).tolist()]
    dates = sum(count for text, count in others if not np.isnan(read_date(text)).all())
    words = sum(count for text, count in others if not means_missing(text)) - dates
    numbers = stored + counts[is_number].sum()
    padded = sum(count for text, count in zip(sample.texts, counts, strict=True) if _PADDED_CODE.fullmatch(text))
    if max(numbers, dates) < words or padded > 0.1 * len(sample):
        return "text"
    if numbers + dates == 0 and len(others) > 1 and not all(text.startswith("#") for text, _ in others):
        return "text"
    return "date" if dates > numbers else "number"


def _date_readings(texts: Sequence[str]) -> Floats:
    days = np.empty((2, len(texts)))
    for code, text in enumerate(texts):
        checkpoint()
        days[:, code] = read_date(text)
    return days


class _Reader:
    def __init__(self, cells: Cells, counted: Flags | None, kind: str | None = None) -> None:
        self.cells = cells
        self.proven_mark: str | None = None
        self.proven_order: bool | None = None
        self.kind = kind or ("number" if cells.codes is None else guess_kind(cells, counted))
        self.counts = cells.text_counts(counted)
        if self.kind == "number":
            self.numbers = NumberReadings.of(cells.texts)
            self.proven_mark = self.numbers.proven_mark(self.counts)
        elif self.kind == "date":
            self.dates = _date_readings(cells.texts)
            day_first, month_first = (self.counts[~np.isnan(days)].sum() for days in self.dates)
            self.proven_order = None if day_first == month_first else bool(day_first > month_first)

    def form(self, habits: Habits, file_mark: str | None, file_order: bool | None) -> Form:
        if self.kind == "number":
            return self._number_form(habits, file_mark)
        if self.kind == "date":
            return self._date_form(habits, file_order)
        return Form("text", habits.decimal or file_mark or habits.locale_decimal)

    def read(self, form: Form, in_place: bool = False) -> tuple[Cells, Form]:
        cells = self.cells
        if cells.codes is None:
            return cells, form
        values: Floats = np.full(len(cells.texts), np.nan)
        if form.kind == "number":
            values = self.numbers.values(form.decimal, form.unit)
        elif form.kind == "date":
            values = self.dates[0 if form.day_first else 1]
        numbers, codes = (cells.numbers, cells.codes) if in_place else (cells.numbers.copy(), cells.codes.copy())
        rows = cells.text_rows
        numbers[rows] = values[codes[rows]]
        read = rows[np.abs(numbers[rows]) < 2**53]
        if form.kind == "number" and not form.doubt and 5 * len(read) < len(cells) and not form.chosen:
            # The first rows of a long file arrive as text, which need not be kept beside a million numbers.
            codes[read] = NO_TEXT
        return Cells(numbers, codes, cells.texts).without_unused_texts(), form

    def _number_form(self, habits: Habits, file_mark: str | None) -> Form:
        stored = int(np.count_nonzero(self.cells.filled)) - len(self.cells.text_rows)
        unit = self.numbers.shared_unit(self.counts, stored)
        mark, two_way = habits.decimal or self.proven_mark or file_mark, self.numbers.two_way(self.counts)
        if mark or not len(two_way):
            return Form("number", mark or habits.locale_decimal, unit)
        example = self.cells.texts[two_way[0]].strip()
        has_point = "," not in example
        if habits.separator == "," and has_point:
            return Form("number", ".", unit)
        # Semicolons separate where the comma is taken by the decimals.
        mark = {",": ".", ";": "." if has_point else ","}.get(habits.separator, habits.locale_decimal)
        return Form("number", mark, unit, doubt=example)

    def _date_form(self, habits: Habits, file_order: bool | None) -> Form:
        order = file_order if self.proven_order is None else self.proven_order
        two_way = np.flatnonzero((np.abs(self.dates[0] - self.dates[1]) > 0) & (self.counts > 0))
        if order is not None or not len(two_way):
            return Form("date", day_first=order is not False)
        example = self.cells.texts[two_way[0]].strip()
        # Monthly figures are dated the first of each month, not the first days of each January.
        firsts = [{re.split(r"[-/. ]", self.cells.texts[code].strip())[part] for code in two_way} for part in (0, 1)]
        day_first = "/" not in example or habits.separator == ";"
        if len(two_way) > 12 and (len(firsts[0]) == 1) != (len(firsts[1]) == 1):
            day_first = len(firsts[0]) == 1
        return Form("date", day_first=day_first, doubt=example)

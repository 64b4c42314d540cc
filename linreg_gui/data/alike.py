"""Reading a column of another file as a known one is read: by its rules, in its order of dates, and in its unit."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data import edits
from linreg_gui.data.formats import Kind, Standing
from linreg_gui.data.parsing import kinds
from linreg_gui.data.parsing.amounts import symbols_in
from linreg_gui.data.parsing.symbols import is_multiplier, scale_of
from linreg_gui.data.rules import CELL_RULES, read_by
from linreg_gui.data.rules.amounts import MULTIPLIERS
from linreg_gui.data.table import Column, Table
from linreg_gui.data.typed_values import read_texts
from linreg_gui.data.units import unit_named
from linreg_gui.data.units.times import Clock

_LARGEST_SHARE, _FAR_LARGER = 2, 5
# Once converted, a file's usual value must lie within this factor of the known range.
_SLACK = 2

UNIT_DIFFERS = NoticeKind(
    "unit_differs",
    Severity.REFUSAL,
    later(
        "{column} is in “{found}” in this file, but the model was fitted in “{expected}”. Write it in the same unit."
    ),
)


def read_like(column: Column, known: Column) -> Column:
    """With the type and the readings that the user has settled for `known`."""
    if column.cells is known.cells:
        return column
    if decided := {guess.rule: guess for guess in known.format.guesses if not guess.is_open}:
        guesses = {guess.rule: guess for guess in column.format.guesses} | decided
        with suppress(Refusal):
            return read_by(column, [guesses[name] for name in CELL_RULES if name in guesses])
    if known.format.chosen and (column.kind != known.kind or column.format.doubt):
        cells, form = kinds.retype(column.cells, known.format, known.kind)
        return replace(column, cells=cells, format=form)
    return column


def by_the_rules_of(table: Table, column: Column, known: Column, kind: Kind | None) -> Column:
    """Without a `kind`, it holds categories, and keeps its own."""
    applied = [
        replace(guess, standing=Standing.CONFIRMED)
        for guess in known.format.guesses
        if guess.is_applied
        and CELL_RULES[guess.rule].reads_typed
        # Amounts that were brought to 万円 have that unit to read by, and the rule would take a bare 8000 for yen.
        and not (guess.rule == MULTIPLIERS.name and guess.way)
    ]
    if applied:
        return read_by(column, applied)
    if kind is None:
        return column
    if not all(guess.is_applied for guess in known.format.guesses) and column.format.guesses:
        table = table.with_columns(read_by(column, ()))
    column = edits.set_kind(table, column.key, kind).column(column.key)
    form = replace(column.format, decimal=known.format.decimal)
    if column.kind == Kind.DATE and known.format.order == form.other_order:
        form = replace(form, order=form.other_order, other_order=form.order)
    is_decided = known.peers.order if column.kind == Kind.DATE else known.format.settled == form.kind
    if form.doubt and is_decided:
        return replace(column, cells=kinds.reread(column.cells, form)[0], format=form)
    return column


def in_the_unit_of(column: Column, known: Column) -> Column:
    """A cell that names its unit has the value that it would have if it were typed into the known column."""
    cells, file_unit = column.cells, column.unit.symbol
    if file_unit and not can_convert_to(known):
        return column
    factor = known.unit.size_of(file_unit) if file_unit else 1
    is_alike = file_unit == known.unit.name or not file_unit
    rows = cells.text_rows
    if is_alike and not isinstance(known.unit, Clock):
        rows = rows[np.isnan(cells.numbers[rows])]
    texts = cells.take(rows).without_unused_texts()
    values = read_texts(known, texts.texts, column.format.decimal)[0]
    # Beside cells in another unit, a bare number could be in either.
    is_bare = np.array([symbols_in(text) == [""] for text in texts.texts], dtype=bool)
    numbers = cells.numbers * factor
    read = values[texts.all_codes]
    is_kept = is_bare[texts.all_codes] | (np.isnan(read) & is_alike)
    numbers[rows] = np.where(is_kept, numbers[rows] if factor == 1 else np.nan, read)
    if np.isnan(numbers).all() and math.isnan(factor):
        raise Refusal(UNIT_DIFFERS(column=known.name, found=file_unit, expected=known.unit.name))
    form = replace(column.format, unit=known.format.unit or known.unit.name) if file_unit else column.format
    return replace(column, cells=replace(cells, numbers=numbers), format=form)


def can_convert_to(known: Column) -> bool:
    """Bare numbers are in a unit that nobody has named, and under "Rate (%)" they may be fractions."""
    unit = known.unit
    return bool(unit.name) and not (unit.is_stated and math.isnan(unit.read("1" + unit.name, known.peers)))


def possible_factors(known: Column, span: tuple[float, float], column: Column, values: Array) -> list[float]:
    """Empty where the file's values can be taken as they are."""
    known_unit, file_unit = known.format.unit, column.format.unit
    if (file_unit and can_convert_to(known)) or (known.unit.symbol and known.unit == column.unit):
        return []
    named_unit = known_unit or file_unit
    if not named_unit:
        factor = _hidden_percent(span, values)
        return [factor, 1.0] if factor else []
    if not is_multiplier(named_unit) or known.stated_unit.size_of(known_unit) == 1:
        return []
    # The value that is held for a written 1, and the same in full.
    held = 10.0 ** -unit_named(named_unit).places
    in_full = 10.0 ** scale_of(named_unit).power
    return sorted({held, 1 / in_full} if known_unit else {1 / held, in_full})


def _hidden_percent(span: tuple[float, float], values: Array) -> float | None:
    """A workbook holds 20% as a bare 0.2, so only their sizes tell shares from percentages."""
    low, high = span
    usual = float(np.median(np.abs(values)))
    largest_known = max(abs(low), abs(high))
    known_are_shares = largest_known <= _LARGEST_SHARE
    is_far_larger = usual > max(1, _FAR_LARGER * largest_known)
    if known_are_shares and is_far_larger and usual / 100 < _SLACK * largest_known:
        return 0.01
    known_are_percentages = low > 1 and high <= 100 * _LARGEST_SHARE
    file_has_shares = np.abs(values).max() <= 1
    if known_are_percentages and file_has_shares and low / _SLACK < 100 * usual < _SLACK * high:
        return 100.0
    return None

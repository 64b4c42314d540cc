"""Which column of a further file goes under which of the table, and its cells as that column would hold them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.notices import Refusal
from linreg_gui.data import edits
from linreg_gui.data.alike import by_the_rules_of, in_the_unit_of, possible_factors
from linreg_gui.data.cells import NO_TEXT, Cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.names import distinct_names, without_brackets
from linreg_gui.data.parsing.symbols import SHARE_PLACES
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded
from linreg_gui.project.combining.notices import UNITS_CLASH
from linreg_gui.project.combining.steps import ColumnPair

_DIGITS = 14
"""Of a converted value, so that 97,000 yen is the very number that 9.7 万円 is."""


def paired(ours: Sequence[Column], other: Table, given: Sequence[ColumnPair] = ()) -> tuple[ColumnPair, ...]:
    """One pair for each of their columns that holds anything. One without a namesake becomes a new column."""
    theirs = [column for column in other.columns if column.cells.filled.any()]
    answers = {folded(pair.theirs): pair for pair in given}
    pairs = {column.key: answers[_in_source(column)] for column in theirs if _in_source(column) in answers}
    namings: tuple[Callable[[Column], str], ...] = (_in_source, lambda column: folded(column.name), _without_unit)
    for naming in namings:
        taken = {folded(pair.ours) for pair in pairs.values()}
        free = {naming(column): column for column in reversed(ours) if _in_source(column) not in taken}
        for column in theirs:
            if column.key not in pairs and (namesake := free.pop(naming(column), None)):
                name = "" if namesake.is_derived else namesake.name_in_source
                pairs[column.key] = ColumnPair(column.name_in_source, name)
    for column in theirs:
        if column.key not in pairs:
            pairs[column.key] = ColumnPair(column.name_in_source, new_name(ours, column, list(pairs.values())))
    return tuple(pairs[column.key] for column in theirs)


def new_name(ours: Sequence[Column], theirs: Column, pairs: Sequence[ColumnPair] = ()) -> str:
    taken = [*(name for column in ours for name in (column.name, column.name_in_source)), *(p.ours for p in pairs)]
    return distinct_names([theirs.name], taken)[0]


def _in_source(column: Column) -> str:
    return folded(column.name_in_source)


def _without_unit(column: Column) -> str:
    """Sales (North) is not Sales (South)."""
    return without_brackets(folded(column.name)) if column.stated_unit.name else folded(column.name)


@dataclass(frozen=True, eq=False)
class Conformed:
    column: Column
    """Theirs, read as ours is."""
    converted_from: str = ""
    factors: tuple[float, ...] = ()
    """If its unit is in doubt, what its values may have to be multiplied by, the likelier first."""


def conformed(ours: Column, other: Table, theirs: Column, source: str) -> Conformed:
    column = by_the_rules_of(other, theirs, ours, ours.kind)
    if column.kind != ours.kind:
        column = edits.set_kind(other.with_columns(column), column.key, ours.kind).column(column.key)
    if ours.kind != Kind.NUMBER:
        return Conformed(column)
    unit, our_unit = column.unit, ours.unit
    clash = Refusal(UNITS_CLASH(column=ours.name, source=source, found=unit.name, expected=our_unit.name))
    converted_from = unit.name if our_unit.name and unit.name != our_unit.name else ""
    if unit.is_stated and unit.name and our_unit.name:
        # Under a heading that says %, 20 is held for what is elsewhere held as 0.2.
        factor = 1 if unit == our_unit else our_unit.size_of(unit.name) * 10.0 ** -SHARE_PLACES.get(unit.name, 0)
        if math.isnan(factor):
            raise clash
        return Conformed(scaled(column, factor), converted_from)
    try:
        in_our_unit = in_the_unit_of(column, ours)
    except Refusal:
        raise clash from None
    if converted_from:
        in_our_unit = replace(in_our_unit, cells=_rounded(in_our_unit.cells))
    return Conformed(in_our_unit, converted_from, _doubtful_factors(ours, in_our_unit))


def _doubtful_factors(ours: Column, theirs: Column) -> tuple[float, ...]:
    known, values = (column.cells.numbers[np.abs(column.cells.numbers) > 0] for column in (ours, theirs))
    if not (len(known) and len(values)):
        return ()
    # Whole numbers, such as those of the months, are no shares.
    if not (ours.format.unit or theirs.format.unit or (known % 1).any() or (values % 1).any()):
        return ()
    factors = possible_factors(ours, (float(known.min()), float(known.max())), theirs, values)
    ratio = float(np.median(np.abs(values)) / np.median(np.abs(known)))
    return tuple(sorted(factors, key=lambda factor: abs(math.log(factor * ratio))))


def scaled(column: Column, factor: float) -> Column:
    if factor == 1:
        return column
    return replace(column, cells=_rounded(_as_numbers(replace(column.cells, numbers=column.cells.numbers * factor))))


def _rounded(cells: Cells) -> Cells:
    sizes = np.abs(cells.numbers)
    places = _DIGITS - np.ceil(np.log10(np.where(sizes > 0, sizes, 1)))
    scales = 10.0 ** np.clip(places, 0, 22)
    return replace(cells, numbers=np.where(places <= 22, np.rint(cells.numbers * scales) / scales, cells.numbers))


def cells_under(ours: Column, theirs: Column, read: Column) -> Cells:
    """Texts that our column would read another way give way to their values. `read` is theirs, conformed."""

    def way(column: Column) -> object:
        form = column.format
        return form.order if form.kind == Kind.DATE else (form.decimal, form.unit)

    is_written_alike = (
        way(read) == way(ours) and theirs.unit == ours.unit and read.format.guesses == ours.format.guesses
    )
    return read.cells if ours.kind == Kind.TEXT or is_written_alike else _as_numbers(read.cells)


def _as_numbers(cells: Cells) -> Cells:
    keeps_text = ~(np.abs(cells.numbers) < 2**53)
    codes = np.where(keeps_text, cells.all_codes, NO_TEXT).astype(np.int32)
    return Cells(cells.numbers, codes, cells.texts).without_unused_texts()

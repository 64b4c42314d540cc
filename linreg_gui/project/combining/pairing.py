"""Which column of a further file goes under which of the table, and its cells as that column would hold them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import Refusal
from linreg_gui.data import edits
from linreg_gui.data.alike import by_the_rules_of, possible_factors
from linreg_gui.data.cells import NO_TEXT, Cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.heading_units import converted_like, heading_unit
from linreg_gui.data.names import distinct_names, without_brackets
from linreg_gui.data.parsing.symbols import SHARE_PLACES
from linreg_gui.data.table import Column, Table
from linreg_gui.data.units import unit_named
from linreg_gui.data.words import folded
from linreg_gui.project.combining.notices import UNITS_CLASH
from linreg_gui.project.combining.steps import ColumnPair, TableStep
from linreg_gui.project.source import Source

_DIGITS = 14
"""Of a converted value, so that 97,000 yen is the very number that 9.7 万円 is."""
_MULTIPLIERS = [10.0**power for size in (3, 4, 6, 8, 9) for power in (size, -size)]
_FAR_APART = 300
"""Usual values that differ by this factor are nearer to a thousand times apart than to a hundred."""
_NEAR = 10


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


def conformed(ours: Column, theirs: Column, step: TableStep, first: Source) -> Conformed:
    """`theirs` is of the step's table, and `first` is the source of the table's first rows."""
    column = by_the_rules_of(step.table, theirs, ours, ours.kind)
    if column.kind != ours.kind:
        column = edits.set_kind(step.table.with_columns(column), column.key, ours.kind).column(column.key)
    if ours.kind != Kind.NUMBER:
        return Conformed(column)
    unit, our_unit = column.unit.name, ours.unit.name
    try:
        converted = converted_like(column, ours)
    except Refusal:
        raise Refusal(UNITS_CLASH(column=ours.name, source=step.title, found=unit, expected=our_unit)) from None
    converted_from = unit if our_unit and unit != our_unit else ""
    if converted_from:
        converted = replace(converted, cells=_rounded(converted.cells))
    their_title_unit = step.source.title_unit if step.source else ""
    stated_factor = _factor_between(unit or their_title_unit, our_unit or first.title_unit)
    if unit and our_unit:
        stated_factor = 1
    factors = _doubtful_factors(ours, converted, stated_factor)
    if factors and heading_unit(column) in SHARE_PLACES and factors[0] == 10.0 ** -SHARE_PLACES[unit]:
        # The values bear the heading out: its 20 is what our cells hold as 0.2.
        return Conformed(scaled(converted, factors[0]), converted_from)
    return Conformed(converted, converted_from, factors)


def _factor_between(theirs: str, ours: str) -> float:
    """1 unless both are known, and of one kind."""
    factor = unit_named(ours).size_of(theirs) if theirs and ours else 1
    return 1 if math.isnan(factor) else factor


def _doubtful_factors(ours: Column, theirs: Column, by_titles: float) -> tuple[float, ...]:
    """A title's unit need not be that of every column under it, so `by_titles` is only a possibility."""
    known, values = (column.cells.numbers[np.abs(column.cells.numbers) > 0] for column in (ours, theirs))
    if not (len(known) and len(values)):
        return ()
    ratio = float(np.median(np.abs(values)) / np.median(np.abs(known)))
    factors = [1.0, by_titles] if by_titles != 1 else []
    # Whole numbers, such as those of the months, are no shares.
    if not factors and (ours.format.unit or theirs.format.unit or (known % 1).any() or (values % 1).any()):
        factors = possible_factors(ours, (float(known.min()), float(known.max())), theirs, values)
    is_named_twice = ours.unit.name and theirs.unit.name
    if not is_named_twice and _are_far_apart(known, values, ratio * _likeliest(factors, ratio)):
        factors += [1.0, *(factor for factor in _MULTIPLIERS if 1 / _NEAR < factor * ratio < _NEAR)]
    return tuple(sorted(set(factors), key=lambda factor: abs(math.log(factor * ratio))))


def _likeliest(factors: Sequence[float], ratio: float) -> float:
    return min(factors, key=lambda factor: abs(math.log(factor * ratio)), default=1.0)


def _are_far_apart(known: Array, values: Array, ratio: float) -> bool:
    """`ratio` is that of their usual values. Columns that spread over many sizes don't count, as they overlap."""
    (known_low, known_high), (low, high) = (np.quantile(np.abs(side), [0.25, 0.75]) for side in (known, values))
    has_gap = low > _NEAR * known_high or known_low > _NEAR * high
    return bool(has_gap and max(ratio, 1 / ratio) >= _FAR_APART)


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

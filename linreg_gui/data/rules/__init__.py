"""The rules for cells, in the order in which they are tried. Each sees what the earlier ones made of the column."""

from collections import defaultdict
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Mask
from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.base.registry import instances_in
from linreg_gui.data.cells import Cells, text_cells
from linreg_gui.data.formats import Guess, Kind, Standing
from linreg_gui.data.parsing.kinds import retype
from linreg_gui.data.rules.amounts import MULTIPLIERS
from linreg_gui.data.rules.base import CellRule, Decide, Seen
from linreg_gui.data.rules.leftovers import NOT_UNDERSTOOD
from linreg_gui.data.rules.months import SEASONS
from linreg_gui.data.rules.strays import STRAY_UNITS
from linreg_gui.data.rules.units import MINUTES, MIXED_UNITS
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import narrowed

_ALL = instances_in(
    __name__, CellRule, "periods", "spoilt", "units", "amounts", "months", "labels", "missing", "strays", "leftovers"
)
CELL_RULES = {rule.name: rule for rule in _ALL}
UNIT_RULES = (MIXED_UNITS, MINUTES, MULTIPLIERS, STRAY_UNITS)
"""Those that hold for a table that is typed, as for a file."""
_MOST_SEPARATE_NOTICES = 8


def with_guesses(
    column: Column, counted: Mask, declined: Container[str] = (), rules: Sequence[CellRule] = _ALL
) -> Column:
    """Apply each rule whose evidence is strong, and note the others as questions."""
    seen = Seen(column, counted)
    for rule in rules:
        if any(name in declined for name in (rule.name, *rule.yields_to)):
            continue
        if rule is NOT_UNDERSTOOD and any(guess.rule == SEASONS.name for guess in column.format.guesses):
            continue
        is_asked = any(guess.standing == Standing.ASKED for guess in column.format.guesses)
        if (evidence := rule.evidence(seen)) is None or (is_asked and not evidence.is_sure):
            continue
        guess = Guess(rule.name, evidence.example, evidence.way, evidence.standing)
        column = _applied(column, guess)
        seen = Seen(column, counted)
    return column


def read_by(column: Column, guesses: Sequence[Guess]) -> Column:
    """Read the column afresh from what is written, with exactly these guesses."""
    form, originals = column.format, dict(column.format.originals)
    cells = replace(column.cells, texts=tuple(originals.get(text, text) for text in column.cells.texts))
    cells, form = retype(cells, form, form.kind if form.chosen and not form.guesses else None)
    return reduce(_applied, guesses, replace(column, cells=cells, format=form))


def decided(table: Table, decision: Decide) -> Table:
    def settled(guess: Guess) -> Guess:
        way = guess.way if decision.way is None else decision.way
        return replace(guess, standing=decision.standing, way=way) if guess.rule == decision.rule else guess

    changed = []
    for column in (table.column(key) for key in decision.keys if key in table.positions):
        old, new = column.format.guesses, tuple(map(settled, column.format.guesses))
        is_same = all(
            (before.is_applied, before.way) == (after.is_applied, after.way)
            for before, after in zip(old, new, strict=True)
        )
        is_same &= not CELL_RULES[decision.rule].reads_while_asking
        changed.append(replace(column, format=replace(column.format, guesses=new)) if is_same else read_by(column, new))
    return table.with_columns(*changed)


def guess_notices(table: Table) -> list[Notice]:
    """One for each rule, however many columns it concerns. Each column that is not understood has its own."""
    groups: dict[object, list[tuple[Column, Guess]]] = defaultdict(list)
    for column in table.columns:
        for guess in (guess for guess in column.format.guesses if guess.is_open):
            stands_alone = guess.rule == NOT_UNDERSTOOD.name and len(groups) < _MOST_SEPARATE_NOTICES
            groups[guess.rule, guess.standing, column.key if stands_alone else None].append((column, guess))
    return [_notice([column for column, _ in group], group[0][1]) for group in groups.values()]


def _notice(columns: list[Column], first_guess: Guess) -> Notice:
    return CELL_RULES[first_guess.rule].notice(
        columns=[column.name for column in columns],
        keys=[column.key for column in columns],
        example=first_guess.example,
        value=_example_value(columns[0], first_guess),
        way=first_guess.way,
        is_asked=first_guess.standing == Standing.ASKED,
    )


def _example_value(column: Column, guess: Guess) -> str:
    cells, rewritten = column.cells, {narrowed(old): new for new, old in column.format.originals}
    codes = [code for code, text in enumerate(cells.texts[:20_000]) if narrowed(text) == guess.example]
    rows = cells.text_rows[np.isin(cells.text_codes, codes)]
    value = column.value(int(rows[0])) if len(rows) else _value_of_lost_example(column, guess)
    if isinstance(value, str):
        return rewritten.get(guess.example) or value
    return column.unit.shown(float(f"{value:.7g}") if value % 1 else value)


def _value_of_lost_example(column: Column, guess: Guess) -> float | str:
    """Its cell has been typed over, or deleted."""
    alone = replace(column, cells=text_cells([guess.example]))
    with suppress(Refusal):
        alone = CELL_RULES[guess.rule].read(alone, guess.way) if guess.is_applied else alone
    if column.kind != Kind.TEXT and np.isnan(alone.cells.numbers[0]):
        alone = replace(column, cells=Cells(np.array([column.unit.read(guess.example, column.peers)])))
    return alone.value(0) or numerals.ABSENT


def _applied(column: Column, guess: Guess) -> Column:
    rule = CELL_RULES[guess.rule]
    if guess.is_applied or (guess.standing == Standing.ASKED and rule.reads_while_asking):
        column = rule.read(column, guess.way)
    return replace(column, format=replace(column.format, guesses=(*column.format.guesses, guess)))

"""Taking a newly read table into a project. Its columns are matched by name, so the models stay."""

import itertools
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.notices import Refusal
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import NO_TEXT, blank_cells
from linreg_gui.data.names import distinct_names
from linreg_gui.data.parsing.kinds import retype
from linreg_gui.data.parsing.rules import CELL_RULES, read_by
from linreg_gui.data.reading.source import Reading
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.project import Project
from linreg_gui.project.reshaping import with_new_shape


@dataclass(frozen=True)
class Losses:
    """What reloading would discard."""

    cells: int = 0
    """Changed or moved."""
    rows: int = 0
    """How many more or fewer there are than were read."""
    left_out: int = 0
    added_columns: tuple[str, ...] = ()
    deleted_columns: tuple[str, ...] = ()
    missing_columns: tuple[str, ...] = ()
    """Those of a model that the file no longer has."""
    is_unknown: bool = False
    """The project was reopened, so its table can't be compared with what was read."""


def reloaded(project: Project, reading: Reading) -> Project:
    """Names, chosen types and settled readings stay too."""
    old = {folded(column.name_in_source): column for column in reversed(project.table.columns) if not column.formula}
    keys, table, columns = itertools.count(max(project.table.positions) + 1), reading.table, []
    for column in table.columns:
        checkpoint()
        known = old.get(folded(column.name_in_source)) or old.get(folded(column.name))
        columns.append(_like(column, known) if known else replace(column, key=next(keys)))
    read = {column.key for column in columns}
    for column in (one for one in project.table.columns if one.formula):
        if all(key in read or project.table.column(key).formula for key in source_keys(project.table, column.key)):
            columns.append(replace(column, cells=blank_cells(len(table))))
    names = distinct_names([column.name for column in columns])
    table = replace(table, columns=tuple(column.named(name) for column, name in zip(columns, names, strict=True)))
    source = replace(project.source, understood=reading.understood, notices=reading.notices)
    return replace(with_new_shape(project, table), source=source)


def losses(project: Project, as_read: Table | None, new: Table) -> Losses:
    """`new` is the reloaded project's table."""
    table, used = project.table, {key for model in project.models for key in (*model.spec.keys, *model.spec.other_keys)}
    gone = [column for column in table.columns if column.key not in new.positions]
    if as_read is None:
        return Losses(missing_columns=tuple(column.name for column in gone if column.key in used), is_unknown=True)
    kept = [column for column in table.columns if column.key in as_read.positions and not column.formula]
    same_rows = len(table) == len(as_read)
    return Losses(
        cells=sum(_changed_cells(column, as_read.column(column.key)) for column in kept) if same_rows else 0,
        rows=len(table) - len(as_read),
        left_out=int((table.left_out != as_read.left_out).sum()) if same_rows else 0,
        added_columns=tuple(column.name for column in gone if column.key not in as_read.positions),
        deleted_columns=tuple(column.name for column in as_read.columns if column.key not in table.positions),
        missing_columns=tuple(column.name for column in gone if column.key in used and column.key in as_read.positions),
    )


def _like(column: Column, known: Column) -> Column:
    column = replace(column.named(known.name) if known.source_name else column, key=known.key)
    if decided := {guess.rule: guess for guess in known.format.guesses if not guess.is_open}:
        guesses = {guess.rule: guess for guess in column.format.guesses} | decided
        with suppress(Refusal):
            return read_by(column, [guesses[name] for name in CELL_RULES if name in guesses])
    if known.format.chosen and (column.kind != known.kind or column.format.doubt):
        cells, form = retype(column.cells, known.format, known.kind)
        return replace(column, cells=cells, format=form)
    return column


def _changed_cells(column: Column, original: Column) -> int:
    """A cell that is only read another way has the same text, and is not lost."""
    now, then = column.cells, original.cells
    if now is then:
        return 0
    checkpoint()
    places = {text: code for code, text in enumerate(then.texts)}
    codes = np.array([*(places.get(text, len(places)) for text in now.texts), NO_TEXT])[now.all_codes]
    same_text = (codes == then.all_codes) & (codes != NO_TEXT)
    return int((~(same_text | (now.numbers == then.numbers) | ~(now.filled | then.filled))).sum())

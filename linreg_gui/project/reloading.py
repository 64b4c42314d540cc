"""Taking a newly read table into a project. Its columns are matched by name, so the models stay."""

import itertools
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import attrgetter

import numpy as np

from linreg_gui.base.notices import Refusal
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import NO_TEXT, blank_cells
from linreg_gui.data.levels import levels_of
from linreg_gui.data.names import distinct_names
from linreg_gui.data.parsing.kinds import retype
from linreg_gui.data.reading.source import Reading
from linreg_gui.data.rules import CELL_RULES, read_by
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.project import Project
from linreg_gui.project.reshaping import with_new_shape
from linreg_gui.project.spec import Spec

_COMPARED_ROWS, _MOST_RENAMED = 100, 50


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
    computed_columns: tuple[str, ...] = ()
    """Those that are computed from a column that the file no longer has."""
    loses_target: bool = False
    loses_filter: bool = False
    is_unknown: bool = False
    """The project was reopened, so its table can't be compared with what was read."""


def reloaded(project: Project, reading: Reading) -> Project:
    """Names, chosen types and settled readings stay too."""
    earlier = _earlier_columns(project.table, reading.table)
    keys, table, columns = itertools.count(max(project.table.positions) + 1), reading.table, []
    for column in table.columns:
        checkpoint()
        known = earlier.get(column.key)
        columns.append(_like(column, known) if known else replace(column, key=next(keys)))
    read = {column.key for column in columns}
    for column in (one for one in project.table.columns if one.formula):
        if all(key in read or project.table.column(key).formula for key in source_keys(project.table, column.key)):
            columns.append(replace(column, cells=blank_cells(len(table))))
    names = distinct_names([column.name for column in columns])
    table = replace(table, columns=tuple(column.named(name) for column, name in zip(columns, names, strict=True)))
    source = replace(project.source, understood=reading.understood, notices=reading.notices)
    models = tuple(replace(one, spec=_with_its_references(one.spec, project.table, table)) for one in project.models)
    return replace(with_new_shape(replace(project, models=models), table), source=source)


def _earlier_columns(old: Table, new: Table) -> dict[int, Column]:
    """By the name in the file, then by the name in the project, and last by the cells, if the file has renamed it."""
    found, free = dict[int, Column](), {one.key: one for one in old.columns if not one.formula}
    for name_of in (attrgetter("name_in_source"), attrgetter("name")):
        named = {folded(name_of(one)): one for one in reversed(free.values())}
        for column in (one for one in new.columns if one.key not in found):
            if known := named.pop(folded(column.name_in_source), None) or named.pop(folded(column.name), None):
                found[column.key] = free.pop(known.key)
    rows = old.file_order[: min(len(new), _COMPARED_ROWS)].tolist()
    cells = {key: [one.shown(row) for row in rows] for key, one in itertools.islice(free.items(), _MOST_RENAMED)}
    for column in itertools.islice((one for one in new.columns if one.key not in found), _MOST_RENAMED):
        own = [column.shown(row) for row in range(len(rows))]
        alike = [key for key, known in cells.items() if key in free and _are_the_same(known, own)]
        if len(alike) == 1:
            found[column.key] = free.pop(alike[0])
    return found


def _are_the_same(old: list[str], new: list[str]) -> bool:
    """But for a few corrections. A column that is nearly all one value is like too many others."""
    usual = max(old, key=old.count, default="")
    agree = [one == other for one, other in zip(old, new, strict=True) if one != usual or other != usual]
    return len(agree) >= 3 and sum(agree) >= 0.8 * len(agree)


def _with_its_references(spec: Spec, old: Table, new: Table) -> Spec:
    """A new category must not change what the others are compared with."""
    for key in (key for key in spec.features if key in new.positions and spec.is_category(old.column(key))):
        before, after = (levels_of(table.column(key)) for table in (old, new))
        chosen = spec.categories_of(key)
        if chosen.reference is None and before and after and set(before.names[:1]) & set(after.names[1:]):
            others = (one for one in spec.categories if one.key != key)
            spec = replace(spec, categories=(*others, replace(chosen, reference=before.names[0])))
    return spec


def losses(project: Project, as_read: Table | None, new: Table) -> Losses:
    """`new` is the reloaded project's table."""
    table, specs = project.table, [model.spec for model in project.models]
    used = {key for spec in specs for one in (*spec.keys, *spec.other_keys) for key in source_keys(table, one)}
    gone = [column for column in table.columns if column.key not in new.positions and not column.formula]
    of_models = Losses(
        missing_columns=tuple(
            one.name for one in gone if one.key in used and (as_read is None or one.key in as_read.positions)
        ),
        computed_columns=tuple(one.name for one in table.columns if one.formula and one.key not in new.positions),
        loses_target=any(spec.target not in (None, *new.positions) for spec in specs),
        loses_filter=any(spec.filter and not spec.suited_to(new).filter for spec in specs),
    )
    if as_read is None:
        return replace(of_models, is_unknown=True)
    kept = [column for column in table.columns if column.key in as_read.positions and not column.formula]
    same_rows = len(table) == len(as_read)
    return replace(
        of_models,
        cells=sum(_changed_cells(column, as_read.column(column.key)) for column in kept) if same_rows else 0,
        rows=len(table) - len(as_read),
        left_out=int((table.left_out != as_read.left_out).sum()) if same_rows else 0,
        added_columns=tuple(column.name for column in gone if column.key not in as_read.positions),
        deleted_columns=tuple(column.name for column in as_read.columns if column.key not in table.positions),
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

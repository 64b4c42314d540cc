"""All that a Reload does, as one value. The question is worded from it, and then that same value is applied."""

import itertools
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.alike import read_like
from linreg_gui.data.cells import blank_cells
from linreg_gui.data.limits import check_size
from linreg_gui.data.names import distinct_names
from linreg_gui.data.reading.source import Reading
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.origin import Origin
from linreg_gui.project.project import Project
from linreg_gui.project.reloading.columns import ColumnMatch, match_columns
from linreg_gui.project.reloading.edited import Baseline, Edits, baseline_of
from linreg_gui.project.reloading.meanings import Change, changes_of_meaning, used_keys
from linreg_gui.project.reloading.references import with_references_kept
from linreg_gui.project.reloading.rows import RowMatch, match_rows_of
from linreg_gui.project.reshaping import following_the_table, has_default_model, with_new_shape
from linreg_gui.project.source import Source


@dataclass(frozen=True)
class Pairing:
    """A column of ours, and the file's column that it becomes."""

    before: str
    after: str
    """Its new name; or the file's, if it keeps one that the user gave it."""
    is_guessed: bool
    is_displaced: bool
    """It has had to give its name up to another column."""


@dataclass(frozen=True)
class ColumnFates:
    """By name. The user's own columns follow their rows, and the file's never take their place."""

    restored: tuple[str, ...] = ()
    """Deleted by the user, and still in the file."""
    missing: tuple[str, ...] = ()
    """Used by a model, and no longer in the file."""
    uncomputable: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    """Added by the user, in rows of which none was found."""
    thinned: tuple[str, ...] = ()
    """Added by the user, with cells in rows that were not found."""
    on_changed_rows: tuple[str, ...] = ()
    """Added by the user, with cells in rows that the file has changed."""
    namesakes: tuple[tuple[str, str], ...] = ()
    """The file's name for a column that is new, where one of ours has it already, and the name that it gets instead."""


@dataclass(frozen=True)
class RowFates:
    """Of the rows that the user has left out or brought back, by their numbers before the Reload."""

    lost: tuple[int, ...] = ()
    changed: tuple[int, ...] = ()
    """They stay as the user set them, although the file has changed their cells."""


@dataclass(frozen=True)
class SheetFates:
    """When another file takes the place of a workbook. By their titles."""

    replaced: tuple[tuple[str, str], ...] = ()
    """An old sheet, and the one of another name that stands in for it."""
    stale: tuple[str, ...] = ()
    """Of the old workbook, and still in use."""
    unused: tuple[str, ...] = ()
    """Of the new workbook, with the columns of one that is in use."""


@dataclass(frozen=True, eq=False)
class Plan:
    before: Project
    after: Project
    pairings: tuple[Pairing, ...] = ()
    edits: Edits = field(default_factory=Edits)
    columns: ColumnFates = ColumnFates()
    rows: RowFates = RowFates()
    changes: tuple[Change, ...] = ()
    loses_target: bool = False
    loses_filter: bool = False
    earlier: tuple["Plan", ...] = ()
    """What it does to the tables that were summarised or reshaped on the way to the project's."""
    sheets: SheetFates = SheetFates()
    is_remade: bool = False
    """Its table comes from a summary or a reshaping, and not straight from a file."""


def plan_reload(project: Project, reading: Reading, origin: Origin | None, source: Source) -> Plan:
    """`source` describes the new reading. Models, names, chosen types and settled readings stay."""
    old = project.table
    baseline = baseline_of(project, reading.table)
    is_same_sheet = _is_same_sheet(project.origin, origin)
    is_split_alike = source.understood.separator == project.source.understood.separator
    match = match_columns(baseline.table, reading.table, has_same_grid=is_same_sheet and is_split_alike)
    as_read = _keyed(reading.table, match, baseline, old)
    paired = [read_like(column, baseline.kept[column.key]) for column in as_read.columns if column.key in baseline.kept]

    @cache
    def rows() -> RowMatch:
        """From the project's table to the new one. Most Reloads have nothing that must follow its row."""
        pairs = [(baseline.comparable[column.key].cells, column.cells) for column in paired]
        return baseline.rows.then(match_rows_of(baseline.table, as_read, pairs))

    with_roles = (replace(column, role=baseline.kept[column.key].role) for column in paired)
    table, row_fates = as_read.with_columns(*with_roles), RowFates()
    if baseline.is_switched.any():
        table, row_fates = _with_rows_switched(table, old, baseline.is_switched, rows())
    added = _added(old, baseline)
    carried = [_carried(column, rows(), len(table)) for column in added if not _is_stranded(column, rows())]
    table = _with_users_columns(table, carried, old, baseline)

    after = replace(with_new_shape(project, table), source=source, origin=origin, as_read=as_read)
    is_another_way = source.chosen != project.source.chosen
    if is_another_way:
        after = following_the_table(project, after)
    # A model that the user never touched changes with another reading of the same cells, as they would expect.
    picks_afresh = is_another_way and is_same_sheet and has_default_model(project)
    if not picks_afresh:
        after = with_references_kept(project, after, rows)

    specs = [] if picks_afresh else [model.spec for model in project.models]
    used = set() if picks_afresh else used_keys(project)
    is_at_stake = not picks_afresh or any(column.formula for column in table.columns)
    return Plan(
        before=project,
        after=after,
        pairings=_pairings(reading.table, match, baseline, table) if is_at_stake else (),
        edits=baseline.edits,
        columns=_column_fates(old, table, as_read, baseline, match, used, rows),
        rows=row_fates,
        changes=changes_of_meaning(project, after) if is_at_stake else (),
        loses_target=any(spec.target not in (None, *table.positions) for spec in specs),
        loses_filter=any(spec.filter and not spec.suited_to(table).filter for spec in specs),
    )


def _added(old: Table, baseline: Baseline) -> list[Column]:
    return [column for column in old.columns if column.key not in baseline.kept and not column.is_derived]


def _column_fates(
    old: Table,
    table: Table,
    as_read: Table,
    baseline: Baseline,
    match: ColumnMatch,
    used: Container[int],
    rows: Callable[[], RowMatch],
) -> ColumnFates:
    added = _added(old, baseline)
    gone = [column for column in old.columns if column.key not in table.positions]
    carried = [column for column in added if column.key in table.positions]
    return ColumnFates(
        restored=_restored(match, baseline),
        missing=_names(column for column in gone if column.key in baseline.kept and column.key in used),
        uncomputable=_names(column for column in gone if column.formula),
        discarded=_names(column for column in added if column.key not in table.positions),
        thinned=_names(column for column in carried if (column.cells.filled & ~rows().is_found).any()),
        on_changed_rows=_names(column for column in added if (column.cells.filled & rows().is_changed).any()),
        namesakes=_namesakes(as_read, table, baseline),
    )


def _names(columns: Iterable[Column]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)


def _is_same_sheet(old: Origin | None, new: Origin | None) -> bool:
    """And it has not been written to since."""
    if old is None or new is None:
        return False
    return (old.source, old.stamp, old.options.sheet) == (new.source, new.stamp, new.options.sheet)


def _restored(match: ColumnMatch, baseline: Baseline) -> tuple[str, ...]:
    keys = set(match.old_keys.values()) - baseline.kept.keys()
    return _names(column for column in baseline.table.columns if column.key in keys)


def _namesakes(as_read: Table, table: Table, baseline: Baseline) -> tuple[tuple[str, str], ...]:
    new = (column for column in as_read.columns if column.key not in baseline.kept and not column.neutral_name)
    return tuple((column.name, table.names[column.key]) for column in new if column.name != table.names[column.key])


def _keyed(new: Table, match: ColumnMatch, baseline: Baseline, old: Table) -> Table:
    """Each column with the key that the models know it by, or with one that no column has had."""
    unused = itertools.count(max([*old.positions, *baseline.table.positions]) + 1)
    columns = []
    for column in new.columns:
        key = match.old_keys.get(column.key)
        columns.append(replace(column, key=key if key is not None and key in baseline.kept else next(unused)))
    return replace(new, columns=tuple(columns))


def _with_rows_switched(new: Table, old: Table, is_switched: Mask, rows: RowMatch) -> tuple[Table, RowFates]:
    is_followed = is_switched & rows.is_found
    left_out = new.left_out.copy()
    left_out[rows.places[is_followed]] = np.where(old.left_out[is_followed] == LeftOut.NO, LeftOut.NO, LeftOut.BY_USER)
    fates = RowFates(
        lost=tuple(old.row_numbers[is_switched & ~rows.is_found].tolist()),
        changed=tuple(old.row_numbers[is_followed & rows.is_changed].tolist()),
    )
    return replace(new, left_out=left_out), fates


def _is_stranded(column: Column, rows: RowMatch) -> bool:
    filled = column.cells.filled
    return bool(filled.any() and not (filled & rows.is_found).any())


def _carried(column: Column, rows: RowMatch, count: int) -> Column:
    checkpoint()
    return replace(column, cells=rows.carried(column.cells, count))


def _with_users_columns(new: Table, added: list[Column], old: Table, baseline: Baseline) -> Table:
    """With the added and the computed columns, and the names that the user gave. The file's names give way to those."""
    looked_up = [replace(column, cells=blank_cells(len(new))) for column in old.columns if column.link]
    users = {column.key: column for column in (*added, *looked_up)}
    present = {*new.positions, *users}
    for column in (column for column in old.columns if column.formula):
        if all(key in present or old.column(key).formula for key in source_keys(old, column.key)):
            users[column.key] = replace(column, cells=blank_cells(len(new)))
    check_size(len(new), len(new.columns) + len(users))

    names = {key: column.name for key, column in users.items()}
    names |= {key: column.name for key, column in baseline.kept.items() if column.source_name and key in present}
    others = [column for column in new.columns if column.key not in names]
    names |= zip((c.key for c in others), distinct_names(_names(others), names.values()), strict=True)
    columns = (*new.columns, *(users[key] for key in old.positions if key in users))
    return replace(new, columns=tuple(column.named(names[column.key]) for column in columns))


def _pairings(read: Table, match: ColumnMatch, baseline: Baseline, table: Table) -> tuple[Pairing, ...]:
    bearers = {folded(column.name): column.key for column in table.columns}
    pairings = []
    for column in read.columns:
        if (key := match.old_keys.get(column.key)) is not None and (known := baseline.kept.get(key)):
            after = column.name if known.source_name else table.names[key]
            is_displaced = bearers.get(folded(known.name), key) != key
            pairings.append(Pairing(known.name, after, column.key in match.guessed, is_displaced))
    return tuple(pairings)

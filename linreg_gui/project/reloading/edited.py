"""Telling what the user has done to a table from what its file held."""

from dataclasses import dataclass, field, replace

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.alike import read_like
from linreg_gui.data.cells import NO_TEXT
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.project.project import Project
from linreg_gui.project.reloading.columns import has_stand_in_name
from linreg_gui.project.reloading.rows import RowMatch, match_rows_of


@dataclass(frozen=True)
class Edits:
    """Those that Reload discards, since the file has the last word on its own cells."""

    cells: int = 0
    has_other_rows: bool = False
    """Rows were added or deleted."""
    is_sorted: bool = False
    is_unknown: bool = False
    """The project was reopened, so its table can't be compared with what was read."""
    columns: tuple[str, ...] = field(default=(), compare=False)
    """The names of those that the `cells` are in."""


@dataclass(frozen=True, eq=False)
class Baseline:
    """The file as it was last read, beside the table that the user has made of it."""

    table: Table
    """Its columns bear the project's names."""
    kept: dict[int, Column]
    """By key, the project's columns that came from it. The others are the user's own."""
    comparable: dict[int, Column]
    """Its columns of those keys, read as the user has chosen."""
    rows: RowMatch
    """From the project's table to it."""
    is_switched: Mask
    """The project's rows that the user has left out or brought back."""
    edits: Edits


def baseline_of(project: Project, new: Table) -> Baseline:
    table, as_read = project.table, project.as_read
    if as_read is None:
        return _stand_in_baseline(table, new)
    kept = {
        column.key: column
        for column in table.columns
        if column.key in as_read.positions and _came_from(column, as_read.column(column.key))
    }
    comparable = {key: read_like(as_read.column(key), column) for key, column in kept.items()}
    pairs = [(column.cells, comparable[key].cells) for key, column in kept.items()]
    # Whatever moves a row makes every column anew.
    is_unmoved = any(column.cells is as_read.column(key).cells for key, column in kept.items())
    rows = RowMatch.unmoved(len(table)) if is_unmoved else match_rows_of(table, as_read, pairs)

    counts = {c.name: int((_changed(c, comparable[key], rows) & rows.is_found).sum()) for key, c in kept.items()}
    places = rows.places[rows.is_found]
    edits = Edits(
        cells=sum(counts.values()),
        has_other_rows=not len(table) == len(as_read) == len(places),
        is_sorted=bool((np.diff(places) < 0).any()),
        columns=tuple(name for name, count in counts.items() if count),
    )
    was_left_out = np.append(as_read.left_out, LeftOut.NO)[rows.places]
    named = as_read.with_columns(*(as_read.column(key).named(column.name) for key, column in kept.items()))
    return Baseline(named, kept, comparable, rows, table.left_out != was_left_out, edits)


def _stand_in_baseline(table: Table, new: Table) -> Baseline:
    """A reopened project has only its own table to go by."""
    # Reshaping makes columns that look as if they had been added.
    reshaped = {column.name_in_source for column in new.columns if _looks_added(column)}
    kept = {
        column.key: column
        for column in table.columns
        if not column.is_derived and (not _looks_added(column) or column.name_in_source in reshaped)
    }
    rows, is_switched = RowMatch.unmoved(len(table)), table.left_out == LeftOut.BY_USER
    return Baseline(replace(table, columns=tuple(kept.values())), kept, kept, rows, is_switched, Edits(is_unknown=True))


def _came_from(column: Column, original: Column) -> bool:
    """The key alone doesn't tell, since an added column may get that of a deleted one."""
    is_same = column.name_in_source == original.name_in_source and _looks_added(column) == _looks_added(original)
    return is_same and not column.is_derived


def _looks_added(column: Column) -> bool:
    """It began without a name, and stands nowhere in the sheet."""
    return column.place is None and bool(column.neutral_name or column.source_name) and has_stand_in_name(column)


def _changed(column: Column, original: Column, rows: RowMatch) -> Mask:
    """A cell that is only read another way has the same text, and is not lost."""
    now = column.cells
    if now is original.cells:
        return np.zeros(len(now), dtype=bool)
    checkpoint()
    then = original.cells.take(rows.places)
    places = {text: code for code, text in enumerate(then.texts)}
    codes = np.array([*(places.get(text, len(places)) for text in now.texts), NO_TEXT])[now.all_codes]
    has_same_text = (codes == then.all_codes) & (codes != NO_TEXT)
    is_changed: Mask = ~(has_same_text | (now.numbers == then.numbers) | ~(now.filled | then.filled))
    return is_changed

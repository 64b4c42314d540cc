"""Putting the rows of further sources under a table, and changing or removing them without losing an edit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.base.i18n import tr
from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import Notice
from linreg_gui.base.progress import checkpoint
from linreg_gui.data import edits
from linreg_gui.data.cells import Cells, blank_cells, joined, text_cells
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.hashes import cell_hashes
from linreg_gui.data.limits import check_size
from linreg_gui.data.table import FIRST_SOURCE, Column, RowOrigins, Table
from linreg_gui.project.combining.blocks import (
    Block,
    BlockMaker,
    append_of,
    label_column_of,
    recorded_label,
    with_date_orders_shown,
)
from linreg_gui.project.combining.steps import TableStep
from linreg_gui.project.source import Source


@dataclass(frozen=True, eq=False)
class Stacked:
    table: Table
    as_read: Table | None
    steps: list[TableStep]
    lost_cells: int
    """Those that the user had changed in rows that are now gone."""


def restacked(
    table: Table,
    as_read: Table | None,
    first: Source,
    old: Sequence[TableStep],
    new: Sequence[TableStep],
    label_column: str | None = None,
) -> Stacked:
    """From a table that has the rows of the `old` steps to one that has those of the `new`.

    `label_column` is the user's new choice for all of them.
    """
    if label_column is None:
        old_ids = {step.id for step in old}
        label_column = recorded_label(table, old) or label_column_of([step for step in new if step.id not in old_ids])
    if as_read is not None and not recorded_label(table, old):
        as_read = without_column(as_read, label_column_of(old))
    remarks: dict[int, list[Notice]] = {}
    for step in new:
        table, remarks[step.id] = with_date_orders_shown(table, step)
    maker = BlockMaker(table, as_read, first, [step.id for step in old], label_column_of(old))
    only_adds = list(new[: len(old)]) == list(old)
    old_blocks = [] if only_adds else maker.blocks(old, settled=old)
    blocks = maker.blocks(new, settled=old)
    if only_adds:
        old_blocks = blocks[: len(old)]
    change = _Change(old_blocks, blocks, maker.remade, first, label_column if new else "")
    lost_cells = change.lost_cells(table)
    stacked = change.applied(table, first_free_key(table, as_read))
    if as_read is not None:
        as_read = change.applied(as_read, first_free_key(table, as_read))
    steps = [replace(block.step, notices=(*block.step.notices, *remarks[block.step.id])) for block in blocks]
    if only_adds:
        steps[: len(old)] = old
    steps = [replace(step, action=replace(append_of(step), label_column=label_column)) for step in steps]
    return Stacked(stacked, as_read, steps, lost_cells)


def without_column(table: Table, name_in_source: str) -> Table:
    columns = tuple(column for column in table.columns if column.name_in_source != name_in_source)
    return table if len(columns) == len(table.columns) else replace(table, columns=columns)


def first_free_key(*tables: Table | None) -> int:
    return max(key for table in tables if table is not None for key in table.positions) + 1


def origins_of(table: Table) -> RowOrigins:
    return table.origins or RowOrigins(np.full(len(table), FIRST_SOURCE, dtype=np.int32), table.row_numbers, {})


def _rows_from(table: Table, block: Block) -> tuple[Rows, Rows]:
    """The table's rows that came from this source, and the place of each there."""
    origins = origins_of(table)
    rows = np.flatnonzero(origins.sources == block.step.id)
    return rows, block.step.table.row_numbers.searchsorted(origins.numbers[rows])


def _cells_of(block: Block, key: int, places: Rows) -> Cells:
    return block.cells[key].take(places) if key in block.cells else blank_cells(len(places))


def _is_edited(column: Column, rows: Rows, block: Block, places: Rows) -> Mask:
    return np.asarray(cell_hashes(column.cells.take(rows)) != cell_hashes(_cells_of(block, column.key, places)))


class _Change:
    """It is made to the table and to the table as read alike, so that Reload still tells the user's edits."""

    def __init__(
        self, old: Sequence[Block], new: Sequence[Block], remade: dict[int, Column], first: Source, label_column: str
    ) -> None:
        self._old = {block.step.id: block for block in old}
        self._new = {block.step.id: block for block in new}
        self._remade = remade
        self._first = first
        self._old_label, self._label = label_column_of([block.step for block in old]), label_column

    def lost_cells(self, table: Table) -> int:
        count = 0
        for block in self._old.values():
            rows, places = _rows_from(table, block)
            is_gone = ~self._stays(block, places)
            typed = (c for c in table.columns if not c.is_derived and c.name_in_source != self._old_label)
            count += sum(int(_is_edited(column, rows[is_gone], block, places[is_gone]).sum()) for column in typed)
        return count

    def applied(self, table: Table, free_key: int) -> Table:
        table = self._with_columns(table, free_key)
        is_gone = np.zeros(len(table), dtype=bool)
        for old in self._old.values():
            rows, places = _rows_from(table, old)
            is_gone[rows] = ~self._stays(old, places)
            new = self._new.get(old.step.id)
            if new and new.step.action != old.step.action:
                table = _with_cells_changed(table, rows, places, old, new)
        if is_gone.any():
            table = edits.delete_rows(table, is_gone)
        table = self._without_emptied_columns(self._with_added_rows(table))
        return self._with_labels(table, max([free_key, *(key + 1 for key in self._remade)]))

    def _stays(self, old: Block, places: Rows) -> Mask:
        new = self._new.get(old.step.id)
        return np.zeros(len(places), dtype=bool) if new is None else new.is_taken[places]

    def _with_columns(self, table: Table, free_key: int) -> Table:
        """A column that an earlier step brought and the user deleted stays away."""
        blank = blank_cells(len(table))
        used = {key for block in self._new.values() for key in block.cells}
        wanted = used - {key for block in self._old.values() for key in block.cells}
        added = [replace(c, cells=blank) for key, c in self._remade.items() if key >= free_key and key in wanted]
        typed = [replace(c, format=self._remade[c.key].format) for c in table.columns if c.key in self._remade]
        return replace(table, columns=(*table.with_columns(*typed).columns, *added))

    def _with_added_rows(self, table: Table) -> Table:
        added = []
        for step_id, block in self._new.items():
            had = self._old[step_id].is_taken if step_id in self._old else False
            added.append((block, np.flatnonzero(block.is_taken & np.logical_not(had))))
        count = sum(len(places) for _, places in added)
        check_size(len(table) + count, len(table.columns) + int(bool(self._label and not self._old_label)))
        require_memory(8 * (len(table) + count) * len(table.columns))
        columns = []
        for column in table.columns:
            checkpoint()
            parts = [_cells_of(block, column.key, places) for block, places in added if len(places)]
            columns.append(replace(column, cells=joined([column.cells, *parts]).without_unused_texts()))
        known = origins_of(table)
        origins = RowOrigins(
            np.concatenate([known.sources, *(np.full(len(places), b.step.id, np.int32) for b, places in added)]),
            np.concatenate([known.numbers, *(block.step.table.row_numbers[places] for block, places in added)]),
            {key: name for key, name in known.names.items() if key not in self._old} | self._source_names(),
        )
        following = np.arange(1, count + 1)
        return Table(
            tuple(columns),
            np.append(table.row_numbers, table.row_numbers[-1] + following),
            np.concatenate([table.left_out, *(block.step.table.left_out[places] for block, places in added)]),
            None if table.arrival is None else np.append(table.arrival, table.arrival.max() + following),
            origins if origins.names else None,
        )

    def _source_names(self) -> dict[int, str]:
        """The sheet is named where the file alone doesn't tell."""
        sources = {step_id: block.step.source for step_id, block in self._new.items() if block.step.source}
        files = [self._first.name, *(source.name for source in sources.values())]
        return {key: source.title if files.count(source.name) > 1 else source.name for key, source in sources.items()}

    def _without_emptied_columns(self, table: Table) -> Table:
        """Those that only a source that is gone had filled."""
        old_keys, keys = ({key for block in side.values() for key in block.cells} for side in (self._old, self._new))
        emptied = {
            position
            for position, column in enumerate(table.columns)
            if column.key in old_keys - keys and column.place is None and not column.cells.filled.any()
        }
        return edits.delete_columns(table, emptied) if emptied else table

    def _with_labels(self, table: Table, key: int) -> Table:
        """A label that is there already may be the user's, and stays."""
        labels = next((c for c in table.columns if self._old_label and c.name_in_source == self._old_label), None)
        if not self._label:
            return replace(table, columns=tuple(column for column in table.columns if column is not labels))
        if labels is None:
            labels = Column(key, self._label, blank_cells(len(table)), ColumnFormat(Kind.TEXT, chosen=True))
            table = replace(table, columns=(*table.columns, labels))
        titles = {step_id: block.step.title for step_id, block in self._new.items()}
        titles[FIRST_SOURCE] = self._first.title or tr("Pasted")
        sources = origins_of(table).sources
        by_source = text_cells(titles.get(source, "") for source in range(max(*titles, sources.max()) + 2))
        rows = np.flatnonzero(~labels.cells.filled)
        cells = joined([labels.cells.replaced(rows, by_source.take(sources[rows].astype(np.intp)))])
        return table.with_columns(replace(labels, cells=cells))


def _with_cells_changed(table: Table, rows: Rows, places: Rows, old: Block, new: Block) -> Table:
    """Where a source's columns are matched another way. A cell that the user has changed stays."""
    changed = []
    for column in table.columns:
        if column.key in old.cells or column.key in new.cells:
            is_as_read = ~_is_edited(column, rows, old, places)
            cells = column.cells.replaced(rows[is_as_read], _cells_of(new, column.key, places[is_as_read]))
            changed.append(replace(column, cells=joined([cells]).without_unused_texts()))
    return table.with_columns(*changed)

"""What each further source has to add under a table: its cells by our columns, without the rows that it repeats."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.base.progress import checkpoint
from linreg_gui.data import edits
from linreg_gui.data.alike import read_like
from linreg_gui.data.cells import Cells
from linreg_gui.data.doubts import table_notices
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import NO_SOURCE, Column, LeftOut, Table
from linreg_gui.data.words import folded
from linreg_gui.project.combining.lookup import their_column
from linreg_gui.project.combining.notices import (
    COLUMNS_BROUGHT,
    COLUMNS_NOT_SHARED,
    DATE_ORDER_SHOWN,
    MATCHED_TWICE,
    NO_COLUMN_SHARED,
    REPEATS_DIFFER,
    ROWS_AMID_REPEATS,
    ROWS_MAY_REPEAT,
    ROWS_REPEATED,
    UNIT_CONVERTED,
    UNIT_IN_DOUBT,
)
from linreg_gui.project.combining.pairing import cells_under, conformed, paired, scaled
from linreg_gui.project.combining.repeats import Repeat, Twins, repeated_block
from linreg_gui.project.combining.steps import Append, ColumnPair, TableStep
from linreg_gui.project.source import Source


@dataclass(frozen=True, eq=False)
class Block:
    step: TableStep
    """With all its pairs, and what it has to say."""
    cells: dict[int, Cells]
    """By our keys, for all the rows of its source."""
    is_taken: Mask


def append_of(step: TableStep) -> Append:
    assert isinstance(step.action, Append)
    return step.action


def label_column_of(steps: Sequence[TableStep]) -> str:
    """The steps of one table share it."""
    return next(filter(None, (append_of(step).label_column for step in steps)), "")


def recorded_label(table: Table, steps: Sequence[TableStep]) -> str:
    """Empty once the user has deleted that column, which ends the record."""
    name = label_column_of(steps)
    return name if any(column.name_in_source == name for column in table.columns) else ""


def known_columns(table: Table, as_read: Table | None) -> list[Column]:
    """With those that the user has deleted, which Reload brings back."""
    names = {column.name_in_source for column in table.columns}
    read = as_read.columns if as_read is not None else ()
    return [*table.columns, *(c for c in read if c.name_in_source not in names and c.key not in table.positions)]


def with_date_orders_shown(table: Table, step: TableStep) -> tuple[Table, list[Notice]]:
    """A file in which no day is above 12 learns its order from the next one."""
    notices = []
    doubted = {c.name_in_source: c for c in table.columns if c.kind == Kind.DATE and c.format.doubt}
    for pair in paired(table.columns, step.table, append_of(step).pairs) if doubted else ():
        ours, theirs = doubted.get(pair.ours), their_column(step.table, pair.theirs)
        if ours and not theirs.format.doubt and theirs.peers.order in (ours.format.order, ours.format.other_order):
            table = edits.settle(table, ours.key, other_way=theirs.peers.order != ours.format.order)
            notices.append(DATE_ORDER_SHOWN(column=ours.name, source=step.title))
    return table, notices


class BlockMaker:
    """For the sources of one table, in their order. The columns that they bring get their keys here."""

    def __init__(
        self, table: Table, as_read: Table | None, first: Source, added: Sequence[int], label_column: str
    ) -> None:
        """`added` are the ids of the steps whose rows the table has."""
        self._columns = {column.key: column for column in known_columns(table, as_read)}
        self._first_source = first
        self._label_column = label_column
        self._shown_keys = set(table.positions)
        self._first = _first_cells(table, as_read, added)
        self.remade: dict[int, Column] = {}
        """By key, the columns that are new or were empty, each as the first source that fills it has it."""

    def blocks(self, steps: Sequence[TableStep], settled: Sequence[TableStep]) -> list[Block]:
        """A step that is `settled` has been made before, and asks no more questions."""
        blocks: list[Block] = []
        for step in steps:
            checkpoint()
            blocks.append(self._conformed(step, is_settled=step in settled))
        sources = [self._first, *(_data_cells(block.cells, block.step.table) for block in blocks)]
        twins = Twins(sources)
        for place, block in enumerate(blocks, 1):
            checkpoint()
            if not append_of(block.step).keeps_repeats:
                earlier = [sources[other] for other in range(place) if twins.may_share_rows(other, place)]
                blocks[place - 1] = _without_repeats(block, sources[place], earlier)
        return blocks

    def _conformed(self, step: TableStep, is_settled: bool) -> Block:
        append, source = append_of(step), step.title
        pairs = paired(list(self._columns.values()), step.table, append.pairs)
        by_name = {folded(c.name_in_source): c for c in self._columns.values() if not c.is_derived}
        if not (is_settled or any(folded(pair.ours) in by_name for pair in pairs)):
            raise Refusal(NO_COLUMN_SHARED(source=source))
        if twice := [name for name, count in Counter(pair.ours for pair in pairs).items() if name and count > 1]:
            raise Refusal(MATCHED_TWICE(source=source, column=twice[0]))
        cells, notices, doubted, brought = {}, [], [], []
        for pair in (pair for pair in pairs if pair.ours):
            ours, theirs = by_name.get(folded(pair.ours)), their_column(step.table, pair.theirs)
            if ours is None or not ours.cells.filled.any():
                ours = self._remade(ours, theirs, pair.ours)
                cells[ours.key] = theirs.cells
                brought.append(ours.name)
                continue
            read, remarks = self._read_under(ours, theirs, pair, step, is_settled)
            cells[ours.key] = cells_under(ours, theirs, read)
            notices += remarks
            doubted.append(_with_open_doubts(read, ours))
        if lacking := self._lacking(cells):
            notices.append(COLUMNS_NOT_SHARED(source=source, columns=lacking))
        if brought:
            notices.append(COLUMNS_BROUGHT(source=source, columns=brought))
        all_kept = np.zeros(len(step.table), dtype=np.uint8)
        cell_notices = table_notices(Table(tuple(doubted), step.table.row_numbers, all_kept))
        action = replace(append, pairs=pairs)
        step = replace(step, action=action, notices=tuple(notices), cell_notices=tuple(cell_notices))
        return Block(step, cells, np.ones(len(step.table), dtype=bool))

    def _remade(self, ours: Column | None, theirs: Column, name: str) -> Column:
        if ours is None:
            ours = Column(max(self._columns) + 1, name, theirs.cells, caption=theirs.caption)
            self._shown_keys.add(ours.key)
        remade = replace(ours, cells=theirs.cells, format=theirs.format)
        self._columns[ours.key] = self.remade[ours.key] = remade
        return remade

    def _lacking(self, cells: dict[int, Cells]) -> list[str]:
        columns = (self._columns[key] for key in sorted(self._shown_keys - cells.keys()))
        typed = (c for c in columns if not c.is_derived and c.name_in_source != self._label_column)
        return [column.name for column in typed if column.cells.filled.any()]

    def _read_under(
        self, ours: Column, theirs: Column, pair: ColumnPair, step: TableStep, is_settled: bool
    ) -> tuple[Column, list[Notice]]:
        read, notices = conformed(ours, theirs, step, self._first_source), []
        if read.converted_from:
            facts = {"found": read.converted_from, "expected": ours.unit.name}
            notices.append(UNIT_CONVERTED(column=ours.name, source=step.title, **facts))
        if pair.factor and (is_settled or any(math.isclose(pair.factor, factor) for factor in read.factors)):
            return scaled(read.column, pair.factor), notices
        if read.factors and read.factors[0] != 1 and not is_settled:
            example = theirs.cells.written(int(np.argmax(np.abs(theirs.cells.numbers) > 0)))
            raise Refusal(UNIT_IN_DOUBT(column=ours.name, source=step.title, example=example))
        return read.column, notices


def _with_open_doubts(read: Column, ours: Column) -> Column:
    """Without what our column has decided, or asks about for both."""
    is_decided = ours.peers.order == read.format.order if ours.kind == Kind.DATE else bool(ours.format.settled)
    known_rules = {guess.rule for guess in ours.format.guesses}
    guesses = tuple(guess for guess in read.format.guesses if guess.rule not in known_rules)
    return replace(read, format=replace(read.format, doubt="" if is_decided else read.format.doubt, guesses=guesses))


def _data_rows(table: Table) -> Rows:
    return np.flatnonzero(table.kept & ~table.empty_among(table.kept))


def _data_cells(cells: dict[int, Cells], table: Table) -> dict[int, Cells]:
    rows = _data_rows(table)
    return cells if len(rows) == len(table) else {key: part.take(rows) for key, part in cells.items()}


def _first_cells(table: Table, as_read: Table | None, added: Sequence[int]) -> dict[int, Cells]:
    """The first source's rows of data, as nearly as it is known how the file had them."""
    first = table if as_read is None else as_read
    first = replace(first, left_out=np.where(first.left_out == LeftOut.BY_USER, LeftOut.NO, first.left_out))
    is_wanted = np.zeros(len(first), dtype=bool)
    is_wanted[_data_rows(first)] = True
    if first.origins:
        is_wanted &= ~np.isin(first.origins.sources, [*added, NO_SOURCE])
    rows = first.file_order[is_wanted[first.file_order]]
    shared = [column for column in first.columns if column.key in table.positions and not column.is_derived]
    shared = [column for column in shared if column.place] or shared
    cells = {column.key: read_like(column, table.column(column.key)).cells.take(rows) for column in shared}
    return {key: part for key, part in cells.items() if part.filled.any()}


def _without_repeats(block: Block, cells: dict[int, Cells], earlier: Sequence[dict[int, Cells]]) -> Block:
    """`cells` are those of its rows of data."""
    step, table, rows = block.step, block.step.table, _data_rows(block.step.table)
    is_repeated, is_changed, is_amid, may_repeat = np.zeros((4, len(table)), dtype=bool)
    for part in earlier:
        if repeat := _repeat_in_all_columns(part, cells):
            is_amid[rows[repeat.rows[0]] : rows[repeat.rows[-1]] + 1] = True
            is_repeated[rows[repeat.rows]] = True
            is_changed[rows[repeat.rows[repeat.is_changed]]] = True
        elif repeat := _repeat_in_shared_columns(part, cells):
            may_repeat[rows[repeat.rows[~repeat.is_changed]]] = True
    # A total amid the repeated rows goes with them.
    is_taken = ~is_amid
    is_taken[rows] = ~is_repeated[rows]
    notices = []
    if count := int(is_repeated.sum()):
        notices.append(ROWS_REPEATED(source=step.title, count=count, added=len(rows) - count))
    if is_changed.any():
        notices.append(REPEATS_DIFFER(source=step.title, rows=table.cite(is_changed)))
    if (is_amid & is_taken).any():
        notices.append(ROWS_AMID_REPEATS(source=step.title, rows=table.cite(is_amid & is_taken)))
    if count := int((may_repeat & is_taken).sum()):
        notices.append(ROWS_MAY_REPEAT(source=step.title, count=count))
    return Block(replace(step, notices=(*notices, *step.notices)), block.cells, is_taken)


def _repeat_in_all_columns(earlier: dict[int, Cells], new: dict[int, Cells]) -> Repeat | None:
    """Where each has a column of its own, only its cells tell a new name from other figures for the same shops."""
    pairs = [(earlier[key], cells) for key, cells in new.items() if key in earlier]
    only_earlier = [cells for key, cells in earlier.items() if key not in new]
    only_new = [cells for key, cells in new.items() if key not in earlier]
    if not pairs:
        return None
    old_side, new_side = zip(*pairs, *zip(only_earlier, only_new, strict=False), strict=True)
    return repeated_block(old_side, new_side)


def _repeat_in_shared_columns(earlier: dict[int, Cells], new: dict[int, Cells]) -> Repeat | None:
    """Only where that leaves out a column of each."""
    keys = [key for key in new if key in earlier]
    if not 0 < len(keys) < min(len(earlier), len(new)):
        return None
    return repeated_block([earlier[key] for key in keys], [new[key] for key in keys])

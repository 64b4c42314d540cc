"""Columns that are looked up in another table. Like computed ones, they follow their keys through every edit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.base.i18n import tr
from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.alike import read_like
from linreg_gui.data.cells import Cells, blank_cells
from linreg_gui.data.days import date_text
from linreg_gui.data.doubts import table_notices
from linreg_gui.data.formats import Kind
from linreg_gui.data.limits import check_size
from linreg_gui.data.names import distinct_names, stand_in_name
from linreg_gui.data.reading.notices import MOST_CITED
from linreg_gui.data.table import Column, LeftOut, Link, Table
from linreg_gui.data.words import folded
from linreg_gui.project.combining.groups import Coverage, Groups, cells_at, combined, coverage
from linreg_gui.project.combining.keys import NO_KEY, comparable, joint_codes, key_codes, key_texts
from linreg_gui.project.combining.notices import KEYS_REPEAT, KEYS_UNMATCHED, MATCHED_BY_PERIOD, STEP_NEEDS_COLUMN
from linreg_gui.project.combining.periods import Periods, shared_periods
from linreg_gui.project.combining.steps import Combine, Lookup, TableStep, last_stage
from linreg_gui.project.formulas.columns import recomputed


@dataclass(frozen=True, eq=False)
class Match:
    """Which rows of the other table go with each of ours."""

    ours: Rows
    """Each row's group, or NO_KEY."""
    theirs: Groups
    our_keys: list[Column]
    their_keys: list[Column]
    counted: Mask
    """Our rows that hold data."""
    periods: Periods | None
    date_place: int
    """Among the keys, of the one that goes by these periods."""

    @property
    def sizes(self) -> Rows:
        """How many of their rows each of ours has."""
        return np.append(self.theirs.sizes, 0)[self.ours]

    @property
    def is_unmatched(self) -> Mask:
        return np.asarray((self.sizes == 0) & self.counted)

    @property
    def unmatched_keys(self) -> list[str]:
        return key_texts(self.our_keys, self.ours, self.is_unmatched, MOST_CITED)

    @property
    def repeated_keys(self) -> list[str]:
        return key_texts(self.our_keys, self.ours, self.sizes > 1, MOST_CITED)


def their_column(other: Table, name: str) -> Column:
    for column in other.columns:
        if folded(column.name_in_source) == folded(name):
            return column
    raise Refusal(STEP_NEEDS_COLUMN(column=name))


def matched(table: Table, other: Table, lookup: Lookup) -> Match:
    pairs = [comparable(table.column(pair.ours), their_column(other, pair.theirs)) for pair in lookup.keys]
    periods, date_place, parts = None, 0, []
    for place, (ours, theirs) in enumerate(pairs):
        compared = [ours, theirs]
        if ours.kind == Kind.DATE and periods is None:
            periods = shared_periods(ours.cells.numbers, theirs.cells.numbers[other.kept], lookup.dates)
            if periods:
                date_place = place
                compared = [replace(column, cells=Cells(periods.starts(column.cells.numbers))) for column in compared]
        parts.append(np.concatenate(key_codes(compared)))
    codes = joint_codes(parts)
    our_codes = codes[: len(table)]
    groups = Groups(codes[len(table) :], int(codes.max()) + 1).among(other.kept)
    counted = table.kept | (table.left_out == LeftOut.BY_USER)
    typed = replace(table, columns=tuple(column for column in table.columns if not column.is_derived))
    counted &= ~typed.empty_among(our_codes == NO_KEY)
    our_keys = [table.column(pair.ours) for pair in lookup.keys]
    return Match(our_codes, groups, our_keys, [theirs for _, theirs in pairs], counted, periods, date_place)


def linked_columns(table: Table, step_id: int) -> list[Column]:
    return [column for column in table.columns if column.link and column.link.step == step_id]


def offered_columns(other: Table, lookup: Lookup) -> list[str]:
    """All but the key. A table of nothing else can still have its rows counted."""
    keys = {folded(pair.theirs) for pair in lookup.keys}
    names = [column.name_in_source for column in other.columns if folded(column.name_in_source) not in keys]
    return names or [lookup.keys[0].theirs]


def with_links(table: Table, step: TableStep, names: Sequence[str], first_key: int) -> Table:
    """With just these columns of the step's table. New ones are blank until they are looked up."""
    assert isinstance(step.action, Lookup)
    links = [Link(step.id, name) for name in names]
    dropped = {column.key for column in linked_columns(table, step.id) if column.link not in links}
    columns = [column for column in table.columns if column.key not in dropped]
    present = {column.link for column in columns}
    new_links = [link for link in links if link not in present]
    check_size(len(table), len(columns) + len(new_links))
    require_memory(8 * len(table) * len(new_links))
    key_names = {pair.theirs for pair in step.action.keys} if step.action.combine == Combine.COUNT else set()
    wanted = [
        tr("Count") if link.column in key_names else their_column(step.table, link.column).name for link in new_links
    ]
    blank, new_names = blank_cells(len(table)), distinct_names(wanted, (column.name for column in columns))
    for key, (link, name) in enumerate(zip(new_links, new_names, strict=True), first_key):
        columns.append(Column(key, name, blank, source_name=stand_in_name(key), link=link))
    return replace(table, columns=tuple(columns))


def looked_up(table: Table, step: TableStep) -> tuple[Table, TableStep]:
    """The step's columns with their cells, and the step with what it has to say."""
    lookup, linked = step.action, linked_columns(table, step.id)
    assert isinstance(lookup, Lookup)
    match = matched(table, step.table, lookup)
    if lookup.combine is None and (repeated := match.repeated_keys):
        raise Refusal(KEYS_REPEAT(source=step.title, keys=repeated))
    theirs = [read_like(their_column(step.table, column.link.column), column) for column in linked if column.link]
    # What a key looks like doesn't matter, but the order of its day and month does.
    doubted = [replace(key, format=replace(key.format, guesses=())) for key in match.their_keys]
    if lookup.combine:
        doubted = [*doubted, *theirs]
        figures = [(column, lookup.combine) for column in theirs]
        theirs, notices = _combined(figures, match, lookup)
        rows = match.ours
    else:
        rows, notices = np.append(match.theirs.first_rows, NO_KEY)[match.ours], []
    filled = []
    for ours, their in zip(linked, theirs, strict=True):
        checkpoint()
        filled.append(replace(ours, cells=cells_at(their.cells, rows), format=their.format, caption=their.caption))
    notices = [*_match_notices(match, step.title, linked), *notices]
    cell_notices = table_notices(replace(step.table, columns=tuple(doubted)))
    return table.with_columns(*filled), replace(step, notices=tuple(notices), cell_notices=tuple(cell_notices))


def _combined(
    figures: Sequence[tuple[Column, Combine]], match: Match, lookup: Lookup
) -> tuple[list[Column], list[Notice]]:
    is_wanted = np.zeros(match.theirs.count + 1, dtype=bool)
    is_wanted[match.ours] = True
    is_wanted[NO_KEY] = False
    parts: Coverage | None = None
    if match.periods:
        other_keys = list(match.their_keys)
        dates = other_keys.pop(match.date_place)
        parts = coverage(match.theirs, is_wanted[:-1], dates, match.periods, other_keys)
    return combined(figures, match.theirs.among(is_wanted[match.theirs.of_rows]), parts, lookup.sums_parts)


def _match_notices(match: Match, source: str, linked: Sequence[Column]) -> list[Notice]:
    notices = []
    if count := int(match.is_unmatched.sum()):
        names = [column.name for column in linked]
        notices.append(KEYS_UNMATCHED(count=count, source=source, columns=names, keys=match.unmatched_keys))
    if match.periods and len(groups := match.ours[match.sizes > 0]):
        days = match.their_keys[match.date_place].cells.numbers[match.theirs.first_rows[groups[:1]]]
        start = float(match.periods.starts(days)[0])
        last = match.periods.last_day(start)
        notices.append(MATCHED_BY_PERIOD(source=source, first=date_text(start), last=date_text(last)))
    return notices


def with_lookups(table: Table, before: Table, steps: Sequence[TableStep]) -> tuple[Table, tuple[TableStep, ...]]:
    """Only those whose keys or columns differ from `before` are made again. One whose columns are gone goes too."""
    remaining, first_current = [], last_stage(steps)
    for place, step in enumerate(steps):
        if not isinstance(step.action, Lookup):
            remaining.append(step)
        elif not linked_columns(table, step.id):
            if place < first_current:
                remaining.append(step)
        elif _is_up_to_date(table, before, step.id, step.action):
            remaining.append(step)
        else:
            filled, refreshed = looked_up(table, step)
            table = recomputed(filled, table)
            remaining.append(refreshed)
    return table, tuple(remaining)


def _is_up_to_date(table: Table, before: Table, step_id: int, lookup: Lookup) -> bool:
    keys = [pair.ours for pair in lookup.keys]
    if gone := [key for key in keys if key not in table.positions]:
        raise Refusal(STEP_NEEDS_COLUMN(column=before.names.get(gone[0], "")))
    keys += [column.key for column in linked_columns(table, step_id)]
    return all(key in before.positions and before.column(key).cells is table.column(key).cells for key in keys)

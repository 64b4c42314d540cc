"""Columns that are looked up in another table. Like computed ones, they follow their keys through every edit."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.base.i18n import MOST_CITED, tr
from linreg_gui.base.memory import require_memory
from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.alike import read_like
from linreg_gui.data.calendar import month_of
from linreg_gui.data.cells import Cells, blank_cells
from linreg_gui.data.days import date_text
from linreg_gui.data.doubts import table_notices
from linreg_gui.data.limits import check_size
from linreg_gui.data.names import distinct_names, stand_in_name
from linreg_gui.data.table import Column, LeftOut, Link, Table
from linreg_gui.data.words import folded
from linreg_gui.project.combining.date_keys import DatePair, decided, is_undecided, is_year_unclear
from linreg_gui.project.combining.groups import Coverage, Groups, cells_at, combined, coverage
from linreg_gui.project.combining.keys import NO_KEY, joint_codes, key_codes, key_texts
from linreg_gui.project.combining.notices import (
    KEYS_REPEAT,
    KEYS_UNMATCHED,
    MATCHED_BY_PERIOD,
    PERIODS_LONGER,
    STEP_NEEDS_COLUMN,
    YEAR_RUNS,
    YEAR_UNCLEAR,
)
from linreg_gui.project.combining.periods import Periods, year_span
from linreg_gui.project.combining.steps import Combine, DateMatch, Figure, Grain, Lookup, TableStep, last_stage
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
    lookup: Lookup
    """With its period decided."""
    dates: DatePair | None
    date_place: int
    """Among the keys, of the first that holds dates."""
    is_year_unclear: bool

    @property
    def periods(self) -> Periods | None:
        return Periods(self.lookup.grain, self.lookup.anchor) if self.dates and self.lookup.grain else None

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

    def question(self, source: str) -> Notice | None:
        """What the user must settle before anything is looked up."""
        if self.is_year_unclear:
            ours, theirs = self.our_keys[self.date_place], self.their_keys[self.date_place]
            return YEAR_UNCLEAR(source=source, ours=ours.name, theirs=theirs.name)
        if self.lookup.combine is None and (repeated := self.repeated_keys):
            return KEYS_REPEAT(source=source, keys=repeated)
        return None


def their_column(other: Table, name: str) -> Column:
    for column in other.columns:
        if folded(column.name_in_source) == folded(name):
            return column
    raise Refusal(STEP_NEEDS_COLUMN(column=name))


def matched(table: Table, other: Table, lookup: Lookup) -> Match:
    our_keys = [table.column(pair.ours) for pair in lookup.keys]
    their_keys, parts = [], []
    first_dates, date_place, is_unclear = None, 0, False
    for place, (ours, pair) in enumerate(zip(our_keys, lookup.keys, strict=True)):
        theirs = their_column(other, pair.theirs)
        compared = [ours, theirs]
        if dates := DatePair.of(ours, table.kept, theirs, other.kept):
            if first_dates is None and is_undecided(lookup, dates):
                is_unclear, lookup = is_year_unclear(lookup, dates), decided(lookup, dates)
            dates = dates.on_the_calendar(lookup)
            theirs, compared = dates.theirs.column, [side.column for side in dates.sides]
            if first_dates is None:
                first_dates, date_place = dates, place
                compared = [_by_period(column, lookup) for column in compared]
        their_keys.append(theirs)
        parts.append(np.concatenate(key_codes(compared)))
    codes = joint_codes(parts)
    our_codes = codes[: len(table)]
    groups = Groups(codes[len(table) :], int(codes.max()) + 1).among(other.kept)
    counted = table.kept | (table.left_out == LeftOut.BY_USER)
    counted &= ~table.without_derived_columns().empty_among(our_codes == NO_KEY)
    return Match(our_codes, groups, our_keys, their_keys, counted, lookup, first_dates, date_place, is_unclear)


def _by_period(dates: Column, lookup: Lookup) -> Column:
    if lookup.grain is None:
        return dates
    return replace(dates, cells=Cells(Periods(lookup.grain, lookup.anchor).starts(dates.cells.numbers)))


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


def with_ways(step: TableStep, table: Table, ways: Mapping[str, Combine]) -> TableStep:
    """`ways` are by their columns' names. They are kept by our keys, which outlast a renaming on either side."""
    assert isinstance(step.action, Lookup)
    named = ((column.key, column.link.column) for column in linked_columns(table, step.id) if column.link)
    figures = tuple(Figure(key, ways[name]) for key, name in named if name in ways)
    return replace(step, action=replace(step.action, figures=figures))


@dataclass(frozen=True, eq=False)
class LookedUp:
    table: Table
    """In which the step's columns have their cells."""
    step: TableStep
    """With its period, and with what it has to say."""
    is_partly_covered: Mask
    """Our rows whose period theirs cover only in part."""


def looked_up(table: Table, step: TableStep) -> LookedUp:
    assert isinstance(step.action, Lookup)
    match, linked = matched(table, step.table, step.action), linked_columns(table, step.id)
    if question := match.question(step.title):
        raise Refusal(question)
    lookup, is_partly_covered = match.lookup, np.zeros(len(table), dtype=bool)
    theirs = [read_like(their_column(step.table, column.link.column), column) for column in linked if column.link]
    # What a key looks like doesn't matter, but the order of its day and month does.
    doubted = [replace(key, format=replace(key.format, guesses=())) for key in match.their_keys]
    if lookup.combine:
        doubted = [*doubted, *theirs]
        ways = [lookup.way_of(column.key) or lookup.combine for column in linked]
        groups, parts = _wanted_groups(match)
        theirs, notices = combined(list(zip(theirs, ways, strict=True)), groups, parts, lookup.sums_parts)
        rows = match.ours
        if parts:
            is_partly_covered = np.append(parts.is_partial, False)[rows]
    else:
        rows, notices = np.append(match.theirs.first_rows, NO_KEY)[match.ours], []
    filled = []
    for ours, their in zip(linked, theirs, strict=True):
        checkpoint()
        filled.append(replace(ours, cells=cells_at(their.cells, rows), format=their.format, caption=their.caption))
    notices = [*_unmatched_notices(match, step.title, linked), *_period_notices(match, step.title), *notices]
    cell_notices = table_notices(replace(step.table, columns=tuple(doubted)))
    step = replace(step, action=lookup, notices=tuple(notices), cell_notices=tuple(cell_notices))
    return LookedUp(table.with_columns(*filled), step, is_partly_covered)


def _wanted_groups(match: Match) -> tuple[Groups, Coverage | None]:
    """Those of their groups that one of our rows takes."""
    is_wanted = np.zeros(match.theirs.count + 1, dtype=bool)
    is_wanted[match.ours] = True
    is_wanted[NO_KEY] = False
    parts = None
    if match.dates and (periods := match.periods):
        other_keys = list(match.their_keys)
        dates = other_keys.pop(match.date_place)
        parts = coverage(match.theirs, is_wanted[:-1], dates, match.dates.theirs.written, periods, other_keys)
    return match.theirs.among(is_wanted[match.theirs.of_rows]), parts


def _unmatched_notices(match: Match, source: str, linked: Sequence[Column]) -> Iterator[Notice]:
    if count := int(match.is_unmatched.sum()):
        names = [column.name for column in linked]
        yield KEYS_UNMATCHED(count=count, source=source, columns=names, keys=match.unmatched_keys)


def _period_notices(match: Match, source: str) -> Iterator[Notice]:
    dates, periods, lookup = match.dates, match.periods, match.lookup
    if dates is None or periods is None or not len(rows := np.flatnonzero(match.sizes > 0)):
        return
    day = dates.ours.column.cells.numbers[rows[:1]]
    start = float(periods.starts(day)[0])
    are_plain_days = periods.grain == Grain.DAY and all(side.periods for side in dates.sides)
    if not (are_plain_days or dates.are_named_alike):
        yield MATCHED_BY_PERIOD(source=source, first=date_text(start), last=date_text(periods.last_day(start)))
        if dates.names_years and (shift := dates.year_shift(lookup)):
            year = 1970 + (int(month_of(day)[0]) - shift) // 12
            first, last = year_span(year, shift)
            yield YEAR_RUNS(source=source, year=str(year), first=first, last=last)
    if lookup.dates == DateMatch.PERIOD:
        for side in dates.longer_than(periods):
            assert side.periods is not None
            longer = side.periods.name(float(side.periods.starts(day)[0]))
            yield PERIODS_LONGER(column=side.column.name, longer=longer, source=source, shorter=periods.name(start))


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
            made = looked_up(table, step)
            table = recomputed(made.table, table)
            remaining.append(made.step)
    return table, tuple(remaining)


def _is_up_to_date(table: Table, before: Table, step_id: int, lookup: Lookup) -> bool:
    keys = [pair.ours for pair in lookup.keys]
    if gone := [key for key in keys if key not in table.positions]:
        raise Refusal(STEP_NEEDS_COLUMN(column=before.names.get(gone[0], "")))
    keys += [column.key for column in linked_columns(table, step_id)]
    return table.shares_cells_with(before, keys)

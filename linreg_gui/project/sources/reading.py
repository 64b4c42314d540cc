"""Reading a project's sources."""

from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from linreg_gui.base.notices import Refusal
from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.data.reading.files import UNKNOWN_SHEET, read_file
from linreg_gui.data.reading.notices import EMPTY_FILE
from linreg_gui.data.reading.reshaping import reshaped
from linreg_gui.data.reading.source import Reading, ReadOptions, file_stamp
from linreg_gui.data.table import Table
from linreg_gui.data.words import folded
from linreg_gui.project.combining.steps import Action, TableStep
from linreg_gui.project.origin import Origin
from linreg_gui.project.source import Source


@dataclass(frozen=True, eq=False)
class ReadSource:
    table: Table
    source: Source
    origin: Origin | None

    def step(self, step_id: int, action: Action) -> TableStep:
        """A further source is always read again from the same sheet."""
        chosen = replace(self.source.chosen, sheet=self.source.understood.sheet)
        return TableStep(step_id, action, self.table, replace(self.source, chosen=chosen), origin=self.origin)


def read_origin(source: Path | Clip, options: ReadOptions) -> tuple[Reading, Origin]:
    if isinstance(source, Path):
        stamp = file_stamp(source)
        reading = read_file(source, options)
    else:
        stamp = None
        reading = source.as_table(options)
    with_sheet = replace(options, sheet=reading.understood.sheet)
    return reading, Origin(source, with_sheet, reading.sheets, stamp, reading.outline)


def read_source(source: Path | Clip, options: ReadOptions, edition: int = 0) -> ReadSource:
    reading, origin = read_origin(source, options)
    return ReadSource(reading.table, Source.of(reading, origin.name, options, edition), origin)


def read_again(source: Path | Clip, options: ReadOptions, edition: int) -> ReadSource:
    try:
        return read_source(source, options, edition)
    except Refusal as refusal:
        if refusal.notice.kind is not UNKNOWN_SHEET or len(refusal.notice.params["sheets"]) > 1:
            raise
        # The only sheet has been renamed.
        return read_source(source, replace(options, sheet=None), edition)


@dataclass(frozen=True)
class Sheets:
    tables: list[ReadSource]
    unread: list[str]
    """The titles of those that hold something, but no table."""


def read_sheets(path: Path, skipped: Container[str | None] = ()) -> Sheets:
    """Each sheet that holds a table, in the workbook's order; or the one table of a text file."""
    likeliest = read_source(path, ReadOptions())
    names = likeliest.origin.sheets if likeliest.origin else ()
    if len(names) < 2:
        return Sheets([] if likeliest.source.understood.sheet in skipped else [likeliest], [])
    sheets = Sheets([], [])
    for name in (name for name in names if name not in skipped):
        try:
            sheets.tables.append(read_source(path, ReadOptions(name)))
        except Refusal as refusal:
            if refusal.notice.kind is not EMPTY_FILE:
                sheets.unread.append(f"{path.name} [{name}]")
    return sheets


def shared_names(table: Table, others: Iterable[Table]) -> int:
    """How many of its columns have a namesake in the one of the others that has most."""
    names = {folded(column.name_in_source) for column in table.columns}

    def namesakes(other: Table) -> int:
        return sum(bool({folded(column.name), folded(column.name_in_source)} & names) for column in other.columns)

    return max(map(namesakes, others))


def shaped_like(read: ReadSource, first: Source, table: Table) -> ReadSource:
    """Reshaped as the first source was, unless it has more of the table's columns as it stands."""
    with suppress(Refusal):
        changed = read.table
        for step in first.chosen.steps:
            changed = reshaped(changed, step)
        if changed is not read.table and shared_names(changed, [table]) >= shared_names(read.table, [table]):
            chosen = replace(read.source.chosen, steps=first.chosen.steps)
            return ReadSource(changed, replace(read.source, chosen=chosen), read.origin)
    return read

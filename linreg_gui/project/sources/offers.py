"""What the dialogs propose before the user has chosen anything."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from linreg_gui.data.reading.summaries.labels import is_summary_word
from linreg_gui.data.table import Table
from linreg_gui.project.combining.proposals import proposed_keys
from linreg_gui.project.combining.renamed import has_most_columns
from linreg_gui.project.combining.steps import KeyPair
from linreg_gui.project.combining.summary_proposal import level_names
from linreg_gui.project.project import Project
from linreg_gui.project.sources.reading import ReadSource, Sheets, read_sheets, shaped_like, shared_names
from linreg_gui.project.sources.replay import stages


@dataclass(frozen=True)
class Candidate:
    read: ReadSource
    keys: tuple[KeyPair, ...]
    levels: Collection[str] = ()
    """The names of its columns that are not to be summed."""


@dataclass(frozen=True)
class RowOffers:
    tables: list[ReadSource]
    are_likely: list[bool]
    unread: list[str] = field(default_factory=list)


def other_sheets(project: Project, workbook: Path) -> Sheets:
    """Those of the first source's workbook that the project doesn't use yet."""
    used = [source.understood.sheet for source in project.sources if source.name == project.source.name]
    return read_sheets(workbook, skipped=used)


def lookup_candidates(table: Table, reads: Sequence[ReadSource]) -> list[Candidate]:
    """The one whose values match best comes first. One with nothing but our columns has more rows, not more columns."""

    def has_new_columns(read: ReadSource) -> bool:
        return shared_names(read.table, [table]) < len(read.table.columns)

    proposals = [(read, proposed_keys(table, read.table)) for read in reads]
    proposals.sort(key=lambda pair: (not (pair[1].keys and has_new_columns(pair[0])), -pair[1].score))
    return [Candidate(read, proposal.keys, level_names(read.table)) for read, proposal in proposals]


def sheet_offers(project: Project, sheets: Sheets) -> RowOffers:
    """A sheet is likely if it has most of the table's columns, and is not the total of the others."""
    tables = [stage.table for stage in stages(project)]
    reads = [shaped_like(read, project.source, tables[0]) for read in sheets.tables]

    def is_likely(read: ReadSource) -> bool:
        is_alike = any(has_most_columns(read.table, table) for table in tables)
        return is_alike and not is_summary_word(read.source.understood.sheet or "")

    return RowOffers(reads, list(map(is_likely, reads)), sheets.unread)


def row_offers(project: Project, paths: Sequence[Path]) -> RowOffers:
    offers = RowOffers([], [])
    for path in paths:
        of_file = sheet_offers(project, read_sheets(path))
        offers.tables.extend(of_file.tables)
        offers.are_likely.extend([True] if len(of_file.tables) == 1 else of_file.are_likely)
        offers.unread.extend(of_file.unread)
    return offers

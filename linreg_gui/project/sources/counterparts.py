"""Which sheets of a new workbook stand in for those of the old one."""

import re
from collections.abc import Sequence

from linreg_gui.data.reading.summaries.labels import is_summary_word
from linreg_gui.data.table import Table
from linreg_gui.data.words import folded
from linreg_gui.project.combining.renamed import has_most_columns, likely_pairs
from linreg_gui.project.source import Source
from linreg_gui.project.sources.reading import ReadSource, shaped_like

_DIGITS = re.compile(r"\d+")


def sheet_of(source: Source) -> str:
    return source.understood.sheet or ""


def by_similarity(sheets: Sequence[ReadSource], old: Source, table: Table) -> list[ReadSource]:
    """Each shaped as `old` was. The most of the table's columns come first, and then 5月売上 for 4月売上."""

    def similarity(sheet: ReadSource) -> tuple[int, bool, bool]:
        name = sheet_of(sheet.source)
        is_named_alike = _DIGITS.sub("", folded(name)) == _DIGITS.sub("", folded(sheet_of(old)))
        return len(likely_pairs(table.columns, sheet.table)), not is_summary_word(name), is_named_alike

    return sorted((shaped_like(sheet, old, table) for sheet in sheets), key=similarity, reverse=True)


def sheets_like(sheets: Sequence[ReadSource], old: Source, table: Table) -> list[ReadSource]:
    """Those that have most of its columns, and are not the total of the others."""
    alike = (sheet for sheet in by_similarity(sheets, old, table) if has_most_columns(sheet.table, table))
    return [sheet for sheet in alike if not is_summary_word(sheet_of(sheet.source))]

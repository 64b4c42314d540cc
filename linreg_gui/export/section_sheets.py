"""Sections as the sheets of a workbook."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from typing import Any

from linreg_gui.base.i18n import tr
from linreg_gui.data.words import text_width
from linreg_gui.export import colours
from linreg_gui.export.number_formats import format_for
from linreg_gui.export.predict_cells import MOST_BLOCK_INPUTS
from linreg_gui.export.sheet_charts import BLUE, CHART_ROWS, SheetCharts
from linreg_gui.export.sheets import Book
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.listing import WARNING_SIGN, Listing, is_absent
from linreg_gui.wording.sections.base import KeyFigure, Messages, Part, Section, Text, Tone

_LOOKS: dict[Tone, dict[str, Any]] = {
    Tone.PLAIN: {},
    Tone.EQUATION: {},
    Tone.STRONG: {"bold": True},
    Tone.MUTED: {"font_color": colours.MUTED},
    Tone.WARNING: {"font_color": colours.WARNING},
}
_TITLE: dict[str, Any] = {"bold": True, "font_size": 16}
_HEADING: dict[str, Any] = {"bold": True, "font_size": 12, "font_color": BLUE, "bottom": 1, "bottom_color": "#D5DBE3"}
# Widths are in letters.
_PAGE_WIDTHS = (40, 20, 20, 20)
_NUMBER_WIDTH, _WIDEST_TEXT = 17, 90
_NARROWEST_NAMES, _WIDEST_NAMES = 20, 60
_FEWEST_COLUMNS, _MEASURED_ROWS = 6, 500
_CHARTS_ABREAST = 2
# Of one listing; the rest of Excel's rows are for what stands around it.
_MOST_ROWS = 1_000_000

ListingWriter = Callable[[Any, int, Listing], int]
"""Like `Book.write_listing`."""


class SectionSheets:
    def __init__(self, book: Book) -> None:
        self._book, self._charts = book, SheetCharts(book)

    def add_page(self, name: str, section: Section) -> None:
        """To be read from its title down, and printed on one page."""
        sheet = self._book.sheet(name, _PAGE_WIDTHS[0], _PAGE_WIDTHS[1], len(_PAGE_WIDTHS))
        sheet.set_portrait()
        sheet.fit_to_pages(1, 1)
        sheet.hide_gridlines(2)
        writer = _SheetWriter(self._book, sheet, self._charts, len(_PAGE_WIDTHS), sum(_PAGE_WIDTHS))
        writer.write_line(section.title, **_TITLE)
        writer.write_parts(section)
        columns = max([len(_PAGE_WIDTHS), *(len(listing.headings) for listing in _listings(section))])
        sheet.print_area(0, 0, writer.row, columns - 1)

    def add_tables(self, section: Section) -> None:
        """To be worked with: the title names the sheet, and the columns are as wide as its listings need."""
        listings = _listings(section)
        widths = _column_widths(listings)
        sheet = self._book.sheet(section.title, widths[0], _NUMBER_WIDTH, len(widths))
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        if len(listings) == 1 and listings[0] is next(section.leaves()):
            sheet.freeze_panes(1, 1)
            sheet.repeat_rows(0)
        writer = _SheetWriter(self._book, sheet, self._charts, _FEWEST_COLUMNS, sum(widths[:_FEWEST_COLUMNS]))
        writer.write_parts(section)

    def add_answer(self, name: str, section: Section, write_listing: ListingWriter) -> None:
        """Under its title, with listings that may hold formulas."""
        widths = _column_widths(_listings(section))
        sheet = self._book.sheet(name, widths[0], _NUMBER_WIDTH, len(widths) + MOST_BLOCK_INPUTS)
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        width = sum(widths[:_FEWEST_COLUMNS])
        writer = _SheetWriter(self._book, sheet, self._charts, _FEWEST_COLUMNS, width, write_listing)
        writer.write_line(section.title, **_TITLE)
        writer.write_parts(section)

    def add_chart_data(self) -> None:
        """To be called after the sheets that people read."""
        self._charts.write_data()


class _SheetWriter:
    """Writes parts from the top down. Text runs across `columns`, which together are `width` letters wide."""

    def __init__(
        self,
        book: Book,
        sheet: Any,
        charts: SheetCharts,
        columns: int,
        width: int,
        write_listing: ListingWriter | None = None,
    ) -> None:
        self._write_listing = write_listing or book.write_listing
        self._book, self._sheet, self._charts = book, sheet, charts
        self._columns, self._width = columns, width
        self.row, self._follows_a_gap = 0, True

    def write_parts(self, section: Section) -> None:
        for are_pictures, parts in groupby(section, key=lambda part: isinstance(part, Picture)):
            if are_pictures:
                self._write_pictures([part for part in parts if isinstance(part, Picture)])
            else:
                for part in parts:
                    self._write_part(part)

    def write_line(self, text: str, **look: Any) -> None:
        self._book.write_text_across(self._sheet, self.row, text, self._columns, self._width, **look)
        self._advance()

    def _write_part(self, part: Part) -> None:
        match part:
            case Section():
                if part.title:
                    self._leave_gap()
                    self.write_line(part.title, **_HEADING)
                self.write_parts(part)
            case Listing():
                self._leave_gap()
                self._write_whole_listing(part)
            case KeyFigure():
                self._write_key_figure(part)
            case Messages():
                self._write_part(part.as_text())
            case Text():
                for block in part.blocks:
                    self.write_line(block, **_LOOKS[Tone.WARNING if block.startswith(WARNING_SIGN) else part.tone])

    def _write_whole_listing(self, listing: Listing) -> None:
        """Or as much of it as a sheet holds."""
        unlisted = listing.unlisted
        if len(listing.rows) > _MOST_ROWS:
            unlisted += len(listing.rows) - _MOST_ROWS
            listing = replace(listing, rows=listing.rows[:_MOST_ROWS])
        self.row = self._write_listing(self._sheet, self.row, listing)
        if unlisted:
            self.write_line(tr("Rows that are not listed: {count}", count=unlisted), **_LOOKS[Tone.MUTED])

    def _write_key_figure(self, figure: KeyFigure) -> None:
        self._book.write_row(self._sheet, self.row, [figure.name])
        if not is_absent(figure.value):
            style = self._book.style(num_format=figure.unit.excel_format(format_for(figure.value)), bold=True)
            self._book.write_row(self._sheet, self.row, [figure.value], style, start=1)
        self._advance()

    def _write_pictures(self, pictures: list[Picture]) -> None:
        self._leave_gap()
        for first in range(0, len(pictures), _CHARTS_ABREAST):
            self._charts.insert(self._sheet, self.row, pictures[first : first + _CHARTS_ABREAST])
            self._advance(CHART_ROWS)

    def _advance(self, rows: int = 1) -> None:
        self.row += rows
        self._follows_a_gap = False

    def _leave_gap(self) -> None:
        if not self._follows_a_gap:
            self.row += 1
            self._follows_a_gap = True


def _listings(section: Section) -> list[Listing]:
    return [part for part in section.leaves() if isinstance(part, Listing)]


def _column_widths(listings: list[Listing]) -> list[int]:
    """A column of names or words is as wide as they are, within limits."""
    count = max([_FEWEST_COLUMNS, *(len(listing.headings) for listing in listings)])
    widths = [_NARROWEST_NAMES, *[_NUMBER_WIDTH] * (count - 1)]
    for listing in listings:
        for column, values in enumerate(zip(*listing.rows[:_MEASURED_ROWS], strict=True)):
            if all(isinstance(value, str) for value in values):
                needed = max(text_width(str(value)) for value in values) + 2
                widths[column] = max(widths[column], min(needed, _WIDEST_TEXT if column else _WIDEST_NAMES))
    return widths

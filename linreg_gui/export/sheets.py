"""Writing xlsx sheets in which numbers are numbers, with every digit, and text is never a formula."""

import math
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

from linreg_gui.base.atomic import atomic_write
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.days import date_text
from linreg_gui.data.words import text_width
from linreg_gui.export.number_formats import format_for
from linreg_gui.wording.listing import Day, Listing, Value, is_absent

TOO_WIDE_FOR_EXCEL = NoticeKind(
    "too_wide_for_excel",
    Severity.REFUSAL,
    later("This needs more than Excel's {limit} columns. Export the coefficients alone, or use fewer features."),
)
TEXT_TOO_LONG = NoticeKind(
    "text_too_long",
    Severity.REFUSAL,
    later("The cell that begins “{text}” is longer than the {limit} characters that Excel holds. Save as CSV."),
)


_A4 = 9
HEADING: dict[str, Any] = {"bold": True, "bottom": 1, "bg_color": "#EEF2F7"}
EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_TEXT = 1_048_576, 16_384, 32_767


# Excel has no dates before 1900, and miscounts the first two months of that year.
FIRST_EXCEL_DAY = 61


class Elapsed(float):
    """A time or a duration, in days."""


class _AllDigits(float):
    """XlsxWriter formats numbers to 16 digits, and a float can need 17."""

    def __format__(self, spec: str) -> str:
        return float.__repr__(self)


class Book:
    def __init__(self, workbook: Any) -> None:
        self.workbook = workbook
        self.heading = workbook.add_format(HEADING)
        self.title = workbook.add_format({"bold": True, "font_size": 13})
        self._dates = [workbook.add_format({"num_format": form}) for form in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss")]
        self._styles: dict[object, Any] = {}
        self._elapsed = workbook.add_format({"num_format": "[h]:mm:ss"})

    def sheet(self, name: str, first_width: int = 32, width: int = 17, columns: int = 10) -> Any:
        sheet = self.workbook.add_worksheet(name)
        sheet.set_column(0, 0, first_width)
        sheet.set_column(1, max(columns - 1, 1), width)
        sheet.set_paper(_A4)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_footer("&L&A&R&P / &N")
        return sheet

    def style(self, **properties: Any) -> Any:
        if (key := frozenset(properties.items())) not in self._styles:
            self._styles[key] = self.workbook.add_format(properties)
        return self._styles[key]

    def write_text_across(self, sheet: Any, row: int, text: str, columns: int, width: int, **look: Any) -> None:
        """Merged cells don't grow with their text, so the row's height is estimated. `width` is in letters."""
        style, size = self.style(text_wrap=True, valign="top", **look), look.get("font_size", 11)
        lines = sum(math.ceil(1.08 * text_width(line) * size / 11 / width) or 1 for line in text.split("\n"))
        sheet.set_row(row, min(lines * 1.4 * size + 3, 409))
        sheet.merge_range(row, 0, row, columns - 1, "", style)
        self._write_text(sheet, row, 0, text[:EXCEL_TEXT], style)

    def write_row(self, sheet: Any, row: int, values: Sequence[Value], style: Any = None, start: int = 0) -> None:
        for column, value in enumerate(values, start):
            if isinstance(value, str):
                if value:
                    self._write_text(sheet, row, column, value, style)
            elif is_absent(value):
                continue
            elif isinstance(value, bool):
                sheet.write_boolean(row, column, value, style)
            elif isinstance(value, Elapsed):
                sheet.write_number(row, column, _AllDigits(value), style or self._elapsed)
            elif isinstance(value, Day) and value < FIRST_EXCEL_DAY:
                sheet.write_string(row, column, date_text(value), style)
            elif isinstance(value, Day):
                sheet.write_number(row, column, _AllDigits(value), style or self._dates[value % 1 != 0])
            else:
                sheet.write_number(row, column, _AllDigits(value), style or self.style(num_format=format_for(value)))

    def write_listing(self, sheet: Any, row: int, listing: Listing) -> int:
        """Returns the row at which the next thing can start."""
        self.write_headings(sheet, row, listing.headings, listing.rows[0] if listing.rows else ())
        has_numbers = [
            not all(isinstance(value, str) for value in column) for column in zip_longest(*listing.rows, fillvalue="")
        ]
        among_numbers = self.style(align="right")
        for offset, values in enumerate(listing.rows, 1):
            for place, value in enumerate(values):
                is_among_numbers = place > 0 and isinstance(value, str) and has_numbers[place]
                self.write_row(sheet, row + offset, [value], among_numbers if is_among_numbers else None, place)
        return row + len(listing.rows) + 2

    def write_headings(self, sheet: Any, row: int, headings: Sequence[str], example: Sequence[Value]) -> None:
        """Each stands on the side of its values."""
        for at, (heading, value) in enumerate(zip_longest(headings, example[: len(headings)], fillvalue="")):
            side = "left" if isinstance(value, str) and (value or not at or not example) else "right"
            self._write_text(sheet, row, at, str(heading), self.style(align=side, text_wrap=True, **HEADING))

    def write_long(
        self, name: str, headings: Sequence[str], rows: Iterable[Sequence[Value]], formats: Sequence[str | int] = ()
    ) -> None:
        """Rows past Excel's limit go on in further sheets. `formats` are those of the columns' numbers."""
        if len(headings) > EXCEL_COLUMNS:
            raise Refusal(TOO_WIDE_FOR_EXCEL(limit=EXCEL_COLUMNS))
        remaining = iter(rows)
        for number, first in enumerate(remaining, 1):
            sheet = self.sheet(
                name if number == 1 else f"{name} {number}", first_width=14, width=14, columns=len(headings)
            )
            sheet.freeze_panes(1, 0)
            sheet.repeat_rows(0)
            if len(headings) > 14:
                sheet.fit_to_pages(0, 0)
            self.write_headings(sheet, 0, headings, first)
            styles = [self.style(num_format=form) for form in formats]
            styles += [self.style(num_format="General")] * (len(headings) - len(formats))
            for row, values in enumerate(chain([first], islice(remaining, EXCEL_ROWS - 2)), 1):
                self._write_data_row(sheet, row, values, styles)

    def _write_data_row(self, sheet: Any, row: int, values: Sequence[Value], number_styles: Sequence[Any]) -> None:
        for column, (value, style) in enumerate(zip(values, number_styles, strict=False)):
            if type(value) is float and math.isfinite(value):
                # Nearly every cell is one of these, so it is spared the tests of `write_row`.
                sheet.write_number(row, column, _AllDigits(value), style)
            else:
                self.write_row(sheet, row, [value], None if isinstance(value, str | Day | Elapsed) else style, column)

    def _write_text(self, sheet: Any, row: int, column: int, text: str, style: Any) -> None:
        if len(text) > EXCEL_TEXT:
            raise Refusal(TEXT_TOO_LONG(text=text[:20], limit=EXCEL_TEXT))
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would pass this through as its own rich-text markup; in pieces it is escaped.
            sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:], *([style] if style else []))
        else:
            sheet.write_string(row, column, text, style)


@contextmanager
def new_book(path: Path) -> Iterator[Book]:
    """Rows must be written from the top down: each goes to disk at once, so memory stays flat."""
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    with atomic_write(path) as file, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        workbook = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        try:
            yield Book(workbook)
        except BaseException:
            # Only closing lets go of the scratch files, which Windows can't delete while they are open.
            with suppress(FileCreateError, OSError):
                workbook.close()
            raise
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None

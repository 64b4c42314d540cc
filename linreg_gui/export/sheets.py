"""Writing xlsx sheets in which numbers are numbers, with every digit, and text is never a formula."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from linreg_gui.base.atomic import atomic_write
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.days import date_text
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
        self.heading = workbook.add_format({"bold": True, "bottom": 1, "bg_color": "#EEF2F7"})
        self.title = workbook.add_format({"bold": True, "font_size": 13})
        self._dates = [workbook.add_format({"num_format": form}) for form in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss")]
        self._elapsed = workbook.add_format({"num_format": "[h]:mm:ss"})

    def sheet(self, name: str, first_width: int = 32, width: int = 17, columns: int = 10) -> Any:
        sheet = self.workbook.add_worksheet(name)
        sheet.set_column(0, 0, first_width)
        sheet.set_column(1, max(columns - 1, 1), width)
        return sheet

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
                sheet.write_number(row, column, _AllDigits(value), style)

    def write_listing(self, sheet: Any, row: int, listing: Listing) -> int:
        """Returns the row at which the next thing can start."""
        self.write_row(sheet, row, listing.headings, self.heading)
        for offset, values in enumerate(listing.rows, 1):
            self.write_row(sheet, row + offset, values)
        return row + len(listing.rows) + 2

    def write_long(self, name: str, headings: Sequence[str], rows: Iterable[Sequence[Value]]) -> None:
        """Rows past Excel's limit go on in further sheets."""
        if len(headings) > EXCEL_COLUMNS:
            raise Refusal(TOO_WIDE_FOR_EXCEL(limit=EXCEL_COLUMNS))
        remaining = iter(rows)
        for number, first in enumerate(remaining, 1):
            sheet = self.sheet(name if number == 1 else f"{name} {number}", first_width=17, columns=len(headings))
            sheet.freeze_panes(1, 0)
            self.write_row(sheet, 0, headings, self.heading)
            for row, values in enumerate(chain([first], islice(remaining, EXCEL_ROWS - 2)), 1):
                self.write_row(sheet, row, values)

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
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None
        finally:
            for sheet in workbook.worksheets():
                with suppress(OSError):
                    sheet.row_data_fh.close()

"""Scanning an Excel 97 workbook. Whether a file is damaged is for the workbook reader to say."""

import io
from contextlib import suppress
from pathlib import Path

import olefile
import xlrd
from xlrd.formula import FormulaError

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.reading.scans.base import DAMAGE, Extras, check_extent
from linreg_gui.data.reading.scans.units import TOP_ROWS, column_units, style_units

_XLS_DAMAGE = (xlrd.XLRDError, FormulaError, OSError, AssertionError, LookupError, TypeError, OverflowError, *DAMAGE)
_EMPTY = (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK)


def scan_xls(path: Path) -> dict[str, Extras]:
    """Every sheet, since the reader loads them all when it opens the file."""
    sheets = {}
    with (
        suppress(*_XLS_DAMAGE),
        xlrd.open_workbook(
            file_contents=_records(path),
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        ) as book,
    ):
        codes = {number: form.format_str for number, form in book.format_map.items() if form.format_str}
        units = style_units((style.format_key for style in book.xf_list), codes)
        struck_fonts = {at for at, font in enumerate(book.font_list) if font.struck_out}
        struck = {at for at, style in enumerate(book.xf_list) if style.font_index in struck_fonts}
        for name in book.sheet_names():
            checkpoint()
            with suppress(*_XLS_DAMAGE):
                sheets[name] = _sheet(book.sheet_by_name(name), units, struck)
            book.unload_sheet(name)
    return sheets


def _records(path: Path) -> bytes:
    """xlrd would find them too, but it never returns from a damaged file whose sectors run in a circle."""
    with olefile.OleFileIO(path) as file:
        return bytes(file.openstream("Workbook" if file.exists("Workbook") else "Book").read())


def _sheet(sheet: xlrd.sheet.Sheet, units: dict[int, str], struck_styles: set[int]) -> Extras:
    extras, filled, rows, columns = Extras(), 0, set[int](), set[int]()
    for row in range(sheet.nrows):
        checkpoint()
        used = [column for column, kind in enumerate(sheet.row_types(row)) if kind not in _EMPTY]
        if used:
            filled += len(used)
            rows.add(row)
            columns.update(used)
        if struck_styles and any(sheet.cell_xf_index(row, column) in struck_styles for column in used):
            extras.struck_rows.add(row)
    check_extent(sheet.name, filled, rows, columns)
    extras.hidden_rows = sorted(row for row, facts in sheet.rowinfo_map.items() if facts.hidden)
    extras.units = column_units(
        (column, units.get(sheet.cell_xf_index(row, column), ""))
        for row in sorted(rows)[:TOP_ROWS]
        for column, kind in enumerate(sheet.row_types(row))
        if kind == xlrd.XL_CELL_NUMBER
    )
    return extras

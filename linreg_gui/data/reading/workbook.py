"""A workbook's sheets as grids."""

import datetime
import math
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import python_calamine as calamine

from linreg_gui.base.notices import Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.cells import Cells, CellsBuilder, mixed_cells, text_cells
from linreg_gui.data.days import clock_text
from linreg_gui.data.limits import check_size
from linreg_gui.data.reading.notices import DAMAGED_WORKBOOK, FORMULAS_NOT_SAVED, SHEET_TOO_LARGE
from linreg_gui.data.reading.scans.base import DAMAGE, Extras, check_unpacked_size
from linreg_gui.data.reading.scans.ods import scan_ods
from linreg_gui.data.reading.scans.xlsb import scan_xlsb
from linreg_gui.data.reading.scans.xlsx import check_xlsx_extent, scan_xlsx
from linreg_gui.data.reading.source import Grid

PASSWORD = NoticeKind(
    "password",
    Severity.REFUSAL,
    later("The workbook is protected by a password. Open it in Excel, remove the password and save a copy."),
)


_ISO_DURATION = re.compile(r"(-?)PT(\d{1,7})H(\d\d)M(\d\d(?:\.\d+)?)S")
_BLOCK_CELLS, _FEWEST_BLOCK_ROWS = 200_000, 100
_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(start: bytes) -> bool:
    """By content, since the suffix often lies."""
    return start.startswith((_ZIP, _COMPOUND))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except calamine.PasswordError:
        raise Refusal(PASSWORD()) from None
    except (calamine.CalamineError, NotImplementedError, RuntimeError, *DAMAGE) as error:
        raise Refusal(SHEET_TOO_LARGE() if "limit exceeded" in str(error) else DAMAGED_WORKBOOK()) from error


class Workbook:
    def __init__(self, path: Path) -> None:
        self._path = path
        with _explained(), path.open("rb") as file:
            self._zipped = file.read(4) == _ZIP
            if self._zipped:
                check_unpacked_size(path)
            elif "EncryptedPackage".encode("utf-16-le") in file.read():
                raise Refusal(PASSWORD())
            file.seek(0)
            self._extras = scan_ods(path) if self._zipped else _scan_xls(path)
            # Only by its path does the reader say why it refuses an ods file; but the suffix of others often lies.
            is_ods = path.suffix.lower() == ".ods" and b"opendocument" in file.read(200)
            file.seek(0)
            self._book = (
                calamine.CalamineWorkbook.from_path(path) if is_ods else calamine.CalamineWorkbook.from_filelike(file)
            )
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible = tuple(sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible)

    def grid(self, name: str) -> tuple[Grid, list[Notice]]:
        check_xlsx_extent(self._path, name)
        known = self._extras.get(name) or scan_xlsb(self._path, name)
        with _explained(), ThreadPoolExecutor(1) as pool:
            scanned = pool.submit(scan_xlsx, self._path, name)
            sheet, merges = self._sheet(name)
            extras = known or scanned.result()
        formulas, merges = extras.unsaved, merges or extras.merges
        if sheet.start is None:
            if formulas:
                raise Refusal(FORMULAS_NOT_SAVED(count=len(formulas)))
            return Grid([]), []
        check_size(sheet.height, sheet.width)
        top, left = sheet.start
        columns = _with_formulas(_columns(sheet, top), formulas, top, left)
        down = [(start[1] - left, start[0] - top, end[0] - top) for start, end in merges if end[0] > start[0]]
        notices = [FORMULAS_NOT_SAVED(count=len(formulas))] if formulas else []
        return Grid(
            columns,
            top + 1,
            left,
            merged_down=down,
            units=extras.units,
            hidden_rows=[row + 1 for row in extras.hidden_rows],
            struck_rows=[row + 1 for row in extras.struck_rows],
        ), notices

    def values(self, name: str) -> Iterator[Sequence[Any]]:
        """Each row from the sheet's first on, from column A, as the workbook holds it."""
        with _explained():
            sheet = self._sheet(name)[0]
        margin = [""] * (sheet.start or (0, 0))[1]
        for row in sheet.iter_rows(preserve_errors=True):
            yield margin + [value.value if isinstance(value, calamine.CellError) else value for value in row]

    def _sheet(self, name: str) -> tuple[calamine.CalamineSheet, list[tuple[tuple[int, int], tuple[int, int]]]]:
        with suppress(calamine.MergedCellsNotSupported):
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
            return sheet, sheet.merged_cell_ranges
        return self._book.get_sheet_by_name(name, load_merged_cells=False), []


def _columns(sheet: calamine.CalamineSheet, top: int) -> list[Cells]:
    # The rows come from the sheet's first on, but only from the first column that is used.
    rows = islice(sheet.iter_rows(preserve_errors=True), top, None)
    builders = [CellsBuilder(room) for room in np.empty((sheet.width, sheet.height))]
    done = 0
    while block := list(islice(rows, max(_FEWEST_BLOCK_ROWS, _BLOCK_CELLS // sheet.width))):
        checkpoint(done / sheet.height)
        for builder, values in zip(builders, zip(*block, strict=True), strict=True):
            builder.add(_cells(values))
        done += len(block)
    return [builder.finish() for builder in builders]


def _cells(values: Sequence[Any]) -> Cells:
    kinds = set(map(type, values))
    if kinds <= {float, int} and np.isfinite(numbers := np.array(values, dtype=float)).all():
        return Cells(numbers)
    if kinds <= {str, datetime.date, datetime.datetime}:
        places = {value: at for at, value in enumerate(dict.fromkeys(values))}
        return text_cells(map(_text, places)).take(np.fromiter(map(places.__getitem__, values), np.intp, len(values)))
    is_number = [type(value) in (float, int) and math.isfinite(value) for value in values]
    if kinds & {datetime.time, datetime.timedelta}:
        values = [_elapsed(value) for value in values]
    return mixed_cells([value if number else _text(value) for value, number in zip(values, is_number, strict=True)])


def _elapsed(value: object) -> object:
    """Among times, 24:00 arrives as the first day of 1900."""
    if isinstance(value, datetime.date) and value.year == 1900 and value.month < 3:
        moment = value if isinstance(value, datetime.datetime) else datetime.datetime.combine(value, datetime.time())
        return moment - datetime.datetime(1899, 12, 31)
    return value


def _text(value: object) -> str:
    if isinstance(value, calamine.CellError):
        return value.value
    if isinstance(value, str) and (parts := _ISO_DURATION.fullmatch(value)):
        length = datetime.timedelta(hours=int(parts[2]), minutes=int(parts[3]), seconds=float(parts[4]))
        value = -length if parts[1] else length
    if isinstance(value, datetime.timedelta):
        return ("-" if value.days < 0 else "") + clock_text(abs(value))
    return str(value).upper() if isinstance(value, bool) else str(value)


def _with_formulas(columns: list[Cells], formulas: set[tuple[int, int]], top: int, left: int) -> list[Cells]:
    """A formula without a value is an error cell, not the zero that may stand in for it."""
    by_column: dict[int, list[int]] = {}
    for row, column in formulas:
        if 0 <= column - left < len(columns) and 0 <= row - top < len(columns[0]):
            by_column.setdefault(column - left, []).append(row - top)
    for position, rows in by_column.items():
        columns[position] = columns[position].replaced(np.array(rows), text_cells(["#N/A"]))
    return columns


def _scan_xls(path: Path) -> dict[str, Extras]:
    """Its libraries take a while to load, and few files need them."""
    from linreg_gui.data.reading.scans.xls import scan_xls

    return scan_xls(path)

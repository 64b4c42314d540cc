"""The table itself as CSV, xlsx or clipboard cells."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Refusal
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column, Table
from linreg_gui.export.delimited import write_csv
from linreg_gui.export.guard import UNKNOWN_FORMAT
from linreg_gui.export.number_formats import column_format
from linreg_gui.export.sheets import new_book
from linreg_gui.wording.listing import Day, Value

TABLE_SUFFIXES = (".xlsx", ".csv")
_CELLS_AT_ONCE, _FEWEST_ROWS_AT_ONCE = 10_000, 20
# Beyond this a float loses digits of a whole number, such as a serial number.
_LARGEST_EXACT = 2**53


def table_rows(
    columns: Sequence[Column], rows: Sequence[int], dates_as_days: bool = False
) -> Iterator[Sequence[Value]]:
    step = max(_CELLS_AT_ONCE // len(columns), _FEWEST_ROWS_AT_ONCE)
    for start in range(0, len(rows), step):
        checkpoint(start / len(rows))
        part = np.array(rows[start : start + step])
        yield from zip(*(_values(column, part, dates_as_days) for column in columns), strict=True)


def _values(column: Column, rows: Rows, dates_as_days: bool) -> list[Value]:
    numbers = column.cells.numbers[rows]
    values = list(map(Day, numbers.tolist())) if column.kind == Kind.DATE else numbers.tolist()
    as_numbers = column.kind == Kind.NUMBER or (column.kind == Kind.DATE and dates_as_days)
    # A blank or a text has NaN for its number, which is not exact either.
    is_exact = np.abs(numbers) < _LARGEST_EXACT
    for place in np.flatnonzero(~is_exact).tolist() if as_numbers else range(len(rows)):
        values[place] = column.value(int(rows[place]))
    return values


def write_table(table: Table, path: Path) -> None:
    rows = table_rows(table.columns, range(len(table)), dates_as_days=is_workbook_path(path))
    formats = [column_format(column) if column.unit.symbol else "General" for column in table.columns]
    write_rows([column.name for column in table.columns], rows, path, formats)


def is_workbook_path(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def write_rows(
    names: Sequence[str], rows: Iterable[Sequence[Value]], path: Path, formats: Sequence[str | int] = ()
) -> None:
    if path.suffix.lower() == ".csv":
        write_csv(chain([names], rows), path)
    elif is_workbook_path(path):
        with new_book(path) as book:
            book.write_long(tr("Data"), names, rows, formats)
    else:
        raise Refusal(UNKNOWN_FORMAT(path=str(path), suffixes=TABLE_SUFFIXES))

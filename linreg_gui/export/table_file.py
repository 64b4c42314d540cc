"""The table itself as CSV, xlsx or clipboard cells."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from linreg_gui.analysis.tables import Value
from linreg_gui.data.table import Column, Table
from linreg_gui.export.delimited import write_csv
from linreg_gui.export.sheets import Day, new_book
from linreg_gui.i18n import tr
from linreg_gui.notices import Refusal
from linreg_gui.progress import checkpoint

TABLE_SUFFIXES = (".xlsx", ".csv")


def table_rows(columns: Sequence[Column], rows: Sequence[int], dates_as_days: bool = False) -> Iterator[list[Value]]:
    def value(column: Column, row: int) -> Value:
        if dates_as_days and column.kind == "date" and not math.isnan(column.cells.numbers[row]):
            return Day(column.cells.numbers[row])
        return column.value(row)

    for done, row in enumerate(rows):
        checkpoint(done / len(rows))
        yield [value(column, row) for column in columns]


def write_table(table: Table, path: Path) -> None:
    names, rows = [column.name for column in table.columns], range(len(table))
    if path.suffix.lower() == ".csv":
        write_csv(chain([names], table_rows(table.columns, rows)), path)
    elif path.suffix.lower() == ".xlsx":
        with new_book(path) as book:
            book.write_long(tr("Data"), names, table_rows(table.columns, rows, dates_as_days=True))
    else:
        raise Refusal("unknown_format", path=str(path), suffixes=TABLE_SUFFIXES)

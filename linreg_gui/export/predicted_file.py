"""Another file with predictions beside its own cells, which come back as they were."""

import datetime
import pickle
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.days import EPOCH, clock_text
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.originals import original_rows
from linreg_gui.data.reading.source import Reading, SourceKind, file_stamp
from linreg_gui.data.table import Column
from linreg_gui.export.delimited import AsWritten
from linreg_gui.export.number_formats import column_format
from linreg_gui.export.sheets import Elapsed
from linreg_gui.export.table_file import is_workbook_path, table_rows, write_rows
from linreg_gui.wording.listing import Day, Value

FILE_CHANGED = NoticeKind(
    "file_changed", Severity.REFUSAL, later("“{path}” has changed since it was read. Predict for it again.")
)


_DAY = datetime.timedelta(days=1)
_BARE_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)([.,][0-9]+)?([eE][-+]?[0-9]+)?")


@dataclass(frozen=True, eq=False)
class PredictedFile:
    path: Path
    stamp: object
    """`file_stamp` from before it was read. Its cells are fetched again as they are written, to spare the memory."""
    reading: Reading
    added: Sequence[Column] = ()
    chances: Array | None = None
    """Of each row, if the target is yes or no."""
    order: Rows | None = None
    """In which the table's rows come out, if not in the file's own."""

    def sorted_by_chance(self) -> "PredictedFile":
        """The highest first. Rows without a prediction come last, and ties stay in the file's order."""
        assert self.chances is not None
        return replace(self, order=np.argsort(-self.chances, kind="stable"))

    @property
    def names(self) -> list[str]:
        return [column.name for column in (*self.reading.table.columns, *self.added)]

    def first_rows(self, count: int) -> list[list[Value]]:
        """Each begins with its number in the file."""
        numbers = self.reading.table.row_numbers
        rows: Iterator[list[Value]] = islice(self._rows_as_in_file(False), count)
        if self.order is not None:
            numbers, rows = numbers[self.order[:count]], _in_order(self._rows_as_in_file(False), self.order[:count])
        return [[str(number), *values] for number, values in zip(numbers, rows, strict=False)]

    def rows(self, for_workbook: bool = False) -> Iterator[list[Value]]:
        rows = self._rows_as_in_file(for_workbook)
        return rows if self.order is None else _in_order(rows, self.order)

    def _rows_as_in_file(self, for_workbook: bool) -> Iterator[list[Value]]:
        if file_stamp(self.path) != self.stamp:
            raise Refusal(FILE_CHANGED(path=str(self.path)))
        table, is_text_file = self.reading.table, self.reading.kind == SourceKind.TEXT_FILE
        added = table_rows(self.added, range(len(table)), dates_as_days=True)
        for row, (cells, predictions) in enumerate(zip(original_rows(self.path, self.reading), added, strict=True)):
            if for_workbook and is_text_file:
                cells = [_typed(text, column, row) for text, column in zip(cells, table.columns, strict=True)]
            yield [*(_value(cell, for_workbook) for cell in cells), *predictions]

    def write(self, path: Path) -> None:
        # A unit that is written in the cells stays there, and must not be put on the bare numbers between them.
        formats = [
            column_format(column) if column.format.styled_unit and not column.format.unit else "General"
            for column in (*self.reading.table.columns, *self.added)
        ]
        write_rows(self.names, self.rows(is_workbook_path(path)), path, formats)


def _in_order(rows: Iterable[list[Value]], order: Rows) -> Iterator[list[Value]]:
    """Those at these places. They wait on disk, since millions of rows of Python objects would fill the memory."""
    is_wanted = np.bincount(order) > 0
    starts = np.zeros(len(is_wanted), dtype=np.int64)
    with tempfile.TemporaryFile() as waiting:
        for place, row in enumerate(islice(rows, len(is_wanted))):
            if is_wanted[place]:
                starts[place] = waiting.tell()
                pickle.dump(row, waiting)
        for done, start in enumerate(starts[order]):
            checkpoint(done / len(order))
            waiting.seek(start)
            yield pickle.load(waiting)


def _typed(text: str, column: Column, row: int) -> str | float:
    """In a workbook a bare number is a number; anything more keeps its spelling."""
    if column.kind == Kind.NUMBER and _BARE_NUMBER.fullmatch(str(text)) and not column.format.guesses:
        return column.value(row)
    return text


def _value(cell: Any, for_workbook: bool) -> Value:
    if isinstance(cell, datetime.time):
        cell = datetime.datetime.combine(EPOCH, cell) - EPOCH
    if isinstance(cell, datetime.timedelta):
        sign = "-" if cell.days < 0 else ""
        return Elapsed(cell / _DAY) if for_workbook else AsWritten(sign + clock_text(abs(cell)))
    if isinstance(cell, datetime.date):
        moment = cell if isinstance(cell, datetime.datetime) else datetime.datetime.combine(cell, datetime.time())
        return Day((moment - EPOCH) / _DAY)
    if isinstance(cell, bool) and not for_workbook:
        return str(cell).upper()
    return AsWritten(cell) if isinstance(cell, str) else cell

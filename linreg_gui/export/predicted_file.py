"""Another file with predictions beside its own cells, which come back as they were."""

import datetime
import pickle
import re
import tempfile
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.days import EPOCH, clock_text
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.originals import original_formats, original_rows
from linreg_gui.data.reading.source import Reading, SourceKind, file_stamp
from linreg_gui.data.table import Column
from linreg_gui.data.units.times import Clock
from linreg_gui.export.delimited import AsWritten
from linreg_gui.export.number_formats import column_format
from linreg_gui.export.sheets import FIRST_EXCEL_DAY, Elapsed
from linreg_gui.export.table_file import is_workbook_path, table_rows, write_rows
from linreg_gui.fitting.predicting.row_choice import ChosenRows, RowOrder, in_order
from linreg_gui.wording.listing import Day, Value
from linreg_gui.wording.new_rows import prediction_columns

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
    order: Rows | None = None
    """In which the table's rows come out, if not in the file's own."""

    @property
    def names(self) -> list[str]:
        return [column.name for column in (*self.reading.table.columns, *self.added)]

    def write(self, path: Path) -> None:
        if file_stamp(self.path) != self.stamp:
            raise Refusal(FILE_CHANGED(path=str(self.path)))
        kept_formats, columns = original_formats(self.path, self.reading), self.reading.table.columns
        formats = [kept_formats.get(column.key) or _unit_format(column) for column in columns]
        rows = self._rows_as_in_file(is_workbook_path(path), kept_formats)
        if self.order is not None:
            rows = _in_order(rows, self.order)
        write_rows(self.names, rows, path, [*formats, *map(column_format, self.added)])

    def _rows_as_in_file(self, for_workbook: bool, formatted_keys: Container[int]) -> Iterator[list[Value]]:
        table, is_text_file = self.reading.table, self.reading.kind == SourceKind.TEXT_FILE
        added = table_rows(self.added, range(len(table)), dates_as_days=True)
        formatted_times = [
            at
            for at, column in enumerate(table.columns)
            if column.key in formatted_keys and (column.kind == Kind.DATE or isinstance(column.unit, Clock))
        ]
        for row, (cells, predictions) in enumerate(zip(original_rows(self.path, self.reading), added, strict=True)):
            if for_workbook and is_text_file:
                cells = [_typed(text, column, row) for text, column in zip(cells, table.columns, strict=True)]
            values = [_value(cell, for_workbook) for cell in cells]
            for at in formatted_times if for_workbook else ():
                values[at] = _as_serial(values[at])
            yield [*values, *predictions]


def write_predicted(chosen: ChosenRows, order: RowOrder, path: Path) -> None:
    """From the file itself if it was opened since the project was, and otherwise from the cells that are kept."""
    new, other = chosen.new, chosen.other
    assert new is not None
    added, rows = prediction_columns(new), in_order(new, order)
    if other and (opened := other.opened):
        moved = None if order == RowOrder.AS_GIVEN else rows
        PredictedFile(opened.path, opened.stamp, opened.reading, added, moved).write(path)
        return
    columns = [*(other.table if other else new.table).columns, *added]
    values = table_rows(columns, rows.tolist(), dates_as_days=is_workbook_path(path))
    write_rows([column.name for column in columns], values, path, list(map(column_format, columns)))


def _unit_format(column: Column) -> str:
    """A unit that is written in the cells stays there, and must not be put on the bare numbers between them."""
    return column_format(column) if column.format.styled_unit and not column.format.unit else "General"


def _as_serial(value: Value) -> Value:
    """A date or a time as a bare number, which takes its column's format."""
    if isinstance(value, Elapsed) or (isinstance(value, Day) and value >= FIRST_EXCEL_DAY):
        return float(value)
    return value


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

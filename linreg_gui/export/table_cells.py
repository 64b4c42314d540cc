"""Selected cells of the table for the clipboard."""

from collections.abc import Iterator, Sequence
from itertools import chain

from linreg_gui.base.i18n import tr
from linreg_gui.data.table import Column
from linreg_gui.data.units import PERCENT, Unit
from linreg_gui.export.delimited import AsWritten, as_cells
from linreg_gui.export.table_file import table_rows
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.listing import Share, Value, is_absent
from linreg_gui.wording.predictions import prediction_headings, prediction_remark, prediction_values


def copied_cells(
    columns: Sequence[Column], rows: Sequence[int], with_names: bool, fitted: Fitted | None
) -> tuple[str, str]:
    """The text for other programs, and the data alone: a prediction must not come back into the table as data."""
    names = [column.name for column in columns]
    data = _as_cells(names if with_names else None, _rows(columns, rows))
    if fitted is None or not _has_predictions(columns, rows, fitted):
        return data, data
    names += [*prediction_headings(fitted.sample)[1:], tr("Remark")]
    return _as_cells(names if with_names else None, _with_predictions(columns, rows, fitted)), data


def _as_cells(names: Sequence[str] | None, rows: Iterator[Sequence[Value]]) -> str:
    return as_cells(rows if names is None else chain([names], rows))


def _has_predictions(columns: Sequence[Column], rows: Sequence[int], fitted: Fitted) -> bool:
    return fitted.sample.target in columns and not set(fitted.predicted_rows.rows.tolist()).isdisjoint(rows)


def _with_predictions(columns: Sequence[Column], rows: Sequence[int], fitted: Fitted) -> Iterator[Sequence[Value]]:
    at = columns.index(fitted.sample.target)
    for row, values in zip(rows, _rows(columns, rows), strict=True):
        if (place := fitted.predicted_rows.place(row)) is None:
            yield [*values, "", "", ""]
        else:
            value, low, high = (
                _signed(figure, PERCENT) if isinstance(figure, Share) else figure
                for figure in prediction_values(fitted, place)
            )
            yield [*values[:at], value, *values[at + 1 :], low, high, prediction_remark(fitted, place)]


def _rows(columns: Sequence[Column], rows: Sequence[int]) -> Iterator[Sequence[Value]]:
    """A percentage keeps its sign, or it would be pasted as a hundredth of itself."""
    signed = {at: column.unit for at, column in enumerate(columns) if column.unit.sign}
    for values in map(list, table_rows(columns, rows)):
        for at, unit in signed.items():
            if isinstance(value := values[at], float):
                values[at] = _signed(value, unit)
        yield values


def _signed(share: float, unit: Unit) -> Value:
    return share if is_absent(share) else AsWritten(unit.editable(share))

"""Selected cells of the table for the clipboard."""

from collections.abc import Iterator, Sequence

from linreg_gui.analysis.study import Study
from linreg_gui.analysis.tables import Value, prediction_headings, prediction_values
from linreg_gui.data.table import Column
from linreg_gui.export.delimited import as_cells
from linreg_gui.export.table_file import table_rows
from linreg_gui.i18n import tr


def copied_cells(
    columns: Sequence[Column], rows: Sequence[int], with_names: bool, study: Study | None
) -> tuple[str, str]:
    """The text for other programs, and the data alone: a prediction must not come back into the table as data."""
    names: list[Sequence[Value]] = [[column.name for column in columns]] * with_names
    data = as_cells([*names, *table_rows(columns, rows)])
    if study is None or study.target not in columns or set(study.predicted.rows.tolist()).isdisjoint(rows):
        return data, data
    names = [[*names[0], *prediction_headings(study)[1:], tr("Remark")]] if names else []
    return as_cells([*names, *_with_predictions(columns, rows, study)]), data


def _with_predictions(columns: Sequence[Column], rows: Sequence[int], study: Study) -> Iterator[Sequence[Value]]:
    at, remark = columns.index(study.target), tr("Prediction, with its 95% interval")
    for row, values in zip(rows, table_rows(columns, rows), strict=True):
        if (place := study.predicted.place(row)) is None:
            yield [*values, "", "", ""]
        else:
            value, low, high = prediction_values(study, place)
            yield [*values[:at], value, *values[at + 1 :], low, high, remark]

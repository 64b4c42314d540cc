"""The workbook to hand over: results, the solver comparison, the data, and a sheet that predicts."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from linreg_gui.analysis.results import Results
from linreg_gui.analysis.tables import Value, prediction_headings, prediction_listing, prediction_values, run_listing
from linreg_gui.data.table import Column
from linreg_gui.export.coefficients import add_result_sheets
from linreg_gui.export.guard import require_exportable
from linreg_gui.export.predict_sheet import add_predict_sheet
from linreg_gui.export.sheets import new_book
from linreg_gui.export.table_file import table_rows
from linreg_gui.i18n import tr


def write_workbook(results: Results, path: Path, point: dict[int, float] | None = None) -> None:
    """`point` is what the Predict sheet's inputs start as."""
    require_exportable(results)
    with new_book(path) as book:
        add_result_sheets(book, results)
        add_predict_sheet(book, results, point)
        runs = run_listing(results)
        book.write_listing(book.sheet(runs.title), 0, runs)
        study = results.study
        predictions = prediction_listing(study)
        book.write_long(predictions.title, predictions.headings, predictions.rows)
        # Of the other columns only the rows' names are handed on: notes are not, unasked.
        columns = [*study.naming_columns, *map(study.table.column, study.choices.keys)]
        added = [tr("Fitted"), tr("Residual"), *(prediction_headings(study) if predictions.rows else ()), tr("Remark")]
        book.write_long(
            tr("Data"), [tr("Row"), *(column.name for column in columns), *added], _data_rows(results, columns)
        )


def _data_rows(results: Results, columns: list[Column]) -> Iterator[list[Value]]:
    study, table = results.study, results.study.table
    fitted = np.full(len(table), np.nan)
    fitted[study.rows] = results.fitted
    residuals, not_used, predicted = study.target.cells.numbers - fitted, tr("Not used"), tr("Prediction")
    no_prediction = [""] * 3 * bool(len(study.predicted.rows))
    for row, values in enumerate(table_rows(columns, range(len(table)), dates_as_days=True)):
        rest: list[Value]
        if study.selection.used[row]:
            rest = [float(fitted[row]), float(residuals[row])]
        elif (place := study.predicted.place(row)) is not None:
            rest = ["", "", *prediction_values(study, place), predicted]
        else:
            rest = ["", "", *no_prediction, not_used]
        if not study.selection.empty_rows[row]:
            yield [int(table.row_numbers[row]), *values, *rest]

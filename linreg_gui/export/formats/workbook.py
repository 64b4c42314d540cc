"""The workbook to hand over: results, the solver comparison, the data, and a sheet that predicts."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.table import Column
from linreg_gui.export.formats.base import Export, Inputs
from linreg_gui.export.predict_sheet import add_predict_sheet
from linreg_gui.export.result_sheets import add_result_sheets
from linreg_gui.export.sheets import new_book
from linreg_gui.export.table_file import table_rows
from linreg_gui.fitting.fitted import Fitted
from linreg_gui.wording.listing import Value
from linreg_gui.wording.predictions import prediction_headings, prediction_listing, prediction_remark, prediction_values
from linreg_gui.wording.tables import run_listing


def _write(inputs: Inputs, path: Path) -> None:
    results = inputs.results
    with new_book(path) as book:
        add_result_sheets(book, results)
        add_predict_sheet(book, results, inputs.point)
        runs = run_listing(results.lab)
        book.write_listing(book.sheet(runs.title), 0, runs)
        sample = results.sample
        predictions = prediction_listing(results.fitted)
        book.write_long(predictions.title, predictions.headings, predictions.rows)
        # Of the other columns only the rows' names are handed on: notes are not, unasked.
        columns = [*sample.naming_columns, *map(sample.table.column, sample.spec.keys)]
        added = [tr("Fitted"), tr("Residual"), *(prediction_headings(sample) if predictions.rows else ()), tr("Remark")]
        book.write_long(
            tr("Data"), [tr("Row"), *(column.name for column in columns), *added], _data_rows(results.fitted, columns)
        )


def _data_rows(fitted: Fitted, columns: list[Column]) -> Iterator[list[Value]]:
    sample, table = fitted.sample, fitted.sample.table
    figures = np.full((len(table), 2), np.nan)
    figures[sample.rows] = np.column_stack([fitted.fitted_values, fitted.residuals])
    not_used = tr("Not used")
    no_prediction = [""] * 3 * bool(len(fitted.predicted_rows.rows))
    for row, values in enumerate(table_rows(columns, range(len(table)), dates_as_days=True)):
        rest: list[Value]
        if sample.used[row]:
            rest = figures[row].tolist()
        elif (place := fitted.predicted_rows.place(row)) is not None:
            rest = ["", "", *prediction_values(fitted, place), prediction_remark(fitted, place)]
        else:
            rest = ["", "", *no_prediction, not_used]
        if not sample.empty_rows[row]:
            yield [int(table.row_numbers[row]), *values, *rest]


WORKBOOK = Export("workbook", later("Workbook with a Predict sheet…"), {".xlsx": _write}, shortcut="Ctrl+E")

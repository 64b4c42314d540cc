"""The workbook to hand over: results, the solver comparison, the data, and a sheet that predicts."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from linreg_gui.analysis.results import Results
from linreg_gui.analysis.tables import Value, run_listing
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
        names = [results.study.table.column(key).name for key in results.study.choices.keys]
        book.write_long(
            tr("Data"), [tr("Row"), *names, tr("Fitted"), tr("Residual"), tr("Remark")], _data_rows(results)
        )


def _data_rows(results: Results) -> Iterator[list[Value]]:
    """Only the columns in the model: names and notes in the others are not handed on unasked."""
    study, table = results.study, results.study.table
    fitted = np.full(len(table), np.nan)
    fitted[study.rows] = results.fitted
    residuals, not_used = study.target.cells.numbers - fitted, tr("Not used")
    columns = [table.column(key) for key in study.choices.keys]
    for row, values in enumerate(table_rows(columns, range(len(table)), dates_as_days=True)):
        if not study.selection.empty_rows[row]:
            remark = "" if study.selection.used[row] else not_used
            yield [int(table.row_numbers[row]), *values, float(fitted[row]), float(residuals[row]), remark]

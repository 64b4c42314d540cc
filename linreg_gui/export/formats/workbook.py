"""The workbook to hand over: a summary, the report's answers, the results, a sheet that predicts, and the data."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.table import Column
from linreg_gui.export.answer_sheets import AnswerSheets, by_sheet_name
from linreg_gui.export.formats.base import Export, Inputs
from linreg_gui.export.number_formats import column_format, target_format
from linreg_gui.export.predict_sheet import PredictSheet
from linreg_gui.export.section_sheets import SectionSheets
from linreg_gui.export.sheets import Book, new_book
from linreg_gui.export.table_file import table_rows
from linreg_gui.export.toolpak_sheet import add_toolpak_sheet
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.wording.listing import Value
from linreg_gui.wording.predictions import prediction_headings, prediction_listing, prediction_remark, prediction_values
from linreg_gui.wording.report.answers import ticked_answers
from linreg_gui.wording.sections.workbook import front_sheet, result_sheets, solver_sheet


def _write(inputs: Inputs, path: Path, with_data: bool = True) -> None:
    results = inputs.results
    with new_book(path) as book:
        sheets = SectionSheets(book)
        answered = by_sheet_name(ticked_answers(results))
        sections = {name: answer.section for name, answer in answered.items()}
        sheets.add_page(tr("Summary"), front_sheet(results, sections))
        answers = AnswerSheets(book, sheets)
        for name, answer in answered.items():
            answers.add(name, answer)
        for section in result_sheets(results):
            sheets.add_tables(section)
        predict = PredictSheet(book, results, inputs.point)
        predict.write()
        add_toolpak_sheet(book, results)
        sheets.add_tables(solver_sheet(results))
        predictions = prediction_listing(results.fitted)
        formats = [target_format(results.sample)] * len(predictions.headings)
        book.write_long(predictions.title, predictions.headings, predictions.rows, formats)
        if with_data:
            _add_data(book, results, bool(predictions.rows))
        sheets.add_chart_data()
        predict.add_calculation()
        answers.add_calculations()


def _add_data(book: Book, results: Results, has_predictions: bool) -> None:
    """Of the other columns only the rows' names are handed on: notes are not, unasked."""
    sample, form = results.sample, target_format(results.sample)
    keys = [column.key for column in sample.naming_columns]
    keys += [*sample.inputs.features, *sample.spec.supporting_keys(sample.table), *sample.spec.keys]
    columns = [sample.table.column(key) for key in dict.fromkeys(keys) if key != sample.target.key]
    columns.append(sample.table.column(sample.target.key))
    headings = [tr("Row"), *(column.name for column in columns), _fitted_name(sample), tr("Residual")]
    formats = ["0", *map(column_format, columns), form, target_format(sample, is_gap=True)]
    if has_predictions:
        headings += prediction_headings(sample)
    headings.append(tr("Remark"))
    formats += [form] * (len(headings) - len(formats))
    book.write_long(tr("Data"), headings, _data_rows(results.fitted, columns, has_predictions), formats)


def _fitted_name(sample: Sample) -> str:
    if sample.answers and not sample.family.is_quadratic:
        return tr("Fitted chance of {answer}", answer=sample.answers[1])
    return tr("Fitted")


def _data_rows(fitted: Fitted, columns: list[Column], has_predictions: bool) -> Iterator[list[Value]]:
    sample, table = fitted.sample, fitted.sample.table
    figures = np.full((len(table), 2), np.nan)
    figures[sample.rows] = np.column_stack([fitted.in_units(fitted.fitted_values), fitted.errors])
    no_fit = ["", ""]
    no_prediction = ["", "", ""] if has_predictions else []
    not_used: list[Value] = [*no_fit, *no_prediction, tr("Not used")]
    for row, values in enumerate(table_rows(columns, range(len(table)), dates_as_days=True)):
        if sample.empty_rows[row]:
            continue
        if sample.used[row]:
            added = figures[row].tolist()
        elif (place := fitted.predicted_rows.place(row)) is not None:
            added = [*no_fit, *prediction_values(fitted, place), prediction_remark(fitted, place)]
        else:
            added = not_used
        yield [int(table.row_numbers[row]), *values, *added]


WORKBOOK = Export("workbook", later("Excel workbook…"), {".xlsx": _write}, shortcut="Ctrl+E")
LIGHT_WORKBOOK = Export("light_workbook", "", {".xlsx": partial(_write, with_data=False)})

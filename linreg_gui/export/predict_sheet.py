"""The workbook's Predict sheet: inputs to type, and live formulas that give the prediction."""

import math
from typing import Any

import numpy as np

from linreg_gui import numerals
from linreg_gui.analysis.prediction import Span, predict, spans
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.tables import Day
from linreg_gui.analysis.terms import Factor, Input
from linreg_gui.analysis.verdicts import verdict
from linreg_gui.data.numbers import is_clock_unit
from linreg_gui.export.equation import Summand, summands, term_formula
from linreg_gui.export.sheets import Book
from linreg_gui.i18n import tr

# Rows are counted from 1 here, as in the formulas.
_RESULT_ROW, _FIRST_INPUT_ROW = 3, 6


def add_predict_sheet(book: Book, results: Results, point: dict[int, float] | None) -> None:
    """Its name is the same in every language, so that instructions and other formulas can rely on it."""
    _PredictSheet(book, results, point).write()


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


class _PredictSheet:
    """From the top: the result, the inputs, one row per term, and the lists behind the drop-downs."""

    def __init__(self, book: Book, results: Results, point: dict[int, float] | None) -> None:
        self.book, self.results, self.sheet = book, results, book.sheet("Predict", width=20)
        self.inputs, self.parts = results.study.terms.inputs, summands(results)
        self.spans = spans(results.study)
        usable = point and np.isfinite(predict(results, {key: np.array([v]) for key, v in point.items()}).value[0])
        self.point = point if point and usable else {key: span.typical for key, span in self.spans.items()}
        self.input_rows = {given.key: row for row, given in enumerate(self.inputs, _FIRST_INPUT_ROW)}
        self.logged = {factor.input.key for part in self.parts for factor, _ in part.factors if factor.log}
        self.first_term_row = _FIRST_INPUT_ROW + len(self.inputs) + 2
        self.list_rows: dict[int, int] = {}
        row = self.first_term_row + len(self.parts) + 2
        for given in self.inputs:
            self.list_rows[given.key] = row
            row += len(given.levels)
        typed = {"bg_color": "#FFF8DC", "border": 1, "align": "right"}
        forms = {"number": "General", "date": "yyyy-mm-dd", "category": "@", "%": "0.0#%"}
        self.percent = book.workbook.add_format({"num_format": forms["%"]})
        self.styles = {kind: book.workbook.add_format(typed | {"num_format": form}) for kind, form in forms.items()}

    def write(self) -> None:
        self._write_result()
        self._row(
            _FIRST_INPUT_ROW - 1,
            [tr("Input"), tr("Value"), tr("Lowest in the data"), tr("Highest in the data"), tr("Remark")],
            self.book.heading,
        )
        for given in self.inputs:
            self._write_input(given, self.spans[given.key])
        self._row(
            self.first_term_row - 1, [tr("Term"), tr("Coefficient"), tr("Value"), tr("Contribution")], self.book.heading
        )
        for row, part in enumerate(self.parts, self.first_term_row):
            self._write_term(row, part)
        categories = [given for given in self.inputs if given.levels]
        if categories:
            self._row(self.first_term_row + len(self.parts) + 1, [tr("Column"), tr("Category")], self.book.heading)
        for given in categories:
            for row, level in enumerate(given.levels, self.list_rows[given.key]):
                self._row(row, [given.name, level])

    def _row(self, row: int, values: list[Any], style: Any = None, start: int = 0) -> None:
        self.book.write_row(self.sheet, row - 1, values, style, start)

    def _write_result(self) -> None:
        study = self.results.study
        self._row(1, [tr("Type values into the yellow cells")], self.book.title)
        if not self.results.run.is_finished:
            self._row(2, [verdict(study, self.results.run)])
        elif not study.problem.solution.unique:
            self._row(
                2,
                [
                    tr(
                        "The answer is not unique: for inputs unlike the fitted rows, the data don't determine the "
                        "prediction."
                    )
                ],
            )
        self._row(_RESULT_ROW, [tr("Predicted {target}", target=study.target.name)], self.book.title)
        remarks = f"E{_FIRST_INPUT_ROW}:E{_FIRST_INPUT_ROW + len(self.inputs) - 1}"
        total = f"SUM(D{self.first_term_row}:D{self.first_term_row + len(self.parts) - 1})"
        unusable = _quoted(tr("Missing or unusable"))
        formula = f"=IF(SUMPRODUCT(--({remarks}={unusable}))>0,NA(),{total})"
        value = math.fsum(part.weight * self._value(part) for part in self.parts)
        self.sheet.write_formula(_RESULT_ROW - 1, 1, formula, self.book.title, value)

    def _write_input(self, given: Input, span: Span) -> None:
        row, value, remark = self.input_rows[given.key], self.point[given.key], ""
        unusable, outside = _quoted(tr("Missing or unusable")), tr("Outside the data")
        # Excel holds a typed 1:30 as a part of a day.
        hours = tr("{name}, in hours (1.5 for 1:30)", name=given.name)
        self._row(row, [hours if is_clock_unit(given.unit) else given.name])
        if given.levels:
            first = self.list_rows[given.key]
            levels = f"$B${first}:$B${first + len(given.levels) - 1}"
            self._row(row, [given.levels[int(value)]], self.styles["category"], start=1)
            self.sheet.data_validation(row - 1, 1, row - 1, 1, {"validate": "list", "source": "=" + levels})
            formula = f'=IF(SUMPRODUCT(--EXACT({levels},B{row}))=1,"",{unusable})'
        else:
            kind = Day if given.kind == "date" else float
            self._row(row, [value], self.styles["%" if given.unit == "%" else given.kind], start=1)
            self._row(row, [kind(span.low), kind(span.high)], self.percent if given.unit == "%" else None, start=2)
            usable = f"AND(ISNUMBER(B{row}),B{row}>0)" if given.key in self.logged else f"ISNUMBER(B{row})"
            formula = f'=IF({usable},IF(OR(B{row}<C{row},B{row}>D{row}),{_quoted(outside)},""),{unusable})'
            remark = "" if span.low <= value <= span.high else outside
        self.sheet.write_formula(row - 1, 4, formula, None, remark)

    def _write_term(self, row: int, part: Summand) -> None:
        labels = [
            f"({factor.label} − {numerals.rounded(shift)})" if shift else factor.label for factor, shift in part.factors
        ]
        self._row(row, [" × ".join(labels) or tr("(intercept)"), part.weight])
        value = self._value(part)
        self.sheet.write_formula(row - 1, 2, "=" + (term_formula(part, self._cell, numerals.plain) or "1"), None, value)
        self.sheet.write_formula(row - 1, 3, f"=B{row}*C{row}", None, part.weight * value)

    def _cell(self, factor: Factor) -> str:
        """Users' text never enters a formula: a level is compared with the cell that holds its name."""
        cell = f"B{self.input_rows[factor.input.key]}"
        if factor.level is not None:
            return f"IF(EXACT({cell},B{self.list_rows[factor.input.key] + factor.level}),1,0)"
        return f"LN({cell})" if factor.log else cell

    def _value(self, part: Summand) -> float:
        """What the formula gives, stored for viewers that don't calculate."""
        return math.prod(
            float(factor.values(np.array(self.point[factor.input.key]))) - shift for factor, shift in part.factors
        )

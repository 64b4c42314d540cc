"""The workbook's Predict sheet: inputs to type, and live formulas that give the prediction."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.numbers import is_clock_unit
from linreg_gui.export.sheets import Book
from linreg_gui.fitting.fitted import Summand
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Span
from linreg_gui.fitting.terms import Feature
from linreg_gui.project.expressions.base import Transform
from linreg_gui.wording.listing import Day
from linreg_gui.wording.runs import verdict

# Rows are counted from 1 here, as in the formulas.
_RESULT_ROW, _FIRST_INPUT_ROW = 3, 6


def add_predict_sheet(book: Book, results: Results, point: Mapping[int, float]) -> None:
    """Its name is the same in every language, so that instructions and other formulas can rely on it."""
    _PredictSheet(book, results, point).write()


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


class _PredictSheet:
    """From the top: the result, the inputs, one row per term, and the lists behind the drop-downs."""

    def __init__(self, book: Book, results: Results, point: Mapping[int, float]) -> None:
        self.book, self.results, self.sheet = book, results, book.sheet("Predict", width=20)
        self.inputs, self.parts = list(results.sample.terms.features.values()), results.fitted.summands
        self.spans, self.point = results.sample.spans, results.sample.typical_point
        if np.isfinite(results.exact.predict_point(self.point | dict(point)).value[0]):
            self.point |= point
        self.input_rows = {feature.key: row for row, feature in enumerate(self.inputs, _FIRST_INPUT_ROW)}
        self.transforms = [term for term in results.sample.terms.expressions if isinstance(term, Transform)]
        self.first_term_row = _FIRST_INPUT_ROW + len(self.inputs) + 2
        self.list_rows: dict[int, int] = {}
        row = self.first_term_row + len(self.parts) + 2
        for feature in self.inputs:
            self.list_rows[feature.key] = row
            row += len(feature.levels)
        typed = {"bg_color": "#FFF8DC", "border": 1, "align": "right"}
        forms: dict[str, str] = {Kind.NUMBER: "General", Kind.DATE: "yyyy-mm-dd", Kind.TEXT: "@", "%": "0.0#%"}
        self.percent = book.workbook.add_format({"num_format": forms["%"]})
        self.styles = {kind: book.workbook.add_format(typed | {"num_format": form}) for kind, form in forms.items()}

    def write(self) -> None:
        self._write_result()
        self._row(
            _FIRST_INPUT_ROW - 1,
            [tr("Input"), tr("Value"), tr("Lowest in the data"), tr("Highest in the data"), tr("Remark")],
            self.book.heading,
        )
        for feature in self.inputs:
            self._write_input(feature, self.spans[feature.key])
        self._row(
            self.first_term_row - 1, [tr("Term"), tr("Coefficient"), tr("Value"), tr("Contribution")], self.book.heading
        )
        for row, part in enumerate(self.parts, self.first_term_row):
            self._write_term(row, part)
        categories = [feature for feature in self.inputs if feature.levels]
        if categories:
            self._row(self.first_term_row + len(self.parts) + 1, [tr("Column"), tr("Category")], self.book.heading)
        for feature in categories:
            for row, level in enumerate(feature.levels, self.list_rows[feature.key]):
                self._row(row, [feature.name, level])

    def value(self, key: int) -> str:
        return f"B{self.input_rows[key]}"

    def is_level(self, key: int, place: int) -> str:
        """Users' text never enters a formula: a level is compared with the cell that holds its name."""
        return f"IF(EXACT({self.value(key)},B{self.list_rows[key] + place}),1,0)"

    def number(self, value: float) -> str:
        return numerals.plain(value)

    def _row(self, row: int, values: list[Any], style: Any = None, start: int = 0) -> None:
        self.book.write_row(self.sheet, row - 1, values, style, start)

    def _write_result(self) -> None:
        sample, lab = self.results.sample, self.results.lab
        self._row(1, [tr("Type values into the yellow cells")], self.book.title)
        if not self.results.lab.run.is_finished:
            self._row(2, [verdict(lab, lab.run)])
        elif not self.results.fitted.is_unique:
            self._row(
                2,
                [
                    tr(
                        "The answer is not unique: for inputs unlike the fitted rows, the data don't determine the "
                        "prediction."
                    )
                ],
            )
        self._row(_RESULT_ROW, [tr("Predicted {target}", target=sample.target.name)], self.book.title)
        remarks = f"E{_FIRST_INPUT_ROW}:E{_FIRST_INPUT_ROW + len(self.inputs) - 1}"
        total = f"SUM(D{self.first_term_row}:D{self.first_term_row + len(self.parts) - 1})"
        unusable = _quoted(tr("Missing or unusable"))
        formula = f"=IF(SUMPRODUCT(--({remarks}={unusable}))>0,NA(),{total})"
        value = math.fsum(part.weight * self._value(part) for part in self.parts)
        self.sheet.write_formula(_RESULT_ROW - 1, 1, formula, self.book.title, value)

    def _write_input(self, feature: Feature, span: Span) -> None:
        row, value, remark = self.input_rows[feature.key], self.point[feature.key], ""
        unusable, outside = _quoted(tr("Missing or unusable")), tr("Outside the data")
        # Excel holds a typed 1:30 as a part of a day.
        hours = tr("{name}, in hours (1.5 for 1:30)", name=feature.name)
        self._row(row, [hours if is_clock_unit(feature.unit) else feature.name])
        if feature.levels:
            first = self.list_rows[feature.key]
            levels = f"$B${first}:$B${first + len(feature.levels) - 1}"
            self._row(row, [feature.levels[int(value)]], self.styles[Kind.TEXT], start=1)
            self.sheet.data_validation(row - 1, 1, row - 1, 1, {"validate": "list", "source": "=" + levels})
            formula = f'=IF(SUMPRODUCT(--EXACT({levels},B{row}))=1,"",{unusable})'
        else:
            kind = Day if feature.kind == Kind.DATE else float
            self._row(row, [value], self.styles["%" if feature.unit == "%" else feature.kind], start=1)
            self._row(row, [kind(span.low), kind(span.high)], self.percent if feature.unit == "%" else None, start=2)
            needed = [f"B{row}", *(term.excel(self) for term in self.transforms if term.keys == (feature.key,))]
            usable = "AND(" + ",".join(f"ISNUMBER({value})" for value in needed) + ")"
            formula = f'=IF({usable},IF(OR(B{row}<C{row},B{row}>D{row}),{_quoted(outside)},""),{unusable})'
            remark = "" if span.low <= value <= span.high else outside
        self.sheet.write_formula(row - 1, 4, formula, None, remark)

    def _write_term(self, row: int, part: Summand) -> None:
        term, names = part.expression, self.results.sample.terms.column_names
        self._row(row, [term.text(names) if term else tr("(intercept)"), part.weight])
        value = self._value(part)
        self.sheet.write_formula(row - 1, 2, "=" + (term.excel(self) if term else "1"), None, value)
        self.sheet.write_formula(row - 1, 3, f"=B{row}*C{row}", None, part.weight * value)

    def _value(self, part: Summand) -> float:
        """What the formula gives, stored for viewers that don't calculate."""
        if part.expression is None:
            return 1.0
        return float(part.expression.evaluate({key: np.array(self.point[key]) for key in part.expression.keys}))

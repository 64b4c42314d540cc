"""The workbook's Predict sheet: inputs to type, and live formulas that give the prediction and its interval."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Refusal
from linreg_gui.data.formats import Kind
from linreg_gui.data.units.times import Clock
from linreg_gui.export import colours
from linreg_gui.export.addresses import cell
from linreg_gui.export.formula_limits import FORMULA_TOO_LONG, checked
from linreg_gui.export.live_intervals import takes_a_weight
from linreg_gui.export.number_formats import column_format, fraction_format, target_format
from linreg_gui.export.predict_cells import (
    MOST_BLOCK_INPUTS,
    Calculation,
    PredictionRow,
    doubted_text,
    remark_text,
    undetermined_text,
)
from linreg_gui.export.row_formulas import level_number
from linreg_gui.export.sheets import FIRST_EXCEL_DAY, HEADING, Book
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.reliability import WEIGHT, Reliability, is_weight
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.project.formulas.parsing import quoted
from linreg_gui.wording.families import family_words
from linreg_gui.wording.listing import Day, Value, is_absent
from linreg_gui.wording.predictions import predicted_name
from linreg_gui.wording.reliability import about_the_weight, weight_name
from linreg_gui.wording.runs import verdict

# Rows are counted from 1 here, as in the formulas.
_RESULT_ROW, _FIRST_INPUT_ROW, _BLOCK_COLUMN = 3, 6, 6


class PredictSheet:
    """From the top: the result, the inputs, the terms and the drop-downs' lists. Beside them, a block of many rows."""

    def __init__(self, book: Book, results: Results, point: Mapping[int, float]) -> None:
        self.book, self.results = book, results
        self.sample, self.fitted = results.sample, results.fitted
        self.inputs, self.parts = inputs_of(self.fitted), self.fitted.summands
        self.point = self.sample.typical_point
        if np.isfinite(results.exact.predict_point(self.point | dict(point)).value[0]):
            self.point |= point
        self._name = tr("Predict")
        self.sheet = book.sheet(
            self._name, first_width=34, width=18, columns=_BLOCK_COLUMN + min(len(self.inputs), MOST_BLOCK_INPUTS) + 4
        )
        self.sheet.set_column(_BLOCK_COLUMN - 1, _BLOCK_COLUMN - 1, 4)
        self.first_term_row = _FIRST_INPUT_ROW + len(self.inputs) + 2
        self.result_style = book.style(num_format=target_format(self.sample))
        self._cells: dict[int, list[Callable[[], object]]] = defaultdict(list)
        self.plan = Calculation(self.fitted, self._list_levels(), tr("Calculation"))
        self._is_live = True
        self._unusable = quoted(tr("Missing or unusable"))

    def write(self) -> None:
        """Where a formula would be beyond Excel's limits, the sheet says so, and the other sheets are still of use."""
        try:
            self._lay_out()
        except Refusal as refusal:
            if refusal.notice.kind is not FORMULA_TOO_LONG:
                raise
            self._is_live = False
            self._cells.clear()
            excuse = tr(
                "A formula of this model is beyond Excel's limits, so this sheet can't predict. Shorten the formulas "
                "of its columns, or predict in Linreg."
            )
            self._put(1, [excuse])
        # The file takes its rows from the top down.
        for row in sorted(self._cells):
            for write in self._cells[row]:
                write()

    def add_calculation(self) -> None:
        """The hidden sheet behind this one."""
        if self._is_live:
            self.plan.write(self.book)

    def _lay_out(self) -> None:
        rows = {feature.key: row for row, feature in enumerate(self.inputs, _FIRST_INPUT_ROW)}
        remarks = f"{cell(_FIRST_INPUT_ROW, 4, self._name)}:{cell(max(rows.values()), 4)}"
        inputs = {key: cell(row, 1, self._name) for key, row in rows.items()}
        form = self.plan.add_row(inputs, lambda _: f"SUMPRODUCT(--({remarks}={self._unusable}))=0")
        self._result(form, remarks)
        headings = [tr("Input"), tr("Value"), tr("Lowest in the data"), tr("Highest in the data"), tr("Remark")]
        self._headings(_FIRST_INPUT_ROW - 1, headings, ["", 0, 0, 0, "-"])
        for feature in self.inputs:
            add = self._weight if feature.key == WEIGHT else self._input
            add(form, feature, rows[feature.key])
        self._terms(form)
        self._block(rows)
        self.sheet.print_area(0, 0, self.first_term_row + len(self.parts) - 2, 4)

    def _put(self, row: int, values: Sequence[Value], style: Any = None, start: int = 0) -> None:
        self._cells[row].append(partial(self.book.write_row, self.sheet, row - 1, values, style, start))

    def _headings(self, row: int, headings: Sequence[str], example: Sequence[Value] = ()) -> None:
        self._cells[row].append(partial(self.book.write_headings, self.sheet, row - 1, headings, example))

    def _formula(self, row: int, column: int, formula: str, stored: float | str, style: Any = None) -> None:
        """The stored value is for viewers that don't calculate."""
        if is_absent(stored):
            stored = ""
        if style is None and not isinstance(stored, str):
            style = self.book.style(num_format=fraction_format(stored))
        self._cells[row].append(partial(self.sheet.write_formula, row - 1, column, checked(formula), style, stored))

    def _list_levels(self) -> dict[int, dict[str, str]]:
        features = (self.sample.terms.features | self.sample.inputs.features).values()
        row, cells = self.first_term_row + len(self.parts) + 2, defaultdict[int, dict[str, str]](dict)
        if any(feature.levels for feature in features):
            self._headings(row - 1, [tr("Column"), tr("Category")])
        for feature in features:
            for level in feature.levels:
                self._put(row, [feature.name, listed_level(self.sample, feature, level)])
                cells[feature.key][level] = cell(row, 1, self._name)
                row += 1
        return cells

    def _result(self, form: PredictionRow, remarks: str) -> None:
        prediction = self.fitted.predict_point(self.point)
        self._put(1, [tr("Type values into the yellow cells")], self.book.title)
        self._put(2, [self._caution()])
        self._put(_RESULT_ROW, [predicted_name(self.sample)], self.book.title)
        contributions = f"D{self.first_term_row}:D{self.first_term_row + len(self.parts) - 1}"
        total = form.in_units(f"SUM({contributions})", self.fitted.smearing)
        large = self.book.style(bold=True, font_size=13, num_format=target_format(self.sample))
        self._formula(_RESULT_ROW, 1, form.if_ready(total, "NA()"), float(prediction.value[0]), large)

        is_beyond = f"SUMPRODUCT(--({remarks}={quoted(tr('Outside the data'))}))>0"
        remark = f"=IF({form.ready},{form.remark(is_beyond)},{self._unusable})"
        assumption = about_the_weight(self.fitted, self.point) if self.plan.reliability else ""
        amber = self.book.style(font_color=colours.WARNING, indent=1)
        stored = remark_text(prediction.outside[0], assumption)
        if self.plan.doubts_every_row:
            stored = doubted_text()
        elif self.plan.freedom and not prediction.determined[0]:
            stored = undetermined_text()
        self._formula(_RESULT_ROW, 2, remark, stored, amber)

        if self.plan.has_ends:
            low, high = form.ends("NA()")
            is_of_a_row = self.sample.family.is_quadratic or self.sample.family.has_row_interval
            name = tr("95% prediction interval") if is_of_a_row else tr("95% interval of the chance")
            self._put(_RESULT_ROW + 1, [name])
            self._formula(_RESULT_ROW + 1, 1, low, float(prediction.low[0]), self.result_style)
            self._formula(_RESULT_ROW + 1, 2, high, float(prediction.high[0]), self.result_style)

    def _caution(self) -> str:
        """The most serious, if there is any."""
        lab, terms = self.results.lab, self.sample.terms
        if not lab.run.is_finished:
            return verdict(lab, lab.run)
        if not self.fitted.is_unique:
            return tr(
                "The answer is not unique: for inputs unlike the fitted rows, the data don't determine the prediction."
            )
        if terms.limits:
            return tr(
                "For {names}, this model takes the nearest value within the data in place of one outside them.",
                names=[terms.column_names[key] for key in terms.limits],
            )
        return ""

    def _blank_input(self, feature: Feature, row: int, column: int) -> None:
        self._cells[row].append(partial(self.sheet.write_blank, row - 1, column, None, input_style(self.book, feature)))

    def _offer_levels(self, feature: Feature, first: int, last: int, column: int) -> None:
        if feature.levels:
            source = "=" + self.plan.level_range(feature.key).partition("!")[2]
            rule = {"validate": "list", "source": checked(source)}
            self._cells[1].append(partial(self.sheet.data_validation, first - 1, column, last - 1, column, rule))

    def _input(self, form: PredictionRow, feature: Feature, row: int) -> None:
        span, value, outside = self.sample.spans[feature.key], self.point[feature.key], tr("Outside the data")
        self._put(row, [input_name(feature)])
        self._put(
            row, [feature.levels[int(value)] if feature.levels else value], input_style(self.book, feature), start=1
        )
        self._offer_levels(feature, row, row, 1)
        remark, stored = '""', ""
        if not feature.levels:
            style = self.book.style(num_format=column_format(self.sample.table.column(feature.key)))
            self._put(row, [span.low, span.high], style, start=2)
            remark = f'IF(OR(B{row}<C{row},B{row}>D{row}),{quoted(outside)},"")'
            stored = "" if span.low <= value <= span.high else outside
        self._formula(
            row, 4, f"=IF({form.is_usable(feature)},{remark},{self._unusable})", stored, self.book.style(indent=1)
        )

    def _weight(self, form: PredictionRow, feature: Feature, row: int) -> None:
        assert self.plan.reliability is not None
        span, weight = self.plan.reliability.span, self.point.get(WEIGHT, np.nan)
        self._put(row, [feature.name, "", span.low, span.high])
        if is_weight(weight):
            self._put(row, [weight], input_style(self.book, feature), start=1)
        else:
            self._blank_input(feature, row, 1)
        self._formula(row, 4, f'=IF({form.is_given(feature)},"",{self._unusable})', "", self.book.style(indent=1))

    def _terms(self, form: PredictionRow) -> None:
        headings = [tr("Term"), tr("Coefficient"), tr("Value"), family_words(self.sample).contribution_name()]
        self._headings(self.first_term_row - 1, headings, ["", 0, 0, 0])
        inputs = {key: np.array([value]) for key, value in self.point.items()}
        values = self.sample.terms.held(self.sample.inputs.derived(inputs))
        for row, part in enumerate(self.parts, self.first_term_row):
            term = part.expression
            value = float(term.evaluate(values)[0]) if term else 1.0
            self._put(row, [term.text(self.sample.table.names) if term else tr("(intercept)"), part.weight])
            self._formula(row, 2, "=" + (term.excel(form) if term else "1"), value)
            self._formula(row, 3, f"=B{row}*C{row}", part.weight * value)

    def _block(self, input_rows: Mapping[int, int]) -> None:
        if not self.plan.block_rows:
            return
        rows = range(_FIRST_INPUT_ROW, _FIRST_INPUT_ROW + self.plan.block_rows)
        self._put(_RESULT_ROW, [tr("Many rows at once: type or paste them below")], self.book.title, _BLOCK_COLUMN)
        headings = [*map(input_name, self.inputs), predicted_name(self.sample)]
        if self.plan.has_ends:
            headings += [tr("95% low"), tr("95% high")]
        style = self.book.style(align="right", text_wrap=True, **HEADING)
        self._put(rows[0] - 1, [*headings, tr("Remark")], style, _BLOCK_COLUMN)
        for column, feature in enumerate(self.inputs, _BLOCK_COLUMN):
            self._offer_levels(feature, rows[0], rows[-1], column)
        for row in rows:
            self._block_row(row, input_rows)

    def _block_row(self, row: int, input_rows: Mapping[int, int]) -> None:
        """`input_rows` are those of the form, which hold each input's lowest and highest value."""
        cells, is_beyond = {}, ["FALSE"]
        for column, feature in enumerate(self.inputs, _BLOCK_COLUMN):
            self._blank_input(feature, row, column)
            cells[feature.key] = cell(row, column, self._name)
            if not feature.levels and feature.key != WEIGHT:
                typed, form_row = cell(row, column), input_rows[feature.key]
                is_beyond += [f"{typed}<{cell(form_row, 2)}", f"{typed}>{cell(form_row, 3)}"]
        line = self.plan.add_row(cells, self._has_every_input)
        first_result = _BLOCK_COLUMN + len(self.inputs)
        is_empty = f"COUNTA({cell(row, _BLOCK_COLUMN)}:{cell(row, first_result - 1)})=0"
        remark = f'=IF({line.ready},{line.remark(",".join(is_beyond))},IF({is_empty},"",{self._unusable}))'
        value = line.if_ready(line.in_units(line.mean, self.fitted.smearing), '""')
        for column, formula in enumerate([value, *line.ends('""'), remark], first_result):
            self._formula(row, column, formula, "", self.result_style)

    def _has_every_input(self, line: PredictionRow) -> str:
        return line.call("AND", *map(line.is_given, self.inputs))


def _weight_input(reliability: Reliability) -> Feature:
    return replace(reliability.feature, key=WEIGHT, name=weight_name(reliability))


def input_name(feature: Feature) -> str:
    """Excel holds a typed 1:30 as a part of a day."""
    return tr("{name}, in hours (1.5 for 1:30)", name=feature.name) if isinstance(feature.unit, Clock) else feature.name


def listed_level(sample: Sample, feature: Feature, level: str) -> Value:
    """What is typed is compared as text; what a formula gives, as the number that it is."""
    inputs = sample.inputs
    if feature.key not in inputs.formulas or (kind := inputs.kinds[feature.key]) == Kind.TEXT:
        return level
    number = level_number(level, kind)
    return Day(number) if kind == Kind.DATE and number >= FIRST_EXCEL_DAY else number


def typed_style(book: Book, number_format: str) -> Any:
    """Of a cell that is there to be typed in."""
    return book.style(bg_color="#FFF8DC", border=1, border_color="#D5DBE3", align="right", num_format=number_format)


def input_style(book: Book, feature: Feature) -> Any:
    return typed_style(book, "@" if feature.levels else feature.unit.excel_format("General"))


def inputs_of(fitted: Fitted) -> list[Feature]:
    """All that a prediction and its interval ask for."""
    inputs, reliability = list(fitted.sample.inputs.features.values()), fitted.reliability
    if reliability and not reliability.derivation and takes_a_weight(fitted):
        inputs.append(_weight_input(reliability))
    return inputs

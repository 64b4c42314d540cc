"""The live formulas behind the Predict sheet: one row of a hidden sheet for each prediction."""

from collections.abc import Callable, Mapping

from linreg_gui.base.i18n import tr
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.ranges import column_letters
from linreg_gui.export.row_formulas import RowFormulas
from linreg_gui.export.sheets import Book
from linreg_gui.fitting.fitted import Fitted
from linreg_gui.fitting.terms import Feature
from linreg_gui.project.expressions.base import Transform
from linreg_gui.project.formulas.parsing import quoted

CALCULATION = "Calculation"
_MOST_WITH_INTERVAL, _MOST_CELLS, _MOST_ROWS, _MOST_INPUTS = 200, 20_000, 200, 60
# Rows are counted from 1 here, as in the formulas.
_WEIGHTS_ROW, _SPREAD_ROW, _FORM_ROW = 2, 3, 4
_FIRST_COMPUTED = 4


def cell(row: int, column: int, sheet: str = "") -> str:
    return f"{sheet}!" * bool(sheet) + f"${column_letters(column)}${row}"


class PredictionRow(RowFormulas):
    def __init__(self, plan: "Calculation", row: int, inputs: Mapping[int, str]) -> None:
        super().__init__(plan.fitted.sample)
        self.plan, self.row, self.inputs = plan, row, inputs
        self.ready, self.mean, self.leverage, self.size = (cell(row, at, CALCULATION) for at in range(_FIRST_COMPUTED))

    def given(self, key: int) -> str:
        is_coded = self.sample.inputs.features[key].is_category and self.sample.inputs.kinds[key] != Kind.TEXT
        return f"VALUE({self.inputs[key]})" if is_coded else self.inputs[key]

    def has_level(self, key: int, level: str) -> str:
        return f"IF(EXACT({self.inputs[key]},{self.text(key, level)}),1,0)"

    def text(self, key: int, level: str) -> str:
        """Users' text doesn't enter a formula: a level is compared with the cell that holds its name."""
        return self.plan.level_cells[key][level]

    def computed(self, key: int) -> str:
        return cell(self.row, self.plan.computed_columns[key], CALCULATION)

    def is_usable(self, feature: Feature) -> str:
        own = self.inputs[feature.key]
        if feature.levels:
            return f"SUMPRODUCT(--EXACT({self.plan.level_range(feature.key)},{own}))=1"
        transforms = (
            term
            for term in self.sample.terms.expressions
            if isinstance(term, Transform) and term.keys == (feature.key,)
        )
        return "AND(" + ",".join(f"ISNUMBER({one})" for one in (own, *(term.excel(self) for term in transforms))) + ")"

    def ends(self, otherwise: str) -> list[str]:
        recipe = self.plan.recipe
        factors = (recipe.spread.low, recipe.spread.high) if recipe.spread else (-recipe.margin, recipe.margin)
        ends = (self.in_units(f"{self.mean}+({self.number(factor)})*{self.size}") for factor in factors)
        return [f"=IF({self.ready},{end},{otherwise})" for end in ends] if self.plan.has_interval else []

    def remark(self, is_beyond: str) -> str:
        """For a row that is ready."""
        tests = [is_beyond, *[f"{self.leverage}>{self.number(self.plan.recipe.furthest)}"] * self.plan.has_interval]
        for key in self.sample.inputs.formulas.keys() & self.sample.terms.features.keys():
            if not self.sample.terms.features[key].is_category:
                span, own = self.sample.spans[key], f"1*{self.computed(key)}"
                slack = 1e-13 * max(abs(span.low), abs(span.high))
                tests += [f"{own}<{self.number(span.low - slack)}", f"{own}>{self.number(span.high + slack)}"]
        return f'IF(OR({",".join(tests)}),{quoted(tr("Outside the data"))},"")'


class Calculation:
    def __init__(self, fitted: Fitted, level_cells: Mapping[int, Mapping[str, str]]) -> None:
        self.fitted, self.recipe, self.level_cells = fitted, fitted.recipe, level_cells
        inputs, unknowns = fitted.sample.inputs, len(self.recipe.terms)
        self.computed_columns = {key: at for at, key in enumerate(inputs.formulas, _FIRST_COMPUTED)}
        self.has_interval = self.recipe.whitening is not None and unknowns <= _MOST_WITH_INTERVAL
        has_block = len(inputs.features) <= _MOST_INPUTS and 10 * unknowns <= _MOST_CELLS
        self.block_rows = min(_MOST_CELLS // unknowns, _MOST_ROWS) if has_block else 0
        self._terms = self.recipe.terms if has_block or self.has_interval else []
        self._first_term = _FIRST_COMPUTED + len(inputs.formulas)
        self._matrix_row = _FORM_ROW + self.block_rows + 2
        self._rows: list[tuple[PredictionRow, str]] = []

    def level_range(self, key: int) -> str:
        first, *_, last = (*self.level_cells[key].values(),) * 2
        return f"{first}:{last.partition('!')[2]}"

    def add_row(self, inputs: Mapping[int, str], is_usable: Callable[[PredictionRow], str]) -> PredictionRow:
        row = PredictionRow(self, _FORM_ROW + len(self._rows), inputs)
        self._rows.append((row, is_usable(row)))
        return row

    def write(self, book: Book) -> None:
        sheet, recipe, names = book.sheet(CALCULATION), self.recipe, self.fitted.sample.table.names
        sheet.hide()
        headings = [
            tr("Usable"),
            tr("Prediction"),
            tr("Leverage"),
            tr("Spread"),
            *(names[key] for key in self.computed_columns),
        ]
        book.write_row(
            sheet, 0, [*headings, *(term.text(names) if term else "1" for term in self._terms)], book.heading
        )
        book.write_row(sheet, _WEIGHTS_ROW - 1, recipe.weights[: len(self._terms)].tolist(), start=self._first_term)
        if recipe.spread and self.has_interval:
            book.write_row(sheet, _SPREAD_ROW - 1, recipe.spread.weights.tolist(), start=self._first_term)
        for row, is_usable in self._rows:
            checkpoint()
            for at, formula in enumerate(self._formulas(row, is_usable)):
                sheet.write_formula(row.row - 1, at, formula, None, "")
        for at, line in enumerate(recipe.whitening if recipe.whitening is not None and self.has_interval else ()):
            book.write_row(sheet, self._matrix_row - 1 + at, line.tolist())

    def _formulas(self, row: PredictionRow, is_usable: str) -> list[str]:
        """Each depends on all of the row's inputs, so that no stored value can outlive a change."""

        def across(number: int) -> str:
            return f"{cell(number, self._first_term)}:{cell(number, self._first_term + len(self._terms) - 1)}"

        recipe, own = self.recipe, across(row.row)
        mean = f"SUMPRODUCT({own},{across(_WEIGHTS_ROW)})" if self._terms else '""'
        leverage = size = '""'
        if recipe.whitening is not None and self.has_interval:
            height, width = recipe.whitening.shape
            matrix = f"{cell(self._matrix_row, 0)}:{cell(self._matrix_row + height - 1, width - 1)}"
            leverage = f"SUMPRODUCT(MMULT({own},{matrix})^2)"
            size = f"SQRT(1+{row.leverage}*{row.number(recipe.share)})"
            if recipe.spread:
                size = f"MAX(SUMPRODUCT({own},{across(_SPREAD_ROW)}),{row.number(recipe.spread.floor)})"
                size += f"*SQRT(MAX((1+{row.leverage})/{row.number(1 + recipe.furthest)},1))"
        tests = [
            *row.computed_tests(),
            *(f"ISNUMBER({term.excel(row)})" for term in row.sample.terms.expressions if isinstance(term, Transform)),
        ][:50]
        computed = [
            f'=IF({is_usable},IFERROR({RowFormulas.computed(row, key)},""),"")' for key in self.computed_columns
        ]
        figures, terms = (
            [f'=IF({row.ready},{one},"")' for one in part]
            for part in ((mean, leverage, size), (term.excel(row) if term else "1" for term in self._terms))
        )
        return [f"=IF({is_usable},IFERROR({'*'.join(['1', *tests])}=1,FALSE),FALSE)", *figures, *computed, *terms]

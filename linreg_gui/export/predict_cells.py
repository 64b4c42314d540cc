"""The live formulas behind the Predict sheet: one row of a hidden sheet for each prediction."""

from collections.abc import Callable, Mapping
from itertools import pairwise

import numpy as np

from linreg_gui.base.arrays import LARGEST
from linreg_gui.base.i18n import tr
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.export.addresses import cell
from linreg_gui.export.formula_limits import checked
from linreg_gui.export.live_intervals import (
    blind_matrix,
    has_live_interval,
    live_freedom,
    margin_matrix,
    takes_a_weight,
)
from linreg_gui.export.row_formulas import RowFormulas, computed_features
from linreg_gui.export.sheets import EXCEL_COLUMNS, Book
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample.reliability import WEIGHT
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.model.counts import ANSCOMBE_SHIFT, NEARLY_WHOLE, CountSpread
from linreg_gui.model.covariance import BLIND_SHARE
from linreg_gui.model.spread import Spread
from linreg_gui.project.expressions.base import Transform
from linreg_gui.project.formulas.parsing import quoted
from linreg_gui.wording.reliability import assumed_weight, weight_name

# The block for many rows at once has a hidden cell for each row and term.
_MOST_CELLS = 20_000
_FEWEST_ROWS, _MOST_ROWS = 10, 200
MOST_BLOCK_INPUTS = 60
# Rows are counted from 1 here, as in the formulas.
_WEIGHTS_ROW, _SPREAD_ROW, _FORM_ROW = 2, 3, 4
_FIRST_COMPUTED = 8
# What a row's cell says of a computed feature's value.
_UNUSABLE, _INSIDE, _OUTSIDE = range(3)


class PredictionRow(RowFormulas):
    def __init__(self, plan: "Calculation", row: int, inputs: Mapping[int, str]) -> None:
        super().__init__(plan.fitted.sample)
        self.plan, self.row, self.inputs = plan, row, inputs
        self.formulas = plan.formulas
        cells = [cell(row, at, plan.name) for at in range(_FIRST_COMPUTED)]
        self.has_inputs, self.ready, self.is_determined, self.mean = cells[:4]
        self.leverage, self.index, self.size, self.mean_margin = cells[4:]

    def given(self, key: int) -> str:
        typed, inputs = self.inputs[key], self.sample.inputs
        if key == WEIGHT or not inputs.features[key].is_category or inputs.kinds[key] == Kind.TEXT:
            return typed
        # A level's name has a decimal point, whatever the region. In the file, Excel's newer functions have a prefix.
        return f"VALUE({typed})" if inputs.kinds[key] == Kind.DATE else f'_xlfn.NUMBERVALUE({typed},".",",")'

    def has_level(self, key: int, level: str) -> str:
        return f"IF(EXACT({self.inputs[key]},{self.text(key, level)}),1,0)"

    def text(self, key: int, level: str) -> str:
        """Users' text doesn't enter a formula: a level is compared with the cell that holds its name."""
        return self.plan.level_cells[key][level]

    def computed(self, key: int) -> str:
        return cell(self.row, self.plan.computed_columns[key], self.plan.name)

    def computed_test(self, feature: Feature) -> str:
        """A category is looked up in its list, so that the formula doesn't grow with it."""
        if not feature.levels:
            return super().computed_test(feature)
        value = self.computed(feature.key)
        value = f'{value}&""' if self.sample.inputs.kinds[feature.key] == Kind.TEXT else f"1*{value}"
        return f"SUMPRODUCT(--({self.plan.level_range(feature.key)}={value}))=1"

    def standing(self, feature: Feature) -> str:
        """Of a computed feature's value."""
        usable = str(_INSIDE)
        if not feature.is_category:
            span, value = self.sample.spans[feature.key], f"1*{self.computed(feature.key)}"
            slack = 1e-13 * max(abs(span.low), abs(span.high))
            is_beyond = f"OR({value}<{self.number(span.low - slack)},{value}>{self.number(span.high + slack)})"
            usable = f"IF({is_beyond},{_OUTSIDE},{_INSIDE})"
        return f"IF({self.computed_test(feature)},{usable},{_UNUSABLE})"

    def is_given(self, feature: Feature) -> str:
        """Whether an input's cell holds a value of its kind. The weight's may be blank."""
        typed = self.inputs[feature.key]
        if feature.key == WEIGHT:
            return f'OR({typed}="",{self.has_weight})'
        if feature.levels:
            return f"SUMPRODUCT(--EXACT({self.plan.level_range(feature.key)},{typed}))=1"
        return f"ISNUMBER({typed})"

    def is_usable(self, feature: Feature) -> str:
        """Whether the terms that are made of this input alone can take it, too."""
        transforms = [] if feature.levels else self.plan.transforms
        tests = [f"ISNUMBER({term.excel(self)})" for term in transforms if term.keys == (feature.key,)]
        return self.call("AND", self.is_given(feature), *tests)

    @property
    def has_weight(self) -> str:
        return f"AND(ISNUMBER({self.unheld(WEIGHT)}),{self.unheld(WEIGHT)}>0)"

    def ends(self, otherwise: str) -> list[str]:
        if not self.plan.has_ends:
            return []
        if self.plan.recipe.count_spread:
            ends = self._ends_of_a_count(self.plan.recipe.count_spread)
        elif self.sample.family.is_quadratic:
            ends = self._ends_around_a_line()
        else:
            ends = [self.in_units(f"{self.mean}{sign}{self.mean_margin}") for sign in "-+"]
            ends = [f"IF(ISNUMBER({self.mean_margin}),{end},{otherwise})" for end in ends]
        return [self.if_determined(end, otherwise) for end in ends]

    def if_ready(self, figure: str, otherwise: str) -> str:
        return _given(self.ready, figure, otherwise)

    def if_determined(self, figure: str, otherwise: str) -> str:
        return _given(self.is_determined, figure, otherwise)

    def _ends_of_a_count(self, spread: CountSpread) -> list[str]:
        """As `CountSpread.interval`, and no narrower than the mean's."""
        shift, doubt = self.number(ANSCOMBE_SHIFT), f"N({self.mean_margin})"
        unit = f"({self.number(spread.dispersion)}*{self.size}^2)"
        scaled = f"EXP({self.mean})/{unit}"
        root = f"SQRT({scaled}+{shift})"
        critical = self.number(spread.critical)
        margin = f"SQRT({critical}^2+IF(ISNUMBER({self.mean_margin}),{doubt}*{scaled}/{root},{critical})^2)/2"
        low, high = (f"{unit}*MAX(MAX({root}{sign}{margin},0)^2-{shift},0)" for sign in "-+")
        mean_low, mean_high = (f"EXP({self.mean}{sign}{doubt})" for sign in "-+")
        if spread.is_whole:
            near = self.number(NEARLY_WHOLE)
            return [f"INT({near}*MIN({low},{mean_low}))", f"MAX(INT({near}*{high}),-INT(-{mean_high}/{near}))"]
        return [f"MIN({low},{mean_low})", f"MAX({high},{mean_high})"]

    def _ends_around_a_line(self) -> list[str]:
        recipe, smearing = self.plan.recipe, self.plan.fitted.smearing
        below, above = (-recipe.spread.low, recipe.spread.high) if recipe.spread else (recipe.margin, recipe.margin)
        doubt = f"{self.number(recipe.margin)}^2*{self.number(recipe.share)}*{self.leverage}"
        ends = []
        for sign, factor, outermost in (("-", below, "MIN"), ("+", above, "MAX")):
            of_row = self.in_units(f"{self.mean}{sign}SQRT(({self.number(factor)}*{self.size})^2+{doubt})")
            of_mean = self.in_units(f"{self.mean}{sign}{self.mean_margin}", smearing)
            ends.append(self.call(outermost, of_row, of_mean) if self.plan.margin_matrices else of_row)
        return ends

    def spread_at_index(self, spread: Spread) -> str:
        """Each stretch of the broken line adds its slope times as much of it as the index has passed."""
        knots, log_sizes = spread.knots.tolist(), spread.log_sizes.tolist()
        parts = [self.number(log_sizes[0])]
        for (start, end), (first, last) in zip(pairwise(knots), pairwise(log_sizes), strict=True):
            if last > first:
                passed = f"MEDIAN(0,({self.index}-({self.number(start)}))/{self.number(end - start)},1)"
                parts.append(f"{self.number(last - first)}*{passed}")
        return f"EXP({'+'.join(parts)})"

    def remark(self, is_beyond: str) -> str:
        """For a row that is ready."""
        if self.plan.doubts_every_row:
            return quoted(doubted_text())
        remark = self._remark_on_its_place(is_beyond)
        return f"IF({self.is_determined},{remark},{quoted(undetermined_text())})" if self.plan.freedom else remark

    def _remark_on_its_place(self, is_beyond: str) -> str:
        tests = [is_beyond]
        if self.plan.has_interval:
            tests.append(f"{self.leverage}>{self.number(self.plan.recipe.furthest)}")
        if self.plan.computed_features:
            tests.append(f"MAX({self.plan.name}!{self.plan.standings(self.row)})={_OUTSIDE}")
        if self.plan.reliability is None:
            return f'IF(OR({",".join(tests)}),{quoted(remark_text(True, ""))},"")'
        assumed = assumed_weight(self.plan.reliability)
        outside, inside = (
            f"IF({self.has_weight},{quoted(remark_text(is_outside, ''))},{quoted(remark_text(is_outside, assumed))})"
            for is_outside in (True, False)
        )
        return f"IF(OR({','.join(tests)}),{outside},{inside})"


def _given(test: str, figure: str, otherwise: str) -> str:
    """Far outside the data, an exponential is beyond what a number can hold. The app shows none there either."""
    return f"=IF({test},IFERROR({figure},{otherwise}),{otherwise})"


def undetermined_text() -> str:
    return tr("Not determined by the data")


def doubted_text() -> str:
    return tr("May not be determined by the data")


def remark_text(is_outside: bool, assumption: str) -> str:
    return " · ".join(filter(None, (tr("Outside the data") if is_outside else "", assumption)))


class Calculation:
    """What grows with the model is spread over a row's cells and read as a range, which keeps each formula short."""

    def __init__(self, fitted: Fitted, level_cells: Mapping[int, Mapping[str, str]], name: str, rows: int = 0) -> None:
        """`name` is that of its sheet. It has room for the Predict sheet's rows, or for `rows` if they are more."""
        self.name = name
        self.fitted, self.recipe, self.level_cells = fitted, fitted.recipe, level_cells
        sample, unknowns = fitted.sample, len(self.recipe.terms)
        self.has_interval = has_live_interval(self.recipe)
        self.reliability = fitted.reliability if takes_a_weight(fitted) else None
        derivation = self.reliability and self.reliability.derivation
        self.formulas = (derivation or sample.inputs).formulas
        self.transforms = [term for term in sample.terms.expressions if isinstance(term, Transform)]
        self.computed_columns = {key: at for at, key in enumerate(self.formulas, _FIRST_COMPUTED)}
        has_block = len(sample.inputs.features) <= MOST_BLOCK_INPUTS and _FEWEST_ROWS * unknowns <= _MOST_CELLS
        self.block_rows = min(_MOST_CELLS // unknowns, _MOST_ROWS) if has_block else 0
        self.computed_features = computed_features(sample)
        self._first_standing = _FIRST_COMPUTED + len(self.formulas)
        self._first_term = self._first_standing + len(self.computed_features)
        self._terms = self.recipe.terms if self._first_term + unknowns <= EXCEL_COLUMNS else []
        self._matrix_row = _FORM_ROW + max(self.block_rows, rows) + 2
        covariances = self.recipe.covariances if self.has_interval else ()
        self.margin_matrices = [matrix for matrix in map(margin_matrix, covariances) if np.isfinite(matrix).all()]
        self._matrices = list(self.margin_matrices)
        if self.margin_matrices and not sample.family.is_quadratic:
            blind = blind_matrix(fitted.analysis.errors.covariances)
            if blind is not None:
                self._matrices.append(blind)
        self.freedom = live_freedom(self.recipe)
        self.doubts_every_row = not fitted.is_unique and self.freedom is None
        """Formulas can't tell which rows so wide a table determines."""
        has_own_scatter = sample.family.is_quadratic or self.recipe.count_spread is not None
        self.has_ends = self.has_interval and (has_own_scatter or bool(self.margin_matrices))
        self._rows: list[list[str]] = []

    def standings(self, row: int) -> str:
        return f"{cell(row, self._first_standing)}:{cell(row, self._first_term - 1)}"

    def level_range(self, key: int) -> str:
        cells = list(self.level_cells[key].values())
        return f"{cells[0]}:{cells[-1].partition('!')[2]}"

    def add_row(self, inputs: Mapping[int, str], is_usable: Callable[[PredictionRow], str]) -> PredictionRow:
        row = PredictionRow(self, _FORM_ROW + len(self._rows), inputs)
        checkpoint()
        self._rows.append([checked(formula) for formula in self._formulas(row, is_usable(row))])
        return row

    def write(self, book: Book) -> None:
        sheet, recipe, names = book.sheet(self.name), self.recipe, self.fitted.sample.table.names
        sheet.hide()
        if self.reliability:
            names = {**names, WEIGHT: weight_name(self.reliability)}
        headings = [
            tr("Input"),
            tr("Usable"),
            tr("Determined"),
            tr("Prediction"),
            tr("Leverage"),
            tr("Index of the spread"),
            tr("Spread"),
            tr("Margin of the mean"),
            *(names[key] for key in self.computed_columns),
            *(feature.name for feature in self.computed_features),
        ]
        book.write_row(
            sheet, 0, [*headings, *(term.text(names) if term else "1" for term in self._terms)], book.heading
        )
        book.write_row(sheet, _WEIGHTS_ROW - 1, recipe.weights[: len(self._terms)].tolist(), start=self._first_term)
        if recipe.spread and self.has_interval:
            book.write_row(sheet, _SPREAD_ROW - 1, recipe.spread.weights.tolist(), start=self._first_term)
        for row, formulas in enumerate(self._rows, _FORM_ROW):
            checkpoint()
            for at, formula in enumerate(formulas):
                sheet.write_formula(row - 1, at, formula, None, "")
        if recipe.whitening is not None and self.has_interval:
            for row, line in enumerate(np.vstack([recipe.whitening, *self._matrices]), self._matrix_row):
                book.write_row(sheet, row - 1, line.tolist())
        if self.freedom:
            lines = np.vstack([self.freedom.weights, self.freedom.rounding, self.freedom.slack])
            for row, line in enumerate(lines, self._top_of(1 + len(self._matrices))):
                book.write_row(sheet, row - 1, line.tolist())

    def _formulas(self, row: PredictionRow, is_usable: str) -> list[str]:
        """Each depends on all of the row's inputs, so that no stored value can outlive a change."""
        term_cells = self._term_cells(row.row)
        mean = f"SUMPRODUCT({term_cells},{self._term_cells(_WEIGHTS_ROW)})" if self._terms else '""'
        tests = [row.has_inputs]
        if self.computed_features:
            tests.append(f"MIN({self.standings(row.row)})>{_UNUSABLE}")
        if self._terms:
            tests.append(f"COUNT({term_cells})={len(self._terms)}")
            tests.append(f"MAX(MAX({term_cells}),-MIN({term_cells}))<{row.number(LARGEST)}")

        def worked_out(formula: str, otherwise: object = '""') -> str:
            return f"=IF({row.has_inputs},IFERROR({formula},{otherwise}),{otherwise})"

        return [
            f"={is_usable}",
            f"=AND({','.join(tests)})",
            f"=IF({row.ready},{self._is_determined(row)},FALSE)",
            *(f'=IF({row.ready},{figure},"")' for figure in (mean, *self._interval_figures(row))),
            *(worked_out(RowFormulas.computed(row, key)) for key in self.computed_columns),
            *(worked_out(row.standing(feature), _UNUSABLE) for feature in self.computed_features),
            *(worked_out(f"1*({term.excel(row)})" if term else "1") for term in self._terms),
        ]

    def _term_cells(self, row: int) -> str:
        return f"{cell(row, self._first_term)}:{cell(row, self._first_term + len(self._terms) - 1)}"

    def _interval_figures(self, row: PredictionRow) -> list[str]:
        """The leverage, the index of the spread, the size of the row's own scatter, and the margin of its mean."""
        if not self.has_interval:
            return ['""'] * 4
        index, size, mean_margin = '""', "1", '""'
        if spread := self.recipe.spread:
            index = f"SUMPRODUCT({self._term_cells(row.row)},{self._term_cells(_SPREAD_ROW)})"
            size = row.spread_at_index(spread)
        if self.reliability:
            weight = f"IF({row.has_weight},{row.unheld(WEIGHT)},{row.number(self.reliability.assumed)})"
            size += f"*SQRT({row.number(self.reliability.average)}/{weight})"
        leverage, *squared_margins = (self._squared_length(row, at) for at in range(1 + len(self.margin_matrices)))
        if squared_margins:
            mean_margin = f"SQRT({row.call('MAX', *squared_margins)})"
        if len(self._matrices) > len(self.margin_matrices):
            is_blind = f"{self._squared_length(row, len(self._matrices))}>{row.number(BLIND_SHARE**2)}*{row.leverage}"
            mean_margin = f'IF({is_blind},"",{mean_margin})'
        return [leverage, index, size, mean_margin]

    def _is_determined(self, row: PredictionRow) -> str:
        """As `ColumnSpace.reach`."""
        if self.freedom is None:
            return "TRUE"
        terms, (height, width) = self._term_cells(row.row), self.freedom.weights.shape
        weights, rounding = (self._matrix(1 + len(self._matrices) + at, height, width) for at in range(2))
        slack = self._matrix(3 + len(self._matrices), 1, width)
        return f"SUMPRODUCT(--(ABS(MMULT({terms},{weights}))>MMULT(ABS({terms}),{rounding})+{slack}))=0"

    def _top_of(self, matrix: int) -> int:
        """The matrices stand one below the other, each with a row for every term."""
        return self._matrix_row + matrix * len(self.recipe.terms)

    def _matrix(self, matrix: int, height: int, width: int) -> str:
        top = self._top_of(matrix)
        return f"{cell(top, 0)}:{cell(top + height - 1, width - 1)}"

    def _squared_length(self, row: PredictionRow, matrix: int) -> str:
        """Of the row's terms times one of the matrices."""
        assert self.recipe.whitening is not None
        return f"SUMPRODUCT(MMULT({self._term_cells(row.row)},{self._matrix(matrix, *self.recipe.whitening.shape)})^2)"

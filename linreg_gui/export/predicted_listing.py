"""A listing whose rows are points of inputs, with its predictions, differences and totals as formulas."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Refusal
from linreg_gui.export import colours
from linreg_gui.export.addresses import cell
from linreg_gui.export.formula_limits import FORMULA_TOO_LONG, checked
from linreg_gui.export.number_formats import format_for, target_format
from linreg_gui.export.predict_cells import MOST_BLOCK_INPUTS, Calculation, PredictionRow, undetermined_text
from linreg_gui.export.predict_sheet import input_name, input_style, inputs_of, listed_level, typed_style
from linreg_gui.export.sheets import Book
from linreg_gui.export.standing_cells import literal, while_unchanged, write_formula
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample.reliability import WEIGHT
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.project.formulas.parsing import quoted
from linreg_gui.wording.listing import Day, Value, is_absent
from linreg_gui.wording.live import Holds, Point, PredictedListing

# Each live row has a hidden cell for each term, and Excel works them all out on opening.
_MOST_CELLS, _MOST_ROWS = 100_000, 2000
_SUMMED = (Holds.ACTUAL, Holds.PREDICTION, Holds.DIFFERENCE)
_GAPS = (Holds.DIFFERENCE, Holds.RUNNING_TOTAL, Holds.CHANGE)
_ROUNDING = 1e-9


class LivePredictions:
    """Rows are counted from 1 here, as in the formulas."""

    def __init__(self, book: Book, fitted: Fitted, listing: PredictedListing, number: int) -> None:
        """`number` sets its hidden sheets apart from those of other listings."""
        self._book, self._fitted, self._listing = book, fitted, listing
        self._inputs = inputs_of(fitted)
        self._place_of = {held: place for place, held in listing.columns.items()}
        self._added = [feature for feature in self._inputs if feature.key not in listing.input_columns]
        added_places = {feature.key: place for place, feature in enumerate(self._added, len(listing.headings))}
        self._input_places = {**listing.input_columns, **added_places}
        most_rows = min(_MOST_ROWS, _MOST_CELLS // len(fitted.recipe.terms), len(listing.rows))
        self._points = listing.points[:most_rows]
        self._levels_name = f"{tr('Categories')}_{number}"
        self._levels: list[list[Value]] = []
        self._plan = Calculation(fitted, self._list_levels(), f"{tr('Calculation')}_{number}", len(self._points))
        self._first_row = 0
        self._formulas: dict[int, dict[int, str]] = {}

    def prepare(self, sheet_name: str, top: int) -> bool:
        """Whether any row can be live. `top` is as for `Book.write_listing`."""
        if len(self._inputs) > MOST_BLOCK_INPUTS or not self._points:
            return False
        # A line of directions and the headings come first.
        self._first_row = top + 3
        try:
            for at in self._rows_that_follow_from_their_points():
                self._formulas[at] = self._row_formulas(at, f"'{sheet_name}'")
        except Refusal as refusal:
            if refusal.notice.kind is not FORMULA_TOO_LONG:
                raise
            return False
        return bool(self._formulas)

    def write(self, sheet: Any) -> int:
        """Returns the row at which the next thing can start."""
        book, listing = self._book, self._listing
        directions = tr("Change a yellow cell, and the figures of this table follow. The words and charts don't.")
        book.write_row(sheet, self._first_row - 3, [directions], book.style(font_color=colours.MUTED))
        headings = [*listing.headings, *map(input_name, self._added)]
        book.write_headings(sheet, self._first_row - 2, headings, [*listing.rows[0], *[0] * len(self._added)])
        for at, values in enumerate(listing.rows):
            self._write_row(sheet, at, values)
        end = self._first_row + len(listing.rows)
        if listing.has_totals:
            self._write_totals(sheet, end)
            end += 1
        return end

    def add_calculation(self) -> None:
        self._plan.write(self._book)
        if self._levels:
            sheet = self._book.sheet(self._levels_name)
            sheet.hide()
            for row, values in enumerate(self._levels):
                self._book.write_row(sheet, row, values)

    def _list_levels(self) -> dict[int, dict[str, str]]:
        sample, cells = self._fitted.sample, defaultdict[int, dict[str, str]](dict)
        for feature in (sample.terms.features | sample.inputs.features).values():
            for level in feature.levels:
                self._levels.append([feature.name, listed_level(sample, feature, level)])
                cells[feature.key][level] = cell(len(self._levels), 1, self._levels_name)
        return cells

    def _rows_that_follow_from_their_points(self) -> list[int]:
        """A row may have no prediction, or one that builds on other rows."""
        inputs = {
            feature.key: np.array([point.get(feature.key, math.nan) for point in self._points], dtype=float)
            for feature in self._inputs
        }
        predictions = self._fitted.predict_inputs(inputs)
        follows = predictions.determined & np.isfinite(predictions.value)
        figures = {Holds.PREDICTION: predictions.value, Holds.LOW: predictions.low, Holds.HIGH: predictions.high}
        for held in figures.keys() & self._place_of.keys():
            listed = [_as_number(values[self._place_of[held]]) for values in self._listing.rows[: len(self._points)]]
            follows &= np.isclose(listed, figures[held], rtol=_ROUNDING, atol=0, equal_nan=True)
        return list(np.flatnonzero(follows).tolist())

    def _row_formulas(self, at: int, sheet: str) -> dict[int, str]:
        """By place."""
        row, values = self._first_row + at, self._listing.rows[at]
        cells = {key: cell(row, place, sheet) for key, place in self._input_places.items()}
        line = self._plan.add_row(cells, self._has_every_input)
        reason = f'IF({line.ready},{quoted(undetermined_text())},"")' if self._plan.freedom else '""'
        worked_out = {Holds.PREDICTION: line.if_determined(line.in_units(line.mean, self._fitted.smearing), reason)}
        worked_out |= dict(zip((Holds.LOW, Holds.HIGH), line.ends('""'), strict=False))
        worked_out |= self._gap_formulas(row)
        formulas = {}
        for place, value in enumerate(values):
            held = self._listing.columns.get(place, None if place else Holds.NAME)
            if held in worked_out:
                formulas[place] = worked_out[held]
            elif held not in (Holds.NAME, Holds.ACTUAL) and place not in self._input_places.values() and value != "":
                formulas[place] = "=" + while_unchanged(self._is_unchanged(at), value)
        return {place: checked(formula) for place, formula in formulas.items()}

    def _has_every_input(self, line: PredictionRow) -> str:
        return line.call("AND", *map(line.is_given, self._inputs))

    def _gap_formulas(self, row: int) -> dict[Holds, str]:
        places, formulas = self._place_of, {}
        if Holds.PREDICTION in places:
            prediction = cell(row, places[Holds.PREDICTION])
            formulas[Holds.CHANGE] = _difference(prediction, cell(self._first_row, places[Holds.PREDICTION]))
            if Holds.ACTUAL in places:
                formulas[Holds.DIFFERENCE] = _difference(cell(row, places[Holds.ACTUAL]), prediction)
        if Holds.DIFFERENCE in places:
            place = places[Holds.DIFFERENCE]
            formulas[Holds.RUNNING_TOTAL] = f"=SUM({cell(self._first_row, place)}:{cell(row, place)})"
        return formulas

    def _is_unchanged(self, at: int) -> str:
        """Of the row's yellow cells, and of the first row's prediction if others are compared with that."""
        row, rows, places = self._first_row + at, self._listing.rows, self._place_of
        given = {
            cell(row, self._input_places[feature.key]): _input_value(feature, self._points[at])
            for feature in self._inputs
        }
        if Holds.ACTUAL in places:
            given[cell(row, places[Holds.ACTUAL])] = rows[at][places[Holds.ACTUAL]]
        tests = [f"{address}={literal(value)}" for address, value in given.items()]
        if at and Holds.CHANGE in places and 0 in self._formulas:
            tests.append(self._is_unchanged(0))
        return f"AND({','.join(tests)})"

    def _write_row(self, sheet: Any, at: int, values: Sequence[Value]) -> None:
        book, row = self._book, self._first_row + at - 1
        formulas = dict(self._formulas.get(at, {}))
        if Holds.RUNNING_TOTAL in self._place_of and Holds.DIFFERENCE in self._place_of:
            # It takes in the live rows above, whether or not this one is live.
            formulas[self._place_of[Holds.RUNNING_TOTAL]] = self._gap_formulas(row + 1)[Holds.RUNNING_TOTAL]
        for place, value in enumerate(values):
            if place in formulas:
                write_formula(sheet, row, place, formulas[place], value, self._style(place, value))
            else:
                book.write_row(sheet, row, [value], start=place)
        if at not in self._formulas:
            return
        if (place := self._place_of.get(Holds.ACTUAL, -1)) >= 0:
            book.write_row(sheet, row, [values[place]], typed_style(book, target_format(self._fitted.sample)), place)
        for feature in self._inputs:
            value = _input_value(feature, self._points[at])
            book.write_row(sheet, row, [value], input_style(book, feature), self._input_places[feature.key])

    def _write_totals(self, sheet: Any, row: int) -> None:
        """Of the rows that have all of the figures, so that the totals' difference is that of the differences."""
        places = [self._place_of[held] for held in _SUMMED if held in self._place_of]
        ranges = [f"{cell(self._first_row, place)}:{cell(row - 1, place)}" for place in places]
        is_complete = "*".join(f"ISNUMBER({cells})" for cells in ranges)
        figures = np.array([[_as_number(values[place]) for place in places] for values in self._listing.rows])
        totals = figures[np.isfinite(figures).all(axis=1)].sum(axis=0).tolist()
        self._book.write_row(sheet, row - 1, [tr("Total")], self._book.style(bold=True, top=1))
        for place, cells, total in zip(places, ranges, totals, strict=True):
            style = self._style(place, total, bold=True, top=1)
            write_formula(sheet, row - 1, place, f"=SUMPRODUCT(1*{is_complete},{cells})", total, style)

    def _style(self, place: int, value: Value, **look: Any) -> Any:
        if (held := self._listing.columns.get(place)) is not None:
            return self._book.style(num_format=target_format(self._fitted.sample, is_gap=held in _GAPS), **look)
        if isinstance(value, str) or is_absent(value):
            return None
        return self._book.style(num_format="yyyy-mm-dd" if isinstance(value, Day) else format_for(value))


def _input_value(feature: Feature, point: Point) -> Value:
    value = point.get(feature.key, math.nan)
    if feature.levels and feature.key != WEIGHT and math.isfinite(value):
        return feature.levels[int(value)]
    return float(value)


def _as_number(value: Value) -> float:
    return math.nan if isinstance(value, str) else float(value)


def _difference(first: str, second: str) -> str:
    return f'=IF(COUNT({first},{second})=2,{first}-{second},"")'

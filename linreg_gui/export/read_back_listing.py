"""Inputs read back from a straight line, as formulas of the results beside them."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.export.addresses import cell
from linreg_gui.export.number_formats import column_format, scatter_format
from linreg_gui.export.predict_sheet import typed_style
from linreg_gui.export.sheets import Book
from linreg_gui.export.standing_cells import while_unchanged, write_formula
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Span
from linreg_gui.project.formulas.parsing import quoted
from linreg_gui.wording.live import Point, ReadBackListing

_RESULT, _ANSWER, _LOW, _HIGH, _REMARK = range(1, 6)
# Where the shapes are tested, in half ranges of the data from their middle: as far as Linreg itself reads back.
_STEPS = np.array([-20, -5, -2, -1, -0.6, -0.3, 0, 0.3, 0.6, 1, 2, 5, 20])
_ROUNDING = 1e-9


@dataclass(frozen=True)
class _Line:
    """The prediction is `level` + `slope`·u, where u is the input's distance from the `middle` of the data."""

    middle: float
    level: float
    slope: float
    band: tuple[float, float, float] | None
    """a, b and c, if the square of the interval's half width is a + b·u + c·u², and the interval has two ends."""

    def answer(self, result: str) -> str:
        return f"{_number(self.middle)}+({result}-{_number(self.level)})/{_number(self.slope)}"

    def end(self, result: str, sign: str) -> str:
        """A root of (result − level − slope·u)² = a + b·u + c·u², which is Fieller's interval."""
        assert self.band is not None
        a, b, c = self.band
        gap, bend = f"({result}-{_number(self.level)})", _number(self.slope**2 - c)
        centre = f"({_number(self.slope)}*{gap}+{_number(b / 2)})"
        return f"{_number(self.middle)}+({centre}{sign}SQRT({centre}^2-{bend}*({gap}^2-{_number(a)})))/{bend}"


def write_read_back(book: Book, sheet: Any, top: int, listing: ReadBackListing, fitted: Fitted) -> int:
    """Like `Book.write_listing`. A row that is read from a curve stays as values."""
    sample = fitted.sample
    span, unit = sample.spans[listing.key], sample.inputs.features[listing.key].unit
    result_style = typed_style(book, column_format(sample.target))
    style = book.style(num_format=unit.excel_format(scatter_format(np.array([span.low, span.high]) / 10)))
    book.write_headings(sheet, top, listing.headings, listing.rows[0])
    for row, (values, point) in enumerate(zip(listing.rows, listing.points, strict=True), top + 1):
        line = _straight_line(fitted, point, listing.key) if point else None
        if line is None:
            book.write_row(sheet, row, values)
            continue
        book.write_row(sheet, row, values[:_RESULT])
        book.write_row(sheet, row, [values[_RESULT]], result_style, _RESULT)
        result = cell(row + 1, _RESULT)
        is_unchanged = f"{result}={_number(float(values[_RESULT]))}"
        formulas = {_ANSWER: line.answer(result)}
        for column, sign in ((_LOW, "-"), (_HIGH, "+")):
            formulas[column] = line.end(result, sign) if line.band else while_unchanged(is_unchanged, values[column])
        is_outside = _is_outside(cell(row + 1, _ANSWER), span)
        new_remark = f'IF({is_outside},{quoted(tr("Outside the data"))},"")'
        formulas[_REMARK] = f"IF({is_unchanged},{quoted(str(values[_REMARK]))},{new_remark})"
        for column, formula in formulas.items():
            write_formula(sheet, row, column, f'=IF(ISNUMBER({result}),{formula},"")', values[column], style)
    return top + len(listing.rows) + 2


def _is_outside(answer: str, span: Span) -> str:
    return f"OR({answer}<{_number(span.low)},{answer}>{_number(span.high)})"


def _straight_line(fitted: Fitted, point: Point, key: int) -> _Line | None:
    """Along one input, with the others as they are at the point."""
    span = fitted.sample.spans[key]
    middle, half = (span.low + span.high) / 2, (span.high - span.low) / 2
    along = fitted.predict_along(point, key, middle + half * _STEPS)
    line = _polynomial(along.value, degree=1)
    if line is None or not line[1] or not half:
        return None
    level, slope = line[0], line[1] / half
    above, below = (_polynomial((end - along.value) ** 2, degree=2) for end in (along.high, along.low))
    if above is None or below is None or not np.allclose(above, below, rtol=0, atol=_ROUNDING * 1e3 * above[0]):
        return _Line(middle, level, slope, None)
    band = above[0], above[1] / half, above[2] / half**2
    return _Line(middle, level, slope, band if slope**2 > band[2] else None)


def _polynomial(values: Array, degree: int) -> list[float] | None:
    """The coefficients of the one through these values at the steps, the constant first; None if there is none."""
    if not np.isfinite(values).all():
        return None
    fit = np.polynomial.polynomial.polyfit(_STEPS, values, degree)
    misses = np.polynomial.polynomial.polyval(_STEPS, fit) - values
    return fit.tolist() if np.abs(misses).max() <= _ROUNDING * np.ptp(values) else None


def _number(value: float) -> str:
    assert math.isfinite(value)
    return f"({numerals.plain(value)})"

"""Axis ticks in the user's locale: plain numbers, powers of ten, or dates."""

import math
from typing import Any

import pyqtgraph as pg
from babel.numbers import format_compact_decimal

from linreg_gui.base import numerals
from linreg_gui.base.i18n import language
from linreg_gui.data.days import date_text


class Axis(pg.AxisItem):
    shows_dates = False

    def logTickValues(self, low: float, high: float, size: float, linear: Any) -> list[tuple[float, list[float]]]:
        """Whole powers of ten, or round numbers between them when few are in view."""
        if max(-low, high) > 300:
            return []
        if high - low < 0.7:
            step = 10 ** math.floor(math.log10(max(10**high - 10**low, 1e-300) / 2))
            step *= 5 if (10**high - 10**low) / step > 9 else 1
            first = max(math.ceil(10**low / step), 1)
            return [(1, [math.log10(count * step) for count in range(first, first + 10)])]
        stride = math.ceil((high - low) * (55 if self.orientation == "bottom" else 30) / max(size, 1))
        multiples = (1, 2, 5) if high - low < 2 else (1,)
        powers = range(math.floor(low / stride) * stride, math.ceil(high) + 1, stride)
        return [(1, [power + math.log10(multiple) for power in powers for multiple in multiples])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.logMode:
            return [_compact(tick := 10 ** min(value, 300), 8, tick) for value in values]
        if self.shows_dates:
            return [date_text(value)[:16] for value in values]
        largest = max((abs(value) for value in values), default=0)
        digits = int(math.log10(max(largest / spacing, 1))) + 2 if spacing > 0 else 3
        return [_compact(value if abs(value) > 1e-6 * spacing else 0, min(digits, 15), largest) for value in values]


def _compact(value: float, digits: int, largest: float) -> str:
    """Millions as "20M" or "2000万", which more people read than 2e7."""
    value = float(f"{value:.{digits}g}")
    if 1e6 <= largest < 1e15 and abs(value) >= 1000:
        text = format_compact_decimal(value, locale=language(), fraction_digits=digits)
        return text.replace(".", numerals.marks.decimal).replace("-", "−")
    if 1e-4 <= abs(value) < 1e6 or value == 0:
        return numerals.in_cell(value).replace("-", "−")
    mantissa, power = f"{value:.{digits - 1}e}".split("e")
    return f"{numerals.rounded(float(mantissa), digits)}e{int(power)}"

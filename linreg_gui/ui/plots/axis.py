"""Axis ticks in the user's locale: plain numbers, powers of ten, percentages or dates."""

import math
import sys
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

import numpy as np
import pyqtgraph as pg
from babel.numbers import format_compact_decimal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from linreg_gui.base import numerals
from linreg_gui.base.i18n import language
from linreg_gui.data.days import EPOCH, date_text
from linreg_gui.data.short_names import ShortNames
from linreg_gui.ui.kit.text import fitted_name, tip
from linreg_gui.wording.notation import Notation

_Levels = list[tuple[float, list[float]]]
"""Ticks as pyqtgraph takes them: each level's spacing and values, the coarsest first."""

# In pixels.
_GAP = 10
_NARROWEST_NAME = 60
_POWER_LABEL_WIDTH = 55
_POWER_LABEL_HEIGHT = 30

_MOST_NAMES_IN_TOOLTIP = 40
# Floats end soon after ten to this power.
_HIGHEST_POWER = 300
# A log axis that spans fewer powers of ten than these gets even steps, or else ticks at 1, 2 and 5.
_DECADES_FOR_EVEN_STEPS = 0.7
_DECADES_FOR_MULTIPLES = 2
# A tick this near to zero, as a share of the spacing, is zero but for rounding.
_ZERO_SHARE = 1e-6
_LOG_DIGITS = 8
# Four-digit numbers are often years, so they are grouped only beside longer ones.
_LEAST_WRITTEN_OUT, _LEAST_GROUPED, _LEAST_COMPACT, _LEAST_WITH_POWER = 1e-4, 1e4, 1e6, 1e15

_MONTH_STEPS = 1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000
_LONGEST_MONTH_STEP = 12_000
_DAYS_IN_A_MONTH = 30.4
_FEWEST_CALENDAR_DAYS = 90
# Between these days, a year has at most four digits.
_FIRST_CALENDAR_DAY, _LAST_CALENDAR_DAY = -600_000, 2_900_000
# NumPy counts months from 1970, and steps of decades or centuries must count from the year 0.
_MONTHS_BEFORE_1970 = 12 * 1970


class _Style(Enum):
    PLAIN = auto()
    GROUPED = auto()
    COMPACT = auto()
    """Millions as "20M" or "2000万", which more people read than 2e7."""
    POWERS = auto()


class Axis(pg.AxisItem):
    shows = Notation.NUMBERS
    names: Sequence[str] = ()
    """In place of numbers: for 0, 1, 2 … along the bottom, and for 0, −1, −2 … down the side."""
    lowest = -math.inf
    """No tick is labelled below this."""
    counts = False
    """Then only whole numbers are labelled."""
    logMode: bool
    _short_names = ShortNames(())
    _room = 0.0
    _in_view = 0.0, 0.0
    """Labels are asked for level by level, and all must have one style."""

    def set_notation(self, shows: Notation) -> None:
        if shows != self.shows:
            self.shows = shows
            self.picture = None
            self.update()

    def set_log(self, is_log: bool) -> None:
        """Only the ticks change: the plot gives its values as powers of ten."""
        if is_log != self.logMode:
            self.logMode = is_log
            self.picture = None

    def set_names(self, names: Sequence[str]) -> None:
        self.names, self._short_names = names, ShortNames(names)
        self.picture = None
        self.setToolTip(tip("\n".join(names[:_MOST_NAMES_IN_TOOLTIP])) if names else "")
        self.update()

    def tickValues(self, minVal: float, maxVal: float, size: float) -> _Levels:
        """One level of ticks, as many as have room for their labels."""
        low, high = sorted((minVal, maxVal))
        self._in_view = low, high
        if self.names and high > low:
            return self._named_ticks(low, high, size / (high - low))
        if self.shows == Notation.DATES and self.orientation == "bottom" and (days := _calendar_ticks(low, high, size)):
            return [(1, days)]
        levels = [
            (spacing, [value for value in values if self._is_labelled(value)])
            for spacing, values in super().tickValues(minVal, maxVal, size)
        ]
        if self.orientation != "bottom" or not levels or self.logMode or high <= low:
            return levels
        return self._uncrowded_ticks(levels, high - low, size)

    def _is_labelled(self, value: float) -> bool:
        return value >= self.lowest and not (self.counts and value % 1)

    def _uncrowded_ticks(self, levels: _Levels, extent: float, size: float) -> _Levels:
        """The major and the minor ticks if all their labels fit, and otherwise as many of the major ones as do."""
        major_spacing, major = levels[0]
        if len(levels) > 1:
            minor_spacing, minor = levels[1]
            both = sorted(major + minor)
            if self._label_width(both, minor_spacing) <= minor_spacing * size / extent:
                return [(minor_spacing, both)]
        major = sorted(major)
        stride = math.ceil(self._label_width(major, major_spacing) / (major_spacing * size / extent))
        return [(major_spacing, major[:: max(stride, 1)])]

    def _label_width(self, values: list[float], spacing: float) -> int:
        """Of the widest label, with its gap."""
        labels = self.tickStrings(values, 1, spacing)
        return max(map(_metrics().horizontalAdvance, labels), default=0) + _GAP

    def _named_ticks(self, low: float, high: float, pixels_per_name: float) -> _Levels:
        is_side = self.orientation == "left"
        needed = _metrics().height() if is_side else _NARROWEST_NAME
        stride = max(math.ceil(needed / max(pixels_per_name, 1e-9)), 1)
        self._room = self.width() - _GAP if is_side else stride * pixels_per_name - _GAP
        places = (float(-at if is_side else at) for at in range(0, len(self.names), stride))
        return [(1, [place for place in places if low <= place <= high])]

    def logTickValues(self, low: float, high: float, size: float, linear: Any) -> _Levels:
        """Whole powers of ten, or round numbers between them when few are in view."""
        if max(-low, high) > _HIGHEST_POWER:
            return []
        decades = high - low
        if decades < _DECADES_FOR_EVEN_STEPS:
            return [(1, [math.log10(value) for value in _even_steps(10**low, 10**high)])]
        needed = _POWER_LABEL_WIDTH if self.orientation == "bottom" else _POWER_LABEL_HEIGHT
        stride = math.ceil(decades * needed / max(size, 1))
        multiples = (1, 2, 5) if decades < _DECADES_FOR_MULTIPLES else (1,)
        powers = range(math.floor(low / stride) * stride, math.ceil(high) + 1, stride)
        return [(1, [power + math.log10(multiple) for power in powers for multiple in multiples])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.names:
            names = (self.names[abs(int(value))] for value in values)
            return [fitted_name(name, self._short_names, _metrics(), int(self._room)) for name in names]
        if self.logMode:
            return _logarithmic_labels(values, *self._in_view)
        if self.shows == Notation.DATES:
            return _date_labels(values)
        reach = max(map(abs, self._in_view))
        if self.shows == Notation.PERCENTAGES:
            return [label + "%" for label in _number_labels(values, spacing, reach, factor=100)]
        return _number_labels(values, spacing, reach)


def _even_steps(low: float, high: float) -> list[float]:
    """Ten round numbers above zero that cover the range, in steps of a power of ten or five times one."""
    count = 10
    step = 10 ** math.floor(math.log10(max(high - low, 10.0**-_HIGHEST_POWER) / 2))
    if (high - low) / step > count - 1:
        step *= 5
    first = max(math.ceil(low / step), 1)
    return [multiple * step for multiple in range(first, first + count)]


def _number_labels(values: list[float], spacing: float, reach: float, factor: float = 1) -> list[str]:
    """With enough digits to tell neighbours apart. `reach` is the largest size on the axis."""
    largest = max([reach, *map(abs, values)])
    digits = 3
    if spacing > 0:
        digits = min(digits + int(math.log10(max(largest / spacing, 1))), sys.float_info.dig)
    ticks = (factor * value if abs(value) > _ZERO_SHARE * spacing else 0 for value in values)
    style = _style_between(factor * largest, factor * largest)
    if style == _Style.COMPACT:
        size, sign = _compact_unit(factor * largest)
        return [_label(tick / size, digits, _Style.PLAIN) + (sign if tick else "") for tick in ticks]
    return [_label(tick, digits, style) for tick in ticks]


def _compact_unit(largest: float) -> tuple[float, str]:
    """Such as a million and its M. One serves the whole axis, so that 800K never stands beside 1M."""
    power = 10 ** math.floor(math.log10(largest))
    text = format_compact_decimal(power, locale=language())
    sign = text.lstrip("01,")
    return power / int(text.removesuffix(sign).replace(",", "")), sign


def _logarithmic_labels(powers: list[float], low: float, high: float) -> list[str]:
    """The style goes by the ticks between `low` and `high`, since no others are drawn."""
    ticks = {power: float(f"{10 ** min(power, _HIGHEST_POWER):.{_LOG_DIGITS}g}") for power in powers}
    in_view = [tick for power, tick in ticks.items() if low <= power <= high]
    style = _style_between(min(in_view, default=1), max(in_view, default=1))
    return [_label(ticks[power], _LOG_DIGITS, style) for power in powers]


def _calendar_ticks(low: float, high: float, size: float) -> list[float]:
    """The first days of months or years. None where the span is too short or too wild for them."""
    most_labels = size / (_metrics().horizontalAdvance("0000-00") + 3 * _GAP)
    is_in_calendar = _FIRST_CALENDAR_DAY < low < high < _LAST_CALENDAR_DAY
    if high - low < _FEWEST_CALENDAR_DAYS or most_labels < 1 or not is_in_calendar:
        return []
    months_per_label = (high - low) / _DAYS_IN_A_MONTH / most_labels
    step = next((months for months in _MONTH_STEPS if months >= months_per_label), _LONGEST_MONTH_STEP)
    epoch = np.datetime64(EPOCH, "D")
    first, last = ((epoch + int(day)).astype("datetime64[M]").astype(int) + _MONTHS_BEFORE_1970 for day in (low, high))
    months = np.arange(first // step * step, last + 1, step) - _MONTHS_BEFORE_1970
    days = (months.astype("datetime64[M]") - epoch).astype(float)
    return days[days >= low].tolist()


def _date_labels(days: list[float]) -> list[str]:
    """Without the day, and then the month, where every one is the first."""
    labels = [date_text(day)[: len("0000-00-00 00:00")] for day in days]
    while len(labels) > 1 and all(label.endswith("-01") for label in labels):
        labels = [label.removesuffix("-01") for label in labels]
    return labels


def _metrics() -> QFontMetrics:
    return QFontMetrics(QApplication.font())


def _style_between(smallest: float, largest: float) -> _Style:
    """For an axis whose labels range over these sizes."""
    if smallest < _LEAST_WRITTEN_OUT or largest >= _LEAST_WITH_POWER:
        return _Style.POWERS
    if largest >= _LEAST_COMPACT:
        return _Style.COMPACT
    return _Style.GROUPED if largest >= _LEAST_GROUPED else _Style.PLAIN


def _label(value: float, digits: int, style: _Style) -> str:
    value = float(f"{value:.{digits}g}")
    if style == _Style.POWERS and value:
        mantissa, power = f"{value:.{digits - 1}e}".split("e")
        return numerals.rounded(float(mantissa), digits) + (f"e{int(power)}" if int(power) else "")
    if style == _Style.COMPACT and abs(value) >= 1000:
        text = format_compact_decimal(value, locale=language(), fraction_digits=digits)
        return text.replace(".", numerals.marks.decimal).replace("-", "−")
    decimals = len(np.format_float_positional(value).partition(".")[2])
    return numerals.fixed(value, decimals, grouped=style == _Style.GROUPED).replace("-", "−")

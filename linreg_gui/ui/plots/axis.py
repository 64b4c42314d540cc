"""Axis ticks in the user's locale: plain numbers, powers of ten, percentages or dates."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from babel.numbers import format_compact_decimal
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from linreg_gui.base import numerals
from linreg_gui.base.i18n import language
from linreg_gui.data.days import EPOCH, date_text
from linreg_gui.ui.kit.text import tip
from linreg_gui.wording.notation import Notation

_GAP, _NARROWEST_NAME = 10, 60
_MONTH_STEPS = 1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000


class Axis(pg.AxisItem):
    shows = Notation.NUMBERS
    names: Sequence[str] = ()
    """In place of numbers: for 0, 1, 2 … along the bottom, and for 0, −1, −2 … down the side."""
    lowest = -math.inf
    """No tick is labelled below this."""
    counts = False
    """Then only whole numbers are labelled."""
    _room = 0.0

    def set_notation(self, shows: Notation) -> None:
        if shows != self.shows:
            self.shows, self.picture = shows, None
            self.update()

    def set_names(self, names: Sequence[str]) -> None:
        self.names, self.picture = names, None
        self.setToolTip(tip("\n".join(names[:40])) if names else "")
        self.update()

    def tickValues(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, list[float]]]:
        """One level of ticks, as many as have room for their labels."""
        low, high = sorted((minVal, maxVal))
        if self.names and high > low:
            return self._named_ticks(low, high, size / (high - low))
        if self.shows == Notation.DATES and self.orientation == "bottom" and (days := _calendar_ticks(low, high, size)):
            return [(1, days)]
        ticks = super().tickValues(minVal, maxVal, size)
        levels = [
            (spacing, [value for value in own if value >= self.lowest and not (self.counts and value % 1)])
            for spacing, own in ticks
        ]
        if self.orientation != "bottom" or not levels or self.logMode or high <= low:
            return levels
        for depth in range(min(len(levels), 2), 0, -1):
            spacing, values = levels[depth - 1][0], sorted(value for _, own in levels[:depth] for value in own)
            widest = max(map(_metrics().horizontalAdvance, self.tickStrings(values, 1, spacing)), default=0)
            if (stride := math.ceil((widest + _GAP) / (spacing * size / (high - low)))) <= 1 or depth == 1:
                return [(spacing, values[:: max(stride, 1)])]
        return levels

    def _named_ticks(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        is_side = self.orientation == "left"
        stride = max(math.ceil((_metrics().height() if is_side else _NARROWEST_NAME) / max(pixels, 1e-9)), 1)
        self._room = self.width() - _GAP if is_side else stride * pixels - _GAP
        places = (float(-at if is_side else at) for at in range(0, len(self.names), stride))
        return [(1, [place for place in places if low <= place <= high])]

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
        if self.names:
            names = (self.names[abs(int(value))] for value in values)
            return [_metrics().elidedText(name, Qt.TextElideMode.ElideMiddle, int(self._room)) for name in names]
        if self.logMode:
            return [_compact(tick := 10 ** min(value, 300), 8, tick) for value in values]
        if self.shows == Notation.DATES:
            return _date_labels(values)
        largest = max((abs(value) for value in values), default=0)
        digits = int(math.log10(max(largest / spacing, 1))) + 3 if spacing > 0 else 3
        factor, sign = (100, "%") if self.shows == Notation.PERCENTAGES else (1, "")
        return [
            _compact(factor * value if abs(value) > 1e-6 * spacing else 0, min(digits, 15), factor * largest) + sign
            for value in values
        ]


def _calendar_ticks(low: float, high: float, size: float) -> list[float]:
    """The first days of months or years. None where the span is too short or too wild for them."""
    room = size / (_metrics().horizontalAdvance("0000-00") + 3 * _GAP)
    if high - low < 90 or room < 1 or not -600_000 < low < high < 2_900_000:
        return []
    epoch, wanted = np.datetime64(EPOCH, "D"), (high - low) / 30.4 / room
    step = next((months for months in _MONTH_STEPS if months >= wanted), 12_000)
    first, last = ((epoch + int(day)).astype("datetime64[M]").astype(int) + 12 * 1970 for day in (low, high))
    months = np.arange(first // step * step, last + 1, step) - 12 * 1970
    days = (months.astype("datetime64[M]") - epoch).astype(float)
    return days[days >= low].tolist()


def _date_labels(days: list[float]) -> list[str]:
    """Without the day, and then the month, where every one is the first."""
    labels = [date_text(day)[:16] for day in days]
    while len(labels) > 1 and all(label.endswith("-01") for label in labels):
        labels = [label.removesuffix("-01") for label in labels]
    return labels


def _metrics() -> QFontMetrics:
    return QFontMetrics(QApplication.font())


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

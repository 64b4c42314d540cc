"""Clock times, counted in hours, and dates, counted in days."""

import math
import re
from dataclasses import dataclass

import numpy as np

from linreg_gui.base import numerals, region
from linreg_gui.base.i18n import tr
from linreg_gui.data.days import date_text
from linreg_gui.data.formats import DateOrder
from linreg_gui.data.parsing.amounts import Part, seconds_in
from linreg_gui.data.parsing.dates import ORDERS, read_date
from linreg_gui.data.parsing.symbols import TIME, is_clock_unit, measure_key
from linreg_gui.data.units.base import Peers, Unit, summed
from linreg_gui.data.words import narrowed

_HOUR = TIME["h"]
# Times that are this many times as long as the usual one are not of the same kind.
FAR_LONGER = 8
# Swapping a date's day and year moves it by a decade or more; swapping day and month, by under a year.
_FAR_OFF_DAYS = 3653
_SHORT_YEAR_FIRST = re.compile(r"(?P<start>\d\d[-/.]\d\d?[-/.])(?P<day>\d)")


@dataclass(frozen=True)
class Clock(Unit):
    """Its name is how the column writes them: h:mm or h:mm:ss."""

    def read(self, text: str, peers: Peers) -> float:
        hours = super().read(text, peers)
        readings = [seconds / _HOUR for seconds in seconds_in(text)]
        if len(readings) == 2 and self.name == "h:mm:ss":
            return peers.likeliest([hours, readings[1]])
        if len(readings) == 1 and self.name == "h:mm" and _are_minutes(peers, readings[0]):
            return math.nan
        return readings[0] if readings and math.isnan(hours) else hours

    def size_of(self, symbol: str) -> float:
        return 1 if is_clock_unit(symbol) else TIME.get(measure_key(symbol), math.nan) / _HOUR

    def amount(self, value: float, digits: int = 4) -> str:
        return tr("{value} hours", value=numerals.rounded(value, digits))

    def excel_format(self, digits: str) -> str:
        return digits

    def _converted(self, parts: list[Part], peers: Peers) -> float:
        hours = summed(parts, [self.size_of(part.symbol) for part in parts])
        # A column of 5:30 and 6:10 may be in minutes and seconds, and then 6 min is not its 0.1.
        if self.name == "h:mm" and not peers.are_near(hours) and peers.are_near(60 * hours):
            return math.nan
        return hours


@dataclass(frozen=True)
class Dates(Unit):
    def read(self, text: str, peers: Peers) -> float:
        """In the order that the column's own dates show, or else in the region's, or in the only one possible."""
        if short := _SHORT_YEAR_FIRST.fullmatch(narrowed(text)):
            # In a file 24/2/3 may be a code, but here it was given as a date, and no year has one digit.
            return read_date(f"{short['start']}0{short['day']}")[ORDERS.index(DateOrder.YMD)]
        readings = dict(zip(ORDERS, read_date(text, like_numbers=True), strict=True))
        possible = {order: day for order, day in readings.items() if not math.isnan(day)}
        if peers.order in possible:
            return possible[peers.order]
        possible = {order: day for order, day in possible.items() if _is_among(peers, day)} or possible
        if (usual := DateOrder(region.date_order())) in possible:
            return possible[usual]
        days = set(possible.values())
        return days.pop() if len(days) == 1 else math.nan

    def shown(self, value: float) -> str:
        return date_text(value)

    def editable(self, value: float) -> str:
        return date_text(value)

    def rounded(self, value: float, digits: int = 6) -> str:
        return date_text(round(value)) if math.isfinite(value) else numerals.ABSENT

    def amount(self, value: float, digits: int = 4) -> str:
        return self.rounded(value)

    def difference(self, value: float, digits: int = 4) -> str:
        return tr("{value} days", value=numerals.rounded(value, digits))

    def excel_format(self, digits: str) -> str:
        return "yyyy-mm-dd"


def _are_minutes(peers: Peers, hours: float) -> bool:
    """Beside 1:08:28, the 49:53 that was taken for hours was minutes. No time of day is over 24 hours."""
    sizes = peers.sizes
    return bool(len(sizes) and np.median(sizes) > FAR_LONGER * abs(hours) and sizes.max() > 24)


def _is_among(peers: Peers, day: float) -> bool:
    days = peers.values
    return len(days) > 0 and days.min() - _FAR_OFF_DAYS < day < days.max() + _FAR_OFF_DAYS

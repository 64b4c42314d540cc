"""Units that are converted by a factor: measures such as kg, multiples such as 千人, and money."""

import math
from dataclasses import dataclass, replace

from linreg_gui.base import numerals
from linreg_gui.data.parsing.amounts import Part, seconds_in
from linreg_gui.data.parsing.symbols import CURRENCY_SIGNS, TIME, is_sizeless, measure_key, quantity_of, scale_of
from linreg_gui.data.units.base import Peers, Unit, quoted, summed

# In a heading these may say "a day" or "a week": 労働時間(週) is in hours.
_PERIODS = {"day", "week", "日", "週"}
# After a number these name a place in time or in a series (1月 is January), so a difference needs another counter.
_COUNTERS_OF_SPANS = {
    **dict.fromkeys(["月", "月度", "月分", "月目", "か月目", "ヶ月目", "カ月目", "ヵ月目"], "か月"),
    **dict.fromkeys(["週", "週目"], "週間"),
    **dict.fromkeys(["時", "時台", "時間目"], "時間"),
    **dict.fromkeys(["年度", "年目"], "年"),
    "年生": "学年",
    "日目": "日",
    "期目": "期",
    "回目": "回",
}


@dataclass(frozen=True)
class Multiple(Unit):
    """A power of ten of something, or of nothing."""

    def size_of(self, symbol: str) -> float:
        ours, theirs = scale_of(self.name), scale_of(symbol)
        is_alike = theirs.base in ("", ours.base) or (not ours.base and is_sizeless(theirs.base))
        return 10.0 ** (theirs.power - ours.power) if is_alike else math.nan

    def _converted(self, parts: list[Part], peers: Peers) -> float:
        return summed(parts, [self.size_of(part.symbol) for part in parts])


@dataclass(frozen=True)
class Money(Multiple):
    def amount(self, value: float, digits: int = 4) -> str:
        if not self._leads:
            return super().amount(value, digits)
        minus = "−" if value < 0 else ""
        return minus + self.symbol[0] + numerals.rounded(abs(value), digits) + self.symbol[1:]

    def excel_format(self, digits: str) -> str:
        if not self._leads or digits == "General":
            return super().excel_format(digits)
        currency, multiplier = self.symbol[0], self.symbol[1:]
        return quoted(currency) + digits + (quoted(multiplier) if multiplier else "")

    @property
    def _leads(self) -> bool:
        return bool(self.symbol) and self.symbol[0] in CURRENCY_SIGNS

    def _converted(self, parts: list[Part], peers: Peers) -> float:
        """Under "$ millions" some write $5 and some $5,000,000, so only the column's other values can tell."""
        value = super()._converted(parts, peers)
        number, symbol = parts[0]
        if math.isnan(value) or scale_of(symbol).power or self.name[0] not in CURRENCY_SIGNS:
            return value
        if value == number:
            # The heading may name a multiplier that we don't know.
            return math.nan if self.is_stated and peers.are_far_below(value) else value
        likeliest = peers.likeliest([value, number])
        return likeliest if peers.are_near(likeliest) else math.nan


@dataclass(frozen=True)
class Measure(Unit):
    """A known unit converts from the others of its quantity, and any other word from its own multiples."""

    def read(self, text: str, peers: Peers) -> float:
        key = measure_key(self.name)
        if quantity_of([key]) is TIME and (readings := seconds_in(text)):
            if TIME[key] < TIME["h"]:
                readings.reverse()
            return peers.likeliest([seconds / TIME[key] for seconds in readings])
        return super().read(text, peers)

    def difference(self, value: float, digits: int = 4) -> str:
        return replace(self, name=_COUNTERS_OF_SPANS.get(self.name, self.name)).amount(value, digits)

    def size_of(self, symbol: str) -> float:
        ours, theirs = measure_key(self.name), measure_key(symbol)
        if ours == theirs:
            return 1
        if quantity := quantity_of([ours]):
            size = quantity.get(theirs, math.nan) / quantity[ours]
            return math.nan if self.is_stated and ours in _PERIODS and size < 1 else size
        scale = scale_of(symbol)
        return 10.0**scale.power if scale.base in ("", self.name) else math.nan

    def _converted(self, parts: list[Part], peers: Peers) -> float:
        return summed(parts, [self.size_of(part.symbol) for part in parts])

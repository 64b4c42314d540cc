"""What every unit does. By itself it is the unit of bare numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.data.formats import DateOrder
from linreg_gui.data.parsing.amounts import Part, parts_of
from linreg_gui.data.parsing.headings import names_the_symbol
from linreg_gui.data.parsing.numbers import FAR_ABOVE
from linreg_gui.data.parsing.symbols import SHARE_PLACES, is_sizeless, scale_of

# Multipliers are a factor of 1,000 or more apart, so that at most one scale puts an amount this near to a column.
_NEAR = 10


@dataclass(frozen=True, eq=False)
class Peers:
    """What the rest of a column says about a text that can be read in several ways."""

    mark: str = "."
    """The decimal mark, where the text allows both."""
    values: Array = field(default_factory=lambda: np.empty(0))
    """Some of the column's, without blanks."""
    order: DateOrder | None = None
    """Only where its dates show one."""
    heading: str = ""

    @cached_property
    def sizes(self) -> Array:
        return np.abs(self.values[self.values != 0])

    def are_near(self, value: float) -> bool:
        return len(self.sizes) > 0 and self.sizes.min() / _NEAR <= abs(value) <= self.sizes.max() * _NEAR

    def are_far_below(self, value: float) -> bool:
        return len(self.sizes) > 0 and abs(value) > FAR_ABOVE * self.sizes.max()

    def likeliest(self, readings: Sequence[float]) -> float:
        """The one nearest in size to the usual value; the first where nothing tells."""
        if not len(self.sizes) or not all(readings):
            return readings[0]
        usual = float(np.median(self.sizes))
        return min(readings, key=lambda value: abs(math.log(abs(value)) - math.log(usual)))


@dataclass(frozen=True)
class Unit:
    name: str = ""
    is_stated: bool = False
    """Only the heading names it, so it is not repeated beside each value."""

    @property
    def symbol(self) -> str:
        """What is written beside a value."""
        return "" if self.is_stated else self.name

    @property
    def places(self) -> int:
        """How far the decimal mark is moved when a value is shown."""
        return 0

    @property
    def sign(self) -> str:
        """What a shown number would be wrong without."""
        return ""

    def read(self, text: str, peers: Peers) -> float:
        """NaN if it is no value, or one in a unit that can't be converted. A unit is never just dropped."""
        parts = parts_of(text, peers.mark)
        if not parts:
            return math.nan
        if len(parts) == 1 and not parts[0].symbol:
            return parts[0].number
        return self._converted(parts, peers)

    def size_of(self, symbol: str) -> float:
        """How many of this unit make one of that; NaN if it is of another kind."""
        return math.nan

    def shown(self, value: float) -> str:
        """As in a cell."""
        return numerals.in_cell(value * 10**self.places) + self.sign

    def editable(self, value: float) -> str:
        """Every digit, as it would be typed."""
        return numerals.full(value)

    def rounded(self, value: float, digits: int = 6) -> str:
        """For a table of results, whose heading names the column."""
        number = numerals.rounded(value * 10**self.places, digits)
        return number + self.sign if math.isfinite(value) else number

    def amount(self, value: float, digits: int = 4) -> str:
        """For a sentence."""
        return numerals.rounded(value, digits) + self._gap + self.symbol

    def difference(self, value: float, digits: int = 4) -> str:
        """For a sentence about how far apart two values are."""
        return self.amount(value, digits)

    def excel_format(self, digits: str) -> str:
        """`digits` is the format of the bare number, such as #,##0.00."""
        if not self.symbol or digits == "General":
            return digits
        return digits + self._gap + quoted(self.symbol)

    @property
    def _gap(self) -> str:
        """Japanese units follow their number at once."""
        return " " if self.symbol and self.symbol[0].isascii() else ""

    def _converted(self, parts: list[Part], peers: Peers) -> float:
        """Bare numbers may be in any unit, so only their size can bear one out."""
        number, symbol = parts[-1]
        scale = scale_of(symbol)
        if symbol in SHARE_PLACES and len(parts) == 1:
            return number if peers.likeliest([number, number * 10 ** SHARE_PLACES[symbol]]) == number else math.nan
        if len(parts) == 1 and names_the_symbol(peers.heading, symbol):
            return number
        if scale.base and not is_sizeless(scale.base):
            return math.nan
        if scale.power or len(parts) > 1:
            total = summed(parts, [_multiplier(part.symbol, scale.base) for part in parts])
            return total if peers.are_near(total) else math.nan
        return math.nan if peers.are_far_below(number) else number


def summed(parts: Sequence[Part], sizes: Sequence[float]) -> float:
    """Parts come in falling size. Rounding to 15 digits keeps 880 g exactly 0.88 kg."""
    if len(parts) == 1 and sizes[0] == 1:
        return parts[0].number
    if not all(larger > smaller for larger, smaller in pairwise(sizes)):
        return math.nan
    total = float(f"{sum(part.number * size for part, size in zip(parts, sizes, strict=True)):.15g}")
    return total if math.isfinite(total) else math.nan


def quoted(symbol: str) -> str:
    return '"' + symbol.replace('"', "") + '"'


def _multiplier(symbol: str, base: str) -> float:
    scale = scale_of(symbol)
    return 10.0**scale.power if scale.base in ("", base) else math.nan

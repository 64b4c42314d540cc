"""Percentages, and shares per thousand."""

import math
from dataclasses import dataclass
from decimal import Decimal

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.data.parsing.amounts import Part
from linreg_gui.data.parsing.numbers import number_and_symbol
from linreg_gui.data.parsing.symbols import SHARE_PLACES
from linreg_gui.data.units.base import Peers, Unit

# Beyond these a share is written with an exponent, which moves just as exactly.
_SMALLEST_IN_FULL, _LARGEST_IN_FULL = 1e-20, 1e13


@dataclass(frozen=True)
class Share(Unit):
    """Held as a fraction, and shown and typed as in a spreadsheet: 0.2 is 20%, and a typed 20 is 0.2."""

    @property
    def places(self) -> int:
        return SHARE_PLACES[self.name]

    @property
    def sign(self) -> str:
        return self.name

    def read(self, text: str, peers: Peers) -> float:
        number, symbol = number_and_symbol(text, peers.mark)
        if not symbol:
            return float(_moved(number, -self.places)) if math.isfinite(number) else math.nan
        return number if symbol in SHARE_PLACES else math.nan

    def size_of(self, symbol: str) -> float:
        return 1 if symbol in SHARE_PLACES else math.nan

    def editable(self, value: float) -> str:
        is_in_full = value == 0 or _SMALLEST_IN_FULL < abs(value) < _LARGEST_IN_FULL
        moved = _moved(value, self.places)
        return (f"{moved:f}" if is_in_full else f"{moved:e}").replace(".", numerals.marks.decimal) + self.sign

    def amount(self, value: float, digits: int = 4) -> str:
        return self.rounded(value, digits)

    def difference(self, value: float, digits: int = 4) -> str:
        points = numerals.rounded(100 * value, digits)
        return tr("1 percentage point") if points == "1" else tr("{value} percentage points", value=points)

    def excel_format(self, digits: str) -> str:
        """Excel has no format for shares per thousand."""
        if self.name != "%":
            return digits
        decimals = 14 if "E" in digits else len(digits.partition(".")[2])
        return "0.0" + "#" * max(decimals - 3, 1) + "%"


@dataclass(frozen=True)
class CountedShare(Unit):
    """Bare numbers under a heading such as "Rate (%)", where some write 6 and some 0.06."""

    def size_of(self, symbol: str) -> float:
        return 10.0 ** SHARE_PLACES[self.name] if symbol in SHARE_PLACES else math.nan

    def _converted(self, parts: list[Part], peers: Peers) -> float:
        number, symbol = parts[0]
        may_be_fractions = len(peers.sizes) and peers.sizes.max() <= 1
        if len(parts) > 1 or symbol not in SHARE_PLACES or may_be_fractions:
            return math.nan
        return float(_moved(number, SHARE_PLACES[self.name]))


def _moved(number: float, places: int) -> Decimal:
    """The decimal mark is moved in the digits, since multiplying would round."""
    return Decimal(numerals.plain(number)).scaleb(places)

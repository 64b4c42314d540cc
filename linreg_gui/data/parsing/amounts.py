"""An amount as its parts, each a number with a symbol: 5 kg, $1.2M, 1億1,200万円, 5'11", 1h 30min."""

import math
import re
from typing import NamedTuple

from linreg_gui.data.parsing.numbers import NUMBER, number_and_symbol
from linreg_gui.data.parsing.symbols import ANY_CURRENCY, CURRENCY
from linreg_gui.data.words import narrowed

_MOST_PARTS = 5
_SYMBOL = rf"[^\d\s.,+-]+(?:[23](?!\S))?(?:\.? (?:{ANY_CURRENCY})$)?"
_PART = re.compile(rf"({NUMBER}) ?({_SYMBOL})?\.? ?")
_AMOUNT = re.compile(rf"(?P<minus>[-▲△]?)(?P<currency>{CURRENCY})? ?(?P<parts>(?>{_PART.pattern}){{1,{_MOST_PARTS}}})")
_CLOCK = re.compile(r"(?P<minus>-?)(?P<fields>\d{1,4}(?::[0-5]\d){1,2})(?:[.,](?P<fraction>\d+))?")


class Part(NamedTuple):
    number: float
    symbol: str


def parts_of(text: str, mark: str) -> list[Part]:
    """Each part carries the amount's sign. Empty if the text is no amount. `mark` settles what 1,234 is."""
    whole = Part(*number_and_symbol(text, mark))
    # A symbol may end in the digit of a power, so 1万2 would pass for one part.
    if not math.isnan(whole.number) and not re.search("[千万億兆][23]$", whole.symbol):
        return [whole]
    if (amount := _AMOUNT.fullmatch(narrowed(text))) is None:
        return []
    sign, currency = -1 if amount["minus"] else 1, amount["currency"] or ""
    parts = [
        Part(sign * number_and_symbol(digits, mark)[0], currency + symbol)
        for digits, symbol in _PART.findall(amount["parts"])
    ]
    return [] if any(math.isnan(part.number) for part in parts) else parts


def symbols_in(text: str) -> list[str]:
    return [part.symbol for part in parts_of(text, ".")]


def seconds_in(text: str) -> list[float]:
    """What a time with colons can be. 49:35 is hours and minutes, or else minutes and seconds; 49:35.2 the latter."""
    if (clock := _CLOCK.fullmatch(narrowed(text))) is None:
        return []
    fields = [int(field) for field in clock["fields"].split(":")]
    whole = sum(field * 60**place for place, field in enumerate(reversed(fields)))
    seconds = float(f"{clock['minus']}{whole}.{clock['fraction'] or 0}")
    return [60 * seconds, seconds] if len(fields) == 2 and not clock["fraction"] else [seconds]

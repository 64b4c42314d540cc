"""The digits that an estimate's standard error warrants: the one rule for every table of estimates."""

import math
from dataclasses import dataclass

from linreg_gui.base import numerals

# An estimate ends where the second digit of its standard error stands, as papers give it.
_DIGITS_OF_ERROR = 2
_DIGITS_WITHOUT_ERROR, _DIGITS_OF_PERFECT_FIT = 4, 6
# Any further digits would be those of the arithmetic's rounding.
_MOST_DIGITS = 12
_EXTRA_DIGITS = 3
# The powers of ten at which a number is written out, and not as 1.2e-7.
_WRITTEN_OUT = range(-4, 15)


@dataclass
class Setting:
    wants_more: bool = False


setting = Setting()


def extra_digits() -> int:
    return _EXTRA_DIGITS if setting.wants_more else 0


def warranted_decimals(value: float, error: float) -> int:
    """Negative where even the last whole digits are in doubt. The error is 0 in a perfect fit, and NaN if unknown."""
    if 0 < error < math.inf:
        decimals = _DIGITS_OF_ERROR - 1 - _exponent(error, _DIGITS_OF_ERROR) + extra_digits()
        return min(decimals, _MOST_DIGITS - 1 - _exponent(max(abs(value), error), _MOST_DIGITS))
    if value == 0:
        return 0
    least = _DIGITS_OF_PERFECT_FIT if error == 0 else _DIGITS_WITHOUT_ERROR
    digits = numerals.digits_below_one(value, least + extra_digits())
    return digits - 1 - _exponent(value, digits)


def warranted(value: float, error: float) -> str:
    """Whole digits are never replaced by zeros, and zeros at the end stay, since they tell the precision."""
    if not math.isfinite(value):
        return numerals.ABSENT
    if error == 0:
        return numerals.rounded(value, _DIGITS_OF_PERFECT_FIT + extra_digits())
    decimals = warranted_decimals(value, error)
    size = max(abs(value), error) if math.isfinite(error) else abs(value)
    exponent = _exponent(size, _MOST_DIGITS)
    if exponent in _WRITTEN_OUT:
        return with_decimals(value, max(decimals, 0))
    # The power is the estimate's own, as in 7e-6 and never 0.7e-5, unless it rounds to nothing.
    if shown := round(value, decimals):
        exponent = _exponent(shown, _MOST_DIGITS)
    mantissa, power = f"{value:.16e}".split("e")
    scaled = float(f"{mantissa}e{int(power) - exponent}")
    return f"{with_decimals(scaled, max(decimals + exponent, 0))}e{exponent}"


def significant(value: float, count: int) -> str:
    """Zeros at the end stay, so that a column of such figures is even."""
    if value == 0 or (exponent := _exponent(value, count)) not in _WRITTEN_OUT:
        return numerals.rounded(value, count)
    return with_decimals(value, max(count - 1 - exponent, 0))


def with_decimals(value: float, decimals: int) -> str:
    """What rounds to zero has no sign."""
    return numerals.fixed(round(value, decimals), decimals, grouped=True).replace("-", "−")


def _exponent(value: float, digits: int) -> int:
    """The power of ten of its first digit, once it is rounded to so many."""
    return int(f"{value:.{digits - 1}e}".partition("e")[2])

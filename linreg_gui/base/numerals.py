"""Numbers as the user's locale writes them."""

import math
from dataclasses import dataclass

ABSENT = "–"
_SMALLEST_P = 0.0001


@dataclass
class Marks:
    decimal: str = "."
    group: str = ","


marks = Marks()


def set_marks(decimal: str, group: str) -> None:
    marks.decimal = "," if decimal == "," else "."
    marks.group = group if group != marks.decimal else " "


def _localised(text: str) -> str:
    return text.translate({ord("."): marks.decimal, ord(","): marks.group})


def rounded(value: float | None, digits: int = 6) -> str:
    """For reading: about `digits` significant digits, but every digit before the decimal mark."""
    if value is None or not math.isfinite(value):
        return ABSENT
    if value == 0:
        return "0"
    exponent = math.floor(math.log10(abs(value)))
    if -5 < exponent < max(9, digits + 6):
        text, suffix = f"{value:,.{max(0, digits - 1 - exponent)}f}", ""
    else:
        text, power = f"{value:.{digits - 1}e}".split("e")
        suffix = f"e{int(power)}"
    if "." in text:
        text = text.rstrip("0").rstrip(".")
    return _localised(text).replace("-", "−") + suffix


def plain(value: float) -> str:
    """Every digit, with a decimal point and no grouping: reads back as the same float."""
    return repr(float(value) + 0.0).removesuffix(".0")


def full(value: float) -> str:
    """Every digit, as a spreadsheet in this locale reads it."""
    return plain(value).replace(".", marks.decimal)


def in_cell(value: float) -> str:
    """Fifteen digits, as spreadsheets show. Four-digit numbers are often years, so they get no grouping."""
    return _localised(f"{value + 0.0:,.15g}" if abs(value) >= 10_000 else f"{value + 0.0:.15g}")


def fixed(value: float, decimals: int, grouped: bool) -> str:
    grouping = "," if grouped else ""
    return _localised(f"{value + 0.0:{grouping}.{decimals}f}")


def whole(value: int) -> str:
    return _localised(f"{value:,}")


def percent(fraction: float, digits: int = 3) -> str:
    return rounded(100 * fraction, digits) + "%"


def digits_below_one(value: float, at_least: int) -> int:
    """Enough digits that a share just under 1 is not shown as 1."""
    return max(at_least, min(math.ceil(-math.log10(1 - value)) + 1, 15)) if 0 < value < 1 else at_least


def p_is(value: float) -> str:
    return ("p " if value < _SMALLEST_P else "p = ") + probability(value)


def probability(value: float) -> str:
    return "< " + rounded(_SMALLEST_P) if value < _SMALLEST_P else rounded(value, 2 if value < 0.01 else 3)

"""Numbers as people type them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.parsing.shapes import Shape, by_shape, whole_numbers
from linreg_gui.data.parsing.symbols import CURRENCY, SHARE_PLACES, is_clock_unit, is_currency, is_multiplier
from linreg_gui.data.words import narrowed

FAR_ABOVE = 100
"""Money this many times a column's bare numbers shows that those are in thousands, or in 万."""
NUMBER = r"[0-9](?:[0-9.,]*[0-9])?"
_TYPED = re.compile(
    rf"(?P<before>[-+▲△(]?) ?(?P<currency>{CURRENCY})? *(?P<after>[-+▲△(]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?:[eE](?P<power>[-+]?[0-9]{1,6}))?"
    r"(?P<early>\)?) ?(?P<unit>[^\d\s.,:;()+\-/'~〜=][^\d()\s]{0,7}[23]?)?(?P<late>[)-]?)"
)
# Exports write ="12" to keep Excel from reformatting it, as does the mark in '12. German prices end in ",-".
_WRAPPING = re.compile(r"""^="(.*)"$|^'(?=[-+]?\d)|(?<=\d)[,.]-+$""")
_CLOCK = re.compile(
    r"(?P<sign>-?)(?P<early>午[前後] ?)?(?P<hours>[0-9]{1,4}):(?P<minutes>[0-5][0-9])"
    r"(?::(?P<seconds>[0-5][0-9](?:\.[0-9]+)?))? ?(?P<half>[aApP]\.?[mM]\.?)?"
)
_SPOKEN_TIME = re.compile(r"(?<=[0-9])時(?:([0-9]{1,2})分)|^([0-9]{1,2})(?= ?[aApP]\.?[mM]\.?$)")
_FEW_TEXTS, _FEW_OF_A_SHAPE, _MOST_EXACT_DIGITS, _LONGEST_TYPED = 300, 8, 15, 60
_FLOOR_PLAN = re.compile(r"[1-9]S?(L?D?K|R)")
_WHOLE = re.compile(r"[-+]?[0-9]{1,300}")
_PLAIN_DECIMAL = re.compile(r"(-?[0-9]{1,300})([.,])([0-9]{1,1100})")
_DIGITS = {
    ".": re.compile(r"\d*\.?\d*|[1-9]\d{0,2}([, '])\d{3}(?:\1\d{3})*(?:\.\d*)?|[1-9]\d?(?:,\d\d)+,\d{3}(?:\.\d*)?"),
    ",": re.compile(r"\d*,?\d*|[1-9]\d{0,2}([. '])\d{3}(?:\1\d{3})*(?:,\d*)?"),
}
_TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}
_ORDINALS = {"st", "nd", "rd", "th"}
_NOT_A_NUMBER = (math.nan, math.nan, "")


def read_number(text: str) -> tuple[float, float, str]:
    """The value if the decimal mark is a point, the value if it is a comma (NaN where impossible), and the unit."""
    if _WHOLE.fullmatch(text):
        return float(text), float(text), ""
    if parts := _PLAIN_DECIMAL.fullmatch(text):
        return _read_plain_decimal(*parts.groups())
    text = _WRAPPING.sub(r"\1", narrowed(text))
    if clock := _CLOCK.fullmatch(_SPOKEN_TIME.sub(lambda part: f"{part[2] or ''}:{part[1] or '0':0>2}", text)):
        return _hours(clock), _hours(clock), "h:mm:ss" if clock["seconds"] else "h:mm"
    if len(text) > _LONGEST_TYPED or _FLOOR_PLAN.fullmatch(text) or not (parts := _TYPED.fullmatch(text)):
        return _NOT_A_NUMBER
    return _read_typed(parts)


def _read_plain_decimal(whole: str, mark: str, decimals: str) -> tuple[float, float, str]:
    as_decimal = float(f"{whole}.{decimals}")
    is_group = len(decimals) == 3 and 0 < abs(int(whole)) < 1000 and not whole.lstrip("-").startswith("0")
    as_group = float(whole + decimals) if is_group else math.nan
    return (as_decimal, as_group, "") if mark == "." else (as_group, as_decimal, "")


def _read_typed(parts: re.Match[str]) -> tuple[float, float, str]:
    """With its sign, its grouping, its power of ten and its unit."""
    sign, end = parts["before"] + parts["after"], parts["early"] + parts["late"]
    unit = (parts["currency"] or "").replace("\\", "¥").replace("￥", "¥") + (parts["unit"] or "")
    if (sign, end) not in (("", ""), ("+", ""), ("-", ""), ("▲", ""), ("△", ""), ("(", ")"), ("", "-")):
        return _NOT_A_NUMBER
    if unit in _ORDINALS:
        return _NOT_A_NUMBER
    # Moving the exponent keeps 55.3% exactly equal to 0.553, which dividing would not.
    power = int(parts["power"] or 0) - SHARE_PLACES.get(unit, 0)
    minus, digits = "" if sign + end in ("", "+") else "-", parts["digits"]
    point, comma = (
        float(f"{minus}{digits.translate(_TO_PYTHON[mark])}e{power}") if _DIGITS[mark].fullmatch(digits) else math.nan
        for mark in ".,"
    )
    return _NOT_A_NUMBER if math.isinf(point) or math.isinf(comma) else (point, comma, unit)


def _hours(clock: re.Match[str]) -> float:
    hours = int(clock["hours"])
    if half := clock["half"] or clock["early"]:
        if hours > 12:
            return math.nan
        is_afternoon = half[0] in "pP" or "後" in half
        hours = hours % 12 + (12 if is_afternoon else 0)
    total = hours + int(clock["minutes"]) / 60 + float(clock["seconds"] or 0) / 3600
    return -total if clock["sign"] else total


def _read_shape(shape: Shape, texts: Sequence[str]) -> tuple[Any, Any, Any]:
    """As `read_number`, for all texts of one shape."""
    if len(shape.places) > _FEW_OF_A_SHAPE:
        unit = read_number(shape.example)[2]
        count = shape.digits.shape[1] - sum(map(str.isdecimal, unit))
        if divisors := _divisors(shape, count, unit):
            whole = whole_numbers(shape.digits[:, :count])
            return whole / divisors[0], whole / divisors[1], [unit]
    point, comma, units = zip(*(read_number(texts[at]) for at in shape.places.tolist()), strict=True)
    return point, comma, units


def _divisors(shape: Shape, count: int, unit: str) -> list[float]:
    """For each decimal mark, the signed power of ten that turns the shape's `count` digits into its value.

    One made-up text tells them. There are none where the digits are not simply a number's, as in a time.
    """
    has_exponent = re.search("[0-9.][eE][-+0-9]", narrowed(shape.example))
    if not 1 < count <= _MOST_EXACT_DIGITS or is_clock_unit(unit) or has_exponent:
        return []
    probe = ("1" if shape.digits[0, 0] else "0") + "23142531425314"[: count - 1]
    supply = iter(probe)
    point, comma, _ = read_number(re.sub("[0-9０-９]", lambda old: next(supply, old[0]), shape.example))
    ratios = [point / int(probe), comma / int(probe)]
    readable = [ratio for ratio in ratios if not math.isnan(ratio)]
    if not readable or not all(0 < abs(ratio) <= 1 for ratio in readable):
        return []
    return [r if math.isnan(r) else math.copysign(10 ** round(-math.log10(abs(r))), r) for r in ratios]


def is_number(text: str) -> bool:
    point, comma, _ = read_number(text)
    return not (math.isnan(point) and math.isnan(comma))


@dataclass(frozen=True, eq=False)
class NumberReadings:
    """Both readings of a column's distinct texts, so that the column can decide as a whole."""

    point: Array
    comma: Array
    unit_codes: Rows
    units: list[str]
    """The different ones, with "" first."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> "NumberReadings":
        point, comma = np.empty(len(texts)), np.empty(len(texts))
        codes, units = np.zeros(len(texts), dtype=np.intp), {"": 0}
        groups: Iterable[tuple[Any, tuple[Any, ...]]]
        if len(texts) > _FEW_TEXTS:
            groups = ((shape.places, _read_shape(shape, texts)) for shape in by_shape(texts))
        else:
            groups = [(slice(None), tuple(zip(*map(read_number, texts), strict=True)))] if len(texts) else []
        for places, (by_point, by_comma, their_units) in groups:
            point[places], comma[places] = by_point, by_comma
            codes[places] = [units.setdefault(unit, len(units)) for unit in their_units]
        return cls(point, comma, codes, list(units))

    def has_unit(self, unit: str) -> Mask:
        return np.asarray(self.unit_codes == (self.units.index(unit) if unit in self.units else -1))

    def proven_mark(self, counts: Rows) -> str | None:
        """The decimal mark that most cells with only one possible reading show."""
        by_point, by_comma = ~np.isnan(self.point), ~np.isnan(self.comma)
        points, commas = counts[by_point & ~by_comma].sum(), counts[by_comma & ~by_point].sum()
        if points == commas:
            return None
        return "." if points > commas else ","

    def two_way(self, counts: Rows) -> Rows:
        """The texts that are a different number under each mark, such as 1,234."""
        return np.flatnonzero((np.abs(self.point - self.comma) > 0) & (counts > 0))

    def shared_unit(self, counts: Rows, bare_numbers: int = 0) -> str:
        readable = ~(np.isnan(self.point) & np.isnan(self.comma))
        totals = np.bincount(self.unit_codes, counts * readable, len(self.units)).astype(int).tolist()
        tally = +Counter(dict(zip(self.units, totals, strict=True)))
        bare = tally.pop("", 0) + bare_numbers
        if not tally:
            return ""
        unit, count = tally.most_common(1)[0]
        shared = count >= 0.8 * tally.total() and (count >= bare or is_currency(unit))
        return unit if shared else ""

    def values(self, mark: str, unit: str) -> Array:
        """NaN for a text in another unit. Among percentages or thousands, a bare number is ambiguous too."""
        values = self.point if mark == "." else self.comma
        fits = self.has_unit(unit) | (self.has_unit("") & ((values == 0) | (not is_multiplier(unit))))
        return np.where(fits, values, np.nan)


def number_and_symbol(text: str, mark: str) -> tuple[float, str]:
    """Of one text, where `mark` settles a doubt. NaN if it is no number."""
    point, comma, symbol = read_number(text)
    preferred, other = (point, comma) if mark == "." else (comma, point)
    return other if math.isnan(preferred) else preferred, symbol


def typed_number(text: str, mark: str) -> float:
    """A setting, which belongs to no column and has no unit."""
    number, symbol = number_and_symbol(text, mark)
    return number if symbol in ("", *SHARE_PLACES) else math.nan

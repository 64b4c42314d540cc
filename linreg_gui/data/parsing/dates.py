"""Dates in the usual spellings, counted in days as Excel counts them."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.data.days import DAY_ZERO
from linreg_gui.data.formats import DateOrder
from linreg_gui.data.parsing.shapes import Shape, by_shape, whole_numbers
from linreg_gui.data.words import narrowed

_MONTH_NAMES = (
    "january januar janvier janv enero ene jan",
    "february februar février févr febrero feb",
    "march märz mrz mär mars marzo mar",
    "april avril avr abril abr apr",
    "may mai mayo",
    "june juni juin junio jun",
    "july juli juillet juil julio jul",
    "august août agosto ago aug",
    "september septembre septiembre sept sep",
    "october oktober octobre octubre okt oct",
    "november novembre noviembre nov",
    "december dezember décembre diciembre dez déc dic dec",
)
MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
MONTH = rf"(?P<name>{'|'.join(MONTHS)})\.?"
ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867}
ERAS |= {
    short: start
    for letter, (name, start) in zip("rhstm", list(ERAS.items()), strict=True)
    for short in (letter, name[0])
}
ERA = rf"(?P<era>{'|'.join(ERAS)}) ?"
_ORDINARY_PIVOT = 1950
_WEEKDAY = r"(?: ?\([^\d()]{1,9}\))?"
_TIME = (
    r"(?:(?:t|,? +)(?P<early>午[前後])? ?(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d(?:\.\d+)?))? ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|gmt)?(?:(?P<zone_sign>[-+])(?P<zone>\d\d?)(?::?(?P<zone_minutes>\d\d))?)?)?"
)
_SPELLINGS = [
    re.compile(r"(?a)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?" + spelling + _WEEKDAY + _TIME)
    for spelling in (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<front>\d\d?)(?P<mark>[-/.])(?P<middle>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)",
        r"(?P<year>\d{4}) ?年 ?(?P<month>\d\d?) ?月(?: ?(?P<day>\d\d?) ?日)?",
        rf"{ERA}(?P<year>\d\d?|元) ?年 ?(?P<month>\d\d?) ?月(?: ?(?P<day>\d\d?) ?日)?",
        rf"{ERA}(?P<year>\d\d?|元)[./-](?P<month>\d\d?)[./-](?P<day>\d\d?)",
        r"(?P<recent>)(?P<year>\d{4})[-/](?P<month>\d\d?)",
        rf"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[- ]{MONTH},?[- ](?P<year>\d{{4}}|\d\d)",
        rf"{MONTH}[- ](?:(?P<day>\d\d?)(?:st|nd|rd|th)?,? )?(?P<year>\d{{4}})",
        rf"{MONTH}-(?P<year>\d\d)",
    )
]
# These are numbers too, so they are dates only where the whole column says so.
_LIKE_NUMBERS = re.compile(
    r"(?a)(?P<recent>)(?P<year>\d{4})(?:\.(?=\d\d?$)|(?=\d\d(?:\d\d)?$))(?P<month>\d\d?)(?P<day>\d\d)?"
)
ORDERS = tuple(DateOrder)


def read_date(text: str, like_numbers: bool = False, first_year: int = _ORDINARY_PIVOT) -> tuple[float, ...]:
    """The day number for each of ORDERS, NaN where impossible. `like_numbers` allows 20240105, 202401 and 2024.1.

    A year of two digits falls in the century from `first_year` on.
    """
    if (match := _spelling(text, like_numbers)) is None:
        return math.nan, math.nan, math.nan
    return tuple(map(float, _readings(match, lambda name: float(match[name]), first_year)))


def read_dates(texts: Sequence[str]) -> Array:
    """As `read_date` with `like_numbers`: a row for each of ORDERS, and a column for each text."""
    days = np.full((len(ORDERS), len(texts)), np.nan)
    for shape in by_shape(texts):
        if match := _spelling(shape.example, like_numbers=True):
            readings = _readings(match, partial(_field, match, shape), _ORDINARY_PIVOT)
            for row, values in zip(days, readings, strict=True):
                row[shape.places] = values
    return days


def has_short_year(text: str) -> bool:
    match = _spelling(text, like_numbers=False)
    return bool(match and len(match["year"]) == 2 and "era" not in match.groupdict())


def names_a_month(text: str) -> bool:
    """A date that is written without its day."""
    match = _spelling(text, like_numbers=True)
    return bool(match and not any(match.groupdict().get(part) for part in ("day", "front")))


def day_number(year: Any, month: Any, day: Any = 1) -> Any:
    """Of numbers or of arrays. NaN where there is no such day."""
    months = np.asarray(12 * (year - 1970) + month - 1).astype(np.int64).astype("datetime64[M]")
    first, following = ((start.astype("datetime64[D]") - DAY_ZERO).astype(float) for start in (months, months + 1))
    exists = (year >= 1) & (month >= 1) & (month <= 12) & (day >= 1) & (first + day <= following)
    return np.where(exists, first + day - 1, np.nan)


def depend_on_order(texts: Sequence[str]) -> Mask:
    """Which are dates that read differently by the order of day and month, or that prove one."""
    by_order = read_dates(texts)
    day_first, month_first = (np.isnan(by_order[ORDERS.index(order)]) for order in (DateOrder.DMY, DateOrder.MDY))
    return np.asarray((np.fmax.reduce(by_order) > np.fmin.reduce(by_order)) | (day_first != month_first))


def _spelling(text: str, like_numbers: bool) -> re.Match[str] | None:
    text = narrowed(text).lower()
    spellings = [*_SPELLINGS, _LIKE_NUMBERS] if like_numbers else _SPELLINGS
    return next(filter(None, (spelling.fullmatch(text) for spelling in spellings)), None) if len(text) < 48 else None


def _field(match: re.Match[str], shape: Shape, name: str) -> Any:
    before, length = (sum(map(str.isdecimal, part)) for part in (match.string[: match.start(name)], match[name]))
    return whole_numbers(shape.digits[:, before : before + length][:, :18]) / 10 ** len(
        match[name].partition(".")[2][:16]
    )


def _readings(match: re.Match[str], field: Callable[[str], Any], first_year: int) -> tuple[Any, Any, Any]:
    parts = {name: value for name, value in match.groupdict().items() if value is not None}

    def number(name: str, default: int = 0) -> Any:
        return field(name) if parts.get(name, "元") != "元" else default

    def days(year_name: str, month: Any, day: Any) -> Any:
        year = number(year_name, 1) + ERAS.get(parts.get("era", ""), 0)
        if "era" not in parts and len(parts[year_name]) == 2:
            year = first_year + (year - first_year) % 100
        is_possible = ("recent" not in parts) | ((year >= 1900) & (year < 2100))
        return np.where(is_possible & (hour <= 24) & (minute <= 59), day_number(year, month, day) + time, np.nan)

    hour, minute = number("hour"), number("minute")
    if half := parts.get("half") or parts.get("early"):
        hour = hour % 12 + (12 if half in ("pm", "午後") else 0)
    ahead = (number("zone") * 60 + number("zone_minutes")) * (-1 if parts.get("zone_sign") == "-" else 1)
    time = ((hour * 60 + minute - ahead) * 60 + number("second")) / 86_400
    if "front" in parts:
        front, middle = number("front"), number("middle")
        year_may_lead = len(parts["front"]) == len(parts["year"]) == 2
        year_first = days("front", middle, number("year")) if year_may_lead else np.nan
        return days("year", middle, front), days("year", front, middle), year_first
    only = days("year", MONTHS[parts["name"]] if "name" in parts else number("month"), number("day", 1))
    return only, only, only

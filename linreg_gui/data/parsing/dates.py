"""Dates in the usual spellings, counted in days as Excel counts them."""

import math
import re
from datetime import datetime

from linreg_gui.data.days import EPOCH
from linreg_gui.data.formats import DateOrder
from linreg_gui.data.words import narrowed

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988, "昭和": 1925, "s": 1925}
_WEEKDAY = r"(?: ?\([^\d()]{1,9}\))?"
_TIME = (
    r"(?:(?:t|,? +)(?P<early>午[前後])? ?(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d(?:\.\d+)?))? ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|gmt)?(?:(?P<zone>[-+]\d\d?)(?::?(?P<zone_minutes>\d\d))?)?)?"
)
_SPELLINGS = [
    re.compile(spelling + _WEEKDAY + _TIME)
    for spelling in (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<one>\d\d?)(?P<mark>[-/.])(?P<two>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)",
        r"(?P<year>\d{4}) ?年 ?(?P<month>\d\d?) ?月(?: ?(?P<day>\d\d?) ?日)?",
        r"(?P<era>令和|平成|昭和)(?P<year>\d\d?|元)年(?P<month>\d\d?)月(?:(?P<day>\d\d?)日)?",
        r"(?P<era>[rhs])(?P<year>\d\d?)[./](?P<month>\d\d?)[./](?P<day>\d\d?)",
        r"(?P<year>(?:19|20)\d\d)[-/](?P<month>\d\d?)",
        rf"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[- ]{_MONTH},?[- ](?P<year>\d{{4}}|\d\d)",
        rf"{_MONTH}[- ](?:(?P<day>\d\d?)(?:st|nd|rd|th)?,? )?(?P<year>\d{{4}})",
        rf"{_MONTH}-(?P<year>\d\d)",
    )
]
# These are numbers too, so they are dates only where the whole column says so.
_LIKE_NUMBERS = re.compile(r"(?P<year>(?:19|20)\d\d)(?:\.(?=\d\d?$)|(?=\d\d(?:\d\d)?$))(?P<month>\d\d?)(?P<day>\d\d)?")
ORDERS = tuple(DateOrder)


def read_date(text: str, like_numbers: bool = False) -> tuple[float, float, float]:
    """The day number for each of ORDERS, NaN where impossible. `like_numbers` allows 20240105, 202401 and 2024.1."""
    text = narrowed(text).lower()
    spellings = [*_SPELLINGS, _LIKE_NUMBERS] if like_numbers else _SPELLINGS
    match = next(filter(None, (spelling.fullmatch(text) for spelling in spellings)), None) if len(text) < 50 else None
    if match is None:
        return math.nan, math.nan, math.nan
    parts = {name: value for name, value in match.groupdict().items() if value}
    if "one" in parts:
        one, two = int(parts["one"]), int(parts["two"])
        may_lead = len(parts["one"]) == len(parts["year"]) == 2
        year_first = _days(parts | {"year": parts["one"]}, two, int(parts["year"])) if may_lead else math.nan
        return _days(parts, two, one), _days(parts, one, two), year_first
    month = _MONTHS.index(parts["name"]) + 1 if "name" in parts else int(parts["month"])
    days = _days(parts, month, int(parts.get("day", 1)))
    return days, days, days


def typed_date(text: str, order: DateOrder) -> float:
    """In the given order, or in another if only that is possible."""
    readings = read_date(text, like_numbers=True)
    return next((days for days in (readings[ORDERS.index(order)], *readings) if not math.isnan(days)), math.nan)


def _days(parts: dict[str, str], month: int, day: int) -> float:
    year = int(parts["year"].replace("元", "1"))
    if "era" in parts:
        year += _ERAS[parts["era"]]
    elif len(parts["year"]) == 2:
        year += 2000 if year < 50 else 1900
    hour, minute = int(parts.get("hour", 0)), int(parts.get("minute", 0))
    if half := parts.get("half") or parts.get("early"):
        hour = hour % 12 + 12 * (half in ("pm", "午後"))
    zone = parts.get("zone", "+0")
    ahead = int(zone) * 60 + int(zone[0] + parts.get("zone_minutes", "0"))
    try:
        whole_days = (datetime(year, month, day) - EPOCH).days
    except ValueError:
        return math.nan
    if hour > 24 or minute > 59:
        return math.nan
    return whole_days + ((hour * 60 + minute - ahead) * 60 + float(parts.get("second", 0))) / 86_400

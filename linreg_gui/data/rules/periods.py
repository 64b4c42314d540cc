"""Quarters, weeks and fiscal years, the years of Japanese eras, and a year or an era that is written only once."""

import math
import re
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.phrases import later
from linreg_gui.data import vocabulary
from linreg_gui.data.days import date_text
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.dates import ERA, ERAS, day_number, read_date
from linreg_gui.data.parsing.symbols import is_clock_unit
from linreg_gui.data.rules.base import CellRule, Evidence, Seen, as_kind, guessed, with_numbers, with_values
from linreg_gui.data.table import Column
from linreg_gui.data.words import means_missing, narrowed

_YEAR = r"(?P<year>(?:1[89]|20)\d\d)"
_MONTHS_IN = {"q": 3, "t": 3, "h": 6, "s": 6, "m": 1, "四半期": 3}
_PERIODS = [
    re.compile(spelling, re.IGNORECASE)
    for spelling in (
        rf"(?:fy ?)?{_YEAR}(?:年度?)?[-/ .:_]?(?P<part>[qthsm]|k?w)(?P<number>\d\d?)",
        rf"(?:fy ?)?{_YEAR}(?:年度?)?[-/ ._]?第?(?P<number>\d)(?P<part>q|四半期)",
        r"(?P<part>[qth]|k?w) ?(?P<number>\d\d?)[-/ ._']*(?:fy ?)?(?P<year>(?:19|20)?\d\d)",
        r"(?P<number>\d)\.? ?(?P<part>q)(?:uartal)?[-/ ']?(?P<year>(?:19|20)?\d\d)",
        rf"{_YEAR}(?P<part>:)(?P<number>\d\d?)",
        rf"(?P<number>\d\d?)(?P<part>/){_YEAR}",
    )
]
_FISCAL = re.compile(rf"(?i)fy ?{_YEAR}|(?:fy ?)?(?P<first>(?:19|20)\d\d) ?[-/] ?(?P<second>\d\d|\d{{4}})")
_ERA_YEAR = re.compile(rf"(?i)(?:{ERA})?(?P<year>\d\d?|元) ?(?:年度?)?(?: ?\(\d{{4}}年?\))?")
_MONTH_ALONE = re.compile(r"(\d\d?)月?")
_ERA_STARTS = sorted(set(ERAS.values()))
# The shares of a column's cells that must have the form.
_PERIOD_SHARE, _ERA_SHARE, _MONTH_SHARE = 0.8, 0.85, 0.9
_LONGEST_ERA, _MOST_YEARS_SKIPPED, _DATED_ROWS = 64, 5, 300
# In years: after a leap longer than the first, another era must fit better than the last by the second.
_LONG_LEAP, _COST_OF_ANOTHER_ERA = 12, 40
_FEWEST_PACKED_DATES = 6


def _period(text: str) -> re.Match[str] | None:
    return next(filter(None, (spelling.fullmatch(text) for spelling in _PERIODS)), None)


def months_named(text: str, way: str) -> int | None:
    """The length of a period such as 2015Q1, which is 0 for a week. `way` says what 2015:1 counts."""
    if (match := _period(text)) is None:
        return None
    part = match["part"].lower()
    return 0 if part.endswith("w") else _MONTHS_IN[{":": way, "/": "m"}.get(part, part)]


def _periods(seen: Seen) -> Evidence | None:
    if seen.kind == Kind.DATE or not (seen.words or is_clock_unit(seen.unit)):
        return None
    periods = {text: match for text in seen.texts if (match := _period(text))}
    if len(periods) < max(_PERIOD_SHARE * len(seen.texts), 2):
        return None
    highest = max((int(match["number"]) for match in periods.values() if match["part"] == ":"), default=0)
    if highest > 12:
        return None
    # T1-10 may as well be a sample's name.
    is_sure = not all(match["part"].lower() in "th" and len(match["year"]) == 2 for match in periods.values())
    return Evidence(next(iter(periods)), is_sure, "m" if highest > 4 else "q")


def _first_days(column: Column, way: str) -> Column:
    """`way` says whether 2015:1 counts quarters or months."""

    def read(text: str) -> float | None:
        if (match := _period(text)) is None:
            return None
        year, number = int(match["year"]), int(match["number"])
        year = year if year > 100 else 1950 + (year - 50) % 100
        if months := months_named(text, way):
            return float(day_number(year, 1 + (number - 1) * months))
        return float(_monday_of_week(year, number))

    return with_values(column, read, Kind.DATE)


def _monday_of_week(year: Any, week: Any) -> Any:
    """Of numbers or of arrays. The first week is the one with 4 January."""
    fourth = day_number(year, 1, 4)
    first_monday = fourth - (fourth - 2) % 7
    return np.where((week >= 1) & (week <= 53), first_monday + 7 * (week - 1), np.nan)


def fiscal_year(text: str) -> float | None:
    if (match := _FISCAL.fullmatch(text)) is None or (
        match["first"] and (int(match["second"]) - int(match["first"])) % 100 != 1
    ):
        return None
    return float(match["year"] or match["first"])


def _fiscal_years(seen: Seen) -> Evidence | None:
    if seen.kind == Kind.NUMBER or len(seen.texts) < 2 or not fiscal_year(first := next(iter(seen.texts))):
        return None
    return Evidence(first) if all(fiscal_year(text) or means_missing(text) for text in seen.texts) else None


def _era_years(seen: Seen) -> Evidence | None:
    is_named = seen.heading.mentions(vocabulary.YEAR)
    if seen.kind == Kind.DATE or not (seen.words or is_named) or seen.numbers.max(initial=0) > _LONGEST_ERA:
        return None
    matches = [match for text in seen.in_order if (match := _ERA_YEAR.fullmatch(text))]
    if not matches or len(matches) < _ERA_SHARE * len(seen.in_order):
        return None
    with_era = [match for match in matches if match["era"]]
    if not with_era:
        turns = is_named and _turn_to_reiwa(list(map(_year_in_era, matches)))
        return Evidence(matches[0].string, way="平成") if turns else None
    # H2 and S5 may as well be labels.
    is_spelled = not all(match["era"].isascii() for match in with_era) or any("年" in match.string for match in matches)
    return Evidence(with_era[0].string) if is_spelled or is_named or _run_across_eras(with_era) else None


def _year_in_era(match: re.Match[str]) -> int:
    return int(match["year"].replace("元", "1"))


def _turn_to_reiwa(years: list[int]) -> bool:
    """29, 30, 元, 2: only the turn from Heisei to Reiwa shows what they are. A month's days go on into the teens."""
    turns = any(old in (30, 31) and new in (1, 2) for old, new in pairwise(years))
    after_the_turn = years[years.index(min(years)) :][:14]
    return turns and years[0] > 2 and min(years) in (1, 2) and not any(12 < year < 18 for year in after_the_turn)


def _run_across_eras(matches: list[re.Match[str]]) -> bool:
    """As H29, H30, R1, R2 do."""
    years = np.unique([ERAS[match["era"].lower()] + _year_in_era(match) for match in matches])
    eras = {match["era"].lower() for match in matches}
    return len(eras) > 1 and bool(np.diff(years).max(initial=0) <= _MOST_YEARS_SKIPPED)


def _western_years(column: Column, way: str) -> Column:
    """A bare year belongs to the last era named, or to the next one once the count starts again."""
    column = as_kind(column, Kind.NUMBER)
    cells = column.cells.spelled_out(np.ones(len(column.cells), dtype=bool))
    matches = [_ERA_YEAR.fullmatch(narrowed(text)) for text in cells.texts]
    numbers, era, last = np.full(len(cells), np.nan), ERAS.get(way), 0
    for row, code in zip(cells.text_rows.tolist(), cells.text_codes.tolist(), strict=True):
        if (match := matches[code]) is None:
            continue
        year = _year_in_era(match)
        if match["era"]:
            era = ERAS[match["era"].lower()]
        elif era and last:
            era = _likeliest_era(year, era, last)
        if era:
            numbers[row] = last = era + year
    return with_numbers(replace(column, cells=cells), numbers, unit="")


def _likeliest_era(year: int, last_era: int, last_year: int) -> int:
    def oddness(era: int) -> int:
        leap = abs(era + year - last_year)
        return leap + _COST_OF_ANOTHER_ERA if era != last_era and leap > _LONG_LEAP else leap

    return min(_ERA_STARTS, key=oddness)


def _year_once(seen: Seen) -> Evidence | None:
    """2016年1月, 2月, 3月."""
    if not seen.words or math.isnan(read_date(seen.in_order[0])[0]) or "月" not in seen.in_order[0]:
        return None
    months = [text for text in seen.in_order if (match := _MONTH_ALONE.fullmatch(text)) and 1 <= int(match[1]) <= 12]
    first_rows = seen.in_order[:_DATED_ROWS]
    dates = sum(not math.isnan(read_date(text)[0]) for text in first_rows)
    are_all = len(months) + dates >= _MONTH_SHARE * len(first_rows)
    return Evidence(months[0]) if len(months) > dates and are_all else None


def _carried_years(column: Column, _: str) -> Column:
    column = as_kind(column, Kind.DATE)
    numbers, year, last = column.cells.numbers.copy(), 0, 0
    for row in np.flatnonzero(column.cells.filled).tolist():
        if year and (match := _MONTH_ALONE.fullmatch(narrowed(column.cells.written(row)))):
            month = int(match[1])
            if month < last:
                year += 1
            numbers[row], last = day_number(year, month), month
        elif not np.isnan(numbers[row]):
            year, last = map(int, date_text(numbers[row]).split("-")[:2])
    return with_numbers(column, numbers)


PERIODS = CellRule(
    guessed(
        "periods",
        later("In {columns}, each period counts from its first day: “{example}” was read as {value}."),
        later("In {columns}, cells such as “{example}” may be periods of a year."),
        {None: later("Read as dates")},
    ),
    _periods,
    _first_days,
)
FISCAL_YEARS = CellRule(
    guessed("fiscal_years", later("{columns} holds fiscal years: “{example}” was read as {value}.")),
    _fiscal_years,
    lambda column, _: with_values(column, fiscal_year, unit=""),
)
ERA_YEARS = CellRule(
    guessed("era_years", later("{columns} holds the years of Japanese eras: “{example}” was read as {value}.")),
    _era_years,
    _western_years,
)
YEAR_ONCE = CellRule(
    guessed("year_once", later("In {columns}, a month takes the year above it: “{example}” was read as {value}.")),
    _year_once,
    _carried_years,
)


def _unpacked(numbers: Array, way: str) -> Array:
    """The day numbers of YYYYWW, DDMMYYYY or MMDDYYYY; NaN for what is none."""
    whole = np.where((numbers == np.rint(numbers)) & (numbers > 0) & (numbers < 1e8), numbers, 0)
    if way == "YYYYWW":
        year, week = np.divmod(whole, 100)
        return np.where((year > 1960) & (year < 2080), _monday_of_week(np.clip(year, 1900, 2100), week), np.nan)
    front, year = np.divmod(whole, 10_000)
    day, month = np.divmod(front, 100)
    if way == "MMDDYYYY":
        day, month = month, day
    is_date = (year > 1900) & (year < 2080) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)
    return np.where(is_date, day_number(np.clip(year, 1900, 2100), np.clip(month, 1, 12)) + day - 1, np.nan)


def _packed_dates(seen: Seen) -> Evidence | None:
    if seen.kind == Kind.DATE or seen.unit or not len(seen.counted):
        return None
    cells = seen.column.cells
    texts = [cells.written(row) for row in np.flatnonzero(seen.counted[:20] & cells.take(slice(20)).filled).tolist()]
    if len(set(texts)) < 2 or not all(text.isdecimal() and 6 <= len(text) <= 8 for text in texts):
        return None
    numbers = np.unique([float(text) if text.isdecimal() else 0 for text in seen.in_order])
    ways = [way for way in ("YYYYWW", "DDMMYYYY", "MMDDYYYY") if not np.isnan(_unpacked(numbers, way)).any()]
    if len(numbers) < _FEWEST_PACKED_DATES or not ways:
        return None
    is_named = seen.heading.mentions(vocabulary.PERHAPS_WEEK)
    if ways[0] == "YYYYWW" and not is_named and np.ptp(numbers // 100) == 0:
        return None
    return Evidence(texts[0], is_named if ways[0] == "YYYYWW" else len(ways) == 1, ways[0])


def _as_packed(column: Column, way: str) -> Column:
    column = replace(column, cells=column.cells.spelled_out(np.ones(len(column.cells), dtype=bool)))
    texts = [text for text in map(narrowed, column.cells.texts) if text.isdecimal()]
    return with_values(
        column, dict(zip(texts, _unpacked(np.array(texts, dtype=float), way).tolist(), strict=True)).get, Kind.DATE
    )


PACKED_DATES = CellRule(
    guessed(
        "packed_dates",
        later("{columns} holds dates written as {way}: “{example}” was read as {value}."),
        later("{columns} may hold dates written as {way}, such as “{example}”."),
        {None: later("Read as dates")},
    ),
    _packed_dates,
    _as_packed,
)

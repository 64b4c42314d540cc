"""Quarters, weeks and fiscal years, the years of Japanese eras, and a year or an era that is written only once."""

import math
import re
from dataclasses import replace
from itertools import pairwise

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


def _period(text: str) -> re.Match[str] | None:
    return next(filter(None, (spelling.fullmatch(text) for spelling in _PERIODS)), None)


def _periods(seen: Seen) -> Evidence | None:
    if seen.kind == Kind.DATE or not (seen.words or is_clock_unit(seen.unit)):
        return None
    found = {text: match for text in seen.texts if (match := _period(text))}
    if len(found) < 0.8 * len(seen.texts) or len(found) < 2:
        return None
    numbers = [int(match["number"]) for match in found.values() if match["part"] == ":"]
    # T1-10 may as well be a sample's name.
    is_sure = not all(match["part"].lower() in "th" and len(match["year"]) == 2 for match in found.values())
    highest = max(numbers, default=0)
    return None if highest > 12 else Evidence(next(iter(found)), is_sure, "m" if highest > 4 else "q")


def _first_days(column: Column, way: str) -> Column:
    """`way` says whether 2015:1 counts quarters or months."""

    def read(text: str) -> float | None:
        if (match := _period(text)) is None:
            return None
        year, number, part = int(match["year"]), int(match["number"]), match["part"].lower()
        year = year if year > 100 else 1950 + (year - 50) % 100
        if part.endswith("w"):
            fourth = float(day_number(year, 1, 4))
            return fourth - (fourth - 2) % 7 + 7 * (number - 1) if 1 <= number <= 53 else math.nan
        return float(day_number(year, 1 + (number - 1) * _MONTHS_IN[{":": way, "/": "m"}.get(part, part)]))

    return with_values(column, read, Kind.DATE)


def _fiscal_year(text: str) -> float | None:
    if (match := _FISCAL.fullmatch(text)) is None or (
        match["first"] and (int(match["second"]) - int(match["first"])) % 100 != 1
    ):
        return None
    return float(match["year"] or match["first"])


def _fiscal_years(seen: Seen) -> Evidence | None:
    if seen.kind == Kind.NUMBER or len(seen.texts) < 2 or not _fiscal_year(first := next(iter(seen.texts))):
        return None
    return Evidence(first) if all(_fiscal_year(text) or means_missing(text) for text in seen.texts) else None


def _era_years(seen: Seen) -> Evidence | None:
    is_named = seen.heading.mentions(vocabulary.YEAR)
    if seen.kind == Kind.DATE or not (seen.words or is_named) or (len(seen.numbers) and seen.numbers.max() > 64):
        return None
    matches = [found for text in seen.in_order if (found := _ERA_YEAR.fullmatch(text))]
    if not matches or len(matches) < 0.85 * len(seen.in_order):
        return None
    eras = {found["era"].lower() for found in matches if found["era"]}
    if not eras:
        # 29, 30, 元, 2: only the turn from Heisei to Reiwa shows what they are.
        years = [int(found["year"].replace("元", "1")) for found in matches]
        turns = sum(old in (30, 31) and new in (1, 2) for old, new in pairwise(years))
        is_turn = (
            is_named
            and turns
            and not any(12 < year < 18 for year in years[years.index(min(years)) :][:14])
            and min(years) in (1, 2)
        )
        return Evidence(matches[0].string, way="平成") if is_turn and years[0] > 2 else None
    # H2 and S5 may as well be labels.
    is_spelled = not all(era.isascii() for era in eras) or any("年" in found.string for found in matches)
    if not (is_spelled or is_named):
        read = np.unique(
            [ERAS[found["era"].lower()] + int(found["year"].replace("元", "1")) for found in matches if found["era"]]
        )
        if len(eras) < 2 or np.diff(read).max(initial=0) > 5:
            return None
    return Evidence(next(found.string for found in matches if found["era"]))


def _western_years(column: Column, way: str) -> Column:
    """A bare year belongs to the last era named, or to the next one once the count starts again."""
    column = as_kind(column, Kind.NUMBER)
    cells = column.cells.spelled_out(np.ones(len(column.cells), dtype=bool))
    matches = [_ERA_YEAR.fullmatch(narrowed(text)) for text in cells.texts]
    numbers, era, last = np.full(len(cells), np.nan), ERAS.get(way), 0
    for row, code in zip(cells.text_rows.tolist(), cells.text_codes.tolist(), strict=True):
        if (found := matches[code]) is None:
            continue
        year = int(found["year"].replace("元", "1"))
        if found["era"]:
            era = ERAS[found["era"].lower()]
        elif era and last:
            era = min(
                _ERA_STARTS,
                key=lambda start: abs(start + year - last) + 40 * (start != era) * (abs(start + year - last) > 12),
            )
        last = era + year if era else 0
        numbers[row] = last or np.nan
    return with_numbers(replace(column, cells=cells), numbers, unit="")


def _year_once(seen: Seen) -> Evidence | None:
    """2016年1月, 2月, 3月."""
    if not seen.words or math.isnan(read_date(seen.in_order[0])[0]):
        return None
    months = [text for text in seen.in_order if (found := _MONTH_ALONE.fullmatch(text)) and 1 <= int(found[1]) <= 12]
    dates = sum(not math.isnan(read_date(text)[0]) for text in seen.in_order[:300])
    is_all = (
        len(months) > dates and len(months) + dates >= 0.9 * min(len(seen.in_order), 300) and "月" in seen.in_order[0]
    )
    return Evidence(months[0]) if is_all else None


def _carried_years(column: Column, _: str) -> Column:
    column = as_kind(column, Kind.DATE)
    numbers, year, last = column.cells.numbers.copy(), 0, 0
    for row in np.flatnonzero(column.cells.filled).tolist():
        if year and (found := _MONTH_ALONE.fullmatch(narrowed(column.cells.written(row)))):
            year, last = year + (int(found[1]) < last), int(found[1])
            numbers[row] = day_number(year, last)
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
    lambda column, _: with_values(column, _fiscal_year, unit=""),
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
        fourth = day_number(np.clip(year, 1900, 2100), 1, 4)
        return np.where(
            (abs(year - 2020) < 60) & (week >= 1) & (week <= 53), fourth - (fourth - 2) % 7 + 7 * (week - 1), np.nan
        )
    front, year = np.divmod(whole, 10_000)
    day, month = np.divmod(front, 100)[:: 1 if way == "DDMMYYYY" else -1]
    is_date = (abs(year - 1990) < 90) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)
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
    if len(numbers) < 6 or not ways:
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

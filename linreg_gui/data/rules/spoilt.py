"""What a spreadsheet has spoilt or left unclear: dates that were something else, and dates that lack a digit."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from linreg_gui.base.phrases import later
from linreg_gui.data import vocabulary
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.dates import MONTH, MONTHS, ORDERS, day_number, has_short_year, read_date
from linreg_gui.data.parsing.numbers import is_number, number_and_symbol
from linreg_gui.data.rules.base import CellRule, Evidence, Seen, as_kind, guessed, with_numbers, with_values
from linreg_gui.data.table import Column
from linreg_gui.data.words import means_missing, narrowed

_YEAR_MONTH = re.compile(r"(\d{4})\.(\d\d?)")
_STORED_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)( .*)?")
_TYPED_DATE = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]\d{2,4}( .*)?")
_SHOWN_DATE = re.compile(rf"(?i)(?P<day>\d\d?)(?:-|\. ?){MONTH}|(?P<month>\d\d?)月(?P<of>\d\d?)日")
_RANGE = re.compile(r"[<>≤≥]? ?\d+ ?(\+|[-~〜] ?\d*|以上|未満|or more)?")
_MOST_RANGES, _MOST_WITNESSES = 8, 1000
_LARGEST_DAY_LIKE = 200
"""Numbers that a spreadsheet took for day.month stand among others that are mostly below this."""
_ORDERED_SHARE = 0.7
# Two-digit years are first read as 1950 to 2049. Excel reads those from 30 on as the 1930s and 1940s.
_FIRST_DOUBTFUL_YEAR = 2030
# From here on a year is asked about even if no other year speaks against it.
_FIRST_UNLIKELY_YEAR = 2040


def _october(seen: Seen) -> Evidence | None:
    """As a number, 2018.10 is 2018.1."""
    if seen.kind != Kind.DATE:
        return None
    matches = [match for text in seen.texts if (match := _YEAR_MONTH.fullmatch(text))]
    endings = {match[2] for match in matches}
    if "1" not in endings or "10" in endings:
        return None
    example = next(match.string for match in matches if match[2] == "1")
    return Evidence(example, way="padded" if "02" in endings else "")


def _with_octobers(column: Column, way: str) -> Column:
    """The rows around it tell which it is. Where they don't, the cell is unreadable."""
    cells, numbers = column.cells, column.cells.numbers.copy()
    matches = [_YEAR_MONTH.fullmatch(narrowed(text)) for text in cells.texts]
    months = np.array([12 * int(match[1]) + int(match[2]) if match else 0 for match in matches])[cells.text_codes]
    starts = np.flatnonzero(np.diff(months, prepend=-1))
    runs, lengths = months[starts], np.diff(starts, append=len(months))
    is_ordered = np.isin(np.abs(np.diff(runs)), (1, 8, 10)).mean() > _ORDERED_SHARE if len(runs) > 1 else False
    for at in np.flatnonzero(runs % 12 == 1).tolist():
        around = runs[max(at - 1, 0) : at + 2] - runs[at]
        is_october = bool(way) or np.isin(around, (8, 10)).any()
        is_january = not way and np.isin(around, (-1, 1)).any()
        rows = cells.text_rows[starts[at] :][: lengths[at]]
        if cells.text(int(rows[0])).rstrip().endswith(".1"):
            is_known = bool(way) or (is_ordered and is_october != is_january)
            numbers[rows] = day_number(runs[at] // 12, 10 if is_october else 1) if is_known else np.nan
    return with_numbers(column, numbers)


def _century(seen: Seen) -> Evidence | None:
    """Two-digit years lie together, so their century begins after the widest gap between them."""
    if seen.kind != Kind.DATE or not len(seen.numbers) or not has_short_year(next(iter(seen.texts), "")):
        return None
    if seen.numbers.max() < day_number(_FIRST_DOUBTFUL_YEAR, 1):
        return None
    days = np.unique(seen.numbers)
    new_years = day_number(np.arange(1900, 2100), 1)
    years = np.unique(1899 + np.searchsorted(new_years, days, side="right"))
    after_gap = int(years[np.diff(years, prepend=years[-1] - 100).argmax()])
    lie_closer_in_the_past = after_gap > years[0] and after_gap >= 2000
    first_in_the_past = after_gap if lie_closer_in_the_past else _FIRST_DOUBTFUL_YEAR

    example = seen.column.cells.text(int(np.nanargmax(seen.column.cells.numbers)))
    if seen.heading.mentions(vocabulary.BIRTH):
        return Evidence(example, True, str(min(first_in_the_past, _FIRST_DOUBTFUL_YEAR) - 100))
    if lie_closer_in_the_past:
        return Evidence(example, after_gap >= _FIRST_DOUBTFUL_YEAR, str(after_gap - 100))
    in_the_past = np.where(years >= _FIRST_DOUBTFUL_YEAR, years - 100, years)
    if years[-1] >= _FIRST_UNLIKELY_YEAR and np.ptp(in_the_past) <= np.ptp(years):
        return Evidence(example, False, str(_FIRST_DOUBTFUL_YEAR - 100))
    return None


def _in_century(column: Column, way: str) -> Column:
    order = ORDERS.index(column.format.order)
    return with_values(column, lambda text: read_date(text, True, int(way))[order], Kind.DATE)


def _half_swapped(seen: Seen) -> Evidence | None:
    """A spreadsheet of the other region swaps what it can, and leaves days after the 12th as text."""
    if (
        seen.kind != Kind.DATE
        or not (stored := seen.matching(_STORED_DATE))
        or not (typed := seen.matching(_TYPED_DATE))
    ):
        return None
    highest = [max(map(int, re.split("[-/.]", text)[:2])) for text in typed]
    changed = [text for text in stored if text[5:7] != text[8:10]]
    if not changed or min(highest) <= 12 or any(int(text[8:10]) > 12 for text in stored):
        return None
    return Evidence(changed[0], len(stored) >= 4)


def _swapped(text: str) -> float | None:
    match = _STORED_DATE.fullmatch(text)
    return read_date(f"{match[1]}-{match[3]}-{match[2]}{match[4] or ''}")[0] if match else None


def _day_and_month(text: str) -> tuple[int, int] | None:
    if match := _STORED_DATE.fullmatch(text):
        return None if match[4] else (int(match[3]), int(match[2]))
    if match := _SHOWN_DATE.fullmatch(text):
        return int(match["day"] or match["of"]), MONTHS[match["name"].lower()] if match["name"] else int(match["month"])
    return None


def _converted(seen: Seen) -> dict[str, tuple[int, int]]:
    """Dates that were typed without a year all get the same one."""
    if not (seen.words or seen.kind == Kind.DATE) or len({text[:4] for text in seen.matching(_STORED_DATE)}) > 1:
        return {}
    return {text: pair for text in seen.texts if (pair := _day_and_month(text))}


def _were_ranges(seen: Seen) -> Evidence | None:
    dates = _converted(seen)
    ranges = sorted(sorted(pair) for pair in dates.values())
    if not 0 < len(dates) <= _MOST_RANGES or seen.texts.total() < 2 * len(seen.texts):
        return None
    if any(low == high for low, high in ranges):
        return None
    others = [text for text in seen.texts if text not in dates and not means_missing(text)]
    steps = [following[0] - before[1] for before, following in pairwise(ranges)]
    is_chain = all(step in (0, 1) for step in steps) and all(map(_RANGE.fullmatch, others))
    has_witness = any(not text.isdecimal() for text in others)
    if not is_chain or not (has_witness or len(dates) > 2):
        return None
    is_named_date = seen.heading.mentions(vocabulary.DATE | vocabulary.DAY.or_plural())
    return Evidence(next(iter(dates)), has_witness or not is_named_date)


def _as_ranges(column: Column, _: str) -> Column:
    column = as_kind(column, Kind.TEXT)
    old = column.cells.texts
    new = tuple("{}-{}".format(*sorted(pair)) if (pair := _day_and_month(narrowed(text))) else text for text in old)
    originals = tuple((text, was) for text, was in zip(new, old, strict=True) if text != was)
    return replace(column, cells=replace(column.cells, texts=new), format=replace(column.format, originals=originals))


def _were_numbers(seen: Seen) -> Evidence | None:
    if not (dates := _converted(seen)) or not seen.explains(dates):
        return None
    written = (number_and_symbol(text, ".")[0] for text in seen.texts if is_number(text))
    intact = np.array([*seen.bare[:_MOST_WITNESSES], *written])
    if not len(intact) or not np.median(np.abs(intact)) < _LARGEST_DAY_LIKE:
        return None
    return Evidence(next(iter(dates)), len(intact) > 1 and len(dates) > 1)


OCTOBER = CellRule(
    guessed(
        "october",
        later(
            "In {columns}, “{example}” may be January or October. The rows around it decided; where they don't, it is "
            "unread."
        ),
    ),
    _october,
    _with_octobers,
)
CENTURY = CellRule(
    guessed(
        "century",
        later("In {columns}, two-digit years were taken to lie in the past: “{example}” was read as {value}."),
        later("In {columns}, “{example}” was read as {value}, but may lie a century earlier."),
        {None: later("In the past")},
        later("In the future"),
    ),
    _century,
    _in_century,
)
HALF_SWAPPED = CellRule(
    guessed(
        "swapped_dates",
        later("In {columns}, a spreadsheet has swapped day and month up to the 12th: “{example}” was read as {value}."),
        later("In {columns}, a spreadsheet may have swapped day and month in dates such as “{example}”."),
        {None: later("Swap them back")},
    ),
    _half_swapped,
    lambda column, _: with_values(column, _swapped, Kind.DATE),
)
WERE_RANGES = CellRule(
    guessed(
        "ranges_as_dates",
        later("In {columns}, a spreadsheet has turned ranges into dates: “{example}” was read as “{value}”."),
        later("In {columns}, a spreadsheet may have turned ranges such as 1-2 into dates, such as “{example}”."),
        {None: later("Read as ranges")},
    ),
    _were_ranges,
    _as_ranges,
)
WERE_NUMBERS = CellRule(
    guessed(
        "numbers_as_dates",
        later("In {columns}, a spreadsheet has turned numbers into dates: “{example}” was read as {value}."),
        later("In {columns}, a spreadsheet may have turned numbers into dates, such as “{example}”."),
        {None: later("Read as day.month")},
    ),
    _were_numbers,
    lambda column, _: with_values(
        column, lambda text: float("{}.{}".format(*pair)) if (pair := _day_and_month(text)) else None, unit=""
    ),
)

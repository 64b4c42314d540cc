"""Cells that stand for a missing value, for zero, or for a value too small to measure."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.numbers import NUMBER, is_number
from linreg_gui.data.parsing.symbols import ANY_CURRENCY, CURRENCY
from linreg_gui.data.rules.base import (
    CellRule,
    Evidence,
    Seen,
    amount_reader,
    as_kind,
    commonest,
    guessed,
    with_numbers,
    with_values,
)
from linreg_gui.data.table import Column
from linreg_gui.data.words import narrowed

_REPEATED_DIGIT = re.compile(r"-?(9+(\.9+)?|9{2,}8|8{3,}|7{3,})")
_MACHINE_CODES = (32767, -32767, -32768, 65535)
_ROUND_CODES = (-1, -100, -200, -1000, -10000)
_SECOND_CODES = (8, 88, 97, 98, -8, -88, -98)
_FEWEST_VALUES, _FEWEST_OTHERS = 8, 5
# A code's distance from the nearest other value, in multiples of the others' range.
_APART, _CLEAR, _WELL_CLEAR, _FAR, _VERY_FAR, _ABSURD = 0.3, 1, 1.5, 3, 5, 15
_MOST_LEVELS, _LONGEST_ABBREVIATION = 200, 6
_NEAR_ZERO = 0.3
"""A dash may mean 0 where the least value is below this share of the median."""
_DASH = "[-‐–—―ー]+"
_MONEY_DASH = re.compile(rf"(?:{CURRENCY}) *{_DASH}|{_DASH} *(?:{ANY_CURRENCY})")
_BARE_DASH = re.compile(_DASH)
_NO_LEVEL = re.compile(rf"[.?]+|{_DASH}|NA|N/A|n/a|n\.a\.|NaN|nan|null|NULL")
_BEYOND = re.compile(rf"(?P<sign>[<>≤≥≦≧])=? *(?P<limit>{NUMBER})\D{{0,8}}|(?P<under>{NUMBER})\D{{0,6}}(未満|以下)")
_UNDETECTED = re.compile(
    r"(?i)n\.? ?d\.?|n\.n\.|bdl|< ?(lo[dq]|m?dl|bg|nwg)|trace|tr\.?|不検出|検出せず|未検出|.{0,4}下限値?未満"
)


def _missing_code(seen: Seen) -> Evidence | None:
    """The lowest or highest value is a customary code, and lies far from all others."""
    if seen.kind != Kind.NUMBER or len(values := seen.numbers) < _FEWEST_VALUES:
        return None
    codes, is_sure = list[float](), True
    for extreme in (np.min, np.max):
        if at_this_end := _codes_at_one_end(values, extreme):
            more_codes, values, are_sure = at_this_end
            codes += more_codes
            is_sure = is_sure and are_sure
    return Evidence(numerals.plain(codes[0]), is_sure, " ".join(map(numerals.plain, codes))) if codes else None


def _codes_at_one_end(values: Array, extreme: Callable[[Array], Any]) -> tuple[list[float], Array, bool] | None:
    """The codes, the other values, and whether it is sure. A survey may have 98 for "don't know" beside 99."""
    codes, rest = list[float](), values
    while len(codes) < 2 and len(rest) and may_be_code(code := float(extreme(rest)), is_second=bool(codes)):
        codes.append(code)
        rest = rest[rest != code]
        count = len(values) - len(rest)
        if len(rest) >= _FEWEST_OTHERS and np.ptp(rest):
            is_sure, is_possible = _verdict(code, count, rest)
            if is_sure or is_possible:
                return codes, rest, is_sure
    return None


def may_be_code(value: float, is_second: bool = False) -> bool:
    if value in _MACHINE_CODES or value in _ROUND_CODES or (is_second and value in _SECOND_CODES):
        return True
    return bool(_REPEATED_DIGIT.fullmatch(numerals.plain(value)))


def _verdict(code: float, count: int, rest: Array) -> tuple[bool, bool]:
    """Whether it surely is a code; and, failing that, whether it may be. It has `count` cells."""
    gap = float(np.abs(rest - code).min()) / float(np.ptp(rest))
    is_lone_negative, recurs = bool(code < 0 <= rest.min()), count > 1
    if code == -1:
        return False, recurs and bool(rest.min() >= 3)
    if code in _ROUND_CODES:
        return recurs and (gap > _FAR or (is_lone_negative and gap > _APART)), gap > _FAR
    if abs(code) < 10:
        is_possible = count > 2 and gap >= _CLEAR
        return is_possible and code < 0 and gap > _CLEAR, is_possible
    is_sure = (is_lone_negative and gap > _APART) or gap > (_FAR if recurs or code < 0 else _ABSURD)
    return is_sure, (recurs and (is_lone_negative or gap > _WELL_CLEAR)) or gap > _VERY_FAR


def _without_codes(column: Column, way: str) -> Column:
    numbers = column.cells.numbers
    return with_numbers(column, np.where(np.isin(numbers, [float(code) for code in way.split()]), np.nan, numbers))


def _no_level(seen: Seen) -> Evidence | None:
    if seen.kind != Kind.TEXT or not 2 < len(seen.texts) <= _MOST_LEVELS or not (marks := seen.matching(_NO_LEVEL)):
        return None
    labels = [text for text in seen.texts if text not in marks]
    if not any(sign.isalnum() for label in labels for sign in label) or any("+" in label for label in labels):
        return None
    if all(len(label) <= _LONGEST_ABBREVIATION and label.isupper() for label in labels):
        # NA beside EU is North America.
        marks.pop("NA", 0)
    is_sure = all(not mark.strip(".?") for mark in marks)
    return Evidence(commonest(marks), is_sure, "\n".join(marks)) if marks else None


def _dash_zero(seen: Seen) -> Evidence | None:
    if not seen.unread or seen.kind == Kind.DATE:
        return None
    if (dashes := seen.matching(_MONEY_DASH)) and seen.explains(dashes):
        return Evidence(commonest(dashes))
    may_be_zero = seen.kind == Kind.NUMBER and len(seen.numbers) and seen.numbers.all()
    comes_near_zero = may_be_zero and seen.numbers.min() < _NEAR_ZERO * np.median(seen.numbers)
    if comes_near_zero and (dashes := seen.matching(_BARE_DASH)):
        return Evidence(commonest(dashes), is_sure=False)
    return None


def _beyond_limit(seen: Seen) -> Evidence | None:
    if not seen.unread or seen.kind == Kind.DATE:
        return None
    censored = seen.matching(_BEYOND) + seen.matching(_UNDETECTED)
    measured = len(seen.bare) + sum(map(is_number, seen.texts))
    return (
        Evidence(commonest(censored), is_sure=False) if censored and measured >= 3 and seen.explains(censored) else None
    )


def _at_share_of_limit(column: Column, way: str) -> Column:
    """An undetected value without a limit of its own takes the column's lowest."""

    def read(text: str) -> float | None:
        if parts := _BEYOND.fullmatch(text):
            limit = amount(parts["limit"] or parts["under"])
            return limit if parts["sign"] in (">", "≥", "≧") else limit * float(way)
        return lowest * float(way) if _UNDETECTED.fullmatch(text) else None

    column, amount = as_kind(column, Kind.NUMBER), amount_reader(column)
    limits = [
        amount(match["limit"] or match["under"])
        for text in column.cells.texts
        if (match := _BEYOND.fullmatch(narrowed(text)))
    ]
    lowest = float(np.fmin.reduce(np.append(column.cells.numbers, limits)))
    return with_values(column, read) if way else column


DASH_ZERO = CellRule(
    guessed(
        "dash_zero",
        later("In {columns}, “{example}” was read as 0, as accounts write it."),
        later("In {columns}, “{example}” may mean 0. Until you choose, those rows are not used."),
        {None: later("Read as 0")},
        later("Treat as missing"),
    ),
    _dash_zero,
    lambda column, _: with_values(
        column, lambda text: 0 if _MONEY_DASH.fullmatch(text) or _BARE_DASH.fullmatch(text) else None
    ),
)
BEYOND_LIMIT = CellRule(
    guessed(
        "detection_limit",
        question=later(
            "In {columns}, cells such as “{example}” lie beyond a detection limit. Until you choose a value for them, "
            "those rows are not used, which can bias the fit."
        ),
        ways={
            "0.5": later("Half the limit"),
            "1": later("The limit"),
            "0": later("Read as 0"),
            "": later("Treat as missing"),
        },
    ),
    _beyond_limit,
    _at_share_of_limit,
    reads_while_asking=True,
)
NO_LEVEL_MARK = CellRule(
    guessed(
        "missing_label",
        later("In {columns}, “{example}” was taken as a missing value, not as a category."),
        later("In {columns}, “{example}” counts as a category, but may mean that the value is missing."),
        {None: later("Treat as missing")},
        later("It is a category"),
    ),
    _no_level,
    lambda column, way: replace(column, format=replace(column.format, no_levels=tuple(way.split("\n")))),
)
MISSING_CODE = CellRule(
    guessed(
        "missing_code",
        later("In {columns}, {example} lies far from the other values, and was taken as a code for a missing value."),
        later("In {columns}, {example} lies far from the other values. It may be a code for a missing value."),
        {None: later("Treat as missing")},
        later("It is a real value"),
    ),
    _missing_code,
    _without_codes,
    reads_numbers=True,
)

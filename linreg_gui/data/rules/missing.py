"""Cells that stand for a missing value, for zero, or for a value too small to measure."""

import re
from dataclasses import replace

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
    if seen.kind != Kind.NUMBER or len(values := seen.numbers) < 8:
        return None
    codes, is_sure = list[float](), True
    for extreme in (np.min, np.max):
        # A survey may have 98 for "don't know" beside 99 for "no answer".
        for depth in (1, 2):
            found, rest = list[float](), values
            while len(found) < depth and len(rest) and may_be_code(float(extreme(rest)), bool(found)):
                found.append(float(extreme(rest)))
                rest = rest[rest != found[-1]]
            if len(found) == depth and (verdict := _verdict(found[-1], len(values) - len(rest), rest)) is not None:
                codes, values, is_sure = codes + found, rest, is_sure and verdict
                break
    return Evidence(numerals.plain(codes[0]), is_sure, " ".join(map(numerals.plain, codes))) if codes else None


def may_be_code(value: float, is_second: bool = False) -> bool:
    is_custom = bool(_REPEATED_DIGIT.fullmatch(numerals.plain(value))) or (
        is_second and value in (8, 88, 97, 98, -8, -88, -98)
    )
    return is_custom or value in _MACHINE_CODES or value in _ROUND_CODES


def _verdict(code: float, count: int, rest: Array) -> bool | None:
    """True if it is surely a code, False if it may be, and None if it is a value."""
    if len(rest) < 5 or not (spread := float(np.ptp(rest))):
        return None
    gap = float(np.abs(rest - code).min()) / spread
    is_lone_negative = code < 0 <= rest.min()
    if code == -1:
        return False if is_lone_negative and count > 1 and rest.min() >= 3 else None
    if code in _ROUND_CODES:
        return True if count > 1 and (gap > 3 or (is_lone_negative and gap > 0.3)) else False if gap > 3 else None
    if abs(code) < 10:
        return (code < 0 and gap > 1) if count > 2 and gap >= 1 else None
    if (is_lone_negative and gap > 0.3) or gap > (3 if count > 1 or code < 0 else 15):
        return True
    return False if (count > 1 and (is_lone_negative or gap > 1.5)) or gap > 5 else None


def _without_codes(column: Column, way: str) -> Column:
    numbers = column.cells.numbers
    return with_numbers(column, np.where(np.isin(numbers, [float(code) for code in way.split()]), np.nan, numbers))


def _no_level(seen: Seen) -> Evidence | None:
    if seen.kind != Kind.TEXT or not 2 < len(seen.texts) <= 200 or not (marks := seen.matching(_NO_LEVEL)):
        return None
    labels = [text for text in seen.texts if text not in marks]
    if not any(sign.isalnum() for label in labels for sign in label) or any("+" in label for label in labels):
        return None
    if all(len(label) <= 6 and label.isupper() for label in labels):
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
    if may_be_zero and seen.numbers.min() < 0.3 * np.median(seen.numbers) and (dashes := seen.matching(_BARE_DASH)):
        return Evidence(commonest(dashes), is_sure=False)
    return None


def _beyond_limit(seen: Seen) -> Evidence | None:
    if not seen.unread or seen.kind == Kind.DATE:
        return None
    found = seen.matching(_BEYOND) + seen.matching(_UNDETECTED)
    measured = len(seen.bare) + sum(map(is_number, seen.texts))
    return Evidence(commonest(found), is_sure=False) if found and measured >= 3 and seen.explains(found) else None


def _at_share_of_limit(column: Column, way: str) -> Column:
    """An undetected value without a limit of its own takes the column's lowest."""

    def read(text: str) -> float | None:
        if parts := _BEYOND.fullmatch(text):
            return amount(parts["limit"] or parts["under"]) * (1 if (parts["sign"] or "<") in ">≥≧" else float(way))
        return lowest * float(way) if _UNDETECTED.fullmatch(text) else None

    column, amount = as_kind(column, Kind.NUMBER), amount_reader(column)
    limits = [
        amount(found["limit"] or found["under"])
        for text in column.cells.texts
        if (found := _BEYOND.fullmatch(narrowed(text)))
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

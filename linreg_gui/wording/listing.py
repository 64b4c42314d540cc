"""A table of plain values, which the window, the command line and every export lay out."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from linreg_gui.base import digits, numerals
from linreg_gui.data.days import date_text

Value = str | int | float
WARNING_SIGN = "⚠"
"""Begins a line that warns."""
TICK = "✓"
_LEAST_DISTANCE_FROM_ONE = 1e-8
_DECIMALS_OF_STATISTIC, _DECIMALS_OF_GOODNESS = 2, 3
_LARGEST_WITH_DECIMALS = 10_000
# A mean of years keeps one decimal.
_DIGITS_OF_YEAR = 5
_DIGITS_OF_ROUGH_SHARE = 3


class Probability(float):
    """A p-value, which is shown in its own way."""


class Rough(float):
    """A value of which three digits are enough to show."""


class Measured(float):
    """An estimate, its standard error or an end of its interval: shown with the digits that the error warrants."""

    error: float

    def __new__(cls, value: float, error: float = math.nan) -> "Measured":
        measured = super().__new__(cls, value)
        measured.error = float(error)
        return measured


class Statistic(float):
    """A figure without a unit, such as t or F, of which papers give two decimals."""

    @property
    def decimals(self) -> int:
        return _DECIMALS_OF_STATISTIC + digits.extra_digits()


class Goodness(Statistic):
    """R², a change in it, or an AUC: three decimals, and more where it would pass for a perfect 1."""

    @property
    def decimals(self) -> int:
        return numerals.digits_below_one(self, _DECIMALS_OF_GOODNESS + digits.extra_digits())


class Agreeing(float):
    """A solver's value that equals the exact one. It is shown as a tick, and copied as the number."""


class Share(float):
    """A fraction, to be shown as a percentage."""


class RoughShare(Share):
    """A chance, or a part of a whole: three digits are enough to show."""


class MeasuredShare(Measured, Share):
    """An estimate that is a percentage."""


class Year(float):
    """It has no thousands mark."""


class Ratio(float):
    """A factor, of which the distance from 1 is what counts."""

    def digits(self, at_least: int) -> int:
        distance = abs(self - 1)
        if not _LEAST_DISTANCE_FROM_ONE < distance < 1:
            return at_least
        return max(at_least, 3 - math.floor(math.log10(distance)))


class Day(float):
    """A day number, to be shown as a date."""


@dataclass(frozen=True)
class Listing:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Value]]
    unlisted: int = 0
    """How many more rows there are than these."""
    fold: int | None = None
    """If it is too wide for a sheet of paper: the column with which a second table begins there.

    Any further tables are as wide as the first.
    """
    dispensable: Sequence[int] = ()
    """The columns that give way, in this order, where the window has no room for the names."""
    footer: int | None = None
    """The row at which figures of another kind begin. They stand under a rule, flush right as the headings do."""

    def is_in_footer(self, row: int) -> bool:
        return self.footer is not None and row >= self.footer

    def blocks(self, most_rows: int | None = None) -> tuple[Sequence[Sequence[Value]], Sequence[Sequence[Value]]]:
        """The rows above the footer, and its own."""
        rows = self.rows[:most_rows]
        return (rows, []) if self.footer is None else (rows[: self.footer], rows[self.footer :])

    def folded(self) -> list["Listing"]:
        """Each part has the first column."""
        if self.fold is None:
            return [self]
        others, width = range(1, len(self.headings)), self.fold - 1
        parts = [[0, *others[first : first + width]] for first in range(0, len(others), width)]
        return [
            replace(
                self,
                headings=[self.headings[at] for at in places],
                rows=[[row[at] for at in places] for row in self.rows],
                fold=None,
            )
            for places in parts
        ]


def shown(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return numerals.whole(value)
    if isinstance(value, Share) and math.isfinite(value):
        return _share_text(value)
    if isinstance(value, Year):
        return numerals.rounded(value, _DIGITS_OF_YEAR).replace(numerals.marks.group, "")
    if isinstance(value, Measured):
        return digits.warranted(value, value.error)
    if isinstance(value, Statistic):
        return _statistic_text(value)
    if isinstance(value, Agreeing):
        return TICK
    if isinstance(value, Day) and math.isfinite(value):
        return date_text(round(value))
    if isinstance(value, Ratio):
        return numerals.rounded(value, value.digits(4))
    if isinstance(value, Probability):
        return numerals.probability(value)
    return numerals.rounded(value, 3 if isinstance(value, Rough) else numerals.digits_below_one(value, 6))


def _share_text(share: Share) -> str:
    if isinstance(share, MeasuredShare):
        return digits.warranted(100 * share, 100 * share.error) + "%"
    if isinstance(share, RoughShare):
        count = numerals.digits_below_one(share, _DIGITS_OF_ROUGH_SHARE + digits.extra_digits())
        return digits.significant(100 * share, count) + "%"
    return numerals.percent(share, 5)


def _statistic_text(value: Statistic) -> str:
    if abs(value) < _LARGEST_WITH_DECIMALS:
        return digits.with_decimals(value, value.decimals)
    return digits.warranted(value, math.nan)


def measured(values: Iterable[float], errors: Iterable[float]) -> list[Value]:
    return [Measured(value, error) for value, error in zip(values, errors, strict=True)]


def decimal_tail(value: Value) -> str | None:
    """What is shown after the whole digits, by which a column is aligned. None for what is not shown as a number."""
    if isinstance(value, str | Day | Agreeing) or is_absent(value):
        return None
    start = re.search(f"[{numerals.marks.decimal}e%]", text := shown(value))
    return text[start.start() :] if start else ""


def lacking_tails(listing: Listing, most_rows: int | None = None) -> list[list[str]]:
    """For each cell, the text whose width must stay free on its right, so that the decimal marks stand in line."""
    body, footer = listing.blocks(most_rows)
    return [*_lacking_tails(body), *([""] * len(row) for row in footer)]


def _lacking_tails(rows: Sequence[Sequence[Value]]) -> list[list[str]]:
    tails = [[decimal_tail(value) for value in row] for row in rows]
    longest = [max((tail or "" for tail in column), key=len) for column in zip(*tails, strict=True)]
    return [
        ["" if tail is None else widest[len(tail) :] for tail, widest in zip(row, longest, strict=True)]
        for row in tails
    ]


def is_absent(value: Value) -> bool:
    return isinstance(value, float) and not math.isfinite(value)

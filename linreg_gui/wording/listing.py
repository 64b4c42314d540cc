"""A table of plain values, which the window, the command line and every export lay out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from linreg_gui.base import numerals
from linreg_gui.data.days import date_text

Value = str | int | float
WARNING_SIGN = "⚠"
"""Begins a line that warns."""
_LEAST_DISTANCE_FROM_ONE = 1e-8


class Probability(float):
    """A p-value, which is shown in its own way."""


class Rough(float):
    """A value of which three digits are enough to show."""


class Share(float):
    """A fraction, to be shown as a percentage."""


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
    """If it is too wide for a sheet of paper: the column with which a second table begins there."""

    def folded(self) -> list["Listing"]:
        """Each part has the first column."""
        if self.fold is None:
            return [self]
        parts = range(self.fold), [0, *range(self.fold, len(self.headings))]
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
    if isinstance(value, Day) and math.isfinite(value):
        return date_text(round(value))
    if isinstance(value, Share) and math.isfinite(value):
        return numerals.percent(value, 5)
    if isinstance(value, Ratio):
        return numerals.rounded(value, value.digits(4))
    if isinstance(value, Probability):
        return numerals.probability(value)
    return numerals.rounded(value, 3 if isinstance(value, Rough) else numerals.digits_below_one(value, 6))


def is_absent(value: Value) -> bool:
    return isinstance(value, float) and not math.isfinite(value)

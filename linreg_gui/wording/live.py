"""Listings that say where their figures come from, so that a workbook can hold them as formulas.

Anywhere else they are plain listings.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from enum import Enum, auto
from typing import Any

from linreg_gui.wording.listing import Listing

Point = Mapping[int, float]
"""The inputs by key, as `Fitted.predict_point` takes them."""


class Holds(Enum):
    PREDICTION = auto()
    LOW = auto()
    HIGH = auto()
    """The ends of `Predictions.low` and `high`."""
    ACTUAL = auto()
    DIFFERENCE = auto()
    """Actual minus predicted."""
    RUNNING_TOTAL = auto()
    """Of the differences."""
    CHANGE = auto()
    """This row's prediction minus the first row's."""
    NAME = auto()
    """What stays true whatever the inputs are, such as a date. The first column is taken for one."""


@dataclass(frozen=True, kw_only=True)
class PredictedListing(Listing):
    points: Sequence[Point]
    """One for each of the first rows."""
    columns: Mapping[int, Holds]
    """By place. In a sheet, a cell of any other column goes blank once its row's inputs are changed."""
    input_columns: Mapping[int, int]
    """By key, the place of each input that the listing shows. A sheet adds the others."""
    has_totals: bool
    """A sheet adds a row of sums."""


@dataclass(frozen=True, kw_only=True)
class ReadBackListing(Listing):
    """Its columns are a name, the result, the input that gives it, the ends of its interval, and a remark."""

    key: int
    """Of the input that is read back."""
    points: Sequence[Point]
    """Empty for a row without an answer."""


def predicted(
    listing: Listing,
    points: Sequence[Point],
    columns: Mapping[int, Holds],
    input_columns: Mapping[int, int] | None = None,
    has_totals: bool = False,
) -> PredictedListing:
    return PredictedListing(
        **_fields_of(listing), points=points, columns=columns, input_columns=input_columns or {}, has_totals=has_totals
    )


def read_back(listing: Listing, key: int, points: Sequence[Point]) -> ReadBackListing:
    return ReadBackListing(**_fields_of(listing), key=key, points=points)


def _fields_of(listing: Listing) -> dict[str, Any]:
    return {part.name: getattr(listing, part.name) for part in fields(Listing)}

"""What the lesson is made of."""

from collections.abc import Sequence
from dataclasses import dataclass

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import Fix
from linreg_gui.wording.charts.base import Scatter
from linreg_gui.wording.listing import Listing, Value

SHOWN_ROWS = 4
# A side of a matrix up to this long is shown whole.
_LONGEST_WHOLE = 6


@dataclass(frozen=True)
class Formula:
    """To be typeset. The font has no Japanese, so column names stay outside."""

    latex: str
    spoken: str
    """For a screen reader."""


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True, eq=False)
class RowLines:
    """Lines of pairs of coefficients, such as all that fit one row: normals @ θ = offsets."""

    normals: Array
    offsets: Array
    names: Sequence[str]
    best: Array
    axis_names: tuple[str, str]
    title: str
    best_name: str


@dataclass(frozen=True)
class Steps:
    """To be leafed through."""

    steps: Sequence["Chapter"]


Part = str | Formula | Code | Listing | RowLines | Scatter | Steps | Fix


@dataclass(frozen=True)
class Chapter:
    title: str
    parts: Sequence[Part]


def number(value: float, digits: int = 4) -> str:
    return rf"\text{{{numerals.rounded(value, digits)}}}"


def shown_of(length: int, cut_to: int = SHOWN_ROWS) -> int:
    """How many of a matrix's rows or columns are written out."""
    return length if length <= _LONGEST_WHOLE else cut_to


def matrix(values: Array, shape: tuple[int, int]) -> str:
    """The top left corner of a matrix of this shape, with the shape under it."""
    rows = [[number(value) for value in row] for row in values.reshape(len(values), -1).tolist()]
    if shape[1] > len(rows[0]):
        rows = [[*row, r"\cdots"] for row in rows]
    if shape[0] > len(rows):
        rows.append([r"\ddots" if cell == r"\cdots" else r"\vdots" for cell in rows[0]])
    return sized(r"\begin{bmatrix}" + r" \\ ".join(map(" & ".join, rows)) + r"\end{bmatrix}", *shape)


def sized(latex: str, rows: int, columns: int) -> str:
    return rf"\underset{{\text{{{numerals.whole(rows)} × {numerals.whole(columns)}}}}}{{{latex}}}"


def continued(rows: list[list[Value]], length: int) -> list[list[Value]]:
    return [*rows, ["⋮"] * len(rows[0])] if length > len(rows) else rows

"""The numbers of any chart with two axes, for whatever has no plot of its own to draw it: a workbook, plain text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.data.units import PLAIN, Unit


class Stroke(Enum):
    POINTS = auto()
    LINE = auto()
    GUIDE = auto()
    """A faint line, such as the end of an interval."""


@dataclass(frozen=True, eq=False)
class Trace:
    name: str
    ys: Array
    stroke: Stroke = Stroke.LINE


@dataclass(frozen=True, eq=False)
class Series:
    """Traces over the same values of x."""

    xs: Array
    traces: Sequence[Trace]


@dataclass(frozen=True)
class Scale:
    name: str
    unit: Unit = PLAIN
    is_log: bool = False


@dataclass(frozen=True)
class Traced:
    x: Scale
    y: Scale
    series: Sequence[Series]
    unlisted: int = 0
    """How many points were left out to keep it short."""


class Traceable(Protocol):
    def traced(self, most: int) -> Traced:
        """With no more than `most` of a table's rows."""


def evenly(count: int, most: int) -> slice:
    """Picks no more than `most` of so many values."""
    return slice(None, None, max(math.ceil(count / most), 1))


def interval_traces(lows: Array, highs: Array) -> list[Trace]:
    return [Trace(tr("95% low"), lows, Stroke.GUIDE), Trace(tr("95% high"), highs, Stroke.GUIDE)]


def with_level_numbers(name: str, levels: Sequence[str]) -> str:
    """An axis of numbers can show a category only by its place."""
    if not levels:
        return name
    numbered = tr(", ").join(f"{place} = {level}" for place, level in enumerate(levels))
    return tr("{name} ({details})", name=name, details=numbered)

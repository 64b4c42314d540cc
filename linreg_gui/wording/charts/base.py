"""The two shapes of chart: rows as points, and named values on one scale."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.notation import Notation

MOST_BARS = 15
_MOST_BINNED, _FINE_BINS = 100_000, 200


@dataclass(eq=False)
class Scatter:
    xs: Array
    ys: Array
    rows: Rows
    x_name: str
    y_name: str
    guide_angle: int = 0
    guide_height: float = 0.0
    levels: tuple[str, ...] = ()
    notations: tuple[Notation, Notation] = (Notation.NUMBERS, Notation.NUMBERS)
    line: tuple[Array, Array] | None = None
    """Drawn over the points, with NaN for a break. Such a chart has no guide."""
    line_name: str = ""
    drawn: Rows | None = field(init=False)

    def __post_init__(self) -> None:
        self.drawn = worth_drawing(self.xs, self.ys)


@dataclass(frozen=True, eq=False)
class Bars:
    names: list[str]
    values: Array
    lows: Array
    highs: Array
    value_name: str
    guide: float = 0.0


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    make: Callable[[Fitted], Scatter | Bars]
    in_check: bool = True
    """Whether Check lists it among its pictures."""
    in_report: bool = False


def worth_drawing(xs: Array, ys: Array) -> Rows | None:
    """Of very many points, an even sample and every one that stands apart: the picture looks the same."""
    if len(xs) <= _MOST_BINNED:
        return None
    across, up = (bin_of(v, np.fmin.reduce(v), np.fmax.reduce(v), _FINE_BINS) for v in (xs, ys))
    places = up * (_FINE_BINS + 2) + across
    stride = -(-len(xs) // _MOST_BINNED)
    kept = np.zeros(len(xs), dtype=bool)
    kept[::stride] = True
    return np.flatnonzero(kept | (np.bincount(places)[places] <= stride))


def bin_of(values: Array, low: float, high: float, count: int) -> Rows:
    with np.errstate(all="ignore"):
        return np.fmin(np.fmax((values - low) * (count / (high - low)) + 1, 0), count + 1).astype(np.intp)

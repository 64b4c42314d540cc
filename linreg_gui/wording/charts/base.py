"""The two common shapes of chart, rows as points and named values on one scale; and a chart with its title."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.charts.traces import Scale, Series, Stroke, Trace, Traceable, Traced, evenly, with_level_numbers
from linreg_gui.wording.charts.waterfall import Waterfall
from linreg_gui.wording.notation import UNITS, Notation

MOST_BARS = 15
_MOST_DRAWN, _FINE_BINS = 100_000, 200
_JITTER = 0.2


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
    decisive_rows: Rows = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    """Those of the table that decide the result, and are marked boldly."""
    drawn: Rows | None = field(init=False)

    def __post_init__(self) -> None:
        self.drawn = worth_drawing(self.xs, self.ys)

    def traced(self, most: int) -> Traced:
        picked = evenly(len(self.xs), most)
        points = Series(self.xs[picked], [Trace(self.y_name, self.ys[picked], Stroke.POINTS)])
        series = [points]
        if (is_decisive := np.isin(self.rows, self.decisive_rows)).any():
            series.append(Series(self.xs[is_decisive], [Trace(decisive_name(), self.ys[is_decisive], Stroke.POINTS)]))
        if self.line:
            series.append(Series(self.line[0], [Trace(self.line_name, self.line[1])]))
        x = Scale(with_level_numbers(self.x_name, self.levels), UNITS[self.notations[0]])
        y = Scale(self.y_name, UNITS[self.notations[1]])
        return Traced(x, y, series, unlisted=len(self.xs) - len(points.xs))


@dataclass(frozen=True, eq=False)
class Bars:
    names: list[str]
    values: Array
    lows: Array
    highs: Array
    value_name: str
    guide: float = 0.0

    @property
    def has_intervals(self) -> bool:
        """If not, each bar runs from zero to its value."""
        return bool((self.lows != 0).any())


@dataclass(frozen=True, eq=False)
class Picture:
    title: str
    chart: Bars | Waterfall | Traceable
    heading: str = ""
    """Stands over the plot in the window, in place of the title."""
    is_the_answer: bool = False
    """No words or listing beside it tell the same, so plain text gives its numbers."""


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    draw: Callable[[Fitted], Bars | Traceable]
    in_check: bool = True
    """Whether Check lists it among its pictures."""
    in_report: bool = False
    applies: Callable[[Fitted], bool] = lambda _: True
    title_for_chances: str = ""
    """Where it draws something else for a yes/no target."""

    def title_for(self, fitted: Fitted) -> str:
        return tr(self.title if has_readable_residuals(fitted) else self.title_for_chances or self.title)

    def make(self, fitted: Fitted) -> Bars | Traceable:
        chart = self.draw(fitted)
        if isinstance(chart, Scatter):
            chart.decisive_rows = fitted.decisive_rows
        return chart

    def picture(self, fitted: Fitted) -> Picture:
        return Picture(self.title_for(fitted), self.make(fitted))


def has_readable_residuals(fitted: Fitted) -> bool:
    """Those of yes and no form two stripes, whatever the fit is like."""
    return not fitted.sample.family.predicts_a_chance


def decisive_name() -> str:
    return tr("Decides the result")


def bars_from_zero(names: list[str], values: list[float], value_name: str, guide: float = 0.0) -> Bars:
    ends = np.array(values)
    return Bars(names, ends, np.zeros(len(ends)), ends, value_name, guide)


def jittered(places: Array | Rows) -> Array:
    """A little sideways scatter keeps the points of one category apart."""
    return places + np.random.default_rng(0).uniform(-_JITTER, _JITTER, len(places))


def worth_drawing(xs: Array, ys: Array) -> Rows | None:
    """Of very many points, an even sample and every one that stands apart: the picture looks the same."""
    if len(xs) <= _MOST_DRAWN:
        return None
    across = bin_of(xs, np.fmin.reduce(xs), np.fmax.reduce(xs), _FINE_BINS)
    up = bin_of(ys, np.fmin.reduce(ys), np.fmax.reduce(ys), _FINE_BINS)
    bins = up * (_FINE_BINS + 2) + across
    stride = math.ceil(len(xs) / _MOST_DRAWN)
    is_sampled = np.zeros(len(xs), dtype=bool)
    is_sampled[::stride] = True
    stands_apart = np.bincount(bins)[bins] <= stride
    return np.flatnonzero(is_sampled | stands_apart)


def bin_of(values: Array, low: float, high: float, count: int) -> Rows:
    """From 1 to `count` within the range, with one more bin at each end for what lies outside."""
    with np.errstate(all="ignore"):
        return np.fmin(np.fmax((values - low) * (count / (high - low)) + 1, 0), count + 1).astype(np.intp)

"""New rows against what was expected of them, and the running total of the differences."""

from dataclasses import dataclass, field

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.i18n import tr
from linreg_gui.data.units import PLAIN
from linreg_gui.fitting.predicting.new_rows import NewRows
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.traces import Scale, Series, Stroke, Trace, Traced, evenly, interval_traces
from linreg_gui.wording.new_rows import adds_up

_MOST_POINTS, _FEWEST_TIMES = 2000, 3
# Yes and no are shown as the shares of up to ten groups of rows with like chances.
_MOST_GROUPS, _FEWEST_IN_GROUP = 10, 10
_Points = tuple[Array, Array]


def _no_points() -> _Points:
    return np.empty(0), np.empty(0)


@dataclass(frozen=True, eq=False)
class AgainstExpected:
    x: Scale
    y: Scale
    line_name: str
    line: _Points
    band: _Points | None = None
    """Its lows and highs along the line."""
    within: _Points = field(default_factory=_no_points)
    beyond: _Points = field(default_factory=_no_points)
    """The actual values that lie outside their interval."""

    def traced(self, most: int) -> Traced:
        picked = evenly(len(self.line[0]), most)
        traces = [Trace(self.line_name, self.line[1][picked])]
        if self.band:
            traces += interval_traces(self.band[0][picked], self.band[1][picked])
        series, unlisted = [Series(self.line[0][picked], traces)], 0
        for name, (xs, ys) in ((tr("Actual"), self.within), (tr("Outside its interval"), self.beyond)):
            if len(xs):
                picked = evenly(len(xs), most)
                series.append(Series(xs[picked], [Trace(name, ys[picked], Stroke.POINTS)]))
                unlisted += len(xs) - len(xs[picked])
        return Traced(self.x, self.y, series, unlisted)


def comparison_picture(new: NewRows) -> Picture | None:
    """Over time if each row has a time of its own, and otherwise against the expected value."""
    rows = np.flatnonzero(new.is_compared)
    if len(rows) < 2:
        return None
    if new.sample.family.predicts_a_chance:
        return _shares_picture(new, rows)
    target = Scale(new.sample.target.name, new.sample.target_unit)
    times = _times(new, rows)
    if new.time and times is not None and len(np.unique(times)) == len(rows):
        xs, x = new.time.cells.numbers, Scale(new.time.name, new.time.unit)
        along = rows[np.argsort(times)][evenly(len(rows), _MOST_POINTS)]
        line, band = (xs[along], new.expected[along]), (new.predictions.low[along], new.predictions.high[along])
    else:
        xs, x = new.expected, Scale(tr("Expected"), target.unit)
        ends = np.array([xs[rows].min(), xs[rows].max()])
        line, band = (ends, ends), None
    drawn = rows[evenly(len(rows), _MOST_POINTS)]
    within, beyond = drawn[~new.is_beyond_interval[drawn]], drawn[new.is_beyond_interval[drawn]]
    chart = AgainstExpected(
        x,
        target,
        tr("Expected"),
        line,
        band if band and np.isfinite(band).all() else None,
        (xs[within], new.actual[within]),
        (xs[beyond], new.actual[beyond]),
    )
    if len(drawn) < len(rows):
        return Picture(tr("Actual against expected, for {count} of the rows", count=len(drawn)), chart)
    return Picture(tr("Actual against expected"), chart)


def running_total_picture(new: NewRows) -> Picture | None:
    rows = np.flatnonzero(new.is_compared)
    if new.follows_actuals or new.time is None or not adds_up(new.sample) or (times := _times(new, rows)) is None:
        return None
    stops, places = np.unique(times, return_inverse=True)
    totals = np.cumsum(np.bincount(places, (new.counts * new.differences)[rows]), dtype=float)
    # Counted from the end, so that the line ends at the total.
    picked = np.arange(len(stops))[::-1][evenly(len(stops), _MOST_POINTS)][::-1]
    unit = PLAIN if new.sample.family.predicts_a_chance else new.sample.target_unit
    x, y = Scale(new.time.name, new.time.unit), Scale(tr("Actual − expected"), unit)
    return Picture(tr("Running total"), AgainstExpected(x, y, tr("Running total"), (stops[picked], totals[picked])))


def _times(new: NewRows, rows: Rows) -> Array | None:
    """None unless all of these rows are dated, with a few different times."""
    if new.time is None:
        return None
    times = new.time.cells.numbers[rows]
    return times if np.isfinite(times).all() and len(np.unique(times)) >= _FEWEST_TIMES else None


def _shares_picture(new: NewRows, rows: Rows) -> Picture | None:
    rows = rows[new.counts[rows] > 0]
    count = min(len(rows) // _FEWEST_IN_GROUP, _MOST_GROUPS)
    if count < 2:
        return None
    groups = np.array_split(rows[np.argsort(new.expected[rows])], count)
    chances, shares = (
        np.array([np.average(values[group], weights=new.counts[group]) for group in groups])
        for values in (new.expected, new.actual)
    )
    unit, ends = new.sample.target_unit, chances[[0, -1]]
    x, y = Scale(tr("Expected"), unit), Scale(tr("Actual"), unit)
    chart = AgainstExpected(x, y, tr("Expected"), (ends, ends), within=(chances, shares))
    return Picture(tr("Actual against expected, in groups of like chances"), chart)

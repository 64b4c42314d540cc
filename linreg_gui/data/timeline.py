"""A table's rows in time order within each series, with the period that each falls in."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.calendar import WEEK, Period, period_between

NO_ROW = -1
# A shorter series can't show a rhythm of its own, and is taken to have that of the others.
_LEAST_STEPS_OF_A_RHYTHM = 7
# Further than LAG can reach, and small enough to be summed.
_LONGEST_GAP = 1e8


@dataclass(frozen=True, eq=False)
class Timeline:
    """A moment is one time of one series. Moments are in order, series after series."""

    moments: Rows
    """For each row of the table; NO_ROW for one that lacks a time or a series."""
    times: Array
    series: Array
    periods: list[Period]
    period_codes: Rows
    """For each moment, its series' place in `periods`."""
    steps: Rows
    """For each moment, how many periods it lies after the one before. It is 1 for a series' first."""

    def period_at(self, row: int) -> Period:
        return self.periods[self.period_codes[self.moments[row]]]

    def rows_back(self, count: int) -> Rows:
        """For each row, the one so many periods earlier in its series. A period that several rows share gives none."""
        rows = np.flatnonzero(self.moments != NO_ROW)
        only_row = np.full(len(self.times), NO_ROW)
        only_row[self.moments[rows]] = rows
        only_row[np.bincount(self.moments[rows], minlength=len(self.times)) > 1] = NO_ROW
        places = np.cumsum(self.steps)
        earlier = np.minimum(np.searchsorted(places, places - count), len(places) - 1)
        is_there = (places[earlier] == places - count) & (self.series[earlier] == self.series)
        return np.append(np.where(is_there, only_row[earlier], NO_ROW), NO_ROW)[self.moments]

    def skipped(self, most: int) -> list[float]:
        """The first few periods that some series lacks."""
        after_gaps, times = np.flatnonzero(self.steps > 1), set[float]()
        firsts = np.unique(self.times[after_gaps - 1], return_index=True)[1]
        for moment in after_gaps[firsts[:most]].tolist():
            before = self.times[np.searchsorted(self.series, self.series[moment]) : moment]
            times.update(self.periods[self.period_codes[moment]].skipped(before, self.times[moment], most).tolist())
        return sorted(times)[:most]


@np.errstate(over="ignore")
def timeline_of(times: Array, series: Array, is_date: bool, counts_periods: bool = True) -> Timeline:
    """NaN marks a row that has no place in it. Without `counts_periods` it has no gaps."""
    rows = np.flatnonzero(~(np.isnan(times) | np.isnan(series)))
    rows = rows[np.lexsort((times[rows], series[rows]))]
    is_new = np.ones(len(rows), dtype=bool)
    is_new[1:] = (np.diff(times[rows]) != 0) | (np.diff(series[rows]) != 0)
    moments = np.full(len(times), NO_ROW)
    moments[rows] = np.cumsum(is_new) - 1
    times, series = times[rows[is_new]], series[rows[is_new]]

    periods, period_codes = list[Period](), np.zeros(len(times), dtype=np.intp)
    steps = np.ones(len(times), dtype=np.intp)
    if counts_periods:
        for period, later in _periods(times, series, is_date):
            period_codes[later] = period_codes[later - 1] = len(periods)
            steps[later] = np.minimum(period.steps(times[later - 1], times[later]), _LONGEST_GAP)
            periods.append(period)
    return Timeline(moments, times, series, periods, period_codes, steps)


def _periods(times: Array, series: Array, is_date: bool) -> Iterator[tuple[Period, Rows]]:
    """First the period of all series, then those of series that keep another: one shop may close on Sundays.

    Each comes with the moments that follow another in such a series.
    """
    later = np.flatnonzero(np.diff(series) == 0) + 1
    common = period_between(times[later - 1], times[later], is_date)
    yield common, later
    if not len(later) or series[0] == series[-1]:
        return
    rhythms = _rhythms(times, later, is_date)
    if not np.ptp(rhythms):
        return
    for rhythm in np.unique(rhythms[rhythms > 0]).tolist():
        checkpoint()
        alike = later[rhythms == rhythm]
        pairs = times[alike - 1], times[alike]
        period = period_between(*pairs, is_date)
        adjoining = np.mean(np.rint(common.distances(*pairs)) == 1)
        if (period.is_regular or period.has_holidays) and (period.evenness > adjoining or not common.is_regular):
            yield period, alike


def _rhythms(times: Array, later: Rows, is_date: bool) -> Rows:
    """For each step, a number that series share if they have about the same shortest step, and the same weekdays.

    It is 0 in a short series.
    """
    starts = np.flatnonzero(np.diff(later, prepend=-1) > 1)
    lengths = np.diff(starts, append=len(later))
    shortest = np.minimum.reduceat(times[later] - times[later - 1], starts)
    sizes = np.unique(np.rint(2 * np.log2(shortest)), return_inverse=True)[1] + 1
    rhythms = sizes << WEEK
    if is_date:
        weekdays = np.bitwise_or.reduceat(1 << (times[later] % WEEK).astype(np.intp), starts)
        rhythms += np.where(shortest < WEEK, weekdays, 0)
    return np.repeat(np.where(lengths >= _LEAST_STEPS_OF_A_RHYTHM, rhythms, 0), lengths)

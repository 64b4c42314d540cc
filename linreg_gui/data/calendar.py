"""A Period: the step of a series, its gaps, and what comes next. Times are day numbers, or plain numbers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data.days import DAY_ZERO

WEEK, YEAR = 7, 365.25
_MONTH, _SHORTEST_MONTH, _LONGEST_MONTH = YEAR / 12, 28, 31
_MILLISECONDS = 86_400_000
# Day 0 was a Saturday.
_MONDAY_TO_FRIDAY = (2, 3, 4, 5, 6)
# A weekly figure may come a day late, and a twelfth of a year may be written 0.08.
_SLACK = 0.2
# How many of the steps must be single ones. Days need more, since the dates of frequent events often adjoin by chance.
_EVEN_SHARE, _EVEN_SHARE_OF_DAYS = 0.5, 0.7
# A holiday or a slip puts the steps on both sides of it out. That doesn't undo the rhythm of the others.
_IN_STEP_SHARE = 0.85
# 20184 is a quarter and 201812 a month: the factor of the year, and the numbers of periods that a year may have.
_YEAR_CODES = {10: (2, 4), 100: (4, 12, 52)}
_CODED_YEARS = 1900, 2200
_RECENT = 24
_PARTS_OF_A_MONTH = 2, 3


@dataclass(frozen=True, kw_only=True)
class Period(ABC):
    is_date: bool
    evenness: float = 1.0
    """The share of neighbouring times that are one period apart."""
    is_regular: bool = True
    """If so, a period without a row is a gap. If not, as among trading days, each time just follows the one before."""

    @property
    @abstractmethod
    def length(self) -> float:
        """On average, in the unit of the times."""

    @abstractmethod
    def distances(self, earlier: Array, later: Array) -> Array:
        """In periods. It is no whole number where a time is out of step."""

    @abstractmethod
    def following(self, times: Array, count: int) -> Array:
        """The periods after a series' times, which are in order."""

    @property
    def cycles(self) -> tuple[float, ...]:
        """The times after which a season comes round again."""
        if not self.is_date or self.length > YEAR / 2 + _MONTH:
            return ()
        # 52 weeks keep the weekday.
        if self.length < WEEK / 2:
            return 52 * WEEK, WEEK
        return (52 * WEEK,) if self.length <= 4 * WEEK else (YEAR,)

    @property
    def has_holidays(self) -> bool:
        """Whether a period without a row is taken for time off."""
        return False

    def steps(self, earlier: Array, later: Array) -> Array:
        """Between neighbouring times: 1, or more across a gap. A time that is out of step follows the one before."""
        if not self.is_regular:
            return np.ones(len(later))
        return np.fmax(np.rint(self.distances(earlier, later)), 1)

    def skipped(self, times: Array, later: float, most: int) -> Array:
        """The first of the periods between a series' times and a later one."""
        lacking = self.steps(times[-1:], np.array([later]))[0] - 1
        return self.following(times, int(np.clip(lacking, 0, most)))

    def _tidied(self, times: Array) -> Array:
        """Without the rounding of repeated steps."""
        if self.is_date:
            return np.rint(times * _MILLISECONDS) / _MILLISECONDS
        return np.array([float(f"{time:.14g}") for time in times.tolist()])


@dataclass(frozen=True)
class Even(Period):
    """Every hour, day, week or four weeks; or years, and other plain numbers."""

    size: float

    @property
    def length(self) -> float:
        return self.size

    def distances(self, earlier: Array, later: Array) -> Array:
        return (later - earlier) / self.size

    def following(self, times: Array, count: int) -> Array:
        return self._tidied(times[-1] + self.size * np.arange(1, count + 1))


@dataclass(frozen=True)
class Months(Period):
    """Every month, quarter or year, on a day of the month or at its end."""

    size: int

    @property
    def length(self) -> float:
        return self.size * _MONTH

    def distances(self, earlier: Array, later: Array) -> Array:
        return (month_of(later) - month_of(earlier)) / self.size

    def following(self, times: Array, count: int) -> Array:
        months = month_of(times[-1:]) + self.size * np.arange(1, count + 1)
        recent = times[-_RECENT:]
        day = _fixed_day(recent) or _lower_median(_day(recent))
        return self._tidied(_on_day(months, day) + times[-1] % 1)


@dataclass(frozen=True)
class PartsOfMonth(Period):
    """On the same two or three days of every month, as half months and 旬 are. The 31st stands for the end."""

    days: tuple[int, ...]

    @property
    def length(self) -> float:
        return _MONTH / len(self.days)

    @property
    def cycles(self) -> tuple[float, ...]:
        return (YEAR,)

    def distances(self, earlier: Array, later: Array) -> Array:
        return (self._places(later) - self._places(earlier)).astype(float)

    def following(self, times: Array, count: int) -> Array:
        months, parts = np.divmod(self._places(times[-1:]) + np.arange(1, count + 1), len(self.days))
        return self._tidied(_on_day(months, np.array(self.days)[parts]) + times[-1] % 1)

    def _places(self, times: Array) -> Rows:
        return np.asarray(
            month_of(times) * len(self.days) + np.searchsorted(self.days, _day_or_end(times), "right") - 1
        )


@dataclass(frozen=True)
class Slots(Period):
    """Only some ticks of a cycle: certain days of the week, opening hours, or the quarters among codes like 20184."""

    tick: float
    cycle: int
    slots: tuple[int, ...]

    @property
    def length(self) -> float:
        return self.tick * self.cycle / len(self.slots)

    @property
    def cycles(self) -> tuple[float, ...]:
        return super().cycles if self.is_date else (self.tick * self.cycle,)

    @property
    def has_holidays(self) -> bool:
        return self.is_date and len(self.slots) >= len(_MONDAY_TO_FRIDAY)

    def distances(self, earlier: Array, later: Array) -> Array:
        first, second = _ticks(earlier, self.tick), _ticks(later, self.tick)
        in_step = np.isin(first % self.cycle, self.slots) & np.isin(second % self.cycle, self.slots)
        return np.where(in_step, self._places(second) - self._places(first), np.nan)

    def following(self, times: Array, count: int) -> Array:
        last = _ticks(times[-1:], self.tick)
        cycles, slots = np.divmod(self._places(last) + np.arange(1, count + 1), len(self.slots))
        ticks = cycles * self.cycle + np.array(self.slots)[slots]
        return self._tidied(times[-1] + (ticks - last) * self.tick)

    def _places(self, ticks: Rows) -> Rows:
        cycles, within = np.divmod(ticks, self.cycle)
        return np.asarray(cycles * len(self.slots) + np.searchsorted(self.slots, within, side="right") - 1)


def period_of(times: Array, is_date: bool) -> Period:
    """Of one series, whose times may be in any order, repeated or blank."""
    times = np.unique(times[~np.isnan(times)])
    return period_between(times[:-1], times[1:], is_date)


@np.errstate(all="ignore")
def period_between(earlier: Array, later: Array, is_date: bool) -> Period:
    """From the pairs of neighbouring times, of any number of series: the period that makes most of them adjoin."""
    if not len(later):
        return Even(1.0, is_date=is_date, is_regular=False)
    judged = (_judged(period, earlier, later) for period in _candidates(earlier, later, is_date))
    return max(judged, key=lambda period: period.evenness)


def _judged(period: Period, earlier: Array, later: Array) -> Period:
    distances = period.distances(earlier, later)
    evenness = float(np.mean(np.abs(distances - 1) <= _SLACK))
    in_step = bool(np.mean(np.abs(distances - np.maximum(np.rint(distances), 1)) <= _SLACK) >= _IN_STEP_SHARE)
    if period.has_holidays:
        needed = 1.0
    elif period.is_date and period.length < WEEK:
        needed = _EVEN_SHARE_OF_DAYS
    else:
        needed = _EVEN_SHARE
    return replace(period, evenness=evenness, is_regular=in_step and evenness >= needed)


def _candidates(earlier: Array, later: Array, is_date: bool) -> Iterator[Period]:
    """Of two that do equally well, the first is meant."""
    gaps = later - earlier
    size = _lower_median(gaps)
    if (gaps % 1 > 0).any() and np.isfinite(size):
        size = float(gaps[np.abs(gaps / size - 1) <= _SLACK].mean())
    even = Even(size, is_date=is_date)
    if not is_date:
        yield even
        yield from _year_codes(np.append(earlier, later), float(f"{size:.6g}"))
    elif size >= (1 - _SLACK) * _SHORTEST_MONTH:
        months = Months(max(int(_lower_median(month_of(later) - month_of(earlier))), 1), is_date=True)
        counts_days = not (gaps % size).any() and not _fixed_day(np.append(earlier, later))
        yield from (even, months) if counts_days else (months, even)
    else:
        if size > WEEK and (gaps % size).any():
            yield from _parts_of_month(np.union1d(earlier, later))
        yield even
        if size < WEEK:
            yield from _working_times(np.union1d(earlier, later), size)


def _parts_of_month(times: Array) -> Iterator[Period]:
    days, counts = np.unique(_day_or_end(times), return_counts=True)
    if len(days) in _PARTS_OF_A_MONTH and counts.min() > 1:
        yield PartsOfMonth(tuple(days.astype(int).tolist()), is_date=True)


def _year_codes(times: Array, tick: float) -> Iterator[Period]:
    for factor, counts in _YEAR_CODES.items():
        years, parts = np.divmod(np.rint(times / tick), factor)
        if _CODED_YEARS[0] <= years.min() and years.max() <= _CODED_YEARS[1] and parts.min() >= 1:
            count = next((count for count in counts if count >= parts.max()), counts[-1])
            yield Slots(tick, factor, tuple(range(1, count + 1)), is_date=False)


def _working_times(times: Array, size: float) -> Iterator[Period]:
    """The days of the week, or the hours of the day or of the week, that usually have a row."""
    ticks_a_day = max(round(1 / size), 1)
    if ticks_a_day > _MILLISECONDS / 1000:
        return
    ticks = _ticks(times, 1 / ticks_a_day)
    for cycle in (ticks_a_day, WEEK * ticks_a_day):
        counts = np.bincount(ticks % cycle)
        slots = tuple(np.flatnonzero(2 * counts >= counts.max()).tolist())
        unused = np.setdiff1d(np.arange(cycle), slots)
        # One day off may be a gap. It is a habit once it has come twice.
        times_passed = (ticks[-1] - unused) // cycle - (ticks[0] - unused) // cycle
        if times_passed.max(initial=0) >= 2 or (cycle, slots) == (WEEK, _MONDAY_TO_FRIDAY):
            yield Slots(1 / ticks_a_day, cycle, slots, is_date=True)


def _ticks(times: Array, tick: float) -> Rows:
    """A time that rounding has left just short of a tick has reached it."""
    return np.floor(times / tick + 1e-5).astype(np.intp)


def _lower_median(values: Array | Rows) -> float:
    middle = (len(values) - 1) // 2
    return float(np.partition(values, middle)[middle])


def month_of(days: Array) -> Rows:
    """Counted from January 1970."""
    return (DAY_ZERO + np.floor(days).astype("timedelta64[D]")).astype("datetime64[M]").astype(np.intp)


def first_day(months: Rows) -> Array:
    return (months.astype("datetime64[M]").astype("datetime64[D]") - DAY_ZERO).astype(float)


def _day(days: Array) -> Array:
    return np.asarray(np.floor(days) - first_day(month_of(days)) + 1)


def _day_or_end(days: Array) -> Array:
    return np.where(month_of(days + 1) > month_of(days), _LONGEST_MONTH, _day(days))


def _on_day(months: Rows, day: float | Rows) -> Array:
    """A month that is too short gives its last."""
    return np.asarray(np.minimum(first_day(months) + day, first_day(months + 1)) - 1)


def _fixed_day(days: Array) -> float | None:
    """The day of the month on which they all fall, if there is one. The 31st stands for the end."""
    months = month_of(days)
    likely = _LONGEST_MONTH, float(_day(days).max())
    return next((day for day in likely if (_on_day(months, day) == np.floor(days)).all()), None)

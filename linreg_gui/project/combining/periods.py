"""The calendar periods that dates stand for or fall into, and which of them some dates cover only in part."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.calendar import WEEK, Months, first_day, month_of, period_of
from linreg_gui.data.days import date_text
from linreg_gui.project.combining.steps import DateMatch, Grain

_MONTHS = {Grain.MONTH: 1, Grain.QUARTER: 3, Grain.HALF_YEAR: 6, Grain.YEAR: 12}
_DAYS = {Grain.DAY: 1, Grain.WEEK: WEEK}
_A_MONDAY = 2
_MID_MONTH = 14
_ROUNDING = 1e-6
_FEWEST_FOR_A_RHYTHM = 3
_EVEN_SHARE = 0.9
"""Of the steps between dates, that must be single ones before each missing date counts as a gap."""
_USUAL_SHARE, _LONGEST_PAUSE = 0.95, 3
"""Among uneven dates, a gap is a pause of several times the length that nearly all pauses stay within."""


@dataclass(frozen=True)
class Periods:
    grain: Grain
    anchor: int = 0
    """A day, or a month, with which one of them begins."""

    @classmethod
    def usual(cls, grain: Grain) -> "Periods":
        return cls(grain, _A_MONDAY if grain == Grain.WEEK else 0)

    def starts(self, days: Array) -> Array:
        is_known = ~np.isnan(days)
        starts, whole_days = np.full(len(days), np.nan), np.floor(days[is_known] + _ROUNDING)
        if self.grain in _DAYS:
            starts[is_known] = whole_days - (whole_days - self.anchor) % _DAYS[self.grain]
        else:
            months = month_of(whole_days)
            starts[is_known] = first_day(months - (months - self.anchor) % _MONTHS[self.grain])
        return starts

    def last_day(self, start: float) -> float:
        if self.grain in _DAYS:
            return start + _DAYS[self.grain] - 1
        return float(first_day(month_of(np.array([start])) + _MONTHS[self.grain])[0] - 1)

    def name(self, start: float) -> str:
        if self.grain == Grain.DAY:
            return date_text(start)
        if self.grain == Grain.MONTH:
            return date_text(start).removesuffix("-01")
        return f"{date_text(start)} – {date_text(self.last_day(start))}"


def length_rank(periods: Periods | None) -> int:
    """Moments, which stand for no period, come first."""
    return -1 if periods is None else list(Grain).index(periods.grain)


def periods_of(days: Array) -> Periods | None:
    """Those that these dates stand for. None if they have times of day."""
    days = np.unique(days[~np.isnan(days)])
    if not len(days) or (days % 1).any():
        return None
    if in_months := _months_of(days):
        return in_months
    gaps = np.diff(days)
    if len(days) >= _FEWEST_FOR_A_RHYTHM and not (gaps % WEEK).any() and np.median(gaps) == WEEK:
        return Periods(Grain.WEEK, int(days[0]))
    return Periods(Grain.DAY)


def _months_of(days: Array) -> Periods | None:
    months = month_of(days)
    are_starts, are_ends = (days == first_day(months)).all(), (days + 1 == first_day(months + 1)).all()
    has_rhythm = len(days) >= _FEWEST_FOR_A_RHYTHM
    if not (are_starts or are_ends):
        period = period_of(days, is_date=True)
        if not (has_rhythm and isinstance(period, Months) and period.is_regular and np.diff(months).all()):
            return None
    step = int(np.gcd.reduce(np.diff(months)))
    grains = [grain for grain, size in _MONTHS.items() if step and step % size == 0]
    grain = grains[-1] if grains and (has_rhythm or grains[-1] == Grain.YEAR) else Grain.MONTH
    if are_starts or are_ends:
        return Periods(grain, int(months[0]) + int(are_ends))
    return Periods(grain)


def shared_periods(ours: Array, theirs: Array, dates: DateMatch) -> Periods | None:
    """The longer of the periods that two columns of dates stand for. None where the dates are compared as they are."""
    our_periods, their_periods = periods_of(ours), periods_of(theirs)
    longer = max(our_periods, their_periods, key=length_rank)
    if dates == DateMatch.SAME or longer is None or np.isnan(ours).all() or np.isnan(theirs).all():
        return None
    is_same_grain = length_rank(our_periods) == length_rank(their_periods)
    if is_same_grain and longer.grain in (Grain.DAY, Grain.YEAR):
        # A fiscal year goes by the calendar year of its date.
        return Periods(Grain.YEAR) if longer.grain == Grain.YEAR else None
    weekly, other = (ours, theirs) if longer is our_periods else (theirs, ours)
    if longer.grain == Grain.WEEK and _weeks_end_on_their_dates(weekly, other, dates):
        return replace(longer, anchor=longer.anchor + 1)
    return longer


def _weeks_end_on_their_dates(weekly: Array, other: Array, dates: DateMatch) -> bool:
    """Unless the user has said, they do if the other dates span the same time only that way."""
    if dates != DateMatch.PERIOD:
        return dates == DateMatch.WEEK_ENDING
    lead, lag = np.nanmin(weekly) - np.nanmin(other), np.nanmax(weekly) - np.floor(np.nanmax(other))
    return bool(WEEK / 2 < lead < WEEK and 0 <= lag < WEEK)


def partly_covered(days: Array, series: Rows, periods: Periods) -> Mask:
    """Marks some row of each series and period that lacks dates. No date may be blank."""
    own_periods = periods_of(days)
    if own_periods and length_rank(own_periods) >= length_rank(periods):
        return np.zeros(len(days), dtype=bool)
    if own_periods and own_periods.grain in _MONTHS:
        # From the middle of a month, a step of about a month lands in the next.
        days = own_periods.starts(days) + _MID_MONTH
    order = np.lexsort((days, series))
    times = days[order]
    gaps = np.where(np.diff(series[order]) == 0, np.diff(times), np.inf)
    pauses = gaps[(gaps > 0) & np.isfinite(gaps)]
    is_even = len(pauses) > 0 and np.mean(pauses < 1.5 * np.median(pauses)) >= _EVEN_SHARE
    if not is_even and series.min() < series.max():
        # Each has rows on some days only, so only the dates of them all tell what is covered.
        starts = periods.starts(days)
        return np.isin(starts, starts[partly_covered(days, np.zeros_like(series), periods)])
    if not len(pauses):
        return np.ones(len(days), dtype=bool)
    if is_even:
        step = float(np.median(pauses))
        longest = 1.5 * step
    else:
        longest = _LONGEST_PAUSE * float(np.quantile(pauses, _USUAL_SHARE, method="lower"))
        step = float(pauses[pauses <= longest].max())
    starts, is_gap = periods.starts(times), gaps > longest
    lacks_earlier = np.append(True, is_gap) & (periods.starts(times - step) == starts)
    lacks_later = np.append(is_gap, True) & (periods.starts(times + step) == starts)
    is_marked = np.empty(len(days), dtype=bool)
    is_marked[order] = lacks_earlier | lacks_later
    return is_marked

"""The calendar periods that dates stand for or fall into, and which of them some dates cover only in part."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.calendar import WEEK, YEAR, Months, first_day, month_of, period_of
from linreg_gui.data.days import date_text
from linreg_gui.data.written_periods import WrittenPeriod
from linreg_gui.project.combining.steps import Grain

_MONTHS = {Grain.MONTH: 1, Grain.QUARTER: 3, Grain.HALF_YEAR: 6, Grain.YEAR: 12}
_DAYS = {Grain.DAY: 1, Grain.WEEK: WEEK}
_A_MONDAY = 2
_MID_MONTH = 14
_ROUNDING = 1e-6
_FEWEST_FOR_A_RHYTHM = 3
_IN_RHYTHM_SHARE = 0.8
"""Of the dates, that must keep to a weekday or to the turn of the month. The others are slips or late entries."""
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


def year_span(year: int, shift: int) -> tuple[str, str]:
    """Its first and last day, where it begins `shift` months after its January."""
    first, following = first_day(12 * (year - 1970) + shift + np.array([0, 12])).tolist()
    return date_text(first), date_text(following - 1)


def length_rank(periods: Periods | None) -> int:
    """Moments, which stand for no period, come first."""
    return -1 if periods is None else list(Grain).index(periods.grain)


def periods_of(days: Array, written: WrittenPeriod | None) -> Periods | None:
    """Those that these dates stand for: as they are written, or else by their spacing. None for times of day."""
    days = np.unique(days[~np.isnan(days)])
    if not len(days):
        return None
    if written and written.months:
        grain = next(grain for grain, size in _MONTHS.items() if size == written.months)
        return Periods(grain, int(month_of(days[:1])[0]) % written.months)
    if written:
        return Periods.usual(Grain.WEEK)
    if (days % 1).any():
        return None
    if in_months := _months_of(days):
        return in_months
    weekday = usual_weekday(days)
    if weekday is not None and len(days) > 1 and np.median(np.diff(days[days % WEEK == weekday])) == WEEK:
        return Periods(Grain.WEEK, weekday)
    return Periods(Grain.DAY)


def usual_weekday(days: Array) -> int | None:
    """Counted as day numbers are, if nearly all of them fall on it."""
    counts = np.bincount(np.floor(days).astype(np.intp) % WEEK)
    return int(counts.argmax()) if counts.max() >= _IN_RHYTHM_SHARE * len(days) else None


def _months_of(days: Array) -> Periods | None:
    months = month_of(days)
    # The last day of a period tells with which month the next begins.
    for is_at_turn, lead in ((days == first_day(months), 0), (days + 1 == first_day(months + 1), 1)):
        if is_at_turn.mean() >= _IN_RHYTHM_SHARE:
            grain = _grain_of(months[is_at_turn])
            return Periods(grain, (int(months[is_at_turn][0]) + lead) % _MONTHS[grain])
    period = period_of(days, is_date=True)
    if len(days) >= _FEWEST_FOR_A_RHYTHM and isinstance(period, Months) and period.is_regular:
        is_new_month = np.append(True, np.diff(months) > 0)
        if is_new_month.mean() >= _IN_RHYTHM_SHARE:
            return Periods(_grain_of(months[is_new_month]))
    return None


def _grain_of(months: Rows) -> Grain:
    step = int(np.gcd.reduce(np.diff(months)))
    grains = [grain for grain, size in _MONTHS.items() if step and step % size == 0]
    is_borne_out = grains and (len(months) >= _FEWEST_FOR_A_RHYTHM or grains[-1] == Grain.YEAR)
    return grains[-1] if is_borne_out else Grain.MONTH


def partly_covered(days: Array, series: Rows, periods: Periods, written: WrittenPeriod | None) -> Mask:
    """Marks some row of each series and period that lacks dates. No date may be blank."""
    own_periods = periods_of(days, written)
    if own_periods and length_rank(own_periods) >= length_rank(periods):
        return np.zeros(len(days), dtype=bool)
    if own_periods and own_periods.grain in _MONTHS:
        # From the middle of a month, a step of about a month lands in the next.
        days = own_periods.starts(days) + _MID_MONTH
    order = np.lexsort((days, series))
    times = days[order]
    gaps = np.where(np.diff(series[order]) == 0, np.diff(times), np.inf)
    pauses = gaps[(gaps > 0) & np.isfinite(gaps)]
    if written:
        # However few of the months have a row, each stands for one.
        pauses = np.array([written.months * YEAR / 12 or WEEK])
    is_even = len(pauses) > 0 and np.mean(pauses < 1.5 * np.median(pauses)) >= _EVEN_SHARE
    if not is_even and series.min() < series.max():
        # Each has rows on some days only, so only the dates of them all tell what is covered.
        starts = periods.starts(days)
        return np.isin(starts, starts[partly_covered(days, np.zeros_like(series), periods, written)])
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

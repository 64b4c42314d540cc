"""By which period two columns of dates are matched.

It is decided once, when the lookup is made, and kept in the step: a later row or another file must not change what
the earlier rows get. What the cells say comes first, and the spacing of the dates second.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.data.calendar import WEEK, first_day, month_of
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.kinds import reread
from linreg_gui.data.roles.headings import YearKind
from linreg_gui.data.table import Column
from linreg_gui.data.written_periods import WrittenPeriod, with_periods_read
from linreg_gui.project.combining.periods import Periods, length_rank, periods_of, usual_weekday
from linreg_gui.project.combining.steps import DateMatch, Grain, Lookup

_APRIL, _JULY, _OCTOBER = 3, 6, 9
"""In months after January. Most fiscal years begin with one of these."""
_FEWEST_TO_DOUBT = 6
"""Fewer dates may fall on one weekday, or on the first of their months, by chance."""
_CHOSEN_GRAINS = {
    DateMatch.DAY: Grain.DAY,
    DateMatch.WEEK: Grain.WEEK,
    DateMatch.WEEK_BEGINNING: Grain.WEEK,
    DateMatch.WEEK_ENDING: Grain.WEEK,
    DateMatch.MONTH: Grain.MONTH,
    DateMatch.QUARTER: Grain.QUARTER,
    DateMatch.HALF_YEAR: Grain.HALF_YEAR,
    DateMatch.YEAR: Grain.YEAR,
    DateMatch.FISCAL_YEAR: Grain.YEAR,
}


@dataclass(frozen=True, eq=False)
class DateKey:
    column: Column
    written: WrittenPeriod | None
    kept: Mask

    @cached_property
    def days(self) -> Array:
        """The different ones, in order, of the rows that are not left out."""
        days = self.column.cells.numbers[self.kept]
        return np.unique(days[~np.isnan(days)])

    @cached_property
    def periods(self) -> Periods | None:
        return periods_of(self.days, self.written)

    @property
    def year(self) -> YearKind | None:
        """Where the cells name years or their parts, and so depend on when a year begins."""
        return self.written.year if self.written and self.written.counts_from_new_year else None

    @property
    def is_fiscal(self) -> bool:
        return self.year in (YearKind.FISCAL, YearKind.FROM_APRIL)

    @property
    def names_plain_quarters(self) -> bool:
        """Or half years."""
        return self.year == YearKind.PLAIN and not self.is_yearly

    @property
    def is_yearly(self) -> bool:
        return self.periods is not None and self.periods.grain == Grain.YEAR

    def shifted(self, months: int) -> "DateKey":
        if self.written and self.written.spans_two_years:
            months %= 12
        if not months:
            return self
        days = self.column.cells.numbers.copy()
        is_known = ~np.isnan(days)
        days[is_known] = first_day(month_of(days[is_known]) + months)
        return replace(self, column=replace(self.column, cells=replace(self.column.cells, numbers=days)))


@dataclass(frozen=True, eq=False)
class DatePair:
    ours: DateKey
    theirs: DateKey

    @classmethod
    def of(cls, ours: Column, our_rows: Mask, theirs: Column, their_rows: Mask) -> "DatePair | None":
        """If either holds dates, both do."""
        if Kind.DATE not in (ours.kind, theirs.kind):
            return None
        (ours, our_period), (theirs, their_period) = with_periods_read(ours), with_periods_read(theirs)
        theirs = _in_likelier_order(theirs, ours)
        return cls(DateKey(ours, our_period, our_rows), DateKey(theirs, their_period, their_rows))

    @property
    def sides(self) -> tuple[DateKey, DateKey]:
        return self.ours, self.theirs

    @property
    def names_years(self) -> bool:
        return any(side.year for side in self.sides)

    @property
    def are_named_alike(self) -> bool:
        """FY2024Q1 then meets FY2024Q1, whichever days that has."""
        return self.ours.year is not None and self.ours.written == self.theirs.written

    def on_the_calendar(self, lookup: Lookup) -> "DatePair":
        """With each fiscal year and quarter on the day on which it really begins."""

        def moved(side: DateKey, other: DateKey) -> DateKey:
            # Beside fiscal years, 2024Q1 is a quarter of the calendar.
            stays = side.names_plain_quarters and (other.is_fiscal or other.is_yearly)
            return side if side.year is None or stays else side.shifted(self.year_shift(lookup))

        return DatePair(moved(self.ours, self.theirs), moved(self.theirs, self.ours))

    def year_shift(self, lookup: Lookup) -> int:
        """Also for a lookup that was made between dates, and now meets a file that names its years."""
        if lookup.year_shift is not None:
            return lookup.year_shift
        if lookup.grain == Grain.YEAR:
            return _shift_for(lookup.anchor)
        return _APRIL if any(side.year == YearKind.FROM_APRIL for side in self.sides) else 0

    def longer_than(self, periods: Periods) -> list[DateKey]:
        """The sides that plainly stand for longer periods."""
        plain = (side for side in self.sides if side.written or len(side.days) >= _FEWEST_TO_DOUBT)
        return [side for side in plain if length_rank(side.periods) > length_rank(periods)]


def _in_likelier_order(theirs: Column, ours: Column) -> Column:
    """Where their dates could be read two ways, the one in which more match."""
    if not theirs.format.doubt:
        return theirs
    form = theirs.format
    cells, form = reread(theirs.cells, replace(form, order=form.other_order, other_order=form.order))
    readings = [theirs, replace(theirs, cells=cells, format=form)]
    matches = [int(np.isin(ours.cells.numbers, reading.cells.numbers).sum()) for reading in readings]
    if matches[0] == matches[1]:
        return theirs
    best = readings[int(np.argmax(matches))]
    return replace(best, format=replace(best.format, doubt=""))


def is_undecided(lookup: Lookup, pair: DatePair) -> bool:
    """While a side has no dates, there is nothing to decide by."""
    return lookup.grain is None and lookup.dates != DateMatch.SAME and all(len(side.days) for side in pair.sides)


def decided(lookup: Lookup, pair: DatePair) -> Lookup:
    """With its period. If `is_year_unclear`, that is only good enough to count the matches by."""
    lookup = replace(lookup, year_shift=_year_shift(lookup, pair))
    pair = pair.on_the_calendar(lookup)
    longer = max((side.periods for side in pair.sides), key=length_rank)
    grain = _CHOSEN_GRAINS.get(lookup.dates, longer.grain if longer else None)
    if grain is None:
        return replace(lookup, dates=DateMatch.SAME)
    if grain == Grain.WEEK:
        anchor = _first_weekday(pair, lookup.dates)
    elif grain == Grain.YEAR and lookup.year_shift is not None:
        anchor = lookup.year_shift % 12
    else:
        anchors = (side.periods.anchor for side in pair.sides if side.periods and side.periods.grain == grain)
        anchor = next(anchors, (lookup.year_shift or 0) % 12)
    return replace(lookup, grain=grain, anchor=anchor)


def _year_shift(lookup: Lookup, pair: DatePair) -> int | None:
    if lookup.year_shift is not None:
        return lookup.year_shift
    if lookup.dates == DateMatch.YEAR:
        return 0
    if lookup.dates == DateMatch.FISCAL_YEAR:
        return _shift_for(max(_first_months(pair), default=0) or _APRIL)
    return pair.year_shift(lookup) if pair.names_years else None


def _shift_for(first_month: int) -> int:
    """Years that begin in July or later are usually named by their end."""
    return first_month - 12 if first_month >= _JULY else first_month


def _first_months(pair: DatePair) -> set[int]:
    """Of the years that yearly dates, such as every 31 March, begin or end."""
    return {side.periods.anchor for side in pair.sides if side.periods and side.is_yearly and side.year is None}


def is_year_unclear(lookup: Lookup, pair: DatePair) -> bool:
    """Whether only the user can tell with which month a year begins."""
    is_answered = lookup.year_shift is not None or lookup.dates in (DateMatch.YEAR, DateMatch.FISCAL_YEAR)
    if is_answered or pair.are_named_alike:
        return False
    if not pair.names_years:
        return len(_first_months(pair)) > 1
    return _is_unclear_beside(pair.ours, pair.theirs) or _is_unclear_beside(pair.theirs, pair.ours)


def _is_unclear_beside(side: DateKey, other: DateKey) -> bool:
    if side.year is None:
        return False
    # FY2024 began in April 2024 in Japan, in April 2023 in India, and in October 2023 in Washington.
    if side.year == YearKind.FISCAL or (side.names_plain_quarters and other.is_fiscal):
        return True
    if other.year is not None:
        return False
    first_month = _APRIL if side.year == YearKind.FROM_APRIL else 0
    if other.periods and other.is_yearly:
        return other.periods.anchor != first_month
    begin_together = month_of(side.days[:1]) == month_of(other.days[:1])
    return side.year == YearKind.PLAIN and _fill_fiscal_years(other) and not begin_together.all()


def _fill_fiscal_years(side: DateKey) -> bool:
    """As the months from April to March do."""
    if not side.periods or side.periods.grain == Grain.WEEK:
        first, last = month_of(side.days[[0, -1]])
    else:
        starts = side.periods.starts(side.days[[0, -1]])
        first, last = month_of(np.array([starts[0], side.periods.last_day(starts[1])]))
    return first % 12 in (_APRIL, _JULY, _OCTOBER) and (last + 1 - first) % 12 == 0


def _first_weekday(pair: DatePair, dates: DateMatch) -> int:
    """By the side whose dates keep to a weekday. Without one, weeks begin on Monday."""
    for weekly, other in (pair.sides, pair.sides[::-1]):
        is_other_weekly = other.periods is not None and other.periods.grain == Grain.WEEK
        if (weekday := usual_weekday(weekly.days)) is not None and (len(weekly.days) > 1 or not is_other_weekly):
            return (weekday + _weeks_end_on_their_dates(weekly, other, dates)) % WEEK
    return Periods.usual(Grain.WEEK).anchor


def _weeks_end_on_their_dates(weekly: DateKey, other: DateKey, dates: DateMatch) -> bool:
    """Unless the user or the cells have said, they do if the other dates span the same time only that way."""
    if weekly.written:
        return False
    if dates in (DateMatch.WEEK_BEGINNING, DateMatch.WEEK_ENDING):
        return dates == DateMatch.WEEK_ENDING
    lead, lag = weekly.days[0] - other.days[0], weekly.days[-1] - np.floor(other.days[-1])
    return bool(WEEK / 2 < lead < WEEK and 0 <= lag < WEEK)

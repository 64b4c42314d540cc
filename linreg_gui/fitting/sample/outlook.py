"""What a column may be expected to hold in a series' coming periods, judged by its earlier rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.data.calendar import WEEK, Period
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import all_levels, level_values
from linreg_gui.data.roles.headings import Cycle, sounds_like_cycle
from linreg_gui.data.table import Column
from linreg_gui.data.timeline import NO_ROW
from linreg_gui.project.expressions.operations import OPERATIONS

_MOST_ROWS, _MOST_PAIRS, _LEAST_PAIRS = 5000, 1000, 3
# The same season may lie this share of the cycle off: 18 days in a year.
_SEASON_SLACK = 0.05
# A season is clear if it misses by less than this share of what the rest of its cycle does.
_SEASONAL_MISS = 0.7
# With no second year to compare, a yearly wave must explain this much. It explains 0.61 of a straight line.
_WAVE_SHARE, _LEAST_WAVE_ROWS, _MOST_OF_A_CYCLE = 0.85, 10, 0.8


class Basis(Enum):
    CALENDAR = auto()
    """It follows from the time, so there is nothing to ask."""
    LAST_YEAR = auto()
    LAST_WEEK = auto()
    LAST_VALUE = auto()
    BLANK = auto()


@dataclass(frozen=True, eq=False)
class Outlook:
    basis: Basis
    cells: Cells
    """One for each coming period."""


@dataclass(frozen=True, eq=False)
class History:
    """The rows of one series in time order, planned ones too, and the times that are asked about."""

    rows: Rows
    times: Array
    period: Period
    coming: Array

    def outlook(self, column: Column, blank_is_a_value: bool = False) -> Outlook:
        values = comparable_values(column)[self.rows]
        if blank_is_a_value:
            values = np.nan_to_num(values, nan=np.fmin.reduce(values, initial=0) - 1)
        known = ~np.isnan(values)
        if not known.any():
            return Outlook(Basis.LAST_VALUE, column.cells.take(np.full(len(self.coming), self.rows[-1])))
        rows, times, values = self.rows[known], self.times[known], values[known]
        places = np.maximum(np.searchsorted(times, self.coming, side="right") - 1, 0)
        if not np.ptp(values):
            return Outlook(Basis.LAST_VALUE, column.cells.take(rows[places]))
        if column.kind == Kind.NUMBER and (numbers := self._worked_out(column, times, values)) is not None:
            return Outlook(Basis.CALENDAR, Cells(numbers))
        some = spread_places(len(rows), _MOST_ROWS)
        if self.period.is_date and (season := same_season(values[some], times[some], self.coming)) is not None:
            part, alike = season
            names_it = len(np.unique(values[some])) == len(np.unique(OPERATIONS[part].apply(times[some])))
            basis = Basis.LAST_YEAR if part == "MONTH" else Basis.LAST_WEEK
            is_name = names_it and (column.kind == Kind.TEXT or (part == "WEEKDAY" and np.ptp(values) < WEEK))
            return Outlook(Basis.CALENDAR if is_name else basis, column.cells.take(rows[some[alike]]))
        if cycle := _Seasons(times, values, column.kind == Kind.TEXT).clearest(self.period.cycles):
            seasonal = _cycles_back(times, self.coming, cycle)
            basis = Basis.LAST_WEEK if self.period.is_date and cycle == WEEK else Basis.LAST_YEAR
            return Outlook(basis, column.cells.take(rows[np.where(seasonal == NO_ROW, places, seasonal)]))
        return Outlook(Basis.LAST_VALUE, column.cells.take(rows[places]))

    def _worked_out(self, column: Column, times: Array, values: Array) -> Array | None:
        """A part of the date, or a count of the periods. 1 to 12 in one year is both, and its role decides."""
        counts = self._counted_on(column, times, values)
        if not self.period.is_date:
            return counts
        some = spread_places(len(times), _MOST_ROWS)
        for cycle, part in _CYCLING_PARTS.items():
            if (counts is None or sounds_like_cycle(column, cycle)) and (values[some] == part(times[some])).all():
                return np.asarray(part(self.coming))
        return _years(values[some], times[some], self.coming) if counts is None else counts

    def _counted_on(self, column: Column, times: Array, values: Array) -> Array | None:
        """If the column counts the periods from 0 or 1."""
        if np.fmin.reduce(column.cells.numbers) not in (0, 1):
            return None
        times, values = times[-_MOST_ROWS:], values[-_MOST_ROWS:]
        if len(times) <= _LEAST_PAIRS or (np.diff(values) != self.period.steps(times[:-1], times[1:])).any():
            return None
        ahead = np.unique(np.append(times[-1], self.coming[self.coming > times[-1]]))
        counts = values[-1] + np.append(0, np.cumsum(self.period.steps(ahead[:-1], ahead[1:])))
        return np.interp(self.coming, np.append(times[:-1], ahead), np.append(values[:-1], counts))


def comparable_values(column: Column) -> Array:
    return level_values(all_levels(column)) if column.kind == Kind.TEXT else column.cells.numbers


def spread_places(count: int, most: int) -> Rows:
    """At random, since every seventh row would be the same weekday."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))


def same_season(
    values: Array, days: Array, coming: Array, parts: Sequence[str] = ("MONTH", "WEEKDAY")
) -> tuple[str, Rows] | None:
    """If the values go simply by the month or the weekday: by which, and the place of each coming day's value."""
    for part in parts:
        season_of = OPERATIONS[part].apply
        seasons, firsts, places = np.unique(season_of(days), return_index=True, return_inverse=True)
        recurs = 0 < 2 * len(seasons) <= len(days) and np.isin(season_of(coming), seasons).all()
        if recurs and np.ptp(values) and (values[firsts][places] == values).all():
            return part, firsts[np.searchsorted(seasons, season_of(coming))]
    return None


def _day_of_year(days: Array) -> Array:
    ones = np.ones(len(days))
    return np.asarray(np.floor(days) - OPERATIONS["DATE"].apply(OPERATIONS["YEAR"].apply(days), ones, ones) + 1)


_CYCLING_PARTS = {
    Cycle.MONTH_OF_YEAR: OPERATIONS["MONTH"].apply,
    Cycle.DAY_OF_MONTH: OPERATIONS["DAY"].apply,
    Cycle.DAY_OF_YEAR: _day_of_year,
}


def _years(values: Array, days: Array, coming: Array) -> Array | None:
    """If the values are simply the year or a fiscal year, those of the coming days."""
    year, month = OPERATIONS["YEAR"].apply, OPERATIONS["MONTH"].apply
    offsets, months = values - year(days), month(days).astype(np.intp)
    by_month = np.full(13, np.nan if np.ptp(offsets) else offsets[0])
    by_month[months] = offsets
    years = year(coming) + by_month[month(coming).astype(np.intp)]
    is_year = np.ptp(offsets) <= 1 and (by_month[months] == offsets).all() and not np.isnan(years).any()
    return years if is_year and np.abs(offsets).max() <= 1 else None


@dataclass(frozen=True, eq=False)
class _Seasons:
    times: Array
    values: Array
    are_labels: bool

    def clearest(self, cycles: Sequence[float]) -> float | None:
        """The cycle after which the values come back best, if they clearly do."""
        misses = {cycle: miss for cycle in cycles if (miss := self._seasonal_miss(cycle)) is not None}
        if misses:
            return min(misses, key=lambda cycle: (misses[cycle], cycle))
        return next((cycle for cycle in cycles[:1] if self._is_one_wave(cycle)), None)

    @cached_property
    def _tested(self) -> Rows:
        return spread_places(len(self.times), _MOST_PAIRS)

    def _paired(self, cycle: float) -> Rows:
        """The places that have the same season a cycle earlier."""
        wanted = self.times[self._tested] - cycle
        return self._tested[np.abs(self.times[_nearest(self.times, wanted)] - wanted) <= _SEASON_SLACK * cycle]

    def _seasonal_miss(self, cycle: float) -> float | None:
        def miss(back: float) -> float:
            errors = self.values[places] - self.values[_nearest(self.times, self.times[places] - back)]
            return float(np.mean(errors != 0 if self.are_labels else np.abs(errors)))

        if len(places := self._paired(cycle)) < _LEAST_PAIRS:
            return None
        out_of_season = np.mean([miss(share * cycle) for share in (0.25, 0.5, 0.75)])
        return miss(cycle) if miss(cycle) < _SEASONAL_MISS * out_of_season else None

    def _is_one_wave(self, cycle: float) -> bool:
        if self.are_labels or len(self.times) < _LEAST_WAVE_ROWS or np.ptp(self.times) < _MOST_OF_A_CYCLE * cycle:
            return False
        angles, values = 2 * np.pi * self.times[self._tested] / cycle, self.values[self._tested]
        wave = np.column_stack([np.ones(len(angles)), np.sin(angles), np.cos(angles)])
        left = values - wave @ np.linalg.lstsq(wave, values)[0]
        return bool(left.var() < (1 - _WAVE_SHARE) * values.var())


def _nearest(times: Array, wanted: Array) -> Rows:
    after = np.minimum(np.searchsorted(times, wanted), len(times) - 1)
    before = np.maximum(after - 1, 0)
    return np.where(wanted - times[before] < times[after] - wanted, before, after)


def _cycles_back(times: Array, coming: Array, cycle: float) -> Rows:
    """For each coming time, the place of the latest in the same season; NO_ROW if the last few cycles have none."""
    places = np.full(len(coming), NO_ROW)
    least = np.maximum(np.ceil((coming - times[-1]) / cycle - _SEASON_SLACK), 1)
    for further in range(_LEAST_PAIRS):
        wanted = coming - (least + further) * cycle
        nearest = _nearest(times, wanted)
        is_found = (places == NO_ROW) & (np.abs(times[nearest] - wanted) <= _SEASON_SLACK * cycle)
        places[is_found] = nearest[is_found]
    return places

"""The step of a series, against pandas' own calendars."""

import numpy as np
import pandas as pd
import pytest

from linreg_gui.data.calendar import period_of
from linreg_gui.data.days import EPOCH
from linreg_gui.data.timeline import NO_ROW, timeline_of


def days(dates):
    return ((pd.DatetimeIndex(dates) - EPOCH) / pd.Timedelta(days=1)).to_numpy()


def every(step, start="2021-01-04", count=60):
    return days(pd.date_range(start, periods=count, freq=step))


def on_weekdays(names):
    return every(pd.offsets.CustomBusinessDay(weekmask=names))


def on_day(day):
    return days([pd.Timestamp(2021, 1, day) + pd.DateOffset(months=count) for count in range(60)])


REGULAR = {
    **{step: every(step) for step in ("D", "2D", "30D", "W", "2W", "4W", "13W", "h", "15min")},
    **{step: every(step) for step in ("MS", "ME", "2MS", "QS", "QE", "YS", "YE")},
    **{f"day {day}": on_day(day) for day in (15, 29, 30)},
    **{step: every(step) for step in ("SMS", "SME")},
    "thirds of a month": days([day for day in pd.date_range("2021-01-01", periods=608) if day.day in (1, 11, 21)]),
    "three days a week": on_weekdays("Mon Wed Fri"),
    "weekends": on_weekdays("Sat Sun"),
    "years": np.arange(1960.0, 2020),
    "censuses": np.arange(1700.0, 2000, 5),
    "tenths": np.arange(60) / 10,
    "quarter codes": np.array([10.0 * year + part for year in range(2005, 2020) for part in range(1, 5)]),
    "month codes": np.array([100.0 * year + part for year in range(2015, 2020) for part in range(1, 13)]),
}
WORKING = {
    "weekdays": every("B"),
    "closed on Sundays": on_weekdays("Mon Tue Wed Thu Fri Sat"),
    "opening hours": every("bh", "2021-01-04 09:00", 160),
}


def rows_back(times, count=1, series=None, is_date=True):
    return timeline_of(times, np.zeros(len(times)) if series is None else series, is_date).rows_back(count).tolist()


def is_dated(name):
    return name not in ("years", "censuses", "tenths", "quarter codes", "month codes")


@pytest.mark.parametrize("name", REGULAR | WORKING)
@pytest.mark.parametrize("hidden", [10, 34, 45])
def test_a_series_goes_on_as_it_began(name, hidden):
    times = (REGULAR | WORKING)[name]
    past = times[:-hidden]
    ahead = period_of(past, is_dated(name)).following(past, hidden)
    np.testing.assert_allclose(ahead, times[-hidden:], rtol=0, atol=1e-8)


@pytest.mark.parametrize("name", REGULAR)
@pytest.mark.parametrize("count", [1, 3, -1])
def test_looking_back_counts_periods_in_any_order(name, count):
    rng = np.random.default_rng(len(name))
    places = rng.permutation(60)[:55]
    row_of = {place: row for row, place in enumerate(places.tolist())}
    expected = [row_of.get(place - count, NO_ROW) for place in places.tolist()]
    assert rows_back(REGULAR[name][places], count, is_date=is_dated(name)) == expected


@pytest.mark.parametrize(
    "times",
    [
        *(np.delete(times, [7, 23, 24]) for times in WORKING.values()),
        44_000.0 + np.cumsum(np.random.default_rng(0).integers(1, 20, 50)),
    ],
)
def test_trading_days_and_irregular_dates_count_places(times):
    assert rows_back(times) == [NO_ROW, *range(len(times) - 1)]


@pytest.mark.parametrize("step", ["BME", "BMS", "WOM-1MON"])
def test_a_month_is_a_period_on_whichever_day_it_is_dated(step):
    assert rows_back(np.delete(every(step, count=20), 3))[:5] == [NO_ROW, 0, 1, NO_ROW, 3]


def test_a_week_that_is_reported_a_day_late_is_still_that_week():
    times = np.delete(every("W", count=12) + (np.arange(12) == 2), 4)
    assert rows_back(times)[:6] == [NO_ROW, 0, 1, 2, NO_ROW, 4]


@pytest.mark.parametrize(("first", "second"), [("W-MON", "W-WED"), ("D", "B"), ("MS", "QS"), ("W", "ME")])
def test_each_series_keeps_its_own_rhythm(first, second):
    times = np.append(np.delete(every(first, count=41), 2), every(second, count=20))
    expected = [NO_ROW, 0, NO_ROW, *range(2, 39), NO_ROW, *range(40, 59)]
    assert rows_back(times, series=np.repeat([0.0, 1.0], [40, 20])) == expected


def test_a_short_series_has_the_step_of_the_others():
    years = np.array([*range(2010, 2020), 2010, 2012, 2014], dtype=float)
    assert rows_back(years, series=np.repeat([0.0, 1.0], [10, 3]), is_date=False)[10:] == [NO_ROW] * 3


@pytest.mark.parametrize("times", [[], [np.nan], [5.0], [5.0, 5.0], [-1e308, 1e308], [0, 1e-300, 1e300]])
@pytest.mark.parametrize("is_date", [False, True])
def test_too_few_or_absurd_times_never_look_ahead(times, is_date):
    assert all(earlier < row for row, earlier in enumerate(rows_back(np.array(times), is_date=is_date)))


@pytest.mark.parametrize(("step", "late"), [("W", 2), ("4W", 9), ("MS", -17)])
def test_one_date_out_of_step_does_not_hide_the_gaps(step, late):
    times = np.delete(every(step, count=30) + late * (np.arange(30) == 20), [3, 4])
    assert rows_back(times)[:6] == [NO_ROW, 0, 1, NO_ROW, 3, 4]

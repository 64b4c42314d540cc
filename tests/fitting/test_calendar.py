"""Seasons, fiscal years and periods that have no row."""

import re

import numpy as np
import pandas as pd
import pytest

from linreg_gui.data.days import date_text
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.suggestions import suggestions
from linreg_gui.fitting.predicting.future import next_periods
from tests.helpers import as_csv, fit_of, project_of, results_of

MONTHS = pd.date_range("2020-04-01", periods=48, freq="MS")
NOISE = np.random.default_rng(0).normal(size=48).round(3)


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("FY", np.arange(48)[::-1]),
        ("FY", np.arange(12)),
        ("年度", np.lexsort((MONTHS.month, np.arange(48) // 12))),
    ],
)
def test_a_fiscal_year_in_any_order(name, order):
    text = as_csv(**{name: 2020 + order // 12, "Month": MONTHS.month[order], "Day": 1 + order % 5, "y": NOISE[order]})
    words, fix = suggestions(results_of(text).exact)[0]
    dates = map(date_text, fix.edited(project_of(text)).table.columns[-1].cells.numbers)
    assert re.search(r"(\d{4}) is taken to begin in \1-04", words) and list(dates) == [
        f"{MONTHS[at]:%Y-%m}-0{1 + at % 5}" for at in order
    ]


@pytest.mark.parametrize(
    ("calendar", "is_left"), [(MONTHS.strftime("%b"), False), (np.where(MONTHS.month.isin([7, 8]), "yes", "no"), True)]
)
def test_only_a_column_that_tells_every_month_apart_settles_the_season(calendar, is_left):
    fit = results_of(as_csv(Date=MONTHS.strftime("%Y-%m"), Kind=calendar, y=NOISE + 20 * (MONTHS.month == 12))).exact
    assert any(one.check.code == "season" and one.finding.fired for one in checklist(fit)) == is_left


@pytest.mark.parametrize(
    ("times", "first"),
    [
        (np.delete(MONTHS.strftime("%Y-%m-%d"), range(9, 25)), "2021-01-01"),
        (np.delete(np.arange(20), 3) / 10, "0.3"),
        ([10 * year + quarter for year in range(2018, 2024) for quarter in (1, 2, 3, 4)], None),
        (pd.bdate_range("2024-01-01", periods=40).strftime("%Y-%m-%d"), None),
    ],
)
def test_skipped_periods(times, first):
    options = "--column", "z=LAG([y],1,[t])", "--target", "y", "--features", "z"
    notices = fit_of({"t": times, "y": NOISE[: len(times)]}, *options).notices
    found = [one.text.split()[2].rstrip(".,") for one in notices if one.code == "periods_skipped"]
    assert found == [first] * bool(first)


def test_a_store_stays_a_feature_beside_its_size():
    text = as_csv(Store=np.repeat(list("ABCD"), 12), Seats=np.repeat([20, 35, 50, 64], 12), Sales=NOISE)
    assert list(project_of(text).spec.features) == [0, 1]


def dates_suggested(text):
    project = suggestions(results_of(text).exact)[0][1].edited(project_of(text))
    return list(map(date_text, project.table.columns[-1].cells.numbers))


@pytest.mark.parametrize("seed", range(6))
def test_a_list_that_is_not_in_time_order_has_calendar_years(seed):
    months = MONTHS[np.random.default_rng(seed).integers(0, 48, 48)]
    assert dates_suggested(as_csv(Year=months.year, Month=months.month, y=NOISE)) == list(months.strftime("%Y-%m-%d"))


def test_a_fiscal_year_from_october_is_named_by_its_end():
    months = MONTHS[6:30]
    text = as_csv(FY=months.year + (months.month >= 10), Month=months.month, y=NOISE[:24])
    assert dates_suggested(text) == list(months.strftime("%Y-%m-%d"))


@pytest.mark.parametrize(("step", "count"), [("MS", 8), ("MS", 12), ("MS", 18), ("D", 48)])
@pytest.mark.parametrize("features", [["Date"], ["Date", "Month"]])
def test_a_date_that_is_made_of_parts_goes_on_into_the_future(step, count, features):
    times = pd.date_range("2022-01-01", periods=count + 12, freq=step)
    line, past = 100 + (times - times[0]).days.to_numpy(), times[:count]
    data = {"Year": past.year, "Month": past.month, "Day": past.day, "y": line[:count]}
    fit = fit_of(data, "--column", "Date=DATE([Year],[Month],[Day])", "--target", "y", "--features", *features)
    future = next_periods(fit, {}, 12)
    np.testing.assert_allclose(future.predictions.value, line[count:])
    assert not future.inputs


def test_one_odd_month_is_no_season():
    fit = results_of(as_csv(Date=MONTHS[:18].strftime("%Y-%m"), y=NOISE[:18] + 300 * (np.arange(18) == 8))).exact
    assert {one.check.code: one.finding.fired for one in checklist(fit)}["season"] is False


@pytest.mark.parametrize("is_fiscal", [True, False])
def test_quarters_by_their_first_month(is_fiscal):
    months = MONTHS[::3]
    text = as_csv(Year=months.year - (months.month < 4) * is_fiscal, Month=months.month, y=NOISE[:16])
    assert dates_suggested(text) == list(months.strftime("%Y-%m-%d"))


@pytest.mark.parametrize(
    ("name", "years", "months", "first"),
    [
        ("Year", [2022] * 3 + [2023] * 9, [*range(1, 13)], "2022-04"),
        ("FY", [2022] * 9 + [2023] * 3, [*range(1, 13)], "2021-10"),
        ("年度", [2023] * 24, [*range(1, 13)] * 2, "2023-04"),
        ("Year", [2023] * 12, [3, 6, 9, 12] * 3, "2023-01"),
    ],
)
def test_where_a_year_begins(name, years, months, first):
    text = as_csv(**{name: years, "Month": months, "y": NOISE[: len(years)]})
    assert f"begin in {first}" in suggestions(results_of(text).exact)[0][0]

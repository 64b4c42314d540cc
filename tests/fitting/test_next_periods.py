"""A forecast is rows with a blank target, predicted in order."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from linreg_gui.data import edits
from linreg_gui.data.days import date_text
from linreg_gui.fitting.conclusions.time_offers import time_offers
from linreg_gui.fitting.predicting.future import FutureCell, next_periods
from linreg_gui.fitting.results import compute
from linreg_gui.project.spec import WeightKind, Weights
from linreg_gui.wording.next_periods import about_the_future
from tests.helpers import as_csv, codes, fit_of, project_with

MONTHS = pd.date_range("2020-01-01", periods=48, freq="MS")
DATES = MONTHS.strftime("%Y-%m-%d")
RNG = np.random.default_rng(3)
ADS = RNG.integers(10, 90, 48)
BEFORE = "--column", "Before=LAG([Sales],1,[Date])"


def carried_on(ads, start=100.0):
    """Sales = 20 + half of those before + 2 Ads."""
    sales = []
    for spent in ads:
        sales.append(start := 20 + 0.5 * start + 2 * spent)
    return np.array(sales)


SALES = carried_on(ADS)


def blank_after(values, count):
    return [*values[:count].tolist(), *[""] * (len(values) - count)]


def ahead(fitted, count, series="", typed=None):
    return next_periods(fitted, typed or {}, count, series).predictions.value


def shops_and_items():
    parts = []
    for shop, item in [(1, 11), (11, 1), (1, 1), (11, 11)]:
        ads = np.roll(ADS, shop + 2 * item)[:24] + 10 * shop
        part = {"Date": DATES[:24], "Shop ID": shop, "Item": f"i{'ab'[item > 1]}", "Ads": ads, "Sales": carried_on(ads)}
        parts.append(pd.DataFrame(part))
    return pd.concat(parts)


@pytest.mark.parametrize("features", [["Ads", "Before"], ["Ads"]])
def test_a_filtered_series_goes_on_from_its_own_last_row(features):
    data = shops_and_items()
    lag, where = "Before=LAG([Sales],1,[Date],[Shop ID]&[Item])", 'AND([Shop ID]=1,[Item]="ib")'
    fitted = fit_of(
        data.to_csv(index=False), "--column", lag, "--where", where, "--target", "Sales", "--features", *features
    )
    own = data[:24]
    if "Before" in features:
        expected = carried_on([own.Ads.iloc[-1]] * 3, own.Sales.iloc[-1])
    else:
        expected = [np.polyval(np.polyfit(own.Ads, own.Sales, 1), own.Ads.iloc[-1])] * 3
    np.testing.assert_allclose(ahead(fitted, 3), expected)


@pytest.mark.parametrize("where", [[], ["--where", '[Item]="ia"']])
def test_the_previous_value_and_the_forecast_of_series_with_two_labels(where):
    data = shops_and_items()
    shuffled = data.sample(frac=1, random_state=0).to_csv(index=False)
    project = project_with(shuffled, "--target", "Sales", "--features", "Ads", *where)
    (offer,) = [fix for fix in time_offers(compute(project).sample) if fix.label == "Add the previous value"]
    fitted = compute(offer.edited(project)).exact
    np.testing.assert_allclose(fitted.coefficients, [20, 2, 0.5])
    assert len(next_periods(fitted, {}, 1).all_series) == (2 if where else 4)
    last = data.iloc[47]
    np.testing.assert_allclose(ahead(fitted, 2, "11 / ia"), carried_on([last.Ads] * 2, last.Sales))


@pytest.mark.parametrize(
    ("target", "lagged", "sales"),
    [
        ("LN([Sales])", "LAG([y],1,[Date])", np.exp(SALES / 100)),
        ("LN([Sales])", "LN(LAG([Sales],1,[Date]))", np.exp(SALES / 100)),
        ("[Sales]/[Ads]", "LAG([y],1,[Date])", SALES * ADS),
        ("[Sales]-LAG([Sales],1,[Date])", "LAG([Sales],1,[Date])", SALES),
    ],
)
def test_a_target_that_is_a_formula_is_fed_back(target, lagged, sales):
    options = "--column", f"y={target}", "--column", f"z={lagged}", "--target", "y", "--features", "z", "Ads"
    future = next_periods(fit_of({"Date": DATES, "Ads": ADS, "Sales": sales}, *options), {}, 5)
    later = carried_on([ADS[-1]] * 5, SALES[-1])
    expected = {"LN([Sales])": later / 100, "[Sales]/[Ads]": later}.get(target, np.diff(later, prepend=SALES[-1]))
    np.testing.assert_allclose(future.predictions.value, expected)
    assert future.feeds_back and [asked.column.name for asked in future.inputs] == ["Ads"]


def test_periods_that_cannot_be_worked_out_are_left_blank_and_named():
    options = "--column", "y=MAX([Sales],0)", *BEFORE, "--target", "y", "--features", "Before", "Ads"
    fitted = fit_of({"Date": DATES, "Ads": ADS, "Sales": SALES}, *options)
    future = next_periods(fitted, {}, 3)
    assert np.isnan(future.predictions.value).tolist() == [False, True, True] and not future.feeds_back
    assert about_the_future(fitted.sample, future)[0].startswith("Some periods can't be predicted")


@pytest.mark.parametrize("seed", range(4))
def test_the_table_and_the_next_periods_agree_on_a_plan(seed):
    order = np.random.default_rng(seed).permutation(48)
    data = {"Date": DATES[order], "Ads": ADS[order], "Sales": np.array(blank_after(SALES, 44))[order]}
    fitted = fit_of(data, *BEFORE, "--target", "Sales", "--features", "Before", "Ads")
    future, in_table = next_periods(fitted, {}, 6), fitted.predicted_rows
    np.testing.assert_allclose(future.predictions.value, [*SALES[44:], *carried_on([ADS[-1]] * 2, SALES[-1])])
    np.testing.assert_allclose(in_table.value, SALES[order[in_table.rows]])
    assert sorted(future.table_rows[:4]) == in_table.rows.tolist() and "predicted_in_order" in codes(fitted.notices)


def test_what_a_plan_leaves_open_is_assumed():
    text = as_csv(Date=DATES[:44], Ads=ADS[:44], Sales=SALES[:44]) + f"{DATES[45]},7,\n{DATES[46]},,\n"
    future = next_periods(fit_of(text, *BEFORE, "--target", "Sales", "--features", "Before", "Ads"), {}, 4)
    assert list(map(date_text, future.times)) == list(DATES[44:])
    np.testing.assert_allclose(future.predictions.value, carried_on([ADS[43], 7, 7, 7], SALES[43]))
    assert future.inputs[0].is_assumed.tolist() == [True, False, True, True]


def test_a_last_month_that_is_left_out_is_forecast():
    text = as_csv(Date=DATES, Ads=ADS, Sales=[*SALES[:47], 1])
    project = project_with(text, *BEFORE, "--target", "Sales", "--features", "Before", "Ads")
    fitted = compute(project.with_table(edits.set_left_out(project.table, np.array([47]), True))).exact
    np.testing.assert_allclose(ahead(fitted, 3), carried_on([ADS[46]] * 3, SALES[46]))


@pytest.mark.parametrize(("step", "lag"), [(1, "LAG([Sales],1)"), (-1, "LAG([Sales],-1)")])
def test_a_lag_by_the_order_of_the_file(step, lag):
    data = {"Date": DATES[::step], "Ads": ADS[::step], "Sales": SALES[::step]}
    fitted = fit_of(data, "--column", f"z={lag}", "--target", "Sales", "--features", "z", "Ads")
    np.testing.assert_allclose(ahead(fitted, 3), carried_on([ADS[-1]] * 3, SALES[-1]))


@pytest.mark.parametrize("months", [12, 18, 48])
def test_a_seasonal_input_starts_from_the_year_before(months):
    cold = (200 + 190 * np.cos(2 * np.pi * MONTHS.month / 12) + ADS / 4).to_numpy()[:months]
    fitted = fit_of(
        {"Date": DATES[:months], "Cold": cold, "Gas": 5 + 3 * cold}, "--target", "Gas", "--features", "Cold"
    )
    np.testing.assert_allclose(ahead(fitted, 24), np.tile(5 + 3 * cold[-12:], 2))


def test_an_input_that_goes_by_the_weekday_starts_from_the_week_before():
    days = pd.date_range("2024-01-01", periods=48)
    staff = 3 + 9 * (days.day_of_week > 4) + ADS % 2
    fitted = fit_of({"Date": days.strftime("%Y-%m-%d"), "Staff": staff, "y": 10 * staff}, "--features", "Staff")
    np.testing.assert_allclose(ahead(fitted, 7), 10 * staff[-7:])


def test_a_rising_input_keeps_its_last_value_and_a_count_of_periods_goes_on():
    price, count = 100 + np.cumsum(ADS), np.arange(48)
    data = {"Date": DATES, "Price": price, "Trend": count, "y": price + 5 * count}
    fitted = fit_of(data, "--target", "y", "--features", "Price", "Trend")
    np.testing.assert_allclose(ahead(fitted, 3), price[-1] + 5 * np.arange(48, 51))


def test_a_blank_that_a_formula_tests_for_is_not_filled_in():
    notes = np.where(ADS % 3 == 0, "", np.where(ADS % 2, "late", "ok"))
    notes[-2:] = "late", ""
    data = {"Date": DATES, "Note": notes, "y": blank_after(30.0 + 50 * (notes == ""), 47)}
    fitted = fit_of(data, "--column", "N=ISBLANK([Note])", "--target", "y", "--features", "N", "--family", "linear")
    np.testing.assert_allclose(ahead(fitted, 2), [80, 80])


def test_an_input_that_only_a_lag_reads_can_be_typed():
    data = {"Date": DATES, "Ads": ADS, "y": 5 + 2 * np.roll(ADS, 1)}
    fitted = fit_of(data, "--column", "z=LAG([Ads],1,[Date])", "--target", "y", "--features", "z")
    first = next_periods(fitted, {}, 1).times[0]
    np.testing.assert_allclose(
        ahead(fitted, 3, typed={FutureCell("", first, 1): "40"}), 5 + 2 * np.array([ADS[-1], 40, ADS[-1]])
    )


@pytest.mark.parametrize(
    "times",
    [
        pd.date_range("2023-01-02", periods=30, freq="4W"),
        pd.DatetimeIndex([pd.Timestamp(2022, 1, 30) + pd.DateOffset(months=count) for count in range(30)]),
        pd.bdate_range("2024-01-01", periods=30, freq="C", weekmask="Mon Wed Fri"),
    ],
)
def test_the_dates_go_on_in_step(times):
    dates = list(times.strftime("%Y-%m-%d"))
    fitted = fit_of({"Date": dates[:21], "y": ADS[:21]}, "--target", "y", "--features", "Date")
    assert list(map(date_text, next_periods(fitted, {}, 9).times)) == dates[21:]


def test_a_period_has_the_interval_of_its_own_weight():
    weights = [*(1 + ADS[:46] % 9), 1, ""]
    data = {"Date": DATES, "Ads": ADS, "W": weights, "Sales": blank_after(SALES, 46)}
    project = project_with(as_csv(**data), "--target", "Sales", "--features", "Ads")
    fitted = compute(project.with_spec(replace(project.spec, weights=Weights(2, WeightKind.RELIABILITY)))).exact
    last = next_periods(fitted, {}, 4).times[-1]
    future = next_periods(fitted, {FutureCell("", last, 2): "9"}, 4)
    np.testing.assert_allclose(future.predictions.high[:2], fitted.predicted_rows.high)
    assert future.predictions.high[1] == pytest.approx(future.predictions.high[2])
    assert future.predictions.high[3] < future.predictions.high[2]
    assert any("Where W is not given" in line for line in about_the_future(fitted.sample, future))


@pytest.mark.parametrize(
    ("name", "step", "count", "expected"),
    [
        ("t", "MS", 12, [13, 14]),
        ("経過月数", "MS", 12, [13, 14]),
        ("Month", "MS", 12, [1, 2]),
        ("Trend", "D", 31, [32, 33]),
        ("Stage", "D", 31, [32, 33]),
        ("Day", "D", 31, [1, 2]),
        ("Day", "D", 365, [366, 367]),
        ("day_of_year", "D", 31, [32, 33]),
        ("day_of_year", "D", 365, [1, 2]),
    ],
)
def test_the_heading_tells_a_count_from_a_part_of_the_date(name, step, count, expected):
    dates, numbers = pd.date_range("2023-01-01", periods=count, freq=step).strftime("%Y-%m-%d"), np.arange(count) + 1
    fitted = fit_of({"Date": dates, name: numbers, "y": 100 + 10 * numbers}, "--target", "y", "--features", name)
    np.testing.assert_allclose(ahead(fitted, 2), 100 + 10 * np.array(expected))


def previous_value_offers(project):
    return [fix for fix in time_offers(compute(project).sample) if fix.label == "Add the previous value"]


def test_the_previous_answer_is_offered_for_a_target_in_words():
    is_wet = np.cumsum(np.random.default_rng(1).random(48) < 0.25) % 2 == 1
    text = as_csv(Date=DATES, Ads=ADS, Wet=np.where(is_wet, "Yes", "No"))
    project = project_with(text, "--target", "Wet", "--features", "Ads")
    (offer,) = previous_value_offers(project)
    assert offer not in time_offers(compute(project).sample, for_forecast=True)
    lagged = project_with(text, "--column", f"Before={offer.formula}", "--target", "Wet", "--features", "Before")
    fitted = compute(lagged).exact
    as_before = is_wet[1:][is_wet[:-1] == is_wet[-1]].mean()
    assert ahead(fitted, 1) == pytest.approx([as_before]) and not previous_value_offers(lagged)


def test_series_that_are_labelled_by_plain_numbers():
    sales = np.append(carried_on(ADS[:24]), carried_on(ADS[24:]))
    text = as_csv(Date=np.tile(DATES[:24], 2), 店番=np.repeat([3, 7], 24), Ads=ADS, Sales=sales)
    project = project_with(text, "--target", "Sales", "--features", "Ads")
    (offer,) = previous_value_offers(project)
    fitted = compute(offer.edited(project)).exact
    np.testing.assert_allclose(ahead(fitted, 2, "3"), carried_on([ADS[23]] * 2, sales[23]))


def test_the_weeks_of_a_year_are_no_series_and_have_no_previous_value_by_year():
    text = as_csv(Year=2010 + np.arange(48) // 4, Week=1 + np.arange(48) % 4, Ads=ADS, Sales=SALES)
    project = project_with(text, "--target", "Sales", "--features", "Ads")
    fitted = compute(project).exact
    future = next_periods(fitted, {}, 2)
    assert not previous_value_offers(project) and not future.all_series
    assert any("Several rows share the latest Year" in line for line in about_the_future(fitted.sample, future))

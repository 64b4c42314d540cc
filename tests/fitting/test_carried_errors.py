"""A prediction that builds on earlier ones takes on their errors."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from statsmodels.tsa.ar_model import AutoReg

from linreg_gui.fitting.predicting.cases import features_of_row
from linreg_gui.fitting.predicting.future import next_periods
from linreg_gui.fitting.predicting.table_rows import predict_table_rows, predicted_column
from linreg_gui.fitting.predicting.waterfall import parts_of_prediction
from linreg_gui.wording.next_periods import about_the_future
from tests.helpers import fit_of


def series(count, weights, seed):
    noise, sales = np.random.default_rng(seed).normal(size=count + 50), [0.0] * len(weights)
    for shock in noise:
        sales.append(shock + np.dot(weights, sales[: -len(weights) - 1 : -1]))
    return 100 + np.array(sales[-count:])


def fitted_with_lags(sales, lags=1):
    dates = pd.date_range("2001-01-01", periods=len(sales)).strftime("%Y-%m-%d")
    names = [f"Before{lag}" for lag in range(1, lags + 1)]
    columns = [part for lag, name in enumerate(names, 1) for part in ("--column", f"{name}=LAG([Sales],{lag},[Date])")]
    options = "--target", "Sales", "--features", *names, "--errors", "classical"
    return fit_of({"Date": dates, "Sales": list(sales)}, *columns, *options)


@pytest.mark.parametrize("weights", [[0.8], [-0.6], [0.5, 0.3]])
def test_a_long_series_gets_the_intervals_of_an_autoregression(weights):
    sales = series(3000, weights, seed=1)
    predictions = next_periods(fitted_with_lags(sales, len(weights)), {}, 10).predictions
    low, high = AutoReg(sales, len(weights)).fit().get_prediction(3000, 3009).conf_int().T
    assert predictions.high - predictions.low == pytest.approx(high - low, rel=0.01)


def test_eight_periods_ahead_of_a_short_series_the_interval_holds():
    held = []
    for seed in range(80):
        sales = series(68, [0.8], seed)
        predictions = next_periods(fitted_with_lags(sales[:60]), {}, 8).predictions
        held.append(predictions.low[-1] < sales[-1] < predictions.high[-1])
    assert 0.9 <= np.mean(held) < 1


def test_planned_rows_have_the_same_intervals_on_every_page():
    fitted = fitted_with_lags([*series(60, [0.8], seed=2).tolist(), *[""] * 5])
    ahead = next_periods(fitted, {}, 5).predictions
    assert (np.diff(ahead.high - ahead.low) > 0).all()
    assert fitted.predicted_rows.high == pytest.approx(ahead.high)
    assert predict_table_rows(fitted, np.arange(60, 65)).predictions.high == pytest.approx(ahead.high)


@pytest.mark.parametrize(("lagged", "has_intervals"), [("Change", True), ("Sales", False)])
def test_a_change_has_its_own_intervals_or_says_that_it_has_none(lagged, has_intervals):
    changes = series(2000, [0.6], seed=3) - 100
    dates = pd.date_range("2001-01-01", periods=2000).strftime("%Y-%m-%d")
    columns = "--column", "Change=[Sales]-LAG([Sales],1,[Date])", "--column", f"Before=LAG([{lagged}],1,[Date])"
    sales = np.cumsum(changes) if has_intervals else changes
    options = "--target", "Change", "--features", "Before", "--errors", "classical"
    fitted = fit_of({"Date": dates, "Sales": sales}, *columns, *options)
    future = next_periods(fitted, {}, 6)
    widths = future.predictions.high - future.predictions.low
    assert ("no interval" in " ".join(about_the_future(fitted.sample, future))) != has_intervals
    if has_intervals:
        low, high = AutoReg(changes[1:], 1).fit().get_prediction(1999, 2004).conf_int().T
        assert widths == pytest.approx(high - low, rel=0.02)
    else:
        assert np.isnan(widths[-1])


def fitted_on_earlier_logarithms(sales, lags, added=""):
    dates = pd.date_range("2001-01-01", periods=len(sales)).strftime("%Y-%m-%d")
    formulas = {f"Before{lag}": f"LN(LAG([Sales],{lag},[Date]){added})" for lag in range(1, lags + 1)}
    columns = [part for name, formula in formulas.items() for part in ("--column", f"{name}={formula}")]
    options = "--target", "Sales", "--log-target", "--features", *formulas, "--errors", "classical"
    return fit_of({"Date": dates, "Sales": list(sales)}, *columns, *options)


@pytest.mark.parametrize("weights", [[0.9], [-0.5], [0.5, 0.35]])
def test_a_logarithm_on_its_own_past_has_the_mean_and_the_interval_of_a_lognormal(weights):
    logarithms = 0.4 * series(3000, weights, seed=4) - 35
    predictions = next_periods(fitted_on_earlier_logarithms(np.exp(logarithms), len(weights)), {}, 12).predictions
    ahead = AutoReg(logarithms, len(weights)).fit().get_prediction(3000, 3011)
    assert predictions.value == pytest.approx(np.exp(ahead.predicted_mean + ahead.var_pred_mean / 2), rel=0.005)
    assert np.c_[predictions.low, predictions.high] == pytest.approx(np.exp(ahead.conf_int()), rel=0.04)


def test_a_logarithm_on_the_logarithm_of_one_more_than_its_past_has_the_simulated_mean():
    sales = np.exp(0.35 * series(1500, [0.9], seed=6) - 31.5)
    fitted = fitted_on_earlier_logarithms(sales, 1, added="+1")
    earlier = sm.add_constant(np.log1p(sales[:-1]))
    peer, random = sm.OLS(np.log(sales[1:]), earlier).fit(), np.random.default_rng(0)
    paths = np.full(50_000, sales[-1])
    for _ in range(36):
        paths = np.exp(peer.params[0] + peer.params[1] * np.log1p(paths) + random.choice(peer.resid, len(paths)))
    assert next_periods(fitted, {}, 36).predictions.value[-1] == pytest.approx(paths.mean(), rel=0.03)


def test_a_planned_logarithm_is_the_same_on_every_page():
    fitted = fitted_on_earlier_logarithms([*np.exp(0.4 * series(80, [0.7], seed=5) - 35).tolist(), *[""] * 5], 1)
    ahead = next_periods(fitted, {}, 5).predictions.value
    assert fitted.predicted_rows.value == pytest.approx(ahead)
    assert predict_table_rows(fitted, np.arange(80, 85)).predictions.value == pytest.approx(ahead)
    assert predicted_column(fitted)[80:] == pytest.approx(ahead)
    assert parts_of_prediction(fitted, features_of_row(fitted, 84)).end == pytest.approx(ahead[-1])

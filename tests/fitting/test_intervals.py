"""Prediction intervals hold where they are narrow, take in the mean's, and stay above zero for counts."""

import numpy as np
import pytest

from linreg_gui.wording.equation import equation_remarks
from tests.helpers import fit_of

MODEL = ("--target", "y", "--features")


def held(fit, inputs, y):
    predictions = fit.predict_inputs(dict(enumerate(inputs)))
    return (predictions.low <= y) & (y <= predictions.high), predictions.high - predictions.low


def growing(rows, seed):
    """The scatter is even at first and then rises steeply, so a line through its sizes falls toward zero."""
    rng = np.random.default_rng(seed)
    x, z = rng.normal(size=(2, rows)).round(4)
    return {"x": x, "z": z, "y": (2 * x + z + (1 + np.exp(1.5 * x)) * rng.normal(size=rows)).round(4)}


def visits():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 200).round(2)
    return {"x": x, "y": rng.poisson(0.2 * x**2)}


def test_the_narrowest_and_the_widest_intervals_hold():
    fit, new = fit_of(growing(2000, 0), *MODEL, "x", "z"), growing(20_000, 1)
    holds, widths = held(fit, [new["x"], new["z"]], new["y"])
    narrowest, *_, widest = np.array_split(holds[np.argsort(widths)], 5)
    assert 0.93 < narrowest.mean() < 0.99
    assert widest.mean() > 0.88
    assert 0.94 < holds.mean() < 0.96


@pytest.mark.parametrize("calm_share", [0.45, 0.55, 0.9])
def test_a_calm_and_a_wild_group_each_get_their_own_width(calm_share):
    rng = np.random.default_rng(0)
    is_wild = rng.random(3000) > calm_share
    fit = fit_of({"x": is_wild * 1, "y": rng.normal(size=3000) * np.where(is_wild, 5, 1)}, *MODEL, "x")
    _, widths = held(fit, [np.array([0.0, 1.0])], 0)
    np.testing.assert_allclose(widths, 2 * 1.96 * np.array([1, 5]), rtol=0.25)


def test_a_row_is_never_known_better_than_its_mean():
    fit = fit_of(growing(300, 2), *MODEL, "x", "z")
    predictions = fit.predict_along({0: 0, 1: 0}, 0, np.linspace(-60, 60, 41))
    assert (predictions.low <= predictions.mean_low).all() and (predictions.mean_high <= predictions.high).all()


def test_a_model_of_many_levels_still_follows_the_spread():
    rng = np.random.default_rng(0)
    x, shops = rng.uniform(-1, 2, 3000), [f"shop {level}" for level in rng.integers(250, size=3000)]
    data = {"x": x, "z": shops, "y": 2 * x + np.exp(x) * rng.normal(size=3000)}
    fit = fit_of(data, *MODEL, "x", "z")
    _, (calm, wild) = held(fit, [np.array([-1.0, 2.0]), np.zeros(2)], 0)
    assert wild > 3 * calm


def test_a_count_is_never_predicted_below_zero():
    data = visits()
    slope, intercept = np.polyfit(data["x"], data["y"], 1)
    fit = fit_of(data, *MODEL, "x")
    predictions = fit.predict_inputs({0: np.array([0.0, 8.0])})
    assert "never below zero" in equation_remarks(fit)[0]
    assert intercept < 0
    assert predictions.value == pytest.approx([0, intercept + 8 * slope])
    assert predictions.low[0] == predictions.mean_low[0] == 0 < predictions.low[1]


@pytest.mark.parametrize("changed", [lambda y: y + 0.5, lambda y: y - 1, lambda y: [f"{value}°C" for value in y]])
def test_measurements_go_on_below_zero(changed):
    data = visits()
    assert fit_of({**data, "y": changed(data["y"])}, *MODEL, "x").predict_point({0: 0}).value[0] < 0


def test_a_whole_number_profit_can_be_predicted_below_zero_and_a_count_cannot():
    x = np.arange(1.0, 21)
    for name, expected in (("Profit", -20), ("Visitors", 0)):
        fitted = fit_of({"x": x[::-1] % 7 + x, name: 2 * (x[::-1] % 7 + x)}, "--target", name, "--features", "x")
        assert fitted.predict_point({0: -10}).value[0] == pytest.approx(expected)

"""Under reliability weights, a new row's interval goes with its own weight."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from linreg_gui.data.reading.files import read_pasted
from linreg_gui.fitting.predicting.inverse import solve_row
from linreg_gui.fitting.predicting.other_file import predict_file, read_like_fitted
from linreg_gui.fitting.sample.reliability import WEIGHT
from tests.helpers import as_csv, codes, fit_of

RELIABLE = ("--target", "y", "--features", "x", "--weights", "w", "--weights-are", "reliability")
CLASSICAL = (*RELIABLE, "--errors", "classical")


def measured(rows=80, seed=0, fan=0):
    """Readings whose variance is 1/w. With a `fan`, it also grows with x."""
    rng = np.random.default_rng(seed)
    x, w = rng.uniform(1, 10, rows).round(2), rng.choice([0.25, 1, 4, 16], rows)
    return {"x": x, "w": w, "y": (3 + 2 * x + x**fan * rng.normal(size=rows) / np.sqrt(w)).round(4)}


DATA = measured()


def textbook(xs, weights, fitted_weights=DATA["w"]):
    peer = sm.WLS(DATA["y"], sm.add_constant(DATA["x"]), fitted_weights).fit()
    rows = zip(xs, weights, strict=True)
    return np.array([peer.get_prediction([[1, x]], weights=weight).conf_int(obs=True)[0] for x, weight in rows])


def predicted(fit, text):
    return predict_file(fit, read_like_fitted(fit.sample, read_pasted(text).table))


def ends(predictions):
    return np.column_stack([predictions.low, predictions.high])


def test_rows_with_a_blank_target_use_their_weights_and_name_the_one_assumed():
    fit = fit_of(as_csv(**DATA) + "2,0.25,\n5,100,\n7,,\n", *CLASSICAL)
    (notice,) = [notice for notice in fit.notices if notice.code == "weight_assumed"]
    assert notice.params["rows"] == [84]
    np.testing.assert_allclose(ends(fit.predicted_rows), textbook([2, 5, 7], [0.25, 100, notice.params["weight"]]))


def test_another_file_may_give_weights_or_not():
    fit = fit_of(DATA, *CLASSICAL)
    assumed = fit.reliability.assumed
    weighed = predicted(fit, "x,w\n2,0.25\n5,100\n7,0\n8,-1\n")
    np.testing.assert_allclose(ends(weighed.predictions), textbook([2, 5, 7, 8], [0.25, 100, assumed, assumed]))
    assert [notice.params["rows"] for notice in weighed.notices] == [[4, 5]]
    assert not weighed.predictions.outside.any()
    bare = predicted(fit, "x\n2\n5\n")
    np.testing.assert_allclose(ends(bare.predictions), textbook([2, 5], [assumed] * 2))
    assert codes(bare.notices) == ["weight_assumed"]


def test_the_assumed_weight_holds_95_in_100_of_rows_like_the_fitted_ones():
    weights = np.append(DATA["w"][1:], 1e-9)
    assumed = fit_of(DATA | {"w": weights}, *RELIABLE).reliability.assumed
    held = 2 * stats.norm.cdf(1.96 * np.sqrt(weights / assumed)) - 1
    assert held.mean() == pytest.approx(0.95, abs=0.001)


def test_a_weight_that_follows_from_the_inputs_is_worked_out():
    fit = fit_of({"x": DATA["x"], "y": DATA["y"]}, "--column", "v=[x]^2", "--column", "w=1/[v]", *CLASSICAL)
    expected = textbook([2, 5], [1 / 4, 1 / 25], DATA["x"] ** -2)
    file = predicted(fit, "x\n2\n5\n")
    np.testing.assert_allclose(ends(file.predictions), expected)
    np.testing.assert_allclose(ends(fit.predict_point({0: 2})), expected[:1])
    assert not file.notices


def test_a_file_may_give_what_the_weight_is_made_of():
    fit = fit_of({"x": DATA["x"], "sd": DATA["w"] ** -0.5, "y": DATA["y"]}, "--column", "w=1/[sd]^2", *CLASSICAL)
    np.testing.assert_allclose(ends(predicted(fit, "x,sd\n2,2\n5,0.1\n").predictions), textbook([2, 5], [0.25, 100]))


@pytest.mark.parametrize("weight", [0.25, 16])
def test_intervals_hold_at_each_weight_when_the_spread_is_uneven_as_well(weight):
    fit, new = fit_of(measured(3000, fan=1), *RELIABLE), measured(20_000, seed=1, fan=1)
    assert fit.analysis.spread
    found = fit.predict_inputs({0: new["x"], WEIGHT: new["w"]})
    held = (found.low <= new["y"]) & (new["y"] <= found.high)
    assert 0.93 < held[new["w"] == weight].mean() < 0.97


def test_from_a_result_a_row_uses_its_weight():
    fit = fit_of(as_csv(**DATA) + ",0.25,14\n,16,14\n", *CLASSICAL)
    for row, weight in ((80, 0.25), (81, 16)):
        solved = solve_row(fit, row, 0)
        intervals = textbook([solved.low, solved.high], [weight] * 2)
        assert [intervals[0, 1], intervals[1, 0]] == pytest.approx([14, 14])


@pytest.mark.parametrize("kind", ["counts", "survey"])
def test_other_weights_say_nothing_of_one_rows_scatter(kind):
    file = predicted(fit_of(DATA | {"w": 4 * DATA["w"]}, *RELIABLE[:-1], kind), "x,w\n2,1\n2,64\n2,\n")
    assert np.ptp(file.predictions.low) == 0 and not file.notices

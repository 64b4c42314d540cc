"""Forward selection on arrays whose true terms are known."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from linreg_gui.model.search import Growing, added_terms, is_clearly_better, knots


def chosen_from(candidates, y):
    fit = Growing(y, np.ones(len(y)), intercept=True)
    return added_terms(fit, candidates, {}, times=lambda *_: None, design_effect=lambda *_: 1.0)


def test_left_out_errors_are_those_of_refitting_without_each_row():
    rng = np.random.default_rng(0)
    x, y, weights = rng.normal(size=(12, 2)), rng.normal(size=12), rng.uniform(0.5, 2, 12)
    fit = Growing(y, np.sqrt(weights), intercept=True)
    fit.add(fit.new_part(fit.prepared(x.T)))
    x = sm.add_constant(x)
    refits = [sm.WLS(y[rest], x[rest], weights[rest]).fit().params for rest in ~np.eye(12, dtype=bool)]
    np.testing.assert_allclose(fit.left_out(), np.sqrt(weights) * (y - (x * refits).sum(axis=1)))


@pytest.mark.parametrize("t", [1.9, 2.1])
def test_clearly_better_means_a_paired_t_above_two(t):
    gains = stats.zscore(np.random.default_rng(0).normal(size=25), ddof=1) + t / 5
    errors, others = np.full(25, 3.0), np.sqrt(9 + gains)
    assert stats.ttest_rel(others**2, errors**2).statistic == pytest.approx(t)
    assert is_clearly_better(errors, others) == (t > 2)


def test_the_luckiest_of_many_noise_columns_is_not_taken():
    rng = np.random.default_rng(0)
    noise, y = rng.normal(size=(1000, 100)), rng.normal(size=100)
    luckiest = noise[np.abs(stats.zscore(noise, axis=1) @ y).argmax()]
    assert stats.linregress(luckiest, y).pvalue < 0.005
    assert chosen_from(dict(enumerate(noise)), y) == []


def test_a_stand_in_goes_once_the_true_terms_are_found():
    a, b, blur, noise = np.random.default_rng(0).normal(size=(4, 200))
    candidates = {"stand-in": a + b + 0.5 * blur, "a": a, "b": b}
    assert sorted(chosen_from(candidates, a + b + 0.1 * noise)) == ["a", "b"]


def test_a_knot_has_ten_rows_on_each_side():
    assert knots(np.arange(0.0, 410, 10)) == [120, 160, 200, 240, 280]

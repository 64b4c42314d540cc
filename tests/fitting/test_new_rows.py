"""The error to expect on new rows and the intervals for them, against refits and statsmodels."""

from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm

from linreg_gui.fitting.conclusions.validation import Scheme, folds_for
from linreg_gui.fitting.estimators.contest import contest
from tests.helpers import fit_of

close = partial(np.testing.assert_allclose, rtol=1e-7)

ROWS = 80
MODEL = ("--target", "y", "--features", "x")
WEIGHTED = ("--weights", "w", "--weights-are", "reliability")


def shops():
    rng = np.random.default_rng(0)
    x, shop = rng.uniform(1, 9, ROWS), np.arange(ROWS) % 10
    y = 20 + 2 * x + 2 * rng.normal(size=10)[shop] + rng.normal(size=ROWS)
    names = [f"S{number}" for number in shop]
    return pd.DataFrame({"x": x, "shop": names, "w": rng.integers(1, 6, ROWS), "y": y}).round(3)


DATA = shops()
X, Y, W = sm.add_constant(DATA.x.to_numpy()), DATA.y.to_numpy(), DATA.w.to_numpy()


def left_out_error(x, folds, weights):
    errors = np.empty(ROWS)
    for fold in set(folds):
        out = np.asarray(folds == fold)
        errors[out] = Y[out] - sm.WLS(Y[~out], x[~out], weights[~out]).fit().predict(x[out])
    return np.sqrt(np.average(errors**2, weights=weights))


def interval(predicted):
    return [*predicted.low, *predicted.high]


def test_the_model_and_the_mean_are_both_judged_on_whole_new_groups():
    validation = fit_of(DATA, *MODEL, "--cluster", "shop", *WEIGHTED).analysis.validation
    assert validation.scheme == Scheme.GROUPS
    close([validation.error, validation.of_the_mean], [left_out_error(x, DATA.shop, W) for x in (X, X[:, :1])])


def test_no_group_is_split_between_folds():
    fitted = fit_of(DATA, *MODEL, "--cluster", "shop")
    folds = folds_for(fitted.sample, fitted.analysis.dependence).of_rows
    assert len(set(zip(DATA.shop, folds, strict=True))) == 10
    assert np.bincount(folds).tolist() == [16] * 5


def test_models_are_compared_by_their_weighted_errors():
    fitted = fit_of(DATA.drop(columns="shop"), *MODEL, *WEIGHTED)
    (contender,) = contest([fitted], fitted).contenders
    close(contender.error, left_out_error(X, np.arange(len(X)), W))


def test_counted_rows_give_the_interval_of_the_repeated_ones():
    fitted = fit_of(DATA, *MODEL, "--weights", "w", "--weights-are", "counts", "--errors", "classical")
    peer = sm.OLS(np.repeat(Y, W), np.repeat(X, W, axis=0)).fit()
    close(interval(fitted.predict_point({0: 12})), peer.get_prediction([1, 12]).conf_int(obs=True)[0])


def test_a_log_targets_prediction_is_smeared_and_its_interval_is_not():
    fitted = fit_of(DATA, *MODEL, "--log-target", "--errors", "classical")
    peer = sm.OLS(np.log(Y), X).fit()
    predicted, expected = fitted.predict_point({0: 4}), peer.get_prediction([1, 4])
    close(predicted.value, np.exp(expected.predicted_mean) * np.exp(peer.resid).mean())
    close(interval(predicted), np.exp(expected.conf_int(obs=True)[0]))


def test_the_smearing_factor_is_a_weighted_mean():
    fitted = fit_of(DATA, *MODEL, "--log-target", *WEIGHTED)
    peer = sm.WLS(np.log(Y), X, W).fit()
    close(fitted.predict_point({0: 4}).value, np.exp(peer.predict([1, 4])) * np.average(np.exp(peer.resid), weights=W))


def test_an_uneven_interval_grows_with_the_leverage_beyond_the_data():
    """To the left the scatter stays at its smallest, so only the doubt about the line is left to grow."""
    y = (2 * DATA.x + DATA.x**2 * np.random.default_rng(1).normal(size=ROWS)).round(3)
    fitted = fit_of({"x": DATA.x, "y": y}, *MODEL)
    assert fitted.analysis.has_uneven_spread
    far = np.array([-10.0, -50.0])
    predicted = fitted.predict_along({0: 0}, 0, far)
    widths = predicted.high - predicted.low
    assert widths[1] > 3 * widths[0] and (widths >= predicted.mean_high - predicted.mean_low).all()

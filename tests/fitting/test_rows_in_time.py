"""Tests, validation and intervals for rows that follow each other, against statsmodels and direct calculation."""

from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import signal, stats

from linreg_gui.fitting.conclusions.validation import Scheme
from tests.helpers import fit_of

close = partial(np.testing.assert_allclose, rtol=1e-7)

ROWS = 100
IN_TIME = ("--target", "y", "--time", "Year", "--features")


def series(autocorrelation, rows=ROWS):
    rng = np.random.default_rng(4)
    a, b, c, d, e = rng.normal(size=(5, rows))
    noise = signal.lfilter([1], [1, -autocorrelation], rng.normal(size=rows))
    columns = {"a": a, "b": b, "c": c, "d": d, "e": e, "w": rng.uniform(0.5, 2, rows), "y": 10 + 0.3 * a + noise}
    return pd.DataFrame({"Year": 1900 + np.arange(rows), **columns}).round(4)


def cosine_errors(x, y, weights, count):
    """The coefficients, and their standard errors from `count` equally weighted cosines, with their p-values.

    Each is the classical one where that claims less.
    """
    peer, rows = sm.WLS(y, x, weights).fit(), len(y)
    cosines = np.sqrt(2) * np.cos(np.pi * np.outer(np.arange(1, count + 1), np.arange(rows) + 0.5) / rows)
    waves = cosines @ (x * (weights * peer.resid)[:, None]) @ peer.normalized_cov_params
    errors = np.sqrt((waves**2).mean(axis=0))
    p = 2 * stats.t.sf(np.abs(peer.params / errors), count)
    is_wider = stats.t.ppf(0.975, count) * errors >= stats.t.ppf(0.975, peer.df_resid) * peer.bse
    return peer.params, np.where(is_wider, errors, peer.bse), np.maximum(p, peer.pvalues)


def forward_errors(x, y):
    """Each tenth of the later half, predicted from all rows before it."""
    starts = range(ROWS // 2, ROWS, ROWS // 10)
    predicted = [sm.OLS(y[:start], x[:start]).fit().predict(x[start : start + ROWS // 10]) for start in starts]
    return y[ROWS // 2 :] - np.concatenate(predicted)


def rms(errors):
    return np.sqrt(np.mean(errors**2))


def test_drifting_rows_are_tested_on_their_first_differences():
    data = series(1)
    fitted = fit_of(data, *IN_TIME, "a", "b", "--errors", "changes")
    changes = data.diff().dropna()
    x = sm.add_constant(changes[["a", "b"]].to_numpy())
    estimates, errors, p = cosine_errors(x, changes.y.to_numpy(), np.ones(ROWS - 1), count=8)
    close([fitted.inference.t[1:], fitted.inference.p[1:]], [(estimates / errors)[1:], p[1:]])
    effect = fitted.analysis.columns[1].effect
    close(effect.value, estimates[1])
    assert (effect.low > 0) == (p[1] < 0.05) and effect.high - effect.value >= 1.98 * errors[1]
    close(fitted.coefficients, sm.OLS(data.y, sm.add_constant(data[["a", "b"]])).fit().params)


def test_under_a_curve_or_for_a_category_the_effect_is_that_of_the_changes_too():
    data = series(1).assign(kind=np.random.default_rng(0).choice(["p", "q"], ROWS))
    fitted = fit_of(data, *IN_TIME, "a", "kind", "--degree", "2", "--errors", "changes")
    terms = np.column_stack([data.a, data.a**2, data.kind == "q"])
    _, slope, bend, gap = sm.OLS(np.diff(data.y), sm.add_constant(np.diff(terms, axis=0))).fit().params
    a, kind = fitted.analysis.columns.values()
    close([a.effect.value, kind.gaps[1].value, np.diff(kind.means)[0]], [slope + 2 * bend * data.a.mean(), gap, gap])
    assert a.effect.low < a.effect.value < a.effect.high


def test_a_one_off_event_is_no_surer_than_the_classical_test_makes_it():
    data = series(0.6).assign(event=1 * (np.arange(ROWS) == 40))
    fitted = fit_of(data, *IN_TIME, "event", "--errors", "time")
    close(fitted.inference.p[1], sm.OLS(data.y, sm.add_constant(data.event)).fit().pvalues.event)


def test_errors_in_time_take_the_weights():
    data = series(0.6)
    fitted = fit_of(data, *IN_TIME, "a", "--errors", "time", "--weights", "w", "--weights-are", "reliability")
    _, errors, _ = cosine_errors(sm.add_constant(data.a.to_numpy()), data.y.to_numpy(), data.w.to_numpy(), count=8)
    close(fitted.inference.std_errors, errors)


def test_more_terms_than_cosines_are_tested_on_quasi_differences():
    data, names = series(0.7, rows=40), list("abcde")
    fitted = fit_of(data, *IN_TIME, *names, "--errors", "time")
    x, y = data[names].to_numpy(), data.y.to_numpy()
    residuals = sm.OLS(y, sm.add_constant(x)).fit().resid
    rho = residuals[:-1] @ residuals[1:] / (residuals @ residuals)
    peer = sm.OLS(y[1:] - rho * y[:-1], sm.add_constant(x[1:] - rho * x[:-1])).fit()
    close(fitted.analysis.overall_p, peer.f_pvalue)


def test_forward_validation_predicts_only_from_earlier_rows():
    data = series(1)
    shuffled = data.sample(frac=1, random_state=0)
    validation = fit_of(shuffled, *IN_TIME, "a").analysis.validation
    y = data.y.to_numpy()
    expected = forward_errors(sm.add_constant(data.a.to_numpy()), y)
    assert validation.scheme == Scheme.FORWARD
    close(validation.errors[np.argsort(shuffled.index)], np.append(np.full(ROWS // 2, np.nan), expected))
    close([validation.error, validation.of_the_mean], [rms(expected), rms(forward_errors(np.ones((ROWS, 1)), y))])


def test_intervals_widen_by_as_much_as_rows_ahead_are_further_off():
    data = series(1)
    x, y = sm.add_constant(data.a.to_numpy()), data.y.to_numpy()
    peer = sm.OLS(y, x).fit()
    widening = rms(forward_errors(x, y)) / rms(peer.get_influence().resid_press[ROWS // 2 :])
    assert widening > 1.05
    textbook = peer.get_prediction([1, 0.5]).conf_int(obs=True)[0]
    centre = textbook.mean()
    for errors, expected in (("auto", centre + widening * (textbook - centre)), ("classical", textbook)):
        predicted = fit_of(data, *IN_TIME, "a", "--errors", errors).predict_point({1: 0.5})
        close([*predicted.low, *predicted.high], expected)


def test_wild_forecasts_of_a_log_target_widen_its_intervals_only_by_their_logarithms():
    logarithms = 3.5 + signal.lfilter([1], [1, -0.93], np.random.default_rng(1).normal(0, 0.35, 600))
    sales = np.exp(logarithms)
    data = {"Year": 1400 + np.arange(599), "a": sales[:-1], "y": sales[1:]}
    fitted = fit_of(data, *IN_TIME, "a", "--log-target", "--errors", "time")
    assert fitted.analysis.validation.error > 10 * fitted.analysis.row_by_row.error
    x, y = sm.add_constant(sales[:-1]), logarithms[1:]
    folds = fitted.analysis.validation.folds
    ahead = [y[folds == at] - sm.OLS(y[folds < at], x[folds < at]).fit().predict(x[folds == at]) for at in range(1, 6)]
    left_out = sm.OLS(y, x).fit().get_influence().resid_press[folds > 0]
    close(fitted.analysis.widening, rms(np.concatenate(ahead)) / rms(left_out), rtol=0.1)

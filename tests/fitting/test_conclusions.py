"""Errors, tests, effects and predictions, against statsmodels or a direct calculation."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import signal, stats

from linreg_gui.data import edits
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.predicting.inverse import solve_for
from linreg_gui.fitting.results import compute
from linreg_gui.project.spec import Categories
from tests.helpers import as_csv, fit_of, project_with

close = partial(np.testing.assert_allclose, rtol=1e-7)


def shops(seed=0, rows=120):
    rng = np.random.default_rng(seed)
    x, z, kind = rng.uniform(1, 9, rows).round(3), rng.normal(size=rows).round(3), rng.choice(["a", "b", "c"], rows)
    y = (5 + 2 * x + z + 2 * (kind == "b") + x * (kind == "c") + x * rng.normal(size=rows)).round(3)
    return pd.DataFrame({"x": x, "z": z, "kind": kind, "shop": np.resize([f"S{n}" for n in range(12)], rows), "y": y})


DATA, MODEL = shops(), ("--target", "y", "--features", "x", "z", "kind")
X, Y = np.column_stack([np.ones(120), DATA.x, DATA.z, DATA.kind == "b", DATA.kind == "c"]), DATA.y.to_numpy()
PEER = sm.OLS(Y, X).fit()


def wald_p(covariance, at, degrees):
    count, wald = len(at), PEER.params[at] @ np.linalg.solve(covariance[np.ix_(at, at)], PEER.params[at])
    return stats.f.sf(wald * (degrees - count + 1) / (degrees * count), count, degrees - count + 1)


def jackknife_covariance():
    moves = np.array(
        [sm.OLS(Y[DATA.shop != shop], X[DATA.shop != shop]).fit().params - PEER.params for shop in set(DATA.shop)]
    )
    return 11 / 12 * moves.T @ moves


def cosine_covariance():
    waves = (
        np.sqrt(2 / 120)
        * np.cos(np.pi * np.outer(np.arange(1, 10), np.arange(120) + 0.5) / 120)
        @ (X * PEER.resid[:, None])
    )
    return 120 * PEER.normalized_cov_params @ (waves.T @ waves / 9) @ PEER.normalized_cov_params


@pytest.mark.parametrize(
    ("options", "covariance", "degrees"),
    [
        (["hc3"], lambda: PEER.cov_HC3, 115),
        (["cluster", "--cluster", "shop"], jackknife_covariance, 11),
        (["time"], cosine_covariance, 9),
    ],
)
def test_robust_errors_and_the_test_of_a_column(options, covariance, degrees):
    fitted, expected = fit_of(DATA, *MODEL, "--errors", *options), covariance()
    errors, column_p = np.sqrt(np.diag(expected)), wald_p(expected, [3, 4], degrees)
    p = 2 * stats.t.sf(np.abs(PEER.params) / errors, degrees)
    if options == ["time"]:
        is_wider = stats.t.ppf(0.975, degrees) * errors >= stats.t.ppf(0.975, PEER.df_resid) * PEER.bse
        errors, p = np.where(is_wider, errors, PEER.bse), np.maximum(p, PEER.pvalues)
        column_p = max(column_p, PEER.f_test(np.eye(5)[3:]).pvalue)
    close([fitted.inference.std_errors, fitted.inference.p], [errors, p])
    close(fitted.analysis.columns[2].p, column_p)
    close(fitted.classical.std_errors, PEER.bse)


def test_a_column_is_dropped_with_all_of_its_terms():
    fitted = fit_of(DATA, *MODEL, "--product", "x", "kind", "--errors", "classical")
    full = np.column_stack([X, X[:, 1:2] * X[:, 3:]])
    peer, without = sm.OLS(Y, full).fit(), sm.OLS(Y, X[:, :3]).fit()
    x, _, kind = fitted.analysis.columns.values()
    close([kind.p, kind.importance], [peer.compare_f_test(without)[1], peer.rsquared - without.rsquared])
    slope = peer.t_test(np.array([0, 1, 0, 0, 0, *X[:, 3:].mean(axis=0)]))
    close([x.effect.value, x.effect.error], [slope.effect.item(), slope.sd.item()])
    close(kind.means[2], peer.params @ [1, DATA.x.mean(), DATA.z.mean(), 0, 1, 0, DATA.x.mean()])


def test_the_generalised_vif():
    correlation, det = np.corrcoef(X[:, 1:].T), np.linalg.det
    expected = [
        det(correlation[1:, 1:]) / det(correlation),
        (det(correlation[:2, :2]) * det(correlation[2:, 2:]) / det(correlation)) ** 0.5,
    ]
    vifs = fit_of(DATA, *MODEL).analysis.vifs
    close([vifs[0], vifs[2]], expected)


@settings(max_examples=15)
@given(
    st.integers(0, 99),
    st.sampled_from([1e-3, 7.0, 1e4]),
    st.sampled_from([0, -3.5, 2000]),
    st.sampled_from("abc"),
    st.integers(0, 4),
)
def test_conclusions_survive_units_offsets_the_reference_and_sorting(seed, unit, offset, reference, sorted_by):
    def figures(fitted, unit):
        x, z, kind = fitted.analysis.columns.values()
        shared = [value for one in (x, z, kind) for value in (one.importance, one.p)]
        return [*shared, x.effect.value * unit, z.effect.value, *kind.means, fitted.analysis.validation.error]

    data, options = shops(seed), (*MODEL, "--product", "x", "kind")
    changed = project_with(as_csv(**data.assign(x=(data.x + offset) * unit)), *options)
    changed = changed.with_spec(changed.spec.with_categories(changed.table, Categories(2, reference=reference)))
    changed = changed.with_table(edits.sort(changed.table, sorted_by, True))
    np.testing.assert_allclose(figures(compute(changed).exact, unit), figures(fit_of(data, *options), 1), rtol=1e-5)


@pytest.mark.parametrize("kind", ["classical", "hc3", "cluster", "time", "changes"])
def test_the_kind_of_errors_follows_the_data(kind):
    rng = np.random.default_rng(3)
    x, shocks = np.exp(rng.normal(size=200) * (0.7 if kind == "hc3" else 0.1)), rng.normal(size=200)
    noise = {
        "classical": shocks,
        "hc3": x * shocks,
        "cluster": shocks + np.resize(rng.normal(size=20), 200),
        "time": signal.lfilter([1], [1, -0.6], shocks),
        "changes": shocks.cumsum(),
    }[kind]
    in_order = ["--rows-are", "in-order"] if kind in ("time", "changes") else []
    fitted = fit_of(
        {"patient": np.resize([f"P{n}" for n in range(20)], 200), "x": x, "y": x + noise}, "--features", "x", *in_order
    )
    dependent = next(one for one in checklist(fitted) if one.check.code == "dependent_rows")
    assert (fitted.analysis.errors.kind, dependent.finding.fired) == (kind, kind not in ("classical", "hc3"))


def test_the_error_on_new_groups_equals_real_refits():
    misses = [
        Y[own] - X[own] @ sm.OLS(Y[~own], X[~own]).fit().params
        for own in (DATA.shop.to_numpy() == shop for shop in set(DATA.shop))
    ]
    close(
        fit_of(DATA, *MODEL, "--cluster", "shop").analysis.validation.error,
        np.sqrt(np.mean(np.concatenate(misses) ** 2)),
    )


def test_pinned_classical_errors_give_the_textbook_intervals():
    found = fit_of(DATA, *MODEL, "--errors", "classical").predict_point({0: 4, 1: 1, 2: 1})
    frame = PEER.get_prediction([1, 4, 1, 1, 0]).summary_frame()
    close([found.low, found.high, found.mean_high], [frame.obs_ci_lower, frame.obs_ci_upper, frame.mean_ci_upper])


def test_an_interval_widens_where_the_data_are_wild():
    found = fit_of(shops(rows=2000), *MODEL).predict_along({0: 0, 1: 0, 2: 0}, 0, np.array([2.0, 8.0]))
    assert 2 < (found.high - found.low)[1] / (found.high - found.low)[0] < 5


def test_without_an_intercept_every_level_has_its_mean():
    close(
        fit_of(DATA, "--target", "y", "--features", "kind", "--no-intercept").coefficients,
        DATA.groupby("kind").y.mean(),
    )


def test_an_outlier_is_named_with_its_value_and_the_expected_one():
    x = np.arange(1.0, 21)
    y = np.where(x == 8, 160, 2 * x + np.resize([0.1, -0.1, 0], 20))
    finding = checklist(fit_of({"Car": [f"Model {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"], "x": x * 3, "y": y}))[
        0
    ].finding
    assert finding.advice.startswith("Model H (row 9): y is 160, where the other rows predict 16.0")


def test_an_input_is_read_back_from_a_result():
    x = np.arange(10.0) * 3
    y = 0.5 + 2 * x + np.random.default_rng(0).normal(size=10)
    fitted, peer = fit_of({"x": x, "y": y}, "--errors", "classical"), sm.OLS(y, sm.add_constant(x)).fit()
    found = solve_for(fitted, {0: np.nan}, 0, 30)
    ends = peer.get_prediction([[1, found.answers[0]], [1, found.low], [1, found.high]]).summary_frame()
    close([ends["mean"][0], ends.obs_ci_upper[1], ends.obs_ci_lower[2]], 30)
    arch = fit_of({"x": x, "y": 200 - (x - 14) ** 2}, "--degree", 2)
    close(sorted(solve_for(arch, {0: np.nan}, 0, 100).answers), [4, 24])
    assert solve_for(arch, {0: np.nan}, 0, 300).answers == ()
    flat = solve_for(fit_of({"x": x, "y": y - 2 * x}), {0: np.nan}, 0, 0.5)
    assert np.isinf(flat.high - flat.low)

"""The tests of residuals, and the statistics of weighted and uncentred fits, against SciPy and statsmodels."""

from functools import partial

import numpy as np
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan

from linreg_gui.model.design import Design
from linreg_gui.model.diagnostics import group_test, influence, normal_quantiles, spread_test
from linreg_gui.model.inference import infer
from linreg_gui.model.least_squares import solve
from linreg_gui.model.spread import koenker_p

close = partial(np.testing.assert_allclose, rtol=1e-8)


def fanning_out(rows=45):
    rng = np.random.default_rng(0)
    x = rng.uniform(1, 5, (rows, 2))
    return x, 3 + x @ [2, -1] + x[:, 0] * rng.normal(size=rows)


def test_the_test_of_groups_is_the_one_way_anova():
    groups = np.array([0, 0, 0, 1, 1, 3, 3, 3, 3])
    values = np.random.default_rng(1).normal(size=9) + groups
    peer = sm.OLS(values, np.eye(4)[groups][:, [0, 1, 3]]).fit()
    close(group_test(values, groups), [peer.rsquared, stats.f_oneway(*np.split(values, [3, 5])).pvalue])


def test_the_spread_is_compared_between_thirds_of_the_predictions():
    x, y = fanning_out()
    peer = sm.OLS(y, sm.add_constant(x)).fit()
    studentised = peer.get_influence().resid_studentized_internal
    thirds = np.split(np.abs(studentised[np.argsort(peer.fittedvalues)]), 3)
    means = np.mean(thirds, axis=1)
    close(spread_test(peer.fittedvalues, studentised), [means.max() / means.min(), stats.f_oneway(*thirds).pvalue])


def test_koenkers_p_agrees_with_statsmodels():
    x, y = fanning_out()
    solution = solve(Design(x, y)).solution
    residuals = sm.OLS(y, sm.add_constant(x)).fit().resid
    close(koenker_p(solution.space, solution.residuals), het_breuschpagan(residuals, sm.add_constant(x))[1])


def test_normal_quantiles_are_close_to_the_tabulated_expected_order_statistics():
    np.testing.assert_allclose(normal_quantiles(10)[5:], [0.1227, 0.3758, 0.6561, 1.0014, 1.5388], atol=0.01)


def test_without_an_intercept_the_vif_is_uncentred():
    x, y = fanning_out()
    uncentred_r2 = sm.OLS(x[:, 0], x[:, 1]).fit().rsquared
    close(infer(solve(Design(x, y, intercept=False))).vif, 1 / (1 - uncentred_r2))


def test_counted_rows_have_the_standard_deviation_of_the_repeated_ones():
    x, y = fanning_out(8)
    counts = np.arange(1, 9)
    moments = solve(Design(x, y, weights=counts / counts.mean(), count=float(counts.sum()))).moments
    close(moments.sd, np.repeat(x, counts, axis=0).std(axis=0, ddof=1))
    close(moments.y_sd, np.repeat(y, counts).std(ddof=1))


def test_the_leverage_of_wide_weighted_data_is_the_diagonal_of_the_hat_matrix():
    rng = np.random.default_rng(2)
    x = rng.normal(size=(12, 3)) @ rng.normal(size=(3, 300))
    weights = np.linspace(0.2, 1.8, 12)
    rooted = sm.add_constant(x) * np.sqrt(weights)[:, None]
    system = solve(Design(x, rng.normal(size=12), weights=weights))
    close(influence(system).leverage, np.diag(rooted @ np.linalg.pinv(rooted, rcond=1e-10)))

import numpy as np
import pytest
import statsmodels.api as sm
from statsmodels.stats.diagnostic import linear_reset
from statsmodels.stats.outliers_influence import variance_inflation_factor

from linreg_gui.model.design import Design, predictions, with_ones
from linreg_gui.model.diagnostics import curve_tests, influence
from linreg_gui.model.inference import infer
from linreg_gui.model.least_squares import solve
from tests.model.test_exact import ordinary
from tests.oracle import exact_fit


def close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=1e-8, atol=1e-13)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("rows", [30, 21_000])
def test_inference_agrees_with_statsmodels(intercept, rows):
    x, y = ordinary(8, rows)
    x[:, 1] += 0.7 * x[:, 0] + 2
    system, peer = solve(Design(x, y, intercept)), sm.OLS(y, with_ones(x, intercept)).fit()
    found = infer(system)
    close([found.std_errors, found.t, found.p], [peer.bse, peer.tvalues, peer.pvalues])
    close([found.low, found.high], peer.conf_int().T)
    close([found.r2, found.adjusted_r2, found.residual_sd], [peer.rsquared, peer.rsquared_adj, peer.scale**0.5])
    anova = found.anova
    close([anova.f, anova.p, anova.model_ss, anova.residual_ss], [peer.fvalue, peer.f_pvalue, peer.ess, peer.ssr])
    assert (anova.model_df, anova.residual_df) == (peer.df_model, peer.df_resid)

    rowwise, peer_rowwise = influence(system), peer.get_influence()
    close([rowwise.leverage, rowwise.cook], [peer_rowwise.hat_matrix_diag, peer_rowwise.cooks_distance[0]])


@pytest.mark.parametrize("has_twin", [False, True])
def test_leverage_with_hundreds_of_columns_is_the_diagonal_of_the_projection(has_twin):
    rng = np.random.default_rng(3)
    x, y = rng.normal(5, 2, (900, 600)), rng.normal(size=900)
    expected = (np.linalg.qr(with_ones(x, True))[0] ** 2).sum(axis=1)
    close(influence(solve(Design(np.hstack([x[:, :has_twin], x]), y))).leverage, expected)


def test_vif_standardised_coefficients_and_reset_agree_with_statsmodels():
    x, y = ordinary(8, 40)
    x[:, 1] += 2 * x[:, 0]
    system, full = solve(Design(x, y)), sm.add_constant(x)
    close(infer(system).vif[1:], [variance_inflation_factor(full, column) for column in (1, 2, 3)])
    close(infer(system).standardised[1:], sm.OLS((y - y.mean()) / y.std(), (x - x.mean(0)) / x.std(0)).fit().params)
    close(
        curve_tests(system, (y - system.solution.residuals)[None])[0][1],
        linear_reset(sm.OLS(y, full).fit(), 3, use_f=True).pvalue,
    )


def test_leave_one_out_equals_real_refits():
    x, y = ordinary(2, 15)
    refits = [exact_fit(np.delete(x, row, 0), np.delete(y, row))[0] for row in range(15)]
    errors = [y[row] - predictions(x[row : row + 1], theta)[0] for row, theta in enumerate(refits)]
    close(influence(solve(Design(x, y))).left_out_errors, errors)


def test_a_perfect_fit_has_zero_errors_and_no_tests():
    x = np.arange(1.0, 9.0)[:, None] / 10
    found = infer(solve(Design(x, (0.3 * x[:, 0] + 0.7).round(2))))
    assert (found.r2, found.std_errors.tolist()) == (1, [0, 0])
    assert np.isnan([*found.p, found.anova.f]).all()


def test_no_degrees_of_freedom_leave_no_errors():
    assert np.isnan(infer(solve(Design(*ordinary(1, rows=4)))).std_errors).all()

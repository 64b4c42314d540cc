"""What is said of columns and of groups, against statsmodels."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.oneway import anova_generic
from statsmodels.stats.outliers_influence import variance_inflation_factor

from linreg_gui.fitting.results import compute
from tests.helpers import as_csv, fit_of, project_with

close = partial(np.testing.assert_allclose, rtol=1e-7)

ROWS = 90


def kinds():
    rng = np.random.default_rng(0)
    x, z, kind = rng.uniform(1, 9, ROWS), rng.normal(size=ROWS), np.resize(["a", "b", "c"], ROWS)
    y = 30 + 2 * x + z + 3 * (kind == "b") + 0.7 * x * (kind == "c") + 3 * rng.normal(size=ROWS)
    return pd.DataFrame({"x": x, "z": z, "kind": kind, "w": x**2, "y": y}).round(3)


DATA, TARGET = kinds(), ("--target", "y", "--features")


def test_the_overall_test_and_the_standardised_margins_follow_robust_errors():
    fitted = fit_of(DATA, *TARGET, "x", "z", "--errors", "hc3")
    peer = smf.ols("y ~ x + z", DATA).fit(cov_type="HC3", use_t=True)
    degrees = ROWS - 3
    hotellings_f = peer.fvalue * (degrees - 1) / degrees
    close(fitted.analysis.overall_p, stats.f.sf(hotellings_f, 2, degrees - 1))
    margins = (peer.conf_int()[1] - peer.params)[["x", "z"]]
    close(fitted.inference.standardised_margin[1:], margins * DATA[["x", "z"]].std() / DATA.y.std())


@pytest.mark.parametrize(("growth", "low", "high"), [(0.08, 0.05, 0.2), (0.12, 0.01, 0.05)])
def test_the_spread_is_uneven_from_a_p_of_one_in_twenty(growth, low, high):
    x = sm.add_constant(DATA.x.to_numpy())
    y = x[:, 1] + (1 + growth * x[:, 1]) * np.random.default_rng(3).normal(size=ROWS)
    p = het_breuschpagan(sm.OLS(y, x).fit().resid, x)[1]
    assert low < p < high
    assert fit_of({"x": DATA.x, "y": y}, *TARGET, "x").analysis.has_uneven_spread == (p < 0.05)


@pytest.mark.parametrize("vif", [9.5, 10.5])
def test_columns_overlap_from_a_vif_of_ten(vif):
    rest = smf.ols("z ~ x", DATA).fit().resid
    twin = stats.zscore(DATA.x) * np.sqrt(vif - 1) + stats.zscore(rest)
    assert variance_inflation_factor(np.column_stack([np.ones(ROWS), DATA.x, twin]), 1) == pytest.approx(vif)
    overlaps = fit_of({"x": DATA.x, "twin": twin, "y": DATA.y}, *TARGET, "x", "twin").analysis.overlaps
    assert [overlap.keys for overlap in overlaps] == ([(0, 1)] if vif > 10 else [])


def test_a_curves_slope_is_averaged_with_the_weights():
    options = ("--degree", 2, "--weights", "w", "--weights-are", "reliability", "--errors", "classical")
    effect = fit_of(DATA, *TARGET, "x", *options).analysis.columns[0].effect
    peer = smf.wls("y ~ x + I(x**2)", DATA, weights=DATA.w).fit()
    slope = peer.t_test([0, 1, 2 * np.average(DATA.x, weights=DATA.w)])
    close([effect.value, effect.low, effect.high], [*slope.effect, *slope.conf_int()[0]])


def test_a_levels_mean_under_a_log_target_averages_the_rows_predictions():
    means = fit_of(DATA, *TARGET, "x", "kind", "--log-target").analysis.columns[2].means
    peer = smf.ols("np.log(y) ~ x + kind", DATA).fit()
    smearing = np.exp(peer.resid).mean()
    close(means, [smearing * np.exp(peer.predict(DATA.assign(kind=kind))).mean() for kind in "abc"])


def test_a_levels_chance_averages_the_rows_chances_each_held_between_0_and_1():
    data = DATA.assign(y=(DATA.y.median() < DATA.y).astype(int))
    means = fit_of(data, *TARGET, "x", "kind", "--family", "linear").analysis.columns[2].means
    peer = smf.ols("y ~ x + kind", data).fit()
    close(means, [peer.predict(data.assign(kind=kind)).clip(0, 1).mean() for kind in "abc"])


def test_groups_differ_by_welchs_test_corrected_for_the_number_of_slopes():
    project = project_with(as_csv(**DATA), *TARGET, "x", "z", "--by", "kind", "--errors", "classical")
    peers = [smf.ols("y ~ x + z", group).fit() for _, group in DATA.groupby("kind")]
    slopes, errors = np.transpose([(peer.params.x, peer.bse.x) for peer in peers])
    # As means of samples that have the fits' degrees of freedom.
    sizes = np.array([peer.df_resid + 1 for peer in peers])
    welch = anova_generic(slopes, errors**2 * sizes, sizes, use_var="unequal")
    assert welch.pvalue < 0.25
    np.testing.assert_allclose(compute(project).groups.p[1], 2 * welch.pvalue, rtol=1e-3)

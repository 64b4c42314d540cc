"""Weights, the log target, groups and the next periods."""

import json
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from linreg_gui.cli.choices import as_chosen, opened
from linreg_gui.cli.options import make_parser
from linreg_gui.data.days import date_text
from linreg_gui.fitting.predicting.future import next_periods
from linreg_gui.fitting.results import compute
from linreg_gui.model.design import Design, with_ones
from linreg_gui.model.least_squares import solve
from linreg_gui.model.solvers import ITERATIVE
from linreg_gui.project.expressions.calls import Constant
from linreg_gui.project.formulas.columns import with_formula
from linreg_gui.project.spec import WeightKind, Weights
from linreg_gui.wording.groups import about_the_groups
from tests.helpers import as_csv, codes, fit_of, flats, project_with
from tests.oracle import digits
from tests.shared import CASES, needs_cases

close = partial(np.testing.assert_allclose, rtol=1e-8)
DATA = pd.DataFrame(flats(60)).assign(n=np.resize([1, 3, 2, 5], 60))
X, FEATURES = sm.add_constant(DATA[["Area", "Age"]].to_numpy(float)), ("--target", "Price", "--features", "Area", "Age")


def test_counts_equal_repeating_the_rows():
    counted, repeated = (
        fit_of(DATA, *FEATURES, "--weights", "n", "--weights-are", "counts", "--errors", "hc3"),
        fit_of(DATA.loc[DATA.index.repeat(DATA.n)], *FEATURES, "--errors", "hc3"),
    )
    for figure in (
        lambda fit: fit.coefficients,
        lambda fit: fit.inference.std_errors,
        lambda fit: fit.classical.p,
        lambda fit: [fit.r2, fit.rmse],
    ):
        close(figure(counted), figure(repeated))


@pytest.mark.parametrize(
    ("meaning", "errors", "covariance"), [("reliability", "classical", "nonrobust"), ("survey", "auto", "HC3")]
)
def test_weights_agree_with_statsmodels(meaning, errors, covariance):
    data = DATA.assign(Price=DATA.Price - 800 * (DATA.Ward == "North"))
    fitted, peer = (
        fit_of(data, *FEATURES, "--weights", "n", "--weights-are", meaning, "--errors", errors),
        sm.WLS(data.Price, X, data.n).fit(cov_type=covariance),
    )
    close([fitted.coefficients, fitted.inference.std_errors], [peer.params, peer.bse])


@pytest.mark.parametrize(("rows", "features", "path"), [(40, 3, "qr"), (30_000, 3, "cholesky"), (20, 300, "wide")])
def test_weights_in_each_exact_path(rows, features, path):
    rng = np.random.default_rng(0)
    x, y, weights = rng.normal(size=(rows, features)), rng.normal(size=rows), rng.uniform(0.2, 2, rows)
    x[1] = x[0]
    system, root = solve(Design(x, y, weights=weights / weights.mean())), np.sqrt(weights)
    expected = with_ones(x, True) @ np.linalg.lstsq(with_ones(x, True) * root[:, None], y * root)[0]
    assert system.solution.path == path
    np.testing.assert_allclose(system.answer().predict(x), expected, atol=1e-10)


@pytest.mark.parametrize("solver", ITERATIVE)
def test_every_descent_method_reaches_the_weighted_answer(solver):
    lab = compute(
        project_with(as_csv(**DATA), *FEATURES, "--weights", "n", "--weights-are", "reliability", "--solver", solver)
    ).lab
    np.testing.assert_allclose(
        lab.run.coefficients,
        sm.WLS(DATA.Price, X, DATA.n).fit().params,
        rtol=0.03 if ITERATIVE[solver].is_stochastic else 1e-5,
    )


@needs_cases
def test_equal_weights_keep_nists_digits():
    cases = [case for case in json.loads((CASES / "cases.json").read_text("utf-8")) if case["file"].startswith("nist/")]
    assert len(cases) >= 11
    for case in (case for case in cases if "estimates" in case and "--solver" not in case["args"]):
        options = make_parser().parse_args(["fit", str(CASES / case["file"]), *case["args"]])
        project = as_chosen(opened(options), options)
        table = with_formula(project.table, "w", Constant("0.3"))
        weighted = project.with_table(table).with_spec(
            replace(project.spec, weights=Weights(table.columns[-1].key, WeightKind.RELIABILITY))
        )
        assert digits(compute(weighted).exact.coefficients, case["estimates"]) >= 13, case["name"]


def test_a_log_target_predicts_in_its_own_units_with_smearing():
    fitted, peer = fit_of(DATA, *FEATURES, "--log-target"), sm.OLS(np.log(DATA.Price), X).fit()
    close(fitted.predict_point({0: 50, 1: 10}).value, np.exp(peer.params @ [1, 50, 10]) * np.exp(peer.resid).mean())
    close(fitted.rmse, np.sqrt(np.mean((DATA.Price - np.exp(peer.fittedvalues) * np.exp(peer.resid).mean()) ** 2)))


@pytest.mark.parametrize("steeper", [0, 20])
def test_groups_are_said_to_differ_only_when_they_do(steeper):
    data = DATA.assign(
        Price=DATA.Price + steeper * DATA.Area * (DATA.Ward == "West"), Ward=["Tiny", "Tiny", *DATA.Ward[2:]]
    )
    results = compute(project_with(as_csv(**data), *FEATURES, "--by", "Ward"))
    west, words = data.Ward == "West", about_the_groups(results.sample, results.groups)
    close(results.groups.groups[-1].fitted.coefficients, sm.OLS(data.Price[west], X[west]).fit().params)
    assert ("really differ in the effect of Area." in words[0]) == bool(steeper) and words[1].endswith("Tiny.")


def test_the_next_periods_work_out_the_date_the_month_and_the_previous_value():
    days, values = pd.date_range("2020-01-01", periods=51, freq="MS"), [10.0]
    for day in days[1:]:
        values.append(0.5 * values[-1] + 3 * (day.month == 2) + (day - days[0]).days / 100)
    data = {"Date": days[:48].strftime("%Y-%m-%d"), "y": values[:48]}
    fitted = fit_of(
        data,
        "--column",
        "M=MONTH([Date])",
        "--column",
        "Before=LAG([y],1,[Date])",
        "--features",
        "Date",
        "M",
        "Before",
        "--categories",
        "M",
    )
    future = next_periods(fitted, {}, 3)
    assert [date_text(time) for time in future.times] == [
        "2024-01-01",
        "2024-02-01",
        "2024-03-01",
    ] and not future.inputs
    close(future.predictions.value, values[48:])
    assert "formula_leak" not in codes(fitted.notices)

"""Penalties, the search, and models side by side."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_gui.fitting.estimators.candidates import better_models
from linreg_gui.fitting.estimators.contest import compare_models
from linreg_gui.fitting.results import compute
from linreg_gui.model.search import is_clearly_better
from linreg_gui.wording.method import about_the_errors
from linreg_gui.wording.runs import verdict
from linreg_gui.wording.searches import about_the_search
from tests.helpers import as_csv, fit_of, project_with


def made(seed, rows=300, features=6, shape=lambda x: x[:, 0] + 2 * x[:, 1]):
    rng = np.random.default_rng(seed)
    x = rng.uniform(1, 9, (rows, features)).round(3)
    return {f"x{at}": x[:, at] for at in range(features)} | {"y": (40 + shape(x) + rng.normal(size=rows)).round(3)}


def slopes(data, fitted):
    """θ in standard scaling, and the pull of the residuals on each."""
    x = np.column_stack(list(data.values())[:-1])
    spread = x.std(axis=0, ddof=1)
    return fitted.coefficients[1:] * spread, ((x - x.mean(axis=0)) / spread).T @ (
        data["y"] - fitted.coefficients[0] - x @ fitted.coefficients[1:]
    ) / len(x)


@settings(max_examples=25)
@given(st.integers(0, 999), st.sampled_from([(80, 6), (15, 30)]), st.sampled_from([0.003, 0.1, 2.0]))
def test_lasso_meets_its_optimality_conditions(seed, shape, strength):
    data = made(seed, *shape)
    data["x2"] = data["x1"] + 0.01 * data["x2"]
    theta, pull = slopes(data, fit_of(data, "--penalty", "lasso", "--strength", strength))
    np.testing.assert_allclose(pull[theta != 0], strength * np.sign(theta[theta != 0]), rtol=1e-6)
    assert (np.abs(pull[theta == 0]) <= strength * (1 + 1e-6)).all()


def test_ridge_has_one_answer_with_more_features_than_rows_and_no_p_values():
    fitted = fit_of(data := made(0, 8, 20), "--penalty", "ridge", "--strength", 0.1)
    theta, pull = slopes(data, fitted)
    np.testing.assert_allclose(pull, 0.1 * theta, atol=1e-10)
    assert fitted.is_unique and np.isnan(fitted.inference.p).all() and "no p-values" in about_the_errors(fitted)


@pytest.mark.parametrize("scaling", ["standard", "range"])
@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize("solver", ["gd", "momentum", "cg", "adam"])
def test_descent_reaches_the_penalised_answer_or_says_that_it_cannot(solver, penalty, scaling):
    lab = compute(
        project_with(
            as_csv(**made(1)), "--penalty", penalty, "--strength", 0.2, "--solver", solver, "--scaling", scaling
        )
    ).lab
    if penalty == "lasso" and solver in ("cg", "adam"):
        assert "can't do lasso" in verdict(lab, lab.run) and not lab.run.is_finished
    else:
        np.testing.assert_allclose(lab.run.coefficients, lab.exact.coefficients, rtol=1e-5, atol=1e-8)


@pytest.mark.parametrize("shape", [lambda x: x[:, 0] + 2 * x[:, 1], lambda x: 0], ids=["linear", "noise"])
def test_nothing_is_added_where_there_is_nothing_to_find(shape):
    assert (
        sum(project_with(as_csv(**made(seed, shape=shape)), "--improve").spec.search is not None for seed in range(40))
        <= 4
    )


def test_a_step_is_found_told_in_words_and_found_the_same_way_again():
    data = made(2, 600, shape=lambda x: x[:, 0] + 12 * (x[:, 1] > np.median(x[:, 1])))
    fitted = fit_of(data, "--improve")
    assert any(re.match(r"Where x1 > [45]\.\d+, y shifts by \+1[12]", line) for line in about_the_search(fitted))
    assert fitted.analysis.validation.error < 0.6 * fit_of(data).analysis.validation.error
    assert fit_of(data, "--improve").sample.spec == fitted.sample.spec and np.isnan(fitted.inference.p).all()


def test_a_searched_model_holds_wild_inputs():
    fitted = fit_of(made(3, shape=lambda x: x[:, 0] * x[:, 1]), "--improve")
    found = fitted.predict_along(fitted.sample.typical_point, 0, np.array([fitted.sample.spans[0].high, 1e6]))
    assert found.value[0] == found.value[1] and found.outside[1]


def test_selecting_from_noise_does_not_flatter_the_error():
    errors = [fit_of(made(seed, 40, 30, lambda x: 0), "--select").analysis.validation for seed in range(8)]
    assert np.mean([one.error / one.of_the_mean for one in errors]) > 1


def test_the_offers_and_a_tie():
    project = project_with(as_csv(**made(4)))
    offers = {one.aim: one.candidate.fitted.sample.spec for one in better_models(compute(project).exact)}
    assert list(offers) == ["simpler"] and list(offers["simpler"].features) == [0, 1]
    project = project.with_new_model(project.spec.without_columns({1}), "Poor").with_new_model(
        offers["simpler"], "Small"
    )
    ranks = [one.rank for one in compare_models(project, compute(project).exact)[1].contenders]
    assert ranks[1] == "worse" and ranks[2] in ("tie", "best")
    twins = project_with(as_csv(**made(4)))
    twins = twins.with_new_model(twins.spec, "Same")
    assert [one.rank for one in compare_models(twins, compute(twins).exact)[1].contenders] == ["tie", "tie"]


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
@pytest.mark.parametrize("more", [(), ("--no-intercept",)])
def test_very_wide_data_get_the_same_penalty_from_their_rows(monkeypatch, kind, more):
    data = made(1, 20, 45)
    by_gram = fit_of(data, "--penalty", kind, *more)
    monkeypatch.setattr("linreg_gui.model.design._MOST_COLUMNS_BY_GRAM", 0)
    path, expected = (by_rows := fit_of(data, "--penalty", kind, *more)).analysis.strengths, by_gram.analysis.strengths
    assert (path.strengths[0], path.errors[0]) == pytest.approx((expected.strengths[0], expected.errors[0]))
    given = fit_of(data, "--penalty", kind, *more, "--strength", by_rows.analysis.penalty.strength)
    monkeypatch.undo()
    np.testing.assert_allclose(
        given.coefficients, fit_of(data, "--penalty", kind, *more, "--strength", path.chosen).coefficients, atol=1e-7
    )
    if not more:
        np.testing.assert_allclose(path.thetas[path.strengths == path.chosen][0], slopes(data, by_rows)[0], atol=1e-6)


def test_rows_that_either_model_cannot_predict_do_not_count_in_a_comparison():
    small, large = np.array([0.1, -0.2, 0.1, 0.2, np.inf, np.inf]), np.array([3, -3.1, 2.9, 3, np.inf, -np.inf])
    assert is_clearly_better(small, large)
    assert not is_clearly_better(large, small)
    assert not is_clearly_better(small[4:], large[4:])


def test_a_search_that_leaves_out_a_column_with_blanks_is_validated_on_all_its_rows():
    rng = np.random.default_rng(0)
    farm, feed, idle = np.repeat(np.arange(12), 9), rng.normal(size=108), rng.normal(size=108).tolist()
    idle[::18] = [""] * 6
    data = {"Farm": [f"F{at}" for at in farm], "Feed": feed, "Idle": idle}
    data["y"] = 3 * feed + 2 * rng.normal(size=12)[farm] + rng.normal(size=108)
    fitted = fit_of(data, "--features", "Feed", "Idle", "--select")
    assert len(fitted.sample) == len(fitted.analysis.validation.errors) == 108

"""The solvers know a family only by its cost, so one that is defined here must work with all of them."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import special

from linreg_gui.fitting.estimators.entry import ESTIMATORS
from linreg_gui.model.descent import run_solver
from linreg_gui.model.design import Design
from linreg_gui.model.families import FAMILIES, family_for
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.logistic import LOGISTIC
from linreg_gui.model.least_squares import solve
from linreg_gui.model.likelihood.newton import NoMinimum, minimise
from linreg_gui.model.likelihood.problem import problem_of
from linreg_gui.model.run import SolverSettings, Status
from linreg_gui.model.solvers import ITERATIVE
from linreg_gui.wording.families import WORDS


def answers(rows=200):
    rng = np.random.default_rng(3)
    x = rng.normal([40, 0], [9, 0.1], (rows, 2))
    weights = rng.uniform(0.5, 2, rows)
    y = rng.random(rows) < special.expit(0.1 * (x[:, 0] - 42) - 6 * x[:, 1])
    return Design(x, y.astype(float), weights=weights / weights.mean())


@pytest.mark.parametrize("family", FAMILIES.values(), ids=lambda family: family.name)
def test_gradient_and_curvature_are_the_costs_derivatives(family):
    eta, y, step = np.linspace(-2, 2, 9), np.resize([0.0, 1.0], 9), 1e-5
    for function, derivative in ((family.cost, family.gradient), (family.gradient, family.curvature)):
        slope = (function(eta + step, y) - function(eta - step, y)) / (2 * step)
        np.testing.assert_allclose(derivative(eta, y), slope, atol=1e-8)


@pytest.mark.parametrize(
    ("asked", "target", "taken"),
    [("linear", [0, 1, 1], "linear_chance"), ("linear", [0, 1] * 20 + [2], "linear"), ("log", [1, 1], "log")],
)
def test_a_target_of_zeros_and_ones_is_a_chance(asked, target, taken):
    assert family_for(asked, np.array(target, dtype=float)).name == taken


def test_newtons_method_agrees_with_statsmodels_and_keeps_the_users_weights():
    design = answers()
    expected = sm.GLM(design.y, sm.add_constant(design.x), sm.families.Binomial(), var_weights=design.weights).fit(
        tol=1e-13
    )
    likelihood = problem_of(minimise(design, LOGISTIC))
    np.testing.assert_allclose(likelihood.coefficients(), expected.params, rtol=1e-10)
    assert likelihood.minimum_cost == pytest.approx(expected.deviance / (2 * design.rows))
    assert likelihood.design.row_weights is design.weights


def test_separated_answers_have_no_minimum():
    with pytest.raises(NoMinimum):
        minimise(Design(np.arange(8.0)[:, None], np.repeat([0.0, 1.0], 4)), LOGISTIC)


def test_no_statistic_can_be_taken_with_an_iterations_weights():
    design = answers()
    with pytest.raises(ValueError, match="wrong statistics"):
        solve(replace(design, iteration_weights=np.linspace(1, 2, design.rows)))


@pytest.mark.parametrize("solver", ITERATIVE)
def test_every_solver_descends_a_cost_that_is_not_quadratic(solver):
    likelihood = problem_of(minimise(answers(), LOGISTIC))
    if ITERATIVE[solver].is_stochastic:
        run = run_solver(likelihood, SolverSettings(solver, limit=60))
        assert run.excess < 0.01 * likelihood.minimum_cost < likelihood.start_cost - run.cost
    else:
        run = run_solver(likelihood, SolverSettings(solver))
        assert run.status == Status.CONVERGED
        np.testing.assert_allclose(run.coefficients, likelihood.coefficients(), rtol=1e-5)


@pytest.mark.parametrize("solver", ITERATIVE)
def test_the_fast_path_takes_the_same_steps_as_the_rows(solver):
    design, settings = answers(), SolverSettings(solver, limit=2)
    fast, by_rows = (run_solver(problem, settings) for problem in (solve(design), problem_of(minimise(design, LINEAR))))
    np.testing.assert_allclose(by_rows.history.thetas, fast.history.thetas, rtol=1e-9, atol=1e-12)
    np.testing.assert_allclose(by_rows.history.excess, fast.history.excess, rtol=1e-6, atol=1e-12)


def test_every_family_has_its_words_and_an_estimator():
    assert WORDS.keys() == FAMILIES.keys()
    assert all(any(estimator.suits(family) for estimator in ESTIMATORS) for family in FAMILIES.values())

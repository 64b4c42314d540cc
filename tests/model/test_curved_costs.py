"""The solvers on the logistic and Poisson costs, against textbook loops, and Newton's method on any."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import special

from linreg_gui.model.descent import run_solver
from linreg_gui.model.design import Design
from linreg_gui.model.families.logistic import LOGISTIC
from linreg_gui.model.families.poisson import POISSON
from linreg_gui.model.indicators import Indicators
from linreg_gui.model.least_squares import solve
from linreg_gui.model.likelihood.newton import best_fit
from linreg_gui.model.likelihood.problem import problem_of
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.run import DESCENT, NEWTON, Ending, SolverSettings, Status
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import ITERATIVE
from linreg_gui.model.surfaces import scaled_rows
from tests.landscapes import random_table, scaled

MEANS = {LOGISTIC: special.expit, POISSON: np.exp}
STANDARD = ScalingKind.STANDARD


def table(family, rows=300, level=0.0, seed=0):
    random = np.random.default_rng(seed)
    x, _ = random_table(rows, 3, seed)
    mean = MEANS[family](scaled(x) @ [level, 0.8, -0.5, 0.4])
    return Design(x, (random.random(rows) < mean if family is LOGISTIC else random.poisson(mean)).astype(float))


def problem(design, family):
    return problem_of(best_fit(design, family))


@pytest.mark.parametrize("family", MEANS)
@pytest.mark.parametrize("kind", [None, *PenaltyKind])
def test_descent_takes_the_textbooks_steps_and_ends_at_the_answer(family, kind):
    design = replace(table(family), penalty=kind and Penalty(kind, 0.03))
    run = run_solver(problem(design, family), SolverSettings(DESCENT))
    x, y, theta, strengths = scaled(design.x), design.y, np.zeros(4), np.array([0, 0.03, 0.03, 0.03])
    for _ in range(5):
        ridge = strengths * theta if kind == PenaltyKind.RIDGE else 0
        theta = theta - run.rate * ((MEANS[family](x @ theta) - y) @ x / len(y) + ridge)
        if kind == PenaltyKind.LASSO:
            theta = np.sign(theta) * np.maximum(np.abs(theta) - run.rate * strengths, 0)
    np.testing.assert_allclose(run.history.thetas[5], theta, atol=1e-12)
    mean = MEANS[family](x @ theta)
    losses = special.kl_div(y, mean) + (special.kl_div(1 - y, 1 - mean) if family is LOGISTIC else 0)
    cost = losses.mean() + (design.penalty.cost(theta[1:]) if kind else 0)
    assert run.minimum_cost + run.history.excess[5] == pytest.approx(cost, rel=1e-9)
    assert run.status == Status.CONVERGED


def test_newton_takes_the_textbooks_steps():
    design = table(LOGISTIC)
    run = run_solver(problem(design, LOGISTIC), SolverSettings(NEWTON))
    x, theta = scaled(design.x), np.zeros(4)
    for reached in run.history.thetas[1:]:
        chance = special.expit(x @ theta)
        theta = theta - np.linalg.solve(x.T * (chance * (1 - chance)) @ x, (chance - design.y) @ x)
        np.testing.assert_allclose(reached, theta, atol=1e-10)
    assert run.status == Status.CONVERGED and 3 <= run.iterations <= 7
    assert run.work == pytest.approx(run.iterations * (300 * 4**2 + 4**3) / (300 * 4))


@pytest.mark.parametrize("shape", [(50, 3), (4, 6), (20, 300)])
@pytest.mark.parametrize("start", [(), (3.0, -2.0)])
@pytest.mark.parametrize("penalty", [None, Penalty(PenaltyKind.RIDGE, 0.1)])
def test_newton_lands_on_a_line_in_one_step(shape, start, penalty):
    run = run_solver(solve(Design(*random_table(*shape), penalty=penalty)), SolverSettings(NEWTON, start=start))
    assert (run.status, run.iterations) == (Status.CONVERGED, 1)


@pytest.mark.parametrize("scaling", ScalingKind)
@pytest.mark.parametrize("family", MEANS)
def test_newton_finds_the_shortest_answer_of_dependent_columns(family, scaling):
    design = table(family)
    dependent = problem(replace(design, x=np.column_stack([design.x, 2 * design.x[:, 0]])), family)
    run = run_solver(dependent, SolverSettings(NEWTON, scaling))
    assert run.status == Status.CONVERGED and run.iterations < 10


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("solver", [DESCENT, "momentum", "cg", NEWTON])
def test_automatic_runs_converge_for_counts_in_the_thousands(solver, seed):
    design = table(POISSON, level=8, seed=seed)
    skewed = replace(design, x=np.column_stack([design.x[:, 1:], np.exp(scaled(design.x)[:, 1])]))
    assert run_solver(problem(skewed, POISSON), SolverSettings(solver)).status == Status.CONVERGED


def test_too_large_a_step_swings_on_the_logistic_cost_and_blows_up_poissons():
    answers, counts = problem(table(LOGISTIC), LOGISTIC), problem(table(POISSON), POISSON)
    stable = run_solver(answers, SolverSettings(DESCENT)).stable_rate
    assert run_solver(answers, SolverSettings(DESCENT, rate=0.95 * stable)).status == Status.CONVERGED
    for share in (1.05, 1e6):
        run = run_solver(answers, SolverSettings(DESCENT, rate=share * stable))
        assert run.reason == Ending.SWINGING and run.iterations < 300 and np.isfinite(run.coefficients).all()
    assert run_solver(counts, SolverSettings(DESCENT, rate=50.0)).status == Status.DIVERGED


@pytest.mark.parametrize("solver", ITERATIVE)
def test_no_run_converges_on_separated_answers(solver):
    # The two rows at 4 disagree, and keep a cost of ln 2 each.
    x, y = np.array([1.0, 2, 3, 4, 4, 5, 6, 7])[:, None], np.repeat([0.0, 1.0], 4)
    run = run_solver(problem(Design(x, y), LOGISTIC), SolverSettings(solver))
    assert run.minimum_cost == pytest.approx(np.log(2) / 4)
    assert run.reason in (Ending.NO_MINIMUM, Ending.STALLED) and run.iterations <= 100 and run.stable_rate is None


def test_a_long_table_is_sketched_around_its_own_minimum():
    whole = problem(table(LOGISTIC, rows=30_000), LOGISTIC)
    surface = whole.surface(STANDARD)
    assert surface.sketch.design.rows == 5000
    assert surface.sketch.excess(surface.origin) == pytest.approx(surface.excess(surface.origin), rel=0.05)
    assert run_solver(whole.sketch, SolverSettings(DESCENT)).status == Status.CONVERGED


@pytest.mark.parametrize("intercept", [True, False])
def test_codes_and_uncopied_rows_take_the_same_steps(intercept, monkeypatch):
    design = table(LOGISTIC)
    codes = Indicators(design.x, np.arange(3), [np.arange(300) % 3 + 3], 5)

    def steps(x):
        likelihood = problem(Design(x, design.y, intercept), LOGISTIC)
        return [run_solver(likelihood, SolverSettings(name, limit=2)).history.thetas for name in (DESCENT, NEWTON)]

    copied = steps(codes[:])
    monkeypatch.setattr(scaled_rows, "_MOST_NUMBERS_COPIED", 0)
    np.testing.assert_allclose(steps(codes), copied, atol=1e-9)
    np.testing.assert_allclose(steps(codes[:]), copied, atol=1e-9)

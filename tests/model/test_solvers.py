import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_gui.base.progress import Progress, watched
from linreg_gui.model.descent import run_solver
from linreg_gui.model.design import Design, predictions
from linreg_gui.model.least_squares import solve
from linreg_gui.model.run import SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import ITERATIVE
from tests.model.test_exact import ordinary, powers
from tests.oracle import exact_fit


def standardised(x):
    return np.column_stack([np.ones(len(x)), (x - x.mean(0)) / x.std(0, ddof=1)])


def gradient(x, y, theta):
    return x.T @ (x @ theta - y) / len(y)


def by_descent(x, y, rate):
    theta = np.zeros(x.shape[1])
    while True:
        theta = theta - rate * gradient(x, y, theta)
        yield theta


def by_momentum(x, y, rate):
    curvatures = np.linalg.svd(x, compute_uv=False) ** 2
    beta = (1 - np.sqrt(curvatures[-1] / curvatures[0])) ** 2
    theta = previous = np.zeros(x.shape[1])
    while True:
        theta, previous = theta - rate * gradient(x, y, theta) + beta * (theta - previous), theta
        yield theta


def by_conjugate_gradient(x, y, _):
    """Step k is the best θ among the first k Krylov directions."""
    directions = [x.T @ y]
    while True:
        span = np.linalg.qr(np.array(directions).T)[0]
        yield span @ np.linalg.lstsq(x @ span, y)[0]
        directions.append(x.T @ (x @ span[:, -1]))


def by_adam(x, y, rate):
    theta = mean = square = np.zeros(x.shape[1])
    for t in range(1, 1000):
        slope = gradient(x, y, theta)
        mean, square = 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope**2
        size = np.sqrt(square / (1 - 0.999**t)) + 1e-8 * np.sqrt(np.mean(y**2) / 2)
        theta = theta - rate / (1 + (t - 1) / 1000) * mean / (1 - 0.9**t) / size
        yield theta


def by_newton(x, y, _):
    """It has converged after one step."""
    yield -np.linalg.pinv(x.T @ x / len(y), rcond=1e-10) @ gradient(x, y, np.zeros(x.shape[1]))


def by_batches(size):
    def passes(x, y, rate):
        theta = np.zeros(x.shape[1])
        for done in range(1000):
            order = np.random.default_rng([0, done]).permutation(len(y))
            for start in range(0, len(y), size(len(y))):
                rows = order[start : start + size(len(y))]
                theta = theta - rate / (1 + done / 5) * x[rows].T @ (x[rows] @ theta - y[rows]) / size(len(y))
            yield theta

    return passes


RULES = {
    "gd": by_descent,
    "momentum": by_momentum,
    "cg": by_conjugate_gradient,
    "adam": by_adam,
    "newton": by_newton,
    "minibatch": by_batches(lambda rows: min(32, rows // 4)),
    "sgd": by_batches(lambda rows: 1),
}


@pytest.mark.parametrize("solver", ITERATIVE)
@pytest.mark.parametrize("shape", [(150, 8), (20, 300)])
def test_iterates_equal_a_direct_implementation(solver, shape):
    x, y = ordinary(4, *shape)
    x = x * 7 + 3
    run = run_solver(solve(Design(x, y)), SolverSettings(solver, limit=6))
    scaled = standardised(x)
    expected = np.array([theta for _, theta in zip(range(6), RULES[solver](scaled, y, run.rate), strict=False)])
    np.testing.assert_allclose(run.history.thetas[1:], expected, atol=1e-9)
    costs = ((expected @ scaled.T - y) ** 2).mean(axis=1) / 2
    np.testing.assert_allclose(run.history.excess[1:] + run.minimum_cost, costs, rtol=1e-8, atol=1e-20)


@settings(max_examples=15)
@given(st.integers(0, 2**32), st.sampled_from(list(ScalingKind)), st.booleans())
def test_every_batch_solver_converges_to_the_unique_answer(seed, scaling, intercept):
    x, y = ordinary(seed)
    theta, _ = exact_fit(x, y, intercept)
    system = solve(Design(x, y, intercept))
    for solver in ("gd", "momentum", "cg", "adam"):
        run = run_solver(system, SolverSettings(solver, scaling))
        assert run.status == "converged", solver
        np.testing.assert_allclose(run.coefficients, theta, rtol=1e-6, atol=1e-8)


@pytest.mark.parametrize("solver", ["minibatch", "sgd"])
@pytest.mark.parametrize("rows", [30, 2000, 100_000])
def test_stochastic_solvers_come_within_one_percent(solver, rows):
    x, y = ordinary(9, rows, 5)
    run = run_solver(solve(Design(x * 100, y * 1e4 + 1e5)), SolverSettings(solver))
    assert run.cost < 1.01 * run.minimum_cost


@pytest.mark.parametrize("solver", ["gd", "momentum", "cg", "adam"])
def test_dependent_columns_converge_to_the_same_predictions(solver):
    x, y = ordinary(3)
    x = np.column_stack([x, x[:, 0] + x[:, 1], np.full(25, 0.7)])
    system = solve(Design(x, y))
    run = run_solver(system, SolverSettings(solver))
    assert run.status == "converged"
    np.testing.assert_allclose(predictions(x, run.coefficients), y - system.solution.residuals, atol=1e-4)


@pytest.mark.parametrize("solver", ["gd", "momentum"])
def test_the_stable_rate_divides_convergence_from_divergence(solver):
    system = solve(Design(*ordinary(1)))
    limit = run_solver(system, SolverSettings(solver, limit=1)).stable_rate
    assert run_solver(system, SolverSettings(solver, rate=0.98 * limit)).status == "converged"
    diverged = run_solver(system, SolverSettings(solver, rate=1.02 * limit))
    assert diverged.status == "diverged"
    assert diverged.iterations < 2000
    assert np.isnan(diverged.coefficients).all()


@pytest.mark.parametrize("solver", ["gd", "momentum", "minibatch", "sgd", "adam"])
def test_an_absurd_rate_diverges_without_an_error(solver):
    assert run_solver(solve(Design(*ordinary(1))), SolverSettings(solver, rate=1e300)).status == "diverged"


def test_small_steps_are_not_taken_as_convergence():
    x, y = ordinary(1)
    run = run_solver(solve(Design(x * [1000, 1, 1], y)), SolverSettings("gd", "none", stop="step"))
    assert (run.status, run.reason) == ("stopped", "step")
    assert run.cost > 1.5 * run.minimum_cost


def test_a_stopped_run_reports_its_true_cost_even_when_the_minimum_is_far_out():
    years = np.arange(1985.0, 2025.0)
    x, products = powers(years, 8)
    y = np.sin(years / 5)
    run = run_solver(solve(Design(x, y, True, products)), SolverSettings("gd"))
    assert (run.status, run.iterations) == ("stopped", 100_000)
    assert run.cost == pytest.approx(np.mean((predictions(x, run.coefficients) - y) ** 2) / 2, rel=1e-8)
    assert len(run.history.iterations) <= 1500
    assert run.history.iterations[[0, 100, -1]].tolist() == [0, 100, 100_000]


def test_cancelling_keeps_what_was_reached():
    x, y = ordinary(1)
    system, progress = solve(Design(x * [1e4, 1, 1], y)), Progress()
    with watched(progress):
        run = run_solver(
            system, SolverSettings("gd", "none", limit=10**8), lambda _: setattr(progress, "cancelled", True)
        )
    assert (run.status, run.reason) == ("stopped", "user")
    assert run.history.iterations[-1] == run.iterations > 0

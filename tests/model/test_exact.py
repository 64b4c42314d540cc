import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.model.descent import run_solver
from linreg_gui.model.design import Design, predictions
from linreg_gui.model.inference import infer
from linreg_gui.model.least_squares import OutOfRange, rough_residuals, solve
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.run import SolverSettings
from linreg_gui.model.scaling import ScalingKind
from tests.oracle import digits, exact_fit

seeds = st.integers(0, 2**32)


def ordinary(seed, rows=25, features=3):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, features)).round(3)
    return x, (x @ rng.normal(size=features) + 2 + rng.normal(size=rows)).round(3)


def powers(values, degree):
    x = np.column_stack([values**power for power in range(1, degree + 1)])
    return x, {power - 1: (0,) * power for power in range(2, degree + 1)}


def assert_exact(x, y, intercept=True, products=None):
    system = solve(Design(x, y, intercept, products or {}))
    theta, errors = exact_fit(x, y, intercept, products)
    assert system.solution.unique
    assert digits(system.answer().coefficients, theta) >= 14
    assert digits(infer(system).std_errors, errors) >= 10
    return system


def scaled_pinv(x, y, scaling):
    spread = {"standard": x.std(0, ddof=1), "range": np.ptp(x, axis=0), "none": np.ones(x.shape[1])}[scaling]
    spread = np.where(np.ptp(x, axis=0) == 0, 1, spread)
    centre = x.mean(0) * (scaling != "none")
    theta = np.linalg.pinv(np.column_stack([np.ones(len(x)), (x - centre) / spread]), rcond=1e-11) @ y
    return np.append(theta[0] - theta[1:] / spread @ centre, theta[1:] / spread)


@given(seeds, st.lists(st.integers(-9, 9), min_size=3, max_size=3), st.sampled_from([0, 1e3, 4e9]), st.booleans())
def test_any_units_and_offsets_are_solved_to_the_last_digit(seed, exponents, offset, intercept):
    x, y = ordinary(seed)
    assert_exact((x + np.array([offset, 0, offset])) * 10.0 ** np.array(exponents), y, intercept)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [2, 5, 10])
def test_polynomials_in_calendar_years(degree, intercept):
    years = np.arange(1985.0, 2025.0)
    x, products = powers(years, degree)
    y = np.sin(years / 5) + np.random.default_rng(1).normal(size=40) / 10
    system = assert_exact(x, y, intercept, products)
    np.testing.assert_allclose(system.answer().predict(x), y - system.solution.residuals, atol=1e-10)


@given(seeds, st.integers(4, 12))
def test_nearly_identical_columns_are_fitted(seed, closeness):
    x, y = ordinary(seed)
    x[:, 2] = x[:, 0] + 10.0**-closeness * x[:, 2]
    assert_exact(x, y)


def test_product_of_a_timestamp():
    x, y = ordinary(3)
    x[:, 0] = 4.1e9 + 1000 * x[:, 0]
    x[:, 2] = x[:, 0] * x[:, 1]
    assert_exact(x, y, products={2: (0, 1)})


@given(
    seeds, st.sampled_from([1e-9, 0.3048, 1e9]), st.sampled_from([0, -273.15, 1e4]), st.sampled_from(list(ScalingKind))
)
def test_units_order_and_scaling_leave_predictions_and_p_values_alone(seed, unit, offset, scaling):
    x, y = ordinary(seed)
    theta, _ = exact_fit(x, y)
    rng = np.random.default_rng(seed)
    rows, columns = rng.permutation(len(y)), rng.permutation(3)
    changed = ((x + np.array([offset, 0, 0])) * [unit, 1, 1])[rows][:, columns]
    system = solve(Design(changed, y[rows]))
    found = predictions(changed, system.answer(scaling).coefficients)
    np.testing.assert_allclose(found, predictions(x, theta)[rows], atol=1e-9)
    np.testing.assert_allclose(infer(system).p[1:], infer(solve(Design(x, y))).p[1:][columns], rtol=1e-7)


@pytest.mark.parametrize(("intercept", "offset"), [(True, 4e9), (True, 9e5), (False, 1)])
def test_large_ordinary_data_takes_the_fast_path_and_stays_accurate(intercept, offset):
    x, y = ordinary(5, rows=21_000)
    x = x * [1000, 1, 1] + [offset, 3, 0]
    system = solve(Design(x, y, intercept))
    theta, errors = exact_fit(x, y, intercept)
    assert system.solution.path == "cholesky"
    assert digits(system.answer().coefficients, theta) >= 13
    assert digits(infer(system).std_errors, errors) >= 11


def test_large_ill_conditioned_data_takes_the_precise_path():
    x, y = ordinary(5, rows=21_000)
    x[:, 2] = x[:, 0] + 1e-7 * x[:, 2]
    assert assert_exact(x, y).solution.path == "qr"


DEPENDENT = {
    "duplicate": (lambda x: [x[:, 0]], (1, 4)),
    "other unit": (lambda x: [(x[:, 1] * 2.54).round(5)], (2, 4)),
    "constant": (lambda x: [np.full(len(x), 0.1)], (0, 4)),
    "zeros": (lambda x: [np.zeros(len(x))], (4,)),
    "sum in decimals": (lambda x: [(x[:, 0] + x[:, 2]).round(3)], (1, 3, 4)),
    "all indicators": (lambda x: [np.arange(len(x)) % 3 == level for level in range(3)], (0, 4, 5, 6)),
}


@pytest.mark.parametrize("scaling", list(ScalingKind))
@pytest.mark.parametrize("kind", DEPENDENT)
@pytest.mark.parametrize("rows", [25, 30_000])
def test_dependent_columns_give_the_shortest_answer_and_are_named(kind, scaling, rows):
    x, y = ordinary(7, rows)
    extra, involved = DEPENDENT[kind]
    x = np.column_stack([x, *extra(x)])
    system = solve(Design(x, y))
    assert system.solution.dependencies == (involved,)
    assert np.flatnonzero(np.isnan(infer(system).p)).tolist() == list(involved)
    np.testing.assert_allclose(system.answer(scaling).coefficients, scaled_pinv(x, y, scaling), atol=1e-10)


@given(seeds, st.sampled_from([1e-9, 1, 1e9]), st.sampled_from([0, 1e3, 4e9]))
def test_the_rank_does_not_depend_on_units_or_offsets(seed, unit, offset):
    x, y = ordinary(seed)
    x[:, 0] = (x[:, 0] + offset).round(3)
    x = np.column_stack([x, (x[:, 0] + x[:, 1]).round(3) * unit])
    solution = solve(Design(x, y)).solution
    assert solution.rank == 4
    assert set(solution.dependencies[0]) - {0} == {1, 2, 4}


def test_a_column_that_varies_only_by_rounding_is_constant():
    x, y = ordinary(2)
    noisy = np.column_stack([x, np.where(np.arange(25) % 2, 0.3, 0.1 + 0.2)])
    np.testing.assert_allclose(solve(Design(noisy, y)).answer().coefficients, [*exact_fit(x, y)[0], 0], atol=1e-12)


@pytest.mark.parametrize("scaling", list(ScalingKind))
@pytest.mark.parametrize(("features", "repeated"), [(9, False), (400, False), (9, True), (400, True)])
def test_more_features_than_rows(scaling, features, repeated):
    x, y = ordinary(11, rows=6, features=features)
    x = x * np.linspace(1, 50, features) + 20
    if repeated:
        x[5] = x[4]
    system = solve(Design(x, y))
    assert system.solution.rank == 6 - repeated
    np.testing.assert_allclose(system.answer(scaling).coefficients, scaled_pinv(x, y, scaling), atol=1e-10)
    _, determined = system.solution.space.reach(np.array([(x[0] + x[1]) / 2, x[0] + 1]))
    assert determined.tolist() == [True, False]


@pytest.mark.parametrize("scaling", list(ScalingKind))
def test_more_powers_than_distinct_years_still_predicts_the_rows(scaling):
    x, products = powers(np.array([2001.0, 2002, 2002, 2004]), 6)
    answer = solve(Design(x, np.array([3.0, 1, 2, 7]), True, products)).answer(scaling)
    np.testing.assert_allclose(answer.predict(x), [3, 1.5, 1.5, 7])


def test_a_million_features_fit_in_less_than_one_more_copy():
    rng = np.random.default_rng(0)
    x, y = rng.random((100, 1_000_000)), rng.normal(size=100) + 1
    tracemalloc.start()
    system = solve(Design(x, y))
    runs = [run_solver(system, SolverSettings(solver)) for solver in ("normal", "gd")]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < x.nbytes
    assert [run.status for run in runs] == ["exact", "converged"]
    for run in runs:
        np.testing.assert_allclose(predictions(x, run.coefficients), y, atol=1e-5)


@pytest.mark.parametrize("size", [1e200, 1e-200])
def test_numbers_that_cannot_be_squared_are_refused(size):
    x, y = ordinary(1)
    with pytest.raises(OutOfRange) as caught:
        solve(Design(x * [1, size, 1], y))
    assert caught.value.column == 1


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("is_weighted", [True, False])
def test_the_rough_fit_of_very_wide_data_is_the_same_ridge(intercept, is_weighted):
    rng = np.random.default_rng(0)
    weights = rng.uniform(0.5, 2, 30)
    design = Design(
        rng.normal(3, 2, (30, 450)),
        rng.normal(5, 1, 30),
        intercept,
        weights=weights / weights.mean() if is_weighted else None,
    )
    ridge = solve(replace(design, penalty=Penalty(PenaltyKind.RIDGE, 1e-3)))
    np.testing.assert_allclose(rough_residuals(design), ridge.solution.residuals, rtol=1e-5, atol=1e-10)

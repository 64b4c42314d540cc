"""Maximum likelihood and Firth's penalty, against 60-digit arithmetic, statsmodels and a general minimiser."""

from dataclasses import replace
from decimal import Decimal, localcontext

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, special, stats

from linreg_gui.model.design import Design
from linreg_gui.model.families.logistic import LOGISTIC
from linreg_gui.model.families.poisson import POISSON
from linreg_gui.model.inference import infer
from linreg_gui.model.likelihood import head_start
from linreg_gui.model.likelihood.newton import best_fit
from linreg_gui.model.likelihood.problem import problem_of
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.scaling import ScalingKind
from tests.oracle import digits, exact_rows

X = np.random.default_rng(0).normal(size=(200, 2))
FAMILIES = pytest.mark.parametrize("family", [LOGISTIC, POISSON], ids=lambda family: family.name)
PEERS = {LOGISTIC: sm.families.Binomial(), POISSON: sm.families.Poisson()}


def outcomes(family, eta):
    random = np.random.default_rng(1)
    drawn = random.poisson(np.exp(eta)) if family is POISSON else random.random(len(eta)) < special.expit(eta)
    return drawn.astype(float)


def precise_fit(family, design, start):
    """Newton's method in decimals of 60 digits."""
    with localcontext(prec=60):
        rows = [
            [Decimal(v.numerator) / v.denominator for v in row] for row in exact_rows(design.x, True, design.products)
        ]
        x, y, theta = np.array(rows), np.array([*map(Decimal, design.y)]), np.array([*map(Decimal, start)])
        for _ in range(6):
            means = np.array([eta.exp() if family is POISSON else 1 / (1 + (-eta).exp()) for eta in x @ theta])
            weights = means if family is POISSON else means * (1 - means)
            work = np.column_stack([(x.T * weights) @ x, x.T @ (y - means)])
            for at in range(len(work)):
                work[at] /= work[at, at]
                others = np.arange(len(work)) != at
                work[others] -= np.outer(work[others, at], work[at])
            theta = theta + work[:, -1]
        return theta.astype(float)


YEARS = np.round(2000 + 8 * X[:, 0])
AWKWARD = {
    "plain": Design(X, X[:, 0]),
    "badly scaled": Design(X * [1e9, 1e-7] + [1e12, 0], X[:, 0]),
    "nearly dependent": Design(np.column_stack([X[:, 0], X[:, 0] + 1e-7 * X[:, 1]]), X[:, 0]),
    "a cubic in years": Design(YEARS[:, None] ** [1, 2, 3], X[:, 0], products={1: (0, 0), 2: (0, 0, 0)}),
}


@FAMILIES
@pytest.mark.parametrize("kind", AWKWARD)
def test_coefficients_have_ten_digits(family, kind):
    design = replace(AWKWARD[kind], y=outcomes(family, 0.3 + X @ [0.8, -0.4]))
    coefficients = best_fit(design, family).answer().coefficients
    assert digits(coefficients, precise_fit(family, design, coefficients)) >= 10


def test_a_first_step_that_overshoots_is_cut_back():
    y = outcomes(POISSON, 8 + X @ [0.3, -0.2])
    design = Design(sm.add_constant(X), y, intercept=False)
    expected = sm.GLM(y, design.x, PEERS[POISSON]).fit(tol=1e-12).params
    np.testing.assert_allclose(best_fit(design, POISSON).answer().coefficients, expected, rtol=1e-9)


def test_counted_rows_give_the_errors_of_repeated_ones():
    y, counts = outcomes(LOGISTIC, X @ [1, -1]), np.random.default_rng(2).integers(1, 5, len(X))
    peer = sm.Logit(np.repeat(y, counts), sm.add_constant(np.repeat(X, counts, axis=0))).fit(disp=0, tol=1e-13)
    inference = infer(best_fit(Design(X, y, weights=counts / counts.mean(), count=counts.sum()), LOGISTIC))
    np.testing.assert_allclose([inference.std_errors, inference.p], [peer.bse, peer.pvalues], rtol=1e-7)
    assert inference.r2 == pytest.approx(peer.prsquared)


@FAMILIES
def test_a_long_table_gets_a_head_start_and_the_same_answer(family, monkeypatch):
    x = np.random.default_rng(3).normal(size=(6000, 3)) * [1, 50, 0.01] + [0, 2000, 0]
    design = Design(x, outcomes(family, stats.zscore(x) @ [0.5, -0.3, 0.2] - 1))
    monkeypatch.setattr(head_start, "_PART_ROWS", 1000)
    fit, peer = best_fit(design, family), sm.GLM(design.y, sm.add_constant(x), PEERS[family]).fit(tol=1e-13)
    np.testing.assert_allclose(fit.answer().coefficients, peer.params, rtol=1e-10)
    near = head_start.refined(design, best_fit(head_start.part_of(design), family))
    np.testing.assert_allclose(near, fit.linear_predictor, atol=1e-6)


@FAMILIES
@pytest.mark.parametrize("kind", PenaltyKind)
def test_a_penalised_fit_meets_the_conditions_for_a_minimum(family, kind):
    y, strength = outcomes(family, X @ [1, 0]), 0.2
    coefficients = best_fit(Design(X * 7, y, penalty=Penalty(kind, strength)), family).answer().coefficients
    means = family.inverse_link(coefficients[0] + X * 7 @ coefficients[1:])
    downhill, theta = (y - means) @ stats.zscore(X, ddof=1) / len(y), coefficients[1:] * 7 * X.std(0, ddof=1)
    assert means.mean() == pytest.approx(y.mean()) and theta[0] > 0
    if kind == PenaltyKind.RIDGE:
        np.testing.assert_allclose(downhill, strength * theta)
    else:
        assert downhill[0] == pytest.approx(strength) and abs(downhill[1]) < strength and theta[1] == 0


def dispersion_of(family, x, y):
    """Pearson's, around the mean of each of the two groups."""
    if family is LOGISTIC:
        return 1
    others = y[x[:, 1] == 0]
    return ((others - others.mean()) ** 2).sum() / others.mean() / (len(y) - 2)


def penalised_cost(family, x, y, theta):
    means = special.expit(x @ theta) if family is LOGISTIC else np.exp(x @ theta)
    weights = means * (1 - means) if family is LOGISTIC else means
    likelihood = stats.bernoulli.logpmf(y, means) if family is LOGISTIC else stats.poisson.logpmf(y, means)
    return -likelihood.sum() / dispersion_of(family, x, y) - np.linalg.slogdet((x.T * weights) @ x)[1] / 2


def lowest(cost, start):
    return optimize.minimize(cost, start, method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-12})


RARE = (np.arange(40) < 4) * 1.0
SEPARATED = {
    "wholly": (LOGISTIC, X[:40, :1], (X[:40, 0] > 0) * 1.0),
    "by a rare level": (LOGISTIC, RARE[:, None], outcomes(LOGISTIC, X[:40, 0]) * (1 - RARE)),
    "a level of zeros": (POISSON, RARE[:, None], outcomes(POISSON, X[:40, 0] + 1) * (1 - RARE)),
}


@pytest.mark.parametrize("kind", SEPARATED)
def test_separated_answers_get_firths_estimates_tests_and_intervals(kind):
    family, x, y = SEPARATED[kind]
    fit, ones = best_fit(Design(x, y), family), sm.add_constant(x)
    best = lowest(lambda theta: penalised_cost(family, ones, y, theta), [0, 0])

    def deviance(slope):
        return 2 * (lowest(lambda level: penalised_cost(family, ones, y, [*level, slope]), [0.1]).fun - best.fun)

    np.testing.assert_allclose(fit.answer().coefficients, best.x, atol=1e-5)
    slope = fit.firth.space.expanded[1]
    assert fit.firth.deviance_without((slope / np.linalg.norm(slope))[:, None]) == pytest.approx(deviance(0), 1e-5)
    low, high = fit.firth.bound(slope, -1.96), fit.firth.bound(slope, 1.96)
    assert low < best.x[1] < high
    assert [deviance(low), deviance(high)] == pytest.approx([1.96**2] * 2, 1e-3)


def test_a_far_row_on_the_right_side_is_no_separation():
    x, y = np.append(X[:, 0], 1e6)[:, None], np.append(outcomes(LOGISTIC, X[:, 0]), 1)
    fit = best_fit(Design(x, y), LOGISTIC)
    assert fit.firth is None
    np.testing.assert_allclose(fit.answer().coefficients, sm.Logit(y[:-1], sm.add_constant(x[:-1])).fit(disp=0).params)


@pytest.mark.parametrize("level", [-1.5, 2], ids=["steepest at the start", "steepest at the minimum"])
def test_the_steepest_curvature_holds_at_both_ends_of_the_way(level):
    y = outcomes(POISSON, level + X @ [0.3, -0.2])
    peer = sm.GLM(y, sm.add_constant(stats.zscore(X, ddof=1)), sm.families.Poisson())
    hessians = [-peer.hessian(theta) / len(y) for theta in (np.zeros(3), peer.fit(tol=1e-12).params)]
    surface = problem_of(best_fit(Design(X, y), POISSON)).surface(ScalingKind.STANDARD)
    assert surface.steepest == pytest.approx(np.linalg.eigvalsh(hessians).max())

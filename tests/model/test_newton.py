"""Costs whose curvature changes along the way."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from linreg_gui.model.design import Design
from linreg_gui.model.families.base import Family
from linreg_gui.model.newton import minimise
from linreg_gui.model.scaling import ScalingKind

X = np.random.default_rng(0).normal(size=(200, 2))


class Poisson(Family):
    name, is_quadratic = "poisson", False

    def cost(self, eta, y):
        return np.exp(eta) - y * eta

    def gradient(self, eta, y):
        return np.exp(eta) - y

    def curvature(self, eta, y):
        return np.exp(eta)


def counts(level):
    return np.random.default_rng(1).poisson(np.exp(level + X @ [0.3, -0.2])).astype(float)


def test_a_first_step_that_overshoots_is_cut_back():
    """From zero, a full step toward counts of 3,000 lands at exp(3000)."""
    y = counts(8)
    expected = sm.GLM(y, sm.add_constant(X), sm.families.Poisson()).fit(tol=1e-12).params
    np.testing.assert_allclose(minimise(Design(X, y), Poisson()).coefficients(), expected, rtol=1e-9)


@pytest.mark.parametrize("level", [-1.5, 2], ids=["steepest at the start", "steepest at the minimum"])
def test_the_steepest_curvature_holds_at_both_ends_of_the_way(level):
    y = counts(level)
    peer = sm.GLM(y, sm.add_constant(stats.zscore(X, ddof=1)), sm.families.Poisson())
    hessians = [-peer.hessian(theta) / len(y) for theta in (np.zeros(3), peer.fit(tol=1e-12).params)]
    surface = minimise(Design(X, y), Poisson()).surface(ScalingKind.STANDARD)
    assert surface.steepest == pytest.approx(np.linalg.eigvalsh(hessians).max())

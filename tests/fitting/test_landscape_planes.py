"""The planes that landscapes are drawn over, against costs worked out from the rows."""

import numpy as np
import pytest

from linreg_gui.fitting.lab.landscape import Plane
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.run import SolverSettings, Status
from linreg_gui.model.scaling import ScalingKind
from tests.landscapes import lab_of, random_table, scaled


def costs(x, y, thetas):
    return ((thetas @ x.T - y) ** 2).mean(axis=-1) / 2


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scaling", [ScalingKind.NONE, ScalingKind.STANDARD])
def test_the_drawn_path_is_gradient_descent_on_the_drawn_contours(scaling, seed):
    x, y = random_table(30, 4, seed)
    lab = lab_of(x, y)
    run = lab.made(SolverSettings("gd", scaling, limit=10, start=(1.0, -2.0, 0.5, 0.1, 0.3)))
    landscape = lab.landscape(scaling, (1, 2))
    path = landscape.place(run.history.thetas)
    slopes = landscape.hessian @ (path - landscape.minimum[:, None])
    np.testing.assert_allclose(np.diff(path), -run.rate * slopes[:, :-1], rtol=1e-4, atol=1e-13)
    matrix = np.column_stack([np.ones(30), x]) if scaling == ScalingKind.NONE else scaled(x)
    assert landscape.elongation == pytest.approx(np.linalg.cond(matrix), rel=1e-5)


def test_over_two_chosen_coefficients_a_contour_has_the_lowest_cost_that_the_others_allow():
    x, y = random_table(30, 4)
    lab, matrix = lab_of(x, y), scaled(x)
    ring = lab.landscape(ScalingKind.STANDARD, (1, 3), by_pair=True).contour(2)
    left_over = y[:, None] - matrix[:, [1, 3]] @ ring
    lowest = np.linalg.lstsq(matrix[:, [0, 2, 4]], left_over)[1] / 60
    np.testing.assert_allclose(lowest, lab.minimum_cost + 2)


@pytest.mark.parametrize("shape", [(30, 2), (30, 4), (6, 9)])
@pytest.mark.parametrize("kind", PenaltyKind)
def test_contours_count_the_penalty(kind, shape):
    x, y = random_table(*shape)
    lab = lab_of(x, y, penalty=Penalty(kind, 0.3))
    landscape = lab.landscape(ScalingKind.STANDARD, (1, 2))
    thetas = landscape.surface.minimum + (landscape.contour(2).T - landscape.minimum) @ landscape.directions
    charged = np.abs(thetas[:, 1:]) if kind == PenaltyKind.LASSO else thetas[:, 1:] ** 2 / 2
    np.testing.assert_allclose(costs(scaled(x), y, thetas) + 0.3 * charged.sum(axis=1) - lab.minimum_cost, 2, rtol=0.03)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shape", [(4, 5), (6, 40), (30, 3)])
def test_every_best_answer_is_on_the_line_and_descent_from_zero_ends_at_pinv(shape, seed):
    x, y = random_table(*shape, seed)
    x = np.column_stack([x, x[:, 0] + x[:, 1]])
    start = tuple(np.random.default_rng(seed).normal(size=x.shape[1] + 1))
    lab = lab_of(x, y, SolverSettings("adam"), SolverSettings("gd", start=start))
    landscape, pinv = lab.landscape(ScalingKind.STANDARD, (1, 2)), np.linalg.pinv(scaled(x), rcond=1e-10) @ y
    assert landscape.plane == Plane.ANSWERS
    np.testing.assert_allclose(landscape.minimum, [0, np.linalg.norm(pinv)], atol=1e-7)
    line = pinv + np.outer([-50, 7], landscape.axes[0])
    np.testing.assert_allclose(costs(scaled(x), y, line), costs(scaled(x), y, pinv), atol=1e-8)
    assert [run.status for _, run in lab.descents] == [Status.CONVERGED] * 3
    ends = np.array([run.history.thetas[-1] for _, run in lab.descents])
    across, up = landscape.place(ends)
    np.testing.assert_allclose(up, landscape.minimum[1], rtol=1e-4)
    assert across[0] == pytest.approx(0, abs=1e-6)
    assert (np.abs(across[1:]) > 0.5 * np.linalg.norm(ends[1:] - pinv, axis=1)).all()

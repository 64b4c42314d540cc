"""Ridge and lasso by the textbook's formulas: their costs, their worth in parameters, and the choice of strength."""

from functools import partial

import numpy as np
import pytest

from linreg_gui.model.design import Design
from linreg_gui.model.inference import infer
from linreg_gui.model.least_squares import solve
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.strength import strength_path

close = partial(np.testing.assert_allclose, rtol=1e-7)

ROWS, STRENGTH = 60, 0.3
X = np.random.default_rng(0).normal(5, [1, 2, 3], (ROWS, 3))
Y = X @ [1, -0.5, 0] + np.random.default_rng(1).normal(size=ROWS)
Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
CHARGES = {PenaltyKind.RIDGE: lambda slopes: slopes @ slopes / 2, PenaltyKind.LASSO: lambda slopes: sum(abs(slopes))}


def ridge_predictions(training, held_out, strength):
    x, y = X[training], Y[training]
    mean, sd = x.mean(axis=0), x.std(axis=0, ddof=1)
    z = (x - mean) / sd
    theta = np.linalg.solve(z.T @ z + len(y) * strength * np.eye(3), z.T @ y)
    return y.mean() + (X[held_out] - mean) / sd @ theta


@pytest.mark.parametrize("kind", PenaltyKind)
def test_the_cost_holds_the_penalty_everywhere(kind):
    def cost(theta):
        return np.mean((Y - theta[0] - Z @ theta[1:]) ** 2) / 2 + STRENGTH * CHARGES[kind](theta[1:])

    system = solve(Design(X, Y, penalty=Penalty(kind, STRENGTH)))
    surface = system.surface(ScalingKind.STANDARD)
    close(system.minimum_cost, cost(surface.minimum))
    near_each_end = np.array([[0.1, 0.2, -0.1, 0.1], surface.minimum + 0.1])
    close(system.minimum_cost + surface.excess(near_each_end), [cost(theta) for theta in near_each_end])


def test_ridge_is_worth_the_trace_of_its_hat_matrix():
    trace = 1 + np.trace(Z @ np.linalg.solve(Z.T @ Z + ROWS * STRENGTH * np.eye(3), Z.T))
    system = solve(Design(X, Y, penalty=Penalty(PenaltyKind.RIDGE, STRENGTH)))
    close(infer(system).anova.residual_df, ROWS - trace)


@pytest.mark.parametrize("is_forward", [False, True])
def test_the_strength_is_the_largest_within_one_standard_error_of_the_best(is_forward):
    folds = np.arange(ROWS) // 12
    path = strength_path(Design(X, Y), PenaltyKind.RIDGE, folds, is_forward)
    if is_forward:
        splits = [(folds < fold, folds == fold) for fold in range(1, 5)]
    else:
        splits = [(folds != fold, folds == fold) for fold in range(5)]
    errors = np.array(
        [
            [
                np.mean((Y[held_out] - ridge_predictions(training, held_out, strength)) ** 2)
                for strength in path.strengths
            ]
            for training, held_out in splits
        ]
    )
    mean = errors.mean(axis=0)
    best = mean.argmin()
    allowed = mean[best] + errors[:, best].std(ddof=1) / np.sqrt(len(splits))
    close(path.errors, np.sqrt(mean))
    assert path.chosen == path.strengths[mean <= allowed].max() > path.strengths[best]

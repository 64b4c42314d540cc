"""Every solver, from a start of its own, against a textbook loop over the rows."""

import numpy as np
import pytest

from linreg_gui.fitting.lab.starts import GLIMPSED_STEPS, glimpse
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.run import SolverSettings, Status
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import ITERATIVE
from tests.landscapes import lab_of, random_table, scaled

STEPS, RATE, CARRY, STRENGTH = 3, 0.02, 0.6, 0.4


def shrunk(theta, amount):
    return np.append(theta[0], np.sign(theta[1:]) * np.maximum(np.abs(theta[1:]) - amount, 0))


def textbook(solver, x, y, theta, lasso):
    def gradient(theta, rows=slice(None)):
        return x[rows].T @ (x[rows] @ theta - y[rows])

    count, thetas = len(y), [theta]
    speed = mean = square = np.zeros_like(theta)
    direction = downhill = -gradient(theta) / count
    for step in range(STEPS):
        slope = gradient(theta) / count
        if solver == "newton":
            return np.array([theta, theta - np.linalg.pinv(x.T @ x / count, rcond=1e-10) @ slope])
        if solver == "gd":
            theta = shrunk(theta - RATE * slope, RATE * lasso)
        elif solver == "momentum":
            theta = shrunk(theta + CARRY * speed - RATE * slope, RATE * lasso)
            speed = theta - thetas[-1]
        elif solver == "cg":
            theta = theta + downhill @ downhill / np.mean((x @ direction) ** 2) * direction
            before, downhill = downhill, -gradient(theta) / count
            direction = downhill + downhill @ downhill / (before @ before) * direction
        elif solver == "adam":
            mean, square = 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope**2
            move = mean / (1 - 0.9 ** (step + 1)) / np.sqrt(square / (1 - 0.999 ** (step + 1)))
            theta = theta - RATE / (1 + step / 1000) * move
        else:
            size = {"sgd": 1, "minibatch": count // 4}[solver]
            order, rate = np.random.default_rng([0, step]).permutation(count), RATE / (1 + step / 5)
            for rows in order.reshape(-1, size):
                theta = theta - rate * gradient(theta, rows) / size
                if solver == "minibatch":
                    theta = shrunk(theta, rate * lasso)
            # Stochastic descent applies the penalty once to a group of rows, which here is all of them.
            if solver == "sgd":
                theta = shrunk(theta, rate * lasso * count)
        thetas.append(theta)
    return np.array(thetas)


CASES = [(solver, 0) for solver in ITERATIVE] + [(name, STRENGTH) for name in ITERATIVE if ITERATIVE[name].takes_lasso]


@pytest.mark.parametrize("shape", [(24, 3), (8, 12)], ids=["tall", "wide"])
@pytest.mark.parametrize(("solver", "lasso"), CASES)
def test_a_run_takes_the_textbook_steps_from_its_start(solver, lasso, shape):
    x, y = random_table(*shape)
    start = np.random.default_rng(1).normal(0, 3, shape[1] + 1)
    settings = SolverSettings(solver, rate=RATE, limit=STEPS, carry=CARRY, start=tuple(start))
    run = lab_of(x, y, penalty=Penalty(PenaltyKind.LASSO, lasso) if lasso else None).made(settings)
    np.testing.assert_allclose(run.history.thetas, textbook(solver, scaled(x), y, start, lasso), atol=1e-5)


def test_a_glimpse_is_the_beginning_of_the_run_itself():
    lab = lab_of(*random_table(24, 3))
    slow = SolverSettings("gd", ScalingKind.NONE, limit=1000, start=(1.0, 2.0))
    brief = glimpse(lab, slow, seconds=60)
    assert (brief.status, brief.iterations, brief.settings) == (Status.RUNNING, GLIMPSED_STEPS, slow)
    np.testing.assert_array_equal(brief.history.thetas[:100], lab.made(slow).history.thetas[:100])
    assert glimpse(lab, SolverSettings("cg", start=(1.0,)), seconds=60).status == Status.CONVERGED
    late = glimpse(lab, slow, seconds=-1)
    assert (late.status, late.history.thetas.tolist()) == (Status.RUNNING, [[1, 2, 0, 0]])

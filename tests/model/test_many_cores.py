"""Work that is shared among the cores, and penalised fits that never form a square of the columns."""

import os
import subprocess
import sys
import threading

import numpy as np
import pytest

from linreg_gui.base.cores import on_all_cores
from linreg_gui.base.progress import Cancelled, Progress, checkpoint, watched
from linreg_gui.model.design import Design, row_by_row, summed
from linreg_gui.model.least_squares import solve
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.scaling import ScalingKind


def test_every_row_is_taken_once_and_by_another_thread():
    rows, threads = np.arange(300_007.0), set()

    def total_of(part):
        threads.add(threading.current_thread())
        return rows[part].sum()

    assert summed(total_of, len(rows), 20) == 300_007 * 300_006 / 2
    assert threading.current_thread() not in threads
    np.testing.assert_array_equal(row_by_row(lambda part: 2 * rows[part], len(rows), 20), 2 * rows)


def test_a_fit_has_the_same_digits_on_any_number_of_cores(monkeypatch):
    rng = np.random.default_rng(0)
    x = rng.normal(5, 2, (120_000, 20))
    y = x @ rng.normal(size=20) + rng.normal(size=len(x))
    fits = []
    for cores in (1, 3, 16):
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        fits.append(solve(Design(x, y)).coefficients().tolist())
    assert fits[0] == fits[1] == fits[2]
    assert fits[0] == pytest.approx(np.linalg.lstsq(np.column_stack([np.ones(len(x)), x]), y)[0], rel=1e-9)


def test_shared_work_is_cancelled_with_its_job():
    progress, finished = Progress(), []

    def work(part):
        progress.cancelled = True
        checkpoint()
        finished.append(part)

    with watched(progress), pytest.raises(Cancelled):
        on_all_cores(work, range(4))
    assert finished == []


def test_blas_is_held_to_one_thread_before_numpy_is_loaded():
    code = "import os, sys, linreg_gui; print(os.environ['OPENBLAS_NUM_THREADS'], 'numpy' in sys.modules)"
    environment = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["1", "False"]


def very_wide(kind, intercept):
    rng = np.random.default_rng(1)
    x = rng.normal(1, rng.uniform(0.5, 3, 450), (30, 450))
    weights = rng.uniform(0.5, 2, 30)
    y = x[:, :3] @ [3, -2, 1] + rng.normal(size=30)
    return Design(x, y, intercept, weights=weights / weights.mean(), penalty=Penalty(kind, 0.2))


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("kind", PenaltyKind)
def test_a_very_wide_penalised_fit_meets_the_conditions_for_a_minimum(kind, intercept):
    design = very_wide(kind, intercept)
    coefficients = solve(design).coefficients()
    slopes, level = coefficients[int(intercept) :], coefficients[0] * intercept
    mean = np.average(design.x, axis=0, weights=design.weights)
    sd = np.sqrt(design.weights @ (design.x - mean) ** 2 / 29)
    pull = design.weights * (design.y - level - design.x @ slopes) @ design.x / sd / 30
    if kind == PenaltyKind.RIDGE:
        assert pull == pytest.approx(0.2 * slopes * sd, abs=1e-9)
    else:
        assert 0 < np.count_nonzero(slopes) <= 30
        assert pull[slopes != 0] == pytest.approx(0.2 * np.sign(slopes[slopes != 0]), abs=1e-8)
        assert np.abs(pull).max() <= 0.2 + 1e-8


@pytest.mark.parametrize("scaling", ScalingKind)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("kind", PenaltyKind)
def test_its_surface_has_the_curvatures_of_the_whole_hessian(kind, intercept, scaling):
    design = very_wide(kind, intercept)
    surface = solve(design).surface(scaling)
    scaled = surface.scaling.apply(design.x)
    hessian = scaled.T * design.weights @ scaled / 30
    if kind == PenaltyKind.RIDGE:
        hessian += np.diag(surface.ridge)
    assert surface.spectrum == pytest.approx(np.linalg.eigvalsh(hessian), abs=1e-9)
    theta = np.cos(np.arange(design.unknowns))
    assert surface.gradient(theta) == pytest.approx(hessian @ theta - design.weights * design.y @ scaled / 30)

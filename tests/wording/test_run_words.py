"""Runs are told apart, their labels are true, and every fix that is offered helps."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.model.run import SolverSettings, Status, StopRule
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.model import KeptRun
from linreg_gui.wording.pair import pair_listing
from linreg_gui.wording.run_labels import ending_text
from linreg_gui.wording.run_names import telling_names
from linreg_gui.wording.runs import run_fixes, run_name, settings_text
from tests.helpers import as_csv, flats, results_of

UNSCALED = ScalingKind.NONE


def kept_runs(*settings):
    return [KeptRun(number, chosen) for number, chosen in enumerate(settings, 1)]


def random_lab(seed):
    random = np.random.default_rng(seed)
    x = random.standard_normal((40, 3)) + random.standard_normal((40, 1)) * random.uniform(0, 2)
    x = x * 10 ** random.uniform(-0.5, 0.5, 3) + random.uniform(0, 2, 3)
    y = (x @ random.standard_normal(3) + random.standard_normal(40) + 5) * 10 ** random.uniform(-1, 2)
    return results_of(as_csv(a=x[:, 0], b=x[:, 1], c=x[:, 2], Price=y)).lab


@pytest.mark.parametrize(
    "changes, names",
    [
        ([{"rate": 0.1}, {"rate": 0.5}, {}], ["α 0.1", "α 0.5", "automatic α"]),
        ([{"rate": 0.1001}, {"rate": 0.1002}], ["α 0.1001", "α 0.1002"]),
        ([{"scaling": UNSCALED, "limit": 9}, {"limit": 9}], ["Unscaled", "Standard"]),
        ([{"carry": 0.5}, {"carry": 0.9999}], ["β 0.5", "β 0.9999"]),
        ([{"start": (1.0, 2.0)}, {}], ["moved start", "from zero"]),
        ([{"start": (1.0, 2.0)}, {"start": (1.0, 3.0)}], ["from (1; 2)", "from (1; 3)"]),
        ([{}, {"solver": "adam"}], ["Momentum", "Adam"]),
    ],
)
def test_names_tell_only_what_differs(changes, names):
    runs = kept_runs(*(replace(SolverSettings("momentum"), **change) for change in changes))
    assert list(telling_names(runs).values()) == names
    assert all(run_name(kept, among=runs).startswith(name) for kept, name in zip(runs, names, strict=True))


def test_runs_that_the_user_named_alike_still_differ():
    runs = [replace(kept, name="Mine") for kept in kept_runs(SolverSettings("gd"), SolverSettings("adam"))]
    assert len(set(telling_names(runs).values())) == 2


def test_beta_and_the_start_are_told_with_the_settings_and_side_by_side():
    lab = results_of(as_csv(**flats())).lab
    runs = kept_runs(SolverSettings("momentum", carry=0.5, start=(1.0, 2.0)), SolverSettings("momentum", carry=0.25))
    first, second = ((kept, lab.made(kept.settings)) for kept in runs)
    assert "β 0.5, from (1; 2)" in settings_text(first[1])
    listing, differing = pair_listing(lab.sample.spec, first, second)
    marked = [listing.rows[at] for at in differing]
    assert ["Momentum β", "0.5", "0.25"] in marked and ["Starting point", "(1; 2)", "0"] in marked


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("solver", ["gd", "momentum"])
def test_a_rate_that_is_called_too_small_is_slower_than_the_automatic_one(seed, solver):
    lab = random_lab(seed)
    automatic = lab.made(SolverSettings(solver))
    runs = [lab.made(SolverSettings(solver, rate=share * automatic.rate)) for share in (0.05, 0.2, 0.6, 1, 5)]
    too_small = [run for run in runs if ending_text(run, "", "α 1").startswith("too small")]
    assert runs[0] in too_small and all(run.iterations > 2 * automatic.iterations for run in too_small)
    assert ending_text(runs[-1], "", "α 1") == "too large, diverged"
    assert ending_text(runs[-1], "", "Unscaled") == "α too large, diverged"
    assert "too small" not in ending_text(runs[0], "", "until accurate", among=[runs[0], runs[0]])


def test_a_false_stop_is_offered_a_larger_step_and_not_a_safe_one():
    run = results_of(as_csv(**flats()), settings=SolverSettings("gd", rate=1e-7, stop=StopRule.STEP)).lab.run
    assert [fix.label for fix in run_fixes(run)] == ["Use a larger step and carry on", "Carry on until accurate"]


def troubled_settings(lab):
    for scaling in (ScalingKind.STANDARD, UNSCALED):
        for solver in ("gd", "momentum", "adam"):
            usual, rate = SolverSettings(solver, scaling), lab.rates(solver, scaling).automatic
            yield replace(usual, limit=3)
            yield replace(usual, limit=20, rate=rate / 30)
            yield replace(usual, stop=StopRule.STEP, rate=rate / 30, threshold=0.01)
            yield replace(usual, limit=3, start=(1e6, -1e6))
        for solver in ("gd", "momentum", "minibatch"):
            yield SolverSettings(solver, scaling, rate=30 * lab.rates(solver, scaling).stable, limit=50)
        yield SolverSettings("momentum", scaling, carry=0.999, limit=200)
        yield SolverSettings("momentum", scaling, carry=1.2)
        yield SolverSettings("minibatch", scaling, rate=1e-5, limit=5)


@pytest.mark.parametrize("seed", range(3))
def test_every_offered_fix_does_better_than_the_run_that_it_mends(seed):
    lab = random_lab(seed)
    made = {}
    for settings in troubled_settings(lab):
        run = lab.made(settings)
        fixes = run_fixes(run, lab)
        assert bool(fixes) != run.is_finished, settings
        for fix in fixes:
            if fix.settings not in made:
                made[fix.settings] = lab.made(fix.settings)
            mended = made[fix.settings]
            assert mended.status != Status.DIVERGED and mended.excess < run.excess, (settings, fix.label)

"""Each of the lab's headlines is true of textbook runs on the same table."""

import re

import numpy as np
import pytest

from linreg_gui.fitting.lab import experiment
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.experiment import Timing, crossing
from linreg_gui.fitting.lab.rate_sweep import cliff
from linreg_gui.fitting.results import compute
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.run import SolverSettings
from linreg_gui.wording.questions import QUESTIONS
from linreg_gui.wording.questions.size import of_timings
from linreg_gui.wording.runs import solver_name
from tests.helpers import as_csv, project_of, results_of

ANSWERS = {question.name: question.answer for question in QUESTIONS}
SEEDS = range(8)


class Table:
    """Random, with features that overlap and differ in size more or less."""

    def __init__(self, seed, rows=None, features=None):
        random = np.random.default_rng(seed)
        rows, features = rows or random.integers(12, 60), features or random.integers(1, 5)
        shared = random.uniform(0, 1.5) * random.normal(size=(rows, 1))
        sizes = 10 ** random.uniform(0, seed % 3, features)
        self.x = ((random.normal(size=(rows, features)) + shared + seed % 2) * sizes).round(4)
        signal = self.x / sizes @ random.normal(size=features) + random.normal(size=rows)
        self.y = ((signal + 3) * 10 ** random.uniform(-2, 3)).round(6)
        columns = {f"x{at}": column for at, column in enumerate(self.x.T)}
        self.bench = Bench(compute(project_of(as_csv(**columns, y=self.y))).lab)

    def scaled(self, scaling):
        centre, spread = self.x.mean(0), {"standard": self.x.std(0, ddof=1), "range": np.ptp(self.x, axis=0)}
        centre, spread = (0 * centre, 1 + 0 * centre) if scaling == "none" else (centre, spread[scaling])
        return np.column_stack([np.ones(len(self.x)), (self.x - centre) / spread]), centre, spread

    def walk(self, scaling, rate, steps):
        x, thetas = self.scaled(scaling)[0], [np.zeros(self.x.shape[1] + 1)]
        for _ in range(steps):
            thetas.append(thetas[-1] - rate * (x @ thetas[-1] - self.y) @ x / len(x))
        return np.array(thetas)

    def excess_share(self, scaling, theta):
        x = self.scaled(scaling)[0]
        return np.sum((x @ theta - self.y) ** 2) / np.linalg.lstsq(x, self.y)[1][0] - 1

    def is_exact(self, scaling, theta):
        x = self.scaled(scaling)[0]
        return np.allclose(x @ theta, x @ np.linalg.lstsq(x, self.y)[0], atol=1e-5 * np.abs(self.y).max())


def numbers(text):
    return [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?(?:e-?\d+)?", text)]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_winner_of_the_two_methods_is_the_one_with_less_work(seed):
    table = Table(seed)
    answer = ANSWERS["methods"](table.bench)
    ((_, run),) = answer.picture.chart.lab.descents
    rows, unknowns = len(table.x), table.x.shape[1] + 1
    worth = round(unknowns + unknowns**2 / rows)
    assert sorted(numbers(answer.headline)) == sorted([worth, run.iterations])
    assert answer.headline.startswith("Here the normal equation") == (run.iterations > worth)
    assert table.is_exact("standard", table.walk("standard", run.rate, run.iterations)[-1])


@pytest.mark.parametrize("seed", SEEDS)
def test_scaling_is_praised_only_where_it_saves_steps(seed):
    table = Table(seed)
    answer = ANSWERS["scalings"](table.bench)
    scaled, unscaled = (run for _, run in answer.picture.chart.lab.descents)
    assert numbers(answer.headline) == [scaled.iterations, unscaled.iterations]
    assert answer.headline.startswith("Scaling") == (unscaled.iterations >= 1.5 * scaled.iterations)
    assert ("not enough" in answer.headline) == (unscaled.status == "stopped")
    before, after = numbers(answer.reasons[1].replace("round", "1"))
    assert [before, after] == pytest.approx([np.linalg.cond(table.scaled(k)[0]) for k in ("none", "standard")], 0.05)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_other_step_size_is_much_quicker_than_the_best_and_the_cliff_is_where_it_is_said_to_be(seed):
    table = Table(seed)
    _, rate, steps, small, many, limit = numbers(ANSWERS["rates"](table.bench).headline)
    x = table.scaled("standard")[0]
    assert limit == pytest.approx(2 / np.linalg.eigvalsh(x.T @ x / len(x))[-1], 0.005)
    for said_rate, said_steps in ((rate, steps), (small, many)):
        assert table.is_exact("standard", table.walk("standard", said_rate, int(said_steps))[-1])
    others = (SolverSettings("gd", rate=other) for other in np.linspace(0.3, 0.99, 40) * limit)
    assert min(table.bench.lab.made(other).iterations for other in others) >= 0.9 * steps - 1


@pytest.mark.parametrize("seed", SEEDS)
def test_the_false_stop_is_the_textbook_loops(seed):
    table = Table(seed)
    answer = ANSWERS["stopping"](table.bench)
    run = answer.picture.chart.lab.descents[-1][1]
    thetas = table.walk(run.settings.scaling, run.rate, run.iterations)
    moves = np.abs(np.diff(thetas, axis=0)).max(axis=1)
    assert moves[-1] < 0.001 and (moves[:-1] >= 0.001).all()
    excess = table.excess_share(run.settings.scaling, thetas[-1])
    assert ("is safe" in answer.headline) == (excess < 0.01)
    if excess >= 0.01:
        assert numbers(answer.headline) == pytest.approx([0.001, run.iterations, 100 * excess], 0.05)


def test_the_valley_is_drawn_for_a_table_with_many_answers_too():
    table = Table(2, rows=4, features=5)
    answer = ANSWERS["scalings"](table.bench)
    for picture, scaling in ((answer.picture, "none"), (answer.beside, "standard")):
        assert picture.chart.landscape.elongation == pytest.approx(np.linalg.cond(table.scaled(scaling)[0]))


def test_the_best_step_size_is_never_beaten_by_the_automatic_one():
    table = Table(0, features=1)
    bench = Bench(results_of(as_csv(x=table.x[:, 0], y=table.y), intercept=False).lab)
    assert ANSWERS["rates"](bench).picture.chart.sweep.best.iterations == 1


def test_no_run_beyond_the_cliff_converges_under_lasso():
    table = Table(1, features=4)
    lasso = Penalty(PenaltyKind.LASSO, 0.5 * table.y.std())
    columns = {f"x{at}": column for at, column in enumerate(table.x.T)}
    sweep = ANSWERS["rates"](Bench(results_of(as_csv(**columns, y=table.y), penalty=lasso).lab)).picture.chart.sweep
    edge = cliff(sweep.runs) or np.inf
    assert any(run.is_finished and run.rate > sweep.stable for run in sweep.runs)
    assert all(run.status == "diverged" for run in sweep.runs if run.rate >= edge)


def test_the_rule_is_called_safe_where_no_scaling_or_step_size_fools_it():
    table = Table(0)
    huge = compute(project_of(as_csv(x=table.x[:, 0], y=1e6 * table.y / table.y.std())))
    assert "is safe" in ANSWERS["stopping"](Bench(huge.lab)).headline


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_every_solver_is_named_for_how_it_really_ended(seed):
    answer = ANSWERS["solvers"](Table(seed, rows=400).bench)
    runs = [run for _, run in answer.picture.chart.lab.descents]
    # One of Newton's steps is m·d² + d³ operations, and any other m·d.
    unknowns = len(runs[0].coefficients)
    work = {
        run: run.iterations * (unknowns + unknowns**2 / 400 if run.settings.solver == "newton" else 1) for run in runs
    }
    steps = [work[run] for run in runs if run.is_finished]
    quickest = next(run for run in runs if run.is_finished and work[run] == min(steps))
    assert len(runs) == 7 and numbers(answer.headline)[0] == quickest.iterations
    for run in runs:
        name = solver_name(run.settings.solver)
        assert (name in answer.headline) == (run.is_finished and work[run] == min(steps))
        assert any(name in said for said in answer.reasons if said.startswith("Never")) != run.is_finished
        is_slowest = run.is_finished and work[run] == max(steps)
        assert any(name in said for said in answer.reasons if said.startswith("Slowest")) == is_slowest


@pytest.mark.parametrize(("rows", "features", "source"), [(30, 1, "invented"), (30, 3, "only rows"), (5, 9, "")])
def test_two_starts_fit_few_rows_perfectly_with_other_coefficients(rows, features, source):
    answer = ANSWERS["wide"](Table(1, rows, features).bench)
    lab = answer.picture.chart.lab
    x = np.column_stack([np.ones(len(lab.sample)), lab.sample.block(slice(None))])
    assert numbers(answer.headline) == list(x.shape) and x.shape[0] < x.shape[1] and source in answer.reasons[0]
    (_, from_zero), (_, from_the_side) = lab.descents
    for run in (from_zero, from_the_side):
        np.testing.assert_allclose(x @ run.coefficients, lab.sample.y, atol=1e-4 * np.abs(lab.sample.y).max())
    shortest = np.linalg.pinv(lab.scaling("standard").apply(x[:, 1:])) @ lab.sample.y
    np.testing.assert_allclose(from_zero.history.thetas[-1], shortest, rtol=1e-4)
    assert np.linalg.norm(from_the_side.history.thetas[-1]) > 1.2 * np.linalg.norm(shortest)


@pytest.mark.parametrize(("even", "kind"), [(300, "measured"), (5000, "estimated")])
def test_the_crossing_is_where_the_times_are_equal_and_is_called_measured_only_if_it_was(even, kind):
    timings = [Timing(size, 1e-9 * size**3, 1e-9 * even * size**2, 50) for size in experiment.FEATURE_COUNTS]
    assert crossing(timings).features == pytest.approx(even)
    assert f"about {even:,}, as {kind}" in of_timings(timings) and "8 TB" in of_timings(timings)

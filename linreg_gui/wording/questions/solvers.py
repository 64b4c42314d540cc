"""Which solver is fastest here?"""

from collections.abc import Sequence

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.comparisons import ShowRuns, compared_runs
from linreg_gui.fitting.lab.race import Across, is_stochastic
from linreg_gui.model.run import Ending, Run, SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.model import ComparisonKind
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.questions import Race
from linreg_gui.wording.questions.base import Answer, Question, about_finishing
from linreg_gui.wording.run_names import solver_name
from linreg_gui.wording.runs import came_close, time_text, work_text


@about_finishing
def _answer(bench: Bench) -> Answer:
    compared = compared_runs(bench, ComparisonKind.SOLVERS, ScalingKind.STANDARD)
    lab = bench.showing(compared)
    runs = [run for _, run in lab.descents]
    picture = Picture(
        tr("Lower is closer to the answer, and further left is less work"),
        Race(lab, Across.PASSES, marks_close_enough=True),
    )
    reasons = _the_others(runs)
    if any(is_stochastic(run) and run.reason == Ending.LIMIT for run in runs):
        reasons.append(tr("Stochastic methods seldom land on the minimum, so they get a fixed number of passes."))
    headline = sentences([_the_quickest(runs), _by_the_clock(lab, runs)])
    return Answer(headline, reasons, picture, fixes=[ShowRuns(compared, ComparisonKind.SOLVERS)])


def of_solvers(runs: Sequence[Run]) -> str:
    return sentences([_the_quickest(runs), *_the_others(runs)])


def _the_quickest(runs: Sequence[Run]) -> str:
    finished = [run for run in runs if run.is_finished]
    if not finished:
        return tr("No iterative solver reached the exact answer.")
    first = min(finished, key=lambda run: run.work)
    quickest = _names([run for run in finished if run.work == first.work])
    words = later("Fastest iterative solver: {solvers}, in {steps}.")
    return tr(words, solvers=quickest, steps=work_text(first))


def _the_others(runs: Sequence[Run]) -> list[str]:
    said = []
    finished = sorted((run for run in runs if run.is_finished), key=lambda run: run.work)
    if finished and finished[-1].work > finished[0].work:
        slowest = _names([run for run in finished if run.work == finished[-1].work])
        words = later("Slowest of those that finished: {solvers}, in {steps}.")
        said.append(tr(words, solvers=slowest, steps=work_text(finished[-1])))
    unsuited = [run for run in runs if run.reason == Ending.UNSUITED]
    close = [run for run in runs if came_close(run)]
    far = [run for run in runs if not run.is_finished and run not in close and run not in unsuited]
    if close:
        said.append(tr("Never finished, but came within 1% of the minimum cost: {solvers}.", solvers=_names(close)))
    if far:
        said.append(tr("Never finished: {solvers}.", solvers=_names(far)))
    if unsuited:
        said.append(tr("Can't do lasso: {solvers}.", solvers=_names(unsuited)))
    return said


def _by_the_clock(lab: Lab, runs: Sequence[Run]) -> str:
    finished = [lab.by_settings[SolverSettings()], *(run for run in runs if run.is_finished)]
    first = min(finished, key=lambda run: run.seconds)
    name = solver_name(first.settings.solver, lab.sample.spec)
    return tr("First by the clock: {solver}, in {time}.", solver=name, time=time_text(first.seconds))


def _names(runs: Sequence[Run]) -> list[str]:
    return [solver_name(run.settings.solver) for run in runs]


SOLVERS = Question("solvers", later("Which solver is fastest here?"), _answer)

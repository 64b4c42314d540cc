"""How large a step?"""

from collections.abc import Sequence

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.comparisons import ShowRuns, compared_runs
from linreg_gui.fitting.lab.rate_sweep import cliff, quickest, sweep_rates
from linreg_gui.model.run import Run, Status
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.model import ComparisonKind
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.questions import StepsByRate
from linreg_gui.wording.questions.base import Answer, Question, about_finishing
from linreg_gui.wording.runs import steps_text


@about_finishing
def _answer(bench: Bench) -> Answer:
    sweep = sweep_rates(bench, ScalingKind.STANDARD)
    how = tr("Each point is a run of gradient descent with standard scaling. Click the curve to make that run.")
    picture = Picture(tr("Steps needed at each step size"), StepsByRate(sweep, bench.lab))
    show = ShowRuns(compared_runs(bench, ComparisonKind.RATES, ScalingKind.STANDARD), ComparisonKind.RATES)
    return Answer(of_rates(sweep.runs), [how], picture, fixes=[show])


def of_rates(runs: Sequence[Run]) -> str:
    """The runs go from the smallest rate to the largest."""
    best, smallest = quickest(list(runs)), runs[0]
    if best is None:
        said = [tr("None of the {count} step sizes tried reaches the answer.", count=len(runs))]
    else:
        said = [tr("Of {count} step sizes, α = {rate} is the quickest: {steps}.", count=len(runs), **_facts(best))]
        if smallest.is_finished and smallest.iterations > best.iterations:
            said.append(tr("Too small is slow: {rate} needs {steps}.", **_facts(smallest)))
        elif smallest.status == Status.STOPPED and not smallest.has_overshot:
            said.append(tr("Too small is slow: at {rate}, {steps} are not enough.", **_facts(smallest)))
    if limit := cliff(runs):
        swings = not smallest.is_on_quadratic_cost
        words = (
            later("Above {limit} it overshoots, and never settles.") if swings else later("Above {limit} it diverges.")
        )
        said.append(tr(words, limit=numerals.rounded(limit, 3)))
    return sentences(said)


def _facts(run: Run) -> dict[str, str]:
    return {"rate": numerals.rounded(run.rate, 3), "steps": steps_text(run)}


RATES = Question("rates", later("How large a step?"), _answer)

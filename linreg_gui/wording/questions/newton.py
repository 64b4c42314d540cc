"""Why Newton's method?"""

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.comparisons import ShowRuns
from linreg_gui.fitting.lab.race import Across
from linreg_gui.model.run import DESCENT, NEWTON, Ending, Run, SolverSettings
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.questions import Race
from linreg_gui.wording.questions.base import Answer, Question, about_finishing
from linreg_gui.wording.runs import steps_text


@about_finishing
def _answer(bench: Bench) -> Answer:
    compared = SolverSettings(DESCENT), SolverSettings(NEWTON)
    lab = bench.showing(compared)
    descent, newton = (lab.by_settings[settings] for settings in compared)
    if newton.reason == Ending.UNSUITED:
        headline = tr("Newton's method needs a smooth cost, and lasso's has corners. Descent can deal with them.")
        return Answer(headline, [], Picture(tr("Cost of each run"), Race(bench.showing(compared[:1]), Across.PASSES)))
    by_steps = Picture(tr("By steps"), Race(lab, Across.ITERATIONS))
    by_work = Picture(tr("By the textbook's count of work"), Race(lab, Across.PASSES))
    return Answer(_headline(newton, descent), _reasons(lab, newton), by_steps, by_work, [ShowRuns(compared)])


def _headline(newton: Run, descent: Run) -> str:
    if newton.is_finished and descent.is_finished:
        words = later("Newton's method reaches the answer in {newton}. Descent needs {descent}.")
    elif newton.is_finished:
        words = later("Newton's method reaches the answer in {newton}. Descent is unfinished after {descent}.")
    elif descent.is_finished:
        words = later("Here Newton's method is unfinished after {newton}. Descent needs {descent}.")
    else:
        words = later("Here neither finishes: Newton's method stops after {newton}, and descent after {descent}.")
    return tr(words, newton=steps_text(newton), descent=steps_text(descent))


def _reasons(lab: Lab, newton: Run) -> list[str]:
    if lab.sample.family.is_quadratic:
        how = tr(
            "It jumps to the bottom of the parabola that matches the cost. A line's cost is that parabola, so the "
            "jump is the normal equation. With a yes/no target it takes several."
        )
    else:
        how = tr(
            "It jumps to the bottom of the parabola that matches the cost where it stands, by a weighted normal "
            "equation. Near the answer each jump doubles the correct digits."
        )
    price = tr("One jump is the work of about {worth} steps of descent.", worth=round(newton.passes_per_iteration))
    return [how, price]


WHY_NEWTON = Question("newton", later("Why Newton's method?"), _answer)

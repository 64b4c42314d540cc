"""Normal equation or gradient descent?"""

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.race import Across, exact_passes
from linreg_gui.model.run import DESCENT, Run, SolverSettings
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.questions import Race
from linreg_gui.wording.questions.base import Answer, Question, about_finishing
from linreg_gui.wording.runs import steps_text, time_text

# Times that differ by less than this factor could change places in the next run.
_CLEAR_LEAD = 1.25


@about_finishing
def _answer(bench: Bench) -> Answer:
    lab = bench.showing([SolverSettings(DESCENT)])
    exact, descent = lab.by_settings[SolverSettings()], lab.by_settings[SolverSettings(DESCENT)]
    by_time = Picture(tr("By the clock"), Race(lab, Across.TIME))
    if not lab.sample.family.is_quadratic:
        return _without_a_formula(exact, descent, by_time)
    if lab.sample.spec.is_lasso:
        return Answer(_about_lasso(exact, descent), [], by_time)
    by_work = Picture(tr("By the textbook's count of work"), Race(lab, Across.PASSES))
    return Answer(_headline(lab, exact, descent), _about_the_times(exact, descent), by_work, by_time)


def _headline(lab: Lab, exact: Run, descent: Run) -> str:
    worth = round(exact_passes(lab) or 0)
    if not descent.is_finished:
        words = later("Here the normal equation wins: it is exact at once, and descent is unfinished after {steps}.")
    elif descent.iterations > worth and _are_close(exact, descent):
        words = later(
            "Here the normal equation is less work, about {worth} steps' worth against {steps}, but by the clock the "
            "two are about equal."
        )
    elif descent.iterations > worth:
        words = later(
            "Here the normal equation wins: it is exact at once, for the work of about {worth} steps. "
            "Descent needs {steps}."
        )
    elif exact.seconds <= descent.seconds:
        words = later(
            "Here descent counts as less work, {steps} against about {worth}, but by the clock it gains nothing."
        )
    else:
        words = later("Here descent wins: it needs {steps}, and the normal equation is the work of about {worth}.")
    return tr(words, steps=steps_text(descent), worth=worth)


def _are_close(exact: Run, descent: Run) -> bool:
    return descent.seconds < _CLEAR_LEAD * exact.seconds


def _about_the_times(exact: Run, descent: Run) -> list[str]:
    times = {"exact": time_text(exact.seconds), "descent": time_text(descent.seconds)}
    said = [tr("On this computer the normal equation took {exact}, and descent {descent}.", **times)]
    if _are_close(exact, descent):
        said.append(tr("The textbook's descent reads the rows at each step, but Linreg's only once."))
    else:
        said.append(tr("In the dotted stretch, descent sums up the rows and finds its step size."))
    return said


def _without_a_formula(exact: Run, descent: Run, picture: Picture) -> Answer:
    if descent.is_finished:
        words = later(
            "No single normal equation solves this model, so every solver takes steps. Descent needs {steps}."
        )
    else:
        words = later(
            "No single normal equation solves this model, so every solver takes steps. Descent is unfinished after "
            "{steps}."
        )
    times = tr(
        "The exact answer comes from Newton's method, which repeats a weighted fit until nothing changes. With all "
        "its digits it took {exact}, and descent {descent}.",
        exact=time_text(exact.seconds),
        descent=time_text(descent.seconds),
    )
    return Answer(tr(words, steps=steps_text(descent)), [times], picture)


def _about_lasso(exact: Run, descent: Run) -> str:
    if descent.is_finished:
        words = later("Lasso has no normal equation. Its exact solver took {exact}, and descent {descent} for {steps}.")
    else:
        words = later("Lasso has no normal equation. Its exact solver took {exact}; for descent, {steps} were too few.")
    return tr(words, exact=time_text(exact.seconds), descent=time_text(descent.seconds), steps=steps_text(descent))


METHODS = Question("methods", later("Normal equation or descent?"), _answer)

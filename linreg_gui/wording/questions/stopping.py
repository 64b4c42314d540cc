"""When to stop?"""

import math
from dataclasses import replace

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.comparisons import ShowRuns
from linreg_gui.fitting.lab.false_stops import (
    RATE_DIVISORS,
    StopTrials,
    has_yardstick,
    target_spread,
    try_the_step_rule,
)
from linreg_gui.fitting.lab.race import Across
from linreg_gui.model.run import DESCENT, SMALL_STEP, Run, SolverSettings, StopRule
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.questions import Race
from linreg_gui.wording.questions.base import Answer, Question, about_finishing
from linreg_gui.wording.run_names import JOINT, SCALING_NAMES
from linreg_gui.wording.runs import steps_text
from linreg_gui.wording.terms import term_name


@about_finishing
def _answer(bench: Bench) -> Answer:
    trials = try_the_step_rule(bench)
    stopped = trials.worst.settings if trials.worst else SolverSettings(DESCENT, stop=StopRule.STEP)
    carried_on = replace(stopped, stop=StopRule.ACCURATE)
    shown = {carried_on: tr("The same run, carried on"), stopped: _with_the_rule(stopped)}
    if not bench.run(carried_on).is_finished and carried_on != SolverSettings(DESCENT):
        # So that the picture shows how far down the answer lies.
        shown = {SolverSettings(DESCENT): tr("Scaled, with the automatic α")} | shown
    lab = bench.showing_named(shown)
    picture = Picture(
        tr("What is left of the cost when each run stops"), Race(lab, Across.ITERATIONS, marks_close_enough=True)
    )
    ours = tr("Linreg's own rule goes on until every coefficient has 6 correct digits.")
    reasons = [*_reasons(lab, trials), ours]
    return Answer(_headline(lab, trials), reasons, picture, fixes=[ShowRuns(tuple(shown))])


def _with_the_rule(settings: SolverSettings) -> str:
    name = tr("With the {threshold} rule", threshold=SMALL_STEP)
    return name if settings.scaling == ScalingKind.STANDARD else name + JOINT + tr(SCALING_NAMES[settings.scaling])


def _headline(lab: Lab, trials: StopTrials) -> str:
    worst = trials.worst
    if worst is None:
        return tr("Here the {threshold} rule never stopped a run: the steps stayed larger.", threshold=SMALL_STEP)
    if not trials.is_short:
        words = later(
            "On this table it is safe to stop when no θ moves by {threshold}: every such run was close enough."
        )
        return tr(words, threshold=SMALL_STEP)
    if has_yardstick(lab):
        words = later(
            "Small steps don't mean that it has arrived: the {threshold} rule stops after {steps}, with the cost still "
            "{excess} above the minimum."
        )
        excess = numerals.percent(worst.excess / lab.minimum_cost, 2)
    else:
        words = later(
            "Small steps don't mean that it has arrived: the {threshold} rule stops after {steps}, with predictions "
            "still off by {excess} of the target's SD."
        )
        excess = numerals.percent(math.sqrt(2 * worst.excess / target_spread(lab)), 2)
    return tr(words, threshold=SMALL_STEP, steps=steps_text(worst), excess=excess)


def _reasons(lab: Lab, trials: StopTrials) -> list[str]:
    rule = tr("The textbook rule stops when no θ moves by {threshold}.", threshold=SMALL_STEP)
    words = later("It was tried in {count} scalings, with step sizes down to 1/{divisor} of the automatic one.")
    tried = tr(words, count=len(ScalingKind), divisor=RATE_DIVISORS[-1])
    if (run := trials.worst) is None:
        return [rule, tried]
    facts = {"scaling": tr(SCALING_NAMES[run.settings.scaling]), "rate": numerals.rounded(run.rate, 3)}
    if not trials.is_short:
        return [tried, tr("The picture has the worst of them ({scaling}, α {rate}).", **facts)]
    exact, at = lab.exact_coefficients(run.settings.scaling), _furthest_off(lab, run)
    values = {"reached": numerals.rounded(run.coefficients[at], 4), "exact": numerals.rounded(exact[at], 4)}
    words = later("In this run ({scaling}, α {rate}) it left {term} at {reached}, where the answer is {exact}.")
    return [rule, tr(words, term=term_name(lab.sample.terms, at), **facts, **values)]


def _furthest_off(lab: Lab, run: Run) -> int:
    """The feature whose error moves the predictions most; the intercept if no feature is off."""
    errors = run.coefficients - lab.exact_coefficients(run.settings.scaling)
    first = int(lab.sample.terms.intercept)
    if not errors[first:].any():
        return 0
    return first + int(np.abs(errors[first:] * lab.scaling(ScalingKind.STANDARD).divisor).argmax())


STOPPING = Question("stopping", later("When to stop?"), _answer)

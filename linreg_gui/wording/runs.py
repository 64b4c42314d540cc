"""The words for solvers, their settings, and how a run ended."""

import math
from collections.abc import Sequence

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.separation import SEPARATED, SEPARATED_ZEROS
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.race import is_stochastic
from linreg_gui.model.exact.solution import ExactPath
from linreg_gui.model.run import Ending, Run, Status, StopRule
from linreg_gui.model.solvers import ITERATIVE
from linreg_gui.project.model import KeptRun
from linreg_gui.project.spec import Spec
from linreg_gui.wording.run_fixes import came_close as came_close
from linreg_gui.wording.run_fixes import run_fixes as run_fixes
from linreg_gui.wording.run_names import JOINT, carry_text, full_name, has_no_formula, start_text, telling_names
from linreg_gui.wording.run_names import SCALING_NAMES as SCALING_NAMES
from linreg_gui.wording.run_names import solver_name as solver_name

STOP_NAMES = {StopRule.ACCURATE: later("When accurate"), StopRule.STEP: later("Small steps")}
STATUS_NAMES = {
    Status.EXACT: later("Exact"),
    Status.CONVERGED: later("Converged"),
    Status.STOPPED: later("Stopped"),
    Status.DIVERGED: later("Diverged"),
    Status.RUNNING: later("Running"),
}
PATH_NAMES = {
    ExactPath.CHOLESKY: later("Cholesky factorisation with one correction (the fast path)"),
    ExactPath.QR: later("QR factorisation, refined at 106 bits (the precise path)"),
    ExactPath.WIDE: later("Through the rows' cross products (the path for wide data)"),
    ExactPath.RIDGE: later("The normal equation with the ridge penalty, by eigenvalues"),
}
_UNFINISHED = {
    None: later("{solver} is running: {steps} so far."),
    Ending.LIMIT: later("{solver} stopped at the limit of {steps}, unfinished."),
    Ending.STEP: later("{solver} stopped after {steps} because its steps became small, but it is unfinished."),
    Ending.STALLED: later("{solver} could get no closer after {steps}."),
    Ending.USER: later("{solver} was stopped after {steps}, unfinished."),
    Ending.SWINGING: later("{solver} was still swinging back and forth after {steps}: its steps overshoot."),
}
# As a share of the minimum cost.
_ALL_BUT_NO_EXCESS = 1e-9
# As shares of a coefficient: six digits, which a converged run has, and all that a float holds.
_CONVERGED_GAP, _SMALLEST_GAP = 1e-6, 1e-15


def solver_summary(solver: str, spec: Spec | None) -> str:
    if solver in ITERATIVE:
        return tr(ITERATIVE[solver].summary)
    if has_no_formula(spec):
        return tr("No formula gives it, so Newton's method is repeated until nothing changes.")
    if spec and spec.is_lasso:
        return tr("Finds which coefficients are zero, and solves for the rest directly.")
    return tr("Solves for the best coefficients directly, with no steps.")


def run_name(kept: KeptRun, spec: Spec | None = None, among: Sequence[KeptRun] = ()) -> str:
    """Among others, what tells it from them comes first and the solver last, so that a cut loses the least."""
    if len(among) < 2 or kept not in among:
        return full_name(kept, spec)
    name, solver = telling_names(among, spec)[kept.id], solver_name(kept.settings.solver, spec)
    return name if kept.name or solver in name else name + JOINT + solver


def legend_name(kept: KeptRun, run: Run, spec: Spec | None = None, among: Sequence[KeptRun] = ()) -> str:
    name = run_name(kept, spec, among)
    return name if run.is_finished else tr("{name} ({details})", name=name, details=tr(STATUS_NAMES[run.status]))


def settings_text(run: Run) -> str:
    settings = run.settings
    parts = [tr(SCALING_NAMES[settings.scaling])]
    if run.rate is not None:
        parts.append("α " + numerals.rounded(run.rate, 3))
    if run.carry is not None:
        parts.append(carry_text(run.carry))
    if any(settings.start):
        parts.append(tr("from {start}", start=start_text(settings.start)))
    if settings.limit is not None:
        parts.append("≤ " + numerals.whole(settings.limit))
    if settings.stop != StopRule.ACCURATE:
        parts.append(tr("until steps are below {threshold}", threshold=settings.threshold))
    return ", ".join(parts)


def steps_text(run: Run) -> str:
    if is_stochastic(run):
        return trn("{count} pass", "{count} passes", run.iterations)
    return trn("{count} step", "{count} steps", run.iterations)


def work_text(run: Run) -> str:
    """Its steps, and what they are worth where each is more than a pass over the rows."""
    if run.work == run.iterations:
        return steps_text(run)
    return tr("{steps} (the work of {worth})", steps=steps_text(run), worth=round(run.work))


def time_text(seconds: float) -> str:
    if seconds < 1:
        return tr("{time} ms", time=numerals.rounded(1000 * seconds, 2))
    return tr("{time} s", time=numerals.rounded(seconds, 2))


def verdict(lab: Lab, run: Run) -> str:
    facts = {"solver": solver_name(run.settings.solver), "steps": steps_text(run)}
    if run.status == Status.EXACT:
        return _about_the_exact_run(lab)
    if run.status == Status.CONVERGED:
        return sentences([tr("{solver} converged in {steps}.", **facts), _agreement(lab, run)])
    if run.status == Status.DIVERGED:
        if run.is_on_quadratic_cost:
            cause = later("{solver} diverged after {steps}: each step overshot the minimum by more than the last.")
        else:
            cause = later("{solver} diverged after {steps}: a step overshot, and the cost blew up.")
        return sentences([tr(cause, **facts), _about_the_stable_rate(run)])
    if run.reason == Ending.UNSUITED:
        return tr("{solver} can't do lasso, whose cost has corners. Use gradient descent or momentum.", **facts)
    if not lab.has_minimum:
        return _about_running_away(run, facts)
    if run.reason == Ending.SWINGING:
        return sentences([tr(_UNFINISHED[run.reason], **facts), _about_the_stable_rate(run)])
    return sentences([tr(_UNFINISHED[run.reason], **facts), *_about_the_excess(run)])


def _about_the_exact_run(lab: Lab) -> str:
    if not lab.has_minimum:
        return tr("The cost has no minimum, so this is Firth's answer, which holds the coefficients back.")
    if not lab.sample.family.is_quadratic:
        return tr("Solved by Newton's method, repeated until nothing changed.")
    return tr("Solved exactly.")


def _about_running_away(run: Run, facts: dict[str, str]) -> str:
    if run.status == Status.RUNNING:
        return tr(_UNFINISHED[None], **facts)
    words = later("{solver} was ended after {steps}: the rows are separated, so the cost has no minimum to reach.")
    return tr(words, **facts)


def _about_the_stable_rate(run: Run) -> str:
    if run.stable_rate is None:
        return ""
    rate, limit = numerals.rounded(run.rate, 3), numerals.rounded(run.stable_rate, 3)
    if run.is_on_quadratic_cost:
        words = later("The learning rate is {rate}; the largest stable rate is {limit}.")
    elif (run.rate or 0) > run.stable_rate:
        words = later("The learning rate is {rate}; to settle at the minimum it must be below {limit}.")
    else:
        words = later("The learning rate, {rate}, would do near the minimum, but the cost is steeper where it went.")
    return tr(words, rate=rate, limit=limit)


def _about_the_excess(run: Run) -> list[str]:
    if run.minimum_cost == 0:
        return [tr("Its cost is {excess} above the minimum of 0.", excess=numerals.rounded(run.excess, 3))]
    if run.excess < _ALL_BUT_NO_EXCESS * run.minimum_cost:
        return [tr("Its cost is all but the minimum, but some coefficient is still off.")]
    lines = [tr("Its cost is {excess} above the minimum.", excess=numerals.percent(run.excess / run.minimum_cost, 2))]
    if came_close(run):
        lines.append(tr("Stochastic methods hover around the minimum, and seldom land on it."))
    return lines


def about_whose_conclusions(run: Run) -> list[str]:
    """Goes before them wherever they stand beside a run's own equation."""
    if run.is_finished:
        return []
    return [tr("These conclusions are for the exact solution, not for this unfinished run.")]


def _agreement(lab: Lab, run: Run) -> str:
    if not lab.exact.is_unique:
        return tr("Its predictions agree with the exact answer's.")
    exact = lab.exact.coefficients
    worst = float((np.abs(run.coefficients - exact) / np.maximum(np.abs(exact), 1e-200)).max())
    # A coefficient that is all but zero has no digits to agree on, and is held to an absolute bound.
    if worst > _CONVERGED_GAP:
        return tr("It agrees with the exact answer.")
    return tr("It agrees with the exact answer to {digits} digits.", digits=int(-math.log10(max(worst, _SMALLEST_GAP))))


def likelihood_method(lab: Lab) -> str:
    """Empty for least squares, whose answer is the same by every path."""
    if lab.sample.family.is_quadratic:
        return ""
    if any(notice.kind in (SEPARATED, SEPARATED_ZEROS) for notice in lab.exact.notices):
        return tr("Newton's method, with Firth's penalty")
    return tr("Newton's method")

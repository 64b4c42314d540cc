"""The words for solvers, their settings, and how a run ended."""

import math

import numpy as np

from linreg_gui import numerals
from linreg_gui.analysis.project import KeptRun
from linreg_gui.analysis.study import Study
from linreg_gui.i18n import later, sentences, tr, trn
from linreg_gui.model.run import Run
from linreg_gui.model.solvers import ITERATIVE

SOLVER_WORDS = {
    "normal": (later("Normal equation"), later("Solves for the best coefficients directly, with no steps.")),
    "gd": (later("Gradient descent"), later("Steps downhill on the cost, using all rows for each step.")),
    "momentum": (later("Momentum"), later("Keeps some of its speed, so it rolls along narrow valleys.")),
    "cg": (later("Conjugate gradient"), later("Chooses each direction so that it never undoes an earlier step.")),
    "minibatch": (later("Mini-batch"), later("Takes a step after each handful of rows: cheap but noisy.")),
    "sgd": (later("Stochastic descent"), later("Takes a step after every single row: cheapest and noisiest.")),
    "adam": (later("Adam"), later("Gives each coefficient a step size of its own, with momentum.")),
}
SCALING_NAMES = {"standard": later("Standard"), "range": later("Range"), "none": later("Unscaled")}
STOP_NAMES = {"accurate": later("When accurate"), "step": later("When steps are small")}
STATUS_NAMES = {
    "exact": later("Exact"),
    "converged": later("Converged"),
    "stopped": later("Stopped"),
    "diverged": later("Diverged"),
    "running": later("Running"),
}
PATH_NAMES = {
    "cholesky": later("Cholesky factorisation with one correction (the fast path)"),
    "qr": later("QR factorisation, refined at 106 bits (the precise path)"),
    "wide": later("Through the rows' cross products (the path for wide data)"),
}


def solver_name(solver: str) -> str:
    return tr(SOLVER_WORDS[solver][0])


def run_name(kept: KeptRun) -> str:
    """The user's name for it, or the solver with whatever differs from the defaults."""
    settings = kept.settings
    parts = [solver_name(settings.solver)]
    if settings.scaling != "standard":
        parts.append(tr(SCALING_NAMES[settings.scaling]))
    if settings.rate is not None:
        parts.append("α " + numerals.rounded(settings.rate, 3))
    return kept.name or " · ".join(parts)


def settings_text(run: Run) -> str:
    settings = run.settings
    parts = [tr(SCALING_NAMES[settings.scaling])]
    if run.rate is not None:
        parts.append("α " + numerals.rounded(run.rate, 3))
    if settings.limit is not None:
        parts.append("≤ " + numerals.whole(settings.limit))
    if settings.stop != "accurate":
        parts.append(tr(STOP_NAMES[settings.stop]))
    return ", ".join(parts)


def steps_text(run: Run) -> str:
    if run.settings.solver != "normal" and ITERATIVE[run.settings.solver].is_stochastic:
        return trn("{count} pass", "{count} passes", run.iterations)
    return trn("{count} step", "{count} steps", run.iterations)


def time_text(seconds: float) -> str:
    if seconds < 1:
        return tr("{time} ms", time=numerals.rounded(1000 * seconds, 2))
    return tr("{time} s", time=numerals.rounded(seconds, 2))


def verdict(study: Study, run: Run) -> str:
    name, steps = solver_name(run.settings.solver), steps_text(run)
    if run.status == "exact":
        return tr("Solved exactly.")
    if run.status == "converged":
        return sentences([tr("{solver} converged in {steps}.", solver=name, steps=steps), _agreement(study, run)])
    if run.status == "diverged":
        cause = tr(
            "{solver} diverged after {steps}: each step overshot the minimum by more than the last.",
            solver=name,
            steps=steps,
        )
        if run.stable_rate is None:
            return cause
        rates = {"rate": numerals.rounded(run.rate, 3), "limit": numerals.rounded(run.stable_rate, 3)}
        return sentences([cause, tr("The learning rate is {rate}; the largest stable rate is {limit}.", **rates)])
    opening = {
        "": tr("{solver} is running: {steps} so far.", solver=name, steps=steps),
        "limit": tr("{solver} stopped at the limit of {steps}, unfinished.", solver=name, steps=steps),
        "step": tr(
            "{solver} stopped after {steps} because its steps became small, but it is unfinished.",
            solver=name,
            steps=steps,
        ),
        "stalled": tr("{solver} could get no closer after {steps}.", solver=name, steps=steps),
        "user": tr("{solver} was stopped after {steps}, unfinished.", solver=name, steps=steps),
    }[run.reason]
    if run.minimum_cost == 0:
        return sentences(
            [opening, tr("Its cost is {excess} above the minimum of 0.", excess=numerals.rounded(run.excess, 3))]
        )
    share = numerals.percent(run.excess / run.minimum_cost, 2)
    hovers = tr("Stochastic methods hover around the minimum, and seldom land on it.") if came_close(run) else ""
    return sentences([opening, tr("Its cost is {excess} above the minimum.", excess=share), hovers])


def came_close(run: Run) -> bool:
    is_noisy = run.reason == "limit" and ITERATIVE[run.settings.solver].is_stochastic
    return is_noisy and run.excess < 0.01 * run.minimum_cost


def _agreement(study: Study, run: Run) -> str:
    if not study.problem.solution.unique:
        return tr("Its predictions agree with the exact answer's.")
    exact = study.problem.answer().coefficients
    worst = float((np.abs(run.coefficients - exact) / np.maximum(np.abs(exact), 1e-200)).max())
    # A coefficient that is all but zero has no digits to agree on, and is held to an absolute bound.
    if worst > 1e-6:
        return tr("It agrees with the exact answer.")
    return tr("It agrees with the exact answer to {digits} digits.", digits=int(-math.log10(max(worst, 1e-15))))

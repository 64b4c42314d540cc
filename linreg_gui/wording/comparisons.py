"""The sentence that a comparison's runs add up to."""

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.run import Ending, Run, Status
from linreg_gui.project.model import ComparisonKind
from linreg_gui.wording.runs import came_close, solver_name, steps_text

COMPARISONS = {
    ComparisonKind.SCALINGS: later("The three scalings"),
    ComparisonKind.SOLVERS: later("All solvers"),
    ComparisonKind.RATES: later("Learning rates, from too small to diverging"),
}


def conclusion(lab: Lab) -> str:
    comparison = lab.model.comparison
    if comparison is None or not lab.is_complete:
        return ""
    runs = [lab.by_settings[lab.model.run(run_id).settings] for run_id in comparison.runs]
    if any(run.reason == Ending.USER for run in runs):
        return tr("The comparison was stopped before it finished.")
    if comparison.kind == ComparisonKind.SCALINGS:
        return _of_scalings(runs)
    if comparison.kind == ComparisonKind.SOLVERS:
        return _of_solvers(runs)
    return _of_rates(runs)


def _of_scalings(runs: list[Run]) -> str:
    *scaled_runs, unscaled = runs
    scaled = min(scaled_runs, key=lambda run: (not run.is_finished, run.iterations))
    counts = {"scaled": steps_text(scaled), "unscaled": steps_text(unscaled)}
    if scaled.is_finished and unscaled.is_finished:
        return tr("With scaling, descent needed {scaled}; without it, {unscaled}.", **counts)
    if scaled.is_finished:
        return tr("With scaling, descent needed {scaled}; without it, {unscaled} were not enough.", **counts)
    if unscaled.is_finished:
        return tr("Without scaling, descent needed {unscaled}; with it, {scaled} were not enough.", **counts)
    return tr("With or without scaling, {scaled} were not enough: the features overlap too much for descent.", **counts)


def _of_solvers(runs: list[Run]) -> str:
    def name(run: Run) -> str:
        return solver_name(run.settings.solver)

    finished = sorted((run for run in runs if run.is_finished), key=lambda run: run.iterations)
    parts = []
    if finished:
        fastest, slowest = finished[0], finished[-1]
        parts.append(tr("{solver} converged soonest, in {steps}.", solver=name(fastest), steps=steps_text(fastest)))
        if slowest.iterations > fastest.iterations:
            parts.append(tr("{solver} took longest, {steps}.", solver=name(slowest), steps=steps_text(slowest)))
    else:
        parts.append(tr("No iterative solver reached the exact answer."))
    if close := [name(run) for run in runs if came_close(run)]:
        parts.append(tr("Within 1% of the minimum: {solvers}.", solvers=close))
    far = [name(run) for run in runs if not run.is_finished and not came_close(run)]
    if finished and far:
        parts.append(tr("Did not converge: {solvers}.", solvers=far))
    return sentences(parts)


def _of_rates(runs: list[Run]) -> str:
    def facts(run: Run) -> dict[str, str]:
        return {"rate": numerals.rounded(run.rate, 3), "steps": steps_text(run)}

    finished = [run for run in runs if run.is_finished]
    best = min(finished, key=lambda run: run.iterations, default=None)
    parts = [tr("The best rate was {rate}, with {steps}.", **facts(best)) if best else tr("No rate converged.")]
    smallest = runs[0]
    if smallest is not best and smallest.is_finished:
        parts.append(tr("At {rate} it took {steps}.", **facts(smallest)))
    elif smallest is not best and smallest.status != Status.DIVERGED:
        parts.append(tr("At {rate}, {steps} were not enough.", **facts(smallest)))
    if diverged := [run for run in runs if run.status == Status.DIVERGED]:
        limit = numerals.rounded(diverged[0].stable_rate, 3)
        parts.append(
            tr("At {rate}, above the stable limit of {limit}, it diverged.", limit=limit, **facts(diverged[0]))
        )
    return sentences(parts)

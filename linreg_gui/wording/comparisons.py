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
    return {ComparisonKind.SCALINGS: _of_scalings, ComparisonKind.SOLVERS: _of_solvers}.get(comparison.kind, _of_rates)(
        runs
    )


def _of_scalings(runs: list[Run]) -> str:
    scaled, unscaled = min(runs[:-1], key=lambda run: (not run.is_finished, run.iterations)), runs[-1]
    counts = {"scaled": steps_text(scaled), "unscaled": steps_text(unscaled)}
    if scaled.is_finished and unscaled.is_finished:
        return tr("With scaling, descent needed {scaled}; without it, {unscaled}.", **counts)
    if scaled.is_finished:
        return tr("With scaling, descent needed {scaled}; without it, {unscaled} were not enough.", **counts)
    if unscaled.is_finished:
        return tr("Without scaling, descent needed {unscaled}; with it, {scaled} were not enough.", **counts)
    return tr("With or without scaling, {scaled} were not enough: the features overlap too much for descent.", **counts)


def _of_solvers(runs: list[Run]) -> str:
    finished = sorted((run for run in runs if run.is_finished), key=lambda run: run.iterations)
    parts = [tr("No iterative solver reached the exact answer.")]
    if finished:
        fastest, slowest = (
            {"solver": solver_name(run.settings.solver), "steps": steps_text(run)}
            for run in (finished[0], finished[-1])
        )
        parts = [tr("{solver} converged soonest, in {steps}.", **fastest)]
        parts += (
            [tr("{solver} took longest, {steps}.", **slowest)]
            if finished[-1].iterations > finished[0].iterations
            else []
        )
    if close := [solver_name(run.settings.solver) for run in runs if came_close(run)]:
        parts.append(tr("Within 1% of the minimum: {solvers}.", solvers=close))
    if finished and (others := [solver_name(r.settings.solver) for r in runs if not (r.is_finished or came_close(r))]):
        parts.append(tr("Did not converge: {solvers}.", solvers=others))
    return sentences(parts)


def _of_rates(runs: list[Run]) -> str:
    def facts(run: Run) -> dict[str, str]:
        return {"rate": numerals.rounded(run.rate, 3), "steps": steps_text(run)}

    finished = [run for run in runs if run.is_finished]
    best = min(finished, key=lambda run: run.iterations, default=None)
    parts = [tr("The best rate was {rate}, with {steps}.", **facts(best)) if best else tr("No rate converged.")]
    if runs[0] is not best and runs[0].status != Status.DIVERGED:
        slow = (
            later("At {rate} it took {steps}.") if runs[0].is_finished else later("At {rate}, {steps} were not enough.")
        )
        parts.append(tr(slow, **facts(runs[0])))
    if diverged := [run for run in runs if run.status == Status.DIVERGED]:
        limit = numerals.rounded(diverged[0].stable_rate, 3)
        parts.append(
            tr("At {rate}, above the stable limit of {limit}, it diverged.", limit=limit, **facts(diverged[0]))
        )
    return sentences(parts)

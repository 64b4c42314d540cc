"""One-click comparisons: which runs they make, and the sentence that the runs add up to."""

from dataclasses import replace

from linreg_gui import numerals
from linreg_gui.analysis.project import EXACT_RUN, Comparison, Project
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.study import Study
from linreg_gui.analysis.verdicts import came_close, solver_name, steps_text
from linreg_gui.i18n import later, sentences, tr
from linreg_gui.model.run import Run, Settings
from linreg_gui.model.scaling import SCALINGS
from linreg_gui.model.solvers import ITERATIVE

COMPARISONS = {
    "scalings": later("The three scalings"),
    "solvers": later("All solvers"),
    "rates": later("Learning rates, from too small to diverging"),
}
_SHARES_OF_STABLE_RATE = (0.005, 0.05, 0.5, 0.95, 1.1)


def with_comparison(project: Project, study: Study, kind: str, scaling: str) -> Project:
    """Add the comparison's runs and show only those. Other runs are hidden, not lost."""
    if kind == "scalings":
        wanted = [Settings("gd", name) for name in SCALINGS]
    elif kind == "solvers":
        wanted = [Settings(solver, scaling) for solver in ITERATIVE]
    else:
        stable = 2 / study.problem.surface(scaling).steepest
        wanted = [Settings("gd", scaling, float(f"{share * stable:.3g}")) for share in _SHARES_OF_STABLE_RATE]
    project = replace(project, runs=tuple(replace(run, visible=run.id == EXACT_RUN) for run in project.runs))
    ids = []
    for settings in wanted:
        project = project.with_run(settings)
        ids.append(project.selected)
    places = {run_id: place for place, run_id in enumerate([EXACT_RUN, *ids])}
    runs = tuple(sorted(project.runs, key=lambda run: places.get(run.id, len(places))))
    return replace(project, runs=runs, selected=EXACT_RUN, comparison=Comparison(kind, tuple(ids)))


def conclusion(results: Results) -> str:
    comparison = results.project.comparison
    if comparison is None or not results.is_complete:
        return ""
    runs = [results.by_settings[results.project.run(run_id).settings] for run_id in comparison.runs]
    if any(run.reason == "user" for run in runs):
        return tr("The comparison was stopped before it finished.")
    return {"scalings": _of_scalings, "solvers": _of_solvers}.get(comparison.kind, _of_rates)(runs)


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
    if runs[0] is not best and runs[0].status != "diverged":
        slow = (
            later("At {rate} it took {steps}.") if runs[0].is_finished else later("At {rate}, {steps} were not enough.")
        )
        parts.append(tr(slow, **facts(runs[0])))
    if diverged := [run for run in runs if run.status == "diverged"]:
        limit = numerals.rounded(diverged[0].stable_rate, 3)
        parts.append(
            tr("At {rate}, above the stable limit of {limit}, it diverged.", limit=limit, **facts(diverged[0]))
        )
    return sentences(parts)

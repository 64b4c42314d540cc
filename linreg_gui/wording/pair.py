"""Two runs side by side."""

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Entry, Lab
from linreg_gui.model.run import Run, Status, StopRule
from linreg_gui.project.spec import Spec
from linreg_gui.wording.listing import Listing, Rough, Value, shown
from linreg_gui.wording.run_names import carry_number, start_text
from linreg_gui.wording.runs import SCALING_NAMES, STATUS_NAMES, STOP_NAMES, solver_name, steps_text, time_text
from linreg_gui.wording.terms import term_names


def pair_listing(spec: Spec, first: Entry, second: Entry) -> tuple[Listing, set[int]]:
    """Their settings and outcomes, and which of the rows differ."""
    first_facts, second_facts = _facts(first[1], spec), _facts(second[1], spec)
    unused = _unused_settings(first[1], second[1])
    rows = [[name, first_facts[name], second_facts[name]] for name in first_facts if name not in unused]
    differing = {at for at, (_, a, b) in enumerate(rows) if shown(a) != shown(b)}
    return Listing(tr("Settings and outcome"), ["", "A", "B"], rows), differing


def _unused_settings(first: Run, second: Run) -> set[str]:
    unused = set()
    if first.carry is None and second.carry is None:
        unused.add(tr("Momentum β"))
    if not any(first.settings.start) and not any(second.settings.start):
        unused.add(tr("Starting point"))
    return unused


def pair_coefficients(lab: Lab, first: Run, second: Run, most: int) -> tuple[Listing, set[int]]:
    """And which of them differ by more than two converged runs may."""
    gaps = second.coefficients - first.coefficients
    columns = (values[:most].tolist() for values in (first.coefficients, second.coefficients))
    rows = list(zip(term_names(lab.sample.terms, most), *columns, map(Rough, gaps[:most].tolist()), strict=True))
    return Listing(tr("Coefficients"), [tr("Term"), "A", "B", "B − A"], rows), _differing_coefficients(
        lab, first, second
    )


def pair_sentence(lab: Lab, first: Entry, second: Entry) -> str:
    if first[0].id == second[0].id:
        return tr("Pick two different runs.")
    (better, ahead), (worse, behind) = sorted((("A", first[1]), ("B", second[1])), key=lambda entry: _merit(entry[1]))
    if Status.RUNNING in (ahead.status, behind.status):
        return tr("One of them is still running.")
    if not lab.has_minimum:
        return tr("The cost has no minimum, so runs end wherever they are stopped. Only Firth's answer stays put.")
    if behind.status == Status.DIVERGED:
        words = _beside_a_diverged(ahead)
    elif not behind.is_finished:
        words = _beside_an_unfinished(ahead)
    else:
        words = _both_finished(lab, ahead, behind)
    steps = {"few": steps_text(ahead), "many": steps_text(behind)}
    excess = {"near": numerals.rounded(ahead.excess, 3), "far": numerals.rounded(behind.excess, 3)}
    return tr(words, better=better, worse=worse, **steps, **excess)


def _beside_a_diverged(ahead: Run) -> str:
    if ahead.status == Status.DIVERGED:
        return later("Both diverged.")
    if ahead.is_finished:
        return later("{better} reached the exact answer, and {worse} diverged after {many}.")
    return later("Neither reached the exact answer: {better} stopped after {few}, and {worse} diverged.")


def _beside_an_unfinished(ahead: Run) -> str:
    if ahead.is_finished:
        return later("{better} reached the exact answer; {worse} stopped after {many}, {far} above the minimum cost.")
    return later("Neither reached the exact answer: {better} ended {near} above the minimum cost, and {worse} {far}.")


def _both_finished(lab: Lab, ahead: Run, behind: Run) -> str:
    if _differing_coefficients(lab, ahead, behind):
        return later("Both fit equally well, with different coefficients: the data don't determine them.")
    if ahead.status == Status.EXACT and not lab.sample.family.is_quadratic:
        if behind.status == Status.EXACT:
            return later("Both are the exact answer, and give the same coefficients.")
        return later("Both reach the same coefficients: {better} is the exact answer, and {worse} needs {many}.")
    if behind.status == Status.EXACT:
        return later("Both solve it directly, and give the same coefficients.")
    if ahead.status == Status.EXACT:
        return later("Both reach the same coefficients: {better} directly, and {worse} in {many}.")
    return later("Both reach the same coefficients: {better} in {few}, and {worse} in {many}.")


def _differing_coefficients(lab: Lab, first: Run, second: Run) -> set[int]:
    gaps = np.abs(second.coefficients - first.coefficients)
    return set(np.flatnonzero(gaps > 2 * lab.tolerance(lab.exact.coefficients)).tolist())


def _merit(run: Run) -> tuple[bool, bool, float]:
    return run.status == Status.DIVERGED, not run.is_finished, run.iterations if run.is_finished else run.excess


def _facts(run: Run, spec: Spec) -> dict[str, Value]:
    """Its settings, and then its outcome."""
    settings = run.settings
    limit: Value = settings.limit or tr("automatic")
    stop, steps = tr(STOP_NAMES[settings.stop]), steps_text(run)
    start = start_text(settings.start, 6) if any(settings.start) else "0"
    if settings.is_exact:
        start = limit = stop = steps = numerals.ABSENT
    elif settings.stop == StopRule.STEP:
        stop = tr("until steps are below {threshold}", threshold=settings.threshold)
    return {
        tr("Solver"): solver_name(settings.solver, spec),
        tr("Scaling"): tr(SCALING_NAMES[settings.scaling]),
        tr("Learning rate α"): numerals.rounded(run.rate, 3),
        tr("Momentum β"): numerals.ABSENT if run.carry is None else carry_number(run.carry),
        tr("Starting point"): start,
        tr("Iteration limit"): limit,
        tr("Stop rule"): stop,
        tr("Status"): tr(STATUS_NAMES[run.status]),
        tr("Iterations"): steps,
        tr("Time"): time_text(run.seconds),
        tr("Cost J"): "∞" if run.status == Status.DIVERGED else run.cost,
    }

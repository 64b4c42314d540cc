"""Two runs side by side."""

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Entry, Lab
from linreg_gui.model.run import Run, Status, StopRule
from linreg_gui.project.spec import Spec
from linreg_gui.wording.listing import Listing, Rough, Value, shown
from linreg_gui.wording.runs import SCALING_NAMES, STATUS_NAMES, STOP_NAMES, solver_name, steps_text, time_text
from linreg_gui.wording.terms import term_names


def pair_listing(spec: Spec, first: Entry, second: Entry) -> tuple[Listing, set[int]]:
    """Their settings and outcomes, and which of the rows differ."""
    (first_settings, first_outcome), (second_settings, second_outcome) = (
        _facts(run, spec) for _, run in (first, second)
    )
    pairs = zip((first_settings | first_outcome).items(), (second_settings | second_outcome).values(), strict=True)
    rows = [[name, one, other] for (name, one), other in pairs]
    differing = {at for at, (_, one, other) in enumerate(rows) if shown(one) != shown(other)}
    return Listing(tr("Settings and outcome"), ["", "A", "B"], rows), differing


def pair_coefficients(lab: Lab, first: Run, second: Run, most: int) -> tuple[Listing, set[int]]:
    """And which of them differ by more than two converged runs may."""
    gaps = second.coefficients - first.coefficients
    columns = (values[:most].tolist() for values in (first.coefficients, second.coefficients))
    rows = list(zip(term_names(lab.sample.terms, most), *columns, map(Rough, gaps[:most].tolist()), strict=True))
    differing = np.flatnonzero(np.abs(gaps) > 2 * lab.tolerance(lab.exact.coefficients))
    return Listing(tr("Coefficients"), [tr("Term"), "A", "B", "B − A"], rows), set(differing.tolist())


def pair_sentence(lab: Lab, first: Entry, second: Entry) -> str:
    if first[0].id == second[0].id:
        return tr("Pick two different runs.")
    (better, ahead), (worse, behind) = sorted((("A", first[1]), ("B", second[1])), key=lambda entry: _merit(entry[1]))
    facts = {"better": better, "worse": worse, "few": steps_text(ahead), "many": steps_text(behind)}
    if Status.RUNNING in (ahead.status, behind.status):
        return tr("One of them is still running.")
    if behind.status == Status.DIVERGED:
        if ahead.status == Status.DIVERGED:
            return tr("Both diverged.")
        if ahead.is_finished:
            return tr("{better} reached the exact answer, and {worse} diverged after {many}.", **facts)
        return tr("Neither reached the exact answer: {better} stopped after {few}, and {worse} diverged.", **facts)
    if not ahead.is_finished:
        words = later(
            "Neither reached the exact answer: {better} ended {near} above the minimum cost, and {worse} {far}."
        )
        return tr(words, near=numerals.rounded(ahead.excess, 3), far=numerals.rounded(behind.excess, 3), **facts)
    if not behind.is_finished:
        words = later("{better} reached the exact answer; {worse} stopped after {many}, {far} above the minimum cost.")
        return tr(words, far=numerals.rounded(behind.excess, 3), **facts)
    if pair_coefficients(lab, ahead, behind, 0)[1]:
        return tr("Both fit equally well, with different coefficients: the data don't determine them.")
    if behind.status == Status.EXACT:
        return tr("Both solve it directly, and give the same coefficients.")
    if ahead.status == Status.EXACT:
        return tr("Both reach the same coefficients: {better} directly, and {worse} in {many}.", **facts)
    return tr("Both reach the same coefficients: {better} in {few}, and {worse} in {many}.", **facts)


def _merit(run: Run) -> tuple[bool, bool, float]:
    return run.status == Status.DIVERGED, not run.is_finished, run.iterations if run.is_finished else run.excess


def _facts(run: Run, spec: Spec) -> tuple[dict[str, Value], dict[str, Value]]:
    how, absent = run.settings, numerals.ABSENT
    stop = tr("until steps are below {threshold}", threshold=how.threshold) if how.stop == StopRule.STEP else ""
    settings: dict[str, Value] = {
        tr("Solver"): solver_name(how.solver, spec),
        tr("Scaling"): tr(SCALING_NAMES[how.scaling]),
        tr("Learning rate α"): numerals.rounded(run.rate, 3),
        tr("Iteration limit"): absent if how.is_exact else how.limit or tr("automatic"),
        tr("Stop rule"): absent if how.is_exact else stop or tr(STOP_NAMES[how.stop]),
    }
    outcome: dict[str, Value] = {
        tr("Status"): tr(STATUS_NAMES[run.status]),
        tr("Iterations"): absent if how.is_exact else steps_text(run),
        tr("Time"): time_text(run.seconds),
        tr("Cost J"): "∞" if run.status == Status.DIVERGED else run.cost,
    }
    return settings, outcome

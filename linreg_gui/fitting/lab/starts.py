"""Moving the start of runs, with a glimpse of where they then go."""

from collections.abc import Collection
from dataclasses import replace
from time import perf_counter

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import Progress, watched
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.run import Ending, Run, SolverSettings, Status
from linreg_gui.model.solvers import ITERATIVE
from linreg_gui.project.model import Model

# The same number in every frame keeps the cost plot's axis still.
GLIMPSED_STEPS = 200


def with_start(model: Model, run_ids: Collection[int], theta: Array) -> Model:
    """The same runs, begun elsewhere. Zero is stored as no start, so that it is the default run again."""
    start = tuple(theta.tolist()) if theta.any() else ()
    for kept in model.runs:
        if kept.id in run_ids:
            model = model.with_changed_run(replace(kept, settings=replace(kept.settings, start=start)))
    return model


def without_twins(model: Model) -> Model:
    """Of runs that have come to be the same, the named ones stay, or else the first."""
    seen = {kept.settings for kept in model.runs if kept.name}
    for kept in model.runs:
        if not kept.name and not kept.settings.is_exact and kept.settings in seen:
            model = model.without_run(kept.id)
        seen.add(kept.settings)
    return model


def glimpse(lab: Lab, settings: SolverSettings, seconds: float) -> Run:
    """A run's first steps, as many as there is time for. Unless it ends within them, it counts as still running."""
    brief = settings
    # The automatic limit of a stochastic solver, or of a cost without a minimum, may be lower still.
    if lab.has_minimum and not ITERATIVE[settings.solver].is_stochastic:
        brief = replace(settings, limit=min(settings.limit or GLIMPSED_STEPS, GLIMPSED_STEPS))
    with watched(_Deadline(perf_counter() + seconds)):
        run = lab.sketched(brief)
    was_cut = run.reason == Ending.USER or (run.reason == Ending.LIMIT and brief != settings)
    if was_cut:
        run = replace(run, status=Status.RUNNING, reason=None)
    return replace(run, settings=settings)


class _Deadline(Progress):
    """It asks to stop once its time has come."""

    def __init__(self, due: float) -> None:
        self._due = due

    @property
    def stopping(self) -> bool:  # type: ignore[override]
        return perf_counter() > self._due

"""What puts the runs and the exact solver on one scale: of steps, of work, or of time."""

from enum import StrEnum, auto

from linreg_gui.fitting.lab.experiment import operation_counts
from linreg_gui.fitting.lab.runs import Entry, Lab
from linreg_gui.model.run import Run
from linreg_gui.model.solvers import ITERATIVE


class Across(StrEnum):
    """What the cost is plotted against."""

    ITERATIONS = auto()
    PASSES = auto()
    TIME = auto()


def is_stochastic(run: Run) -> bool:
    return not run.settings.is_exact and ITERATIVE[run.settings.solver].is_stochastic


def runs_on_timeline(lab: Lab) -> list[Run]:
    """The shown descents, and the selected one even if it is hidden."""
    runs = dict(lab.descents)
    if lab.featured:
        kept, run = lab.featured
        runs[kept] = run
    return list(runs.values())


def counts_passes(lab: Lab) -> bool:
    """A full step reads every row once. So beside a stochastic run, the pass is the unit that all have."""
    return any(map(is_stochastic, runs_on_timeline(lab)))


def exact_entry(lab: Lab) -> Entry | None:
    return next(((kept, run) for kept, run in lab.runs if kept.settings.is_exact and kept.visible), None)


def exact_passes(lab: Lab) -> float | None:
    """The normal equation's work, in descent steps. None for a model that it doesn't solve."""
    if lab.sample.spec.is_lasso or not lab.sample.family.is_quadratic:
        return None
    normal, step = operation_counts(len(lab.sample), lab.sample.terms.unknowns)
    return normal / step

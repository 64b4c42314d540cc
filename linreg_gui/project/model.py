"""A named model, with the solver runs that the user keeps for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import count

from linreg_gui.base.notices import Notice
from linreg_gui.model.run import DESCENT, SolverSettings
from linreg_gui.project.spec import Spec

EXACT_RUN = 0


class ComparisonKind(StrEnum):
    SCALINGS = auto()
    SOLVERS = auto()
    RATES = auto()


@dataclass(frozen=True)
class KeptRun:
    id: int
    """Also picks the run's colour and line."""
    settings: SolverSettings
    name: str = ""
    """Empty until the user renames it."""
    visible: bool = True


@dataclass(frozen=True)
class Comparison:
    kind: ComparisonKind
    runs: tuple[int, ...]


_FIRST_RUNS = (KeptRun(EXACT_RUN, SolverSettings()), KeptRun(1, SolverSettings(DESCENT)))


@dataclass(frozen=True)
class Model:
    spec: Spec
    id: int = 0
    name: str = ""
    """Empty until the user names it."""
    runs: tuple[KeptRun, ...] = _FIRST_RUNS
    selected: int = EXACT_RUN
    comparison: Comparison | None = None
    passed_over: tuple[Notice, ...] = ()
    """Why columns were not picked; it holds until the user picks for themselves."""
    rivals: tuple[int, ...] = ()
    """The columns that might as well have been the target, until the user picks one."""
    has_been_run: bool = False
    """The user has pressed Run, though perhaps only for a run that every model starts with."""

    def run(self, run_id: int) -> KeptRun:
        return next(run for run in self.runs if run.id == run_id)

    @property
    def selected_run(self) -> KeptRun:
        return self.run(self.selected)

    @property
    def has_own_runs(self) -> bool:
        """Whether the user has run a solver, or has runs beyond those that every model starts with."""
        if self.has_been_run:
            return True
        first = {run.settings for run in _FIRST_RUNS}
        return self.selected != EXACT_RUN or any(run.settings not in first for run in self.runs)

    def with_runs_of(self, other: "Model") -> "Model":
        return replace(
            self, runs=other.runs, selected=other.selected, comparison=other.comparison, has_been_run=other.has_been_run
        )

    def with_run(self, settings: SolverSettings) -> "Model":
        """Select and show the run with these settings, adding it unless it is kept already."""
        if settings.is_exact:
            settings = SolverSettings(scaling=settings.scaling)
        run = next((run for run in self.runs if run.settings == settings), None)
        if run is None:
            taken = {run.id for run in self.runs}
            run = KeptRun(next(number for number in count(1) if number not in taken), settings)
            return replace(self, runs=(*self.runs, run), selected=run.id)
        return replace(self.with_changed_run(replace(run, visible=True)), selected=run.id)

    def showing_only(self, wanted: Sequence[SolverSettings], kind: ComparisonKind | None = None) -> "Model":
        """These runs come first, and the others are hidden, not lost."""
        model = replace(self, runs=tuple(replace(run, visible=run.id == EXACT_RUN) for run in self.runs))
        ids = []
        for settings in wanted:
            model = model.with_run(settings)
            ids.append(model.selected)
        places = {run_id: place for place, run_id in enumerate([EXACT_RUN, *ids])}
        runs = tuple(sorted(model.runs, key=lambda run: places.get(run.id, len(places))))
        return replace(model, runs=runs, selected=EXACT_RUN, comparison=Comparison(kind, tuple(ids)) if kind else None)

    def with_changed_run(self, changed: KeptRun) -> "Model":
        same = self.run(changed.id).settings == changed.settings
        runs = tuple(changed if run.id == changed.id else run for run in self.runs)
        return replace(self, runs=runs, comparison=self.comparison if same else self._comparison_without(changed.id))

    def without_run(self, run_id: int) -> "Model":
        """The exact run stays, as the yardstick of the others."""
        runs = tuple(run for run in self.runs if run.id != run_id or run.id == EXACT_RUN)
        selected = EXACT_RUN if self.selected == run_id else self.selected
        return replace(self, runs=runs, selected=selected, comparison=self._comparison_without(run_id))

    def without_runs(self) -> "Model":
        return replace(self, runs=(self.run(EXACT_RUN),), selected=EXACT_RUN, comparison=None)

    def _comparison_without(self, run_id: int) -> Comparison | None:
        return None if self.comparison and run_id in self.comparison.runs else self.comparison

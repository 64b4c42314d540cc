"""Everything that a user has put into an analysis. Results are not part of it: they follow from it."""

from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from linreg_gui.analysis.choices import Choices
from linreg_gui.analysis.defaults import default_choices
from linreg_gui.data.edits import blank_table
from linreg_gui.data.reading.source import Reading, ReadOptions
from linreg_gui.data.table import Table
from linreg_gui.model.run import Settings
from linreg_gui.notices import Notice

SUFFIX = ".linreg"
EXACT_RUN = 0


@dataclass(frozen=True)
class KeptRun:
    id: int
    """Also picks the run's colour and line."""
    settings: Settings
    name: str = ""
    """Empty until the user renames it."""
    visible: bool = True


@dataclass(frozen=True)
class Comparison:
    kind: str
    runs: tuple[int, ...]


@dataclass(frozen=True)
class Source:
    name: str = ""
    """The file's name without its folder, which would tell too much in a file that is handed on."""
    understood: ReadOptions = field(default_factory=ReadOptions)
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Project:
    table: Table
    choices: Choices
    source: Source = Source()
    runs: tuple[KeptRun, ...] = (KeptRun(EXACT_RUN, Settings()), KeptRun(1, Settings("gd")))
    selected: int = EXACT_RUN
    comparison: Comparison | None = None
    passed_over: tuple[Notice, ...] = ()
    """Why columns were not picked; it holds until the user picks for themselves."""

    def run(self, run_id: int) -> KeptRun:
        return next(run for run in self.runs if run.id == run_id)

    def with_table(self, table: Table) -> "Project":
        if self.choices.automatic:
            choices, passed_over = default_choices(table)
            return replace(self, table=table, choices=replace(choices, automatic=True), passed_over=tuple(passed_over))
        return replace(self, table=table, choices=self.choices.suited_to(table))

    def with_choices(self, choices: Choices) -> "Project":
        passed_over = self.passed_over if choices.keys == self.choices.keys else ()
        return replace(self, choices=replace(choices, automatic=False).suited_to(self.table), passed_over=passed_over)

    def with_run(self, settings: Settings) -> "Project":
        """Select and show the run with these settings, adding it unless it is kept already."""
        if settings.solver == "normal":
            settings = Settings(scaling=settings.scaling)
        run = next((run for run in self.runs if run.settings == settings), None)
        if run is None:
            taken = {run.id for run in self.runs}
            run = KeptRun(next(number for number in count(1) if number not in taken), settings)
            return replace(self, runs=(*self.runs, run), selected=run.id)
        return replace(self.with_changed_run(replace(run, visible=True)), selected=run.id)

    def with_changed_run(self, changed: KeptRun) -> "Project":
        same = self.run(changed.id).settings == changed.settings
        runs = tuple(changed if run.id == changed.id else run for run in self.runs)
        return replace(self, runs=runs, comparison=self.comparison if same else self._comparison_without(changed.id))

    def without_run(self, run_id: int) -> "Project":
        """The exact run stays, as the yardstick of the others."""
        runs = tuple(run for run in self.runs if run.id != run_id or run.id == EXACT_RUN)
        selected = EXACT_RUN if self.selected == run_id else self.selected
        return replace(self, runs=runs, selected=selected, comparison=self._comparison_without(run_id))

    def _comparison_without(self, run_id: int) -> Comparison | None:
        return None if self.comparison and run_id in self.comparison.runs else self.comparison


def blank_project() -> Project:
    return Project(blank_table(), Choices(automatic=True))


def project_from(reading: Reading, name: str) -> Project:
    choices, passed_over = default_choices(reading.table)
    choices = replace(choices, automatic=not choices.features)
    source = Source(name, reading.understood, reading.notices)
    return Project(reading.table, choices, source, passed_over=tuple(passed_over))


def is_project_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX

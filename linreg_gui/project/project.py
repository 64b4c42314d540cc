"""Everything that a user has put into an analysis."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from linreg_gui.data.edits import blank_table
from linreg_gui.data.names import distinct_names
from linreg_gui.data.reading.source import Reading, ReadOptions
from linreg_gui.data.table import Table
from linreg_gui.model.run import SolverSettings
from linreg_gui.project import asked_cases
from linreg_gui.project.cases import Case
from linreg_gui.project.combining.lookup import with_lookups
from linreg_gui.project.combining.steps import TableStep
from linreg_gui.project.defaults import default_spec, default_spec_after
from linreg_gui.project.formulas.columns import recomputed
from linreg_gui.project.model import Model
from linreg_gui.project.origin import Origin
from linreg_gui.project.other_rows import OtherRows
from linreg_gui.project.report import Report
from linreg_gui.project.source import Source
from linreg_gui.project.spec import Spec
from linreg_gui.project.targets import ranked_targets

SUFFIX = ".linreg"


@dataclass(frozen=True)
class Project:
    table: Table
    models: tuple[Model, ...]
    source: Source = field(default_factory=Source)
    active: int = 0
    """The id of the model that the window shows."""
    origin: Origin | None = field(default=None, compare=False)
    as_read: Table | None = field(default=None, compare=False)
    """The table before any edit. Neither it nor the origin is saved; both go back and forth with undo."""
    cases: tuple[Case, ...] = ()
    report: Report = field(default_factory=Report)
    other_rows: OtherRows | None = None
    steps: tuple[TableStep, ...] = ()
    """What has made the table out of its first source and further ones."""

    @property
    def model(self) -> Model:
        return next(model for model in self.models if model.id == self.active)

    @property
    def spec(self) -> Spec:
        return self.model.spec

    @property
    def sources(self) -> list[Source]:
        return [self.source, *(step.source for step in self.steps if step.source)]

    def has_same_fit(self, other: "Project") -> bool:
        return self.table is other.table and self.spec == other.spec

    def has_same_work(self, other: "Project") -> bool:
        """Whether they differ at most in their runs, which are experiments."""

        def models_of(project: Project) -> list[tuple[int, str, Spec]]:
            return [(model.id, model.name, model.spec) for model in project.models]

        has_same_models = self.table is other.table and models_of(self) == models_of(other)
        if self.other_rows != other.other_rows or self.steps != other.steps:
            return False
        return has_same_models and (self.source, self.cases, self.report) == (other.source, other.cases, other.report)

    def with_model(self, changed: Model) -> "Project":
        return replace(self, models=tuple(changed if model.id == changed.id else model for model in self.models))

    @property
    def next_model_id(self) -> int:
        """It and all above it are free. The report may still name a model that was deleted."""
        return 1 + max([*(model.id for model in self.models), *(asked.model or 0 for asked in self.report.added)])

    def with_new_model(self, spec: Spec, name: str) -> "Project":
        """It becomes the active one."""
        name = distinct_names([name], (model.name for model in self.models))[0]
        added = Model(replace(spec, automatic=False), self.next_model_id, name)
        return replace(self, models=(*self.models, added), active=added.id)

    def without_model(self, model_id: int) -> "Project":
        models = tuple(model for model in self.models if model.id != model_id) or self.models
        return replace(self, models=models, active=self.active if self.active != model_id else models[-1].id)

    def with_runs_of(self, other: "Project") -> "Project":
        theirs = {model.id: model for model in other.models}
        return replace(self, models=tuple(model.with_runs_of(theirs.get(model.id, model)) for model in self.models))

    def with_table(self, table: Table) -> "Project":
        table, steps = with_lookups(recomputed(table, self.table), self.table, self.steps)
        models = tuple(_suited(model, table) for model in self.models)
        other_rows = self.other_rows and self.other_rows.following(self.table, table)
        project = replace(self, table=table, models=models, other_rows=other_rows, steps=steps)
        return project.with_each_case(lambda case: case.within(table))

    def with_spec(self, spec: Spec) -> "Project":
        passed_over = self.model.passed_over if spec.keys == self.spec.keys else ()
        spec = replace(spec, automatic=False).suited_to(self.table)
        rivals = self.model.rivals if spec.target == self.spec.target else ()
        return self.with_model(replace(self.model, spec=spec, passed_over=passed_over, rivals=rivals))

    def with_each_case(self, change: Callable[[Case], Case]) -> "Project":
        """Those in the report's questions too."""
        report = asked_cases.with_each_case(self.report, change)
        return replace(self, cases=tuple(map(change, self.cases)), report=report)

    def with_case_replaced(self, old: Case, new: Case) -> "Project":
        cases = tuple(new if case == old else case for case in self.cases)
        return replace(self, cases=cases, report=asked_cases.with_case_replaced(self.report, old, new))

    def without_case(self, removed: Case) -> "Project":
        cases = tuple(case for case in self.cases if case != removed)
        return replace(self, cases=cases, report=asked_cases.with_case_removed(self.report, removed))

    def with_run(self, settings: SolverSettings) -> "Project":
        return self.with_model(self.model.with_run(settings))


def blank_project() -> Project:
    return Project(blank_table(), (Model(Spec(automatic=True)),))


def project_from(reading: Reading, name: str, chosen: ReadOptions | None = None) -> Project:
    targets = ranked_targets(reading.table)
    spec, passed_over = default_spec(reading.table, next(iter(targets), None))
    model = Model(replace(spec, automatic=not spec.terms), passed_over=passed_over, rivals=tuple(targets[1:3]))
    return Project(reading.table, (model,), Source.of(reading, name, chosen or ReadOptions()))


def is_project_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def _suited(model: Model, table: Table) -> Model:
    if not model.spec.automatic:
        return replace(model, spec=model.spec.suited_to(table))
    spec, passed_over = default_spec_after(model.spec, table)
    return replace(model, spec=replace(spec, automatic=True, rows_are=model.spec.rows_are), passed_over=passed_over)

"""A project with all that follows from it: what the window shows and the exports hold."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from linreg_gui.base.notices import Notice
from linreg_gui.base.progress import publish
from linreg_gui.data.doubts import table_notices
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.worst_misses import worst_misses
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.estimators.groups import Groups, fit_groups
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.run import Run, SolverSettings, Status
from linreg_gui.project.combining.notices import step_notices
from linreg_gui.project.project import Project


@dataclass(frozen=True, eq=False)
class Results:
    project: Project
    lab: Lab
    remarks: tuple[Notice, ...] = ()
    """On how the model came about. They are not saved with it."""

    @property
    def sample(self) -> Sample:
        return self.lab.sample

    @property
    def fitted(self) -> Fitted:
        """The selected run's result, which is the one to hand over."""
        return self.lab.fitted

    @property
    def exact(self) -> Fitted:
        """The one to explain, check and predict with."""
        return self.lab.exact

    @cached_property
    def notices(self) -> list[Notice]:
        return [*self.fitted.notices, *project_notices(self.project), *self.remarks]

    @property
    def groups(self) -> Groups | None:
        return self.lab.groups

    def for_project(self, project: Project) -> "Results":
        """For a project that has the same fit, and maybe other runs."""
        return Results(project, replace(self.lab, model=project.model))

    def forgetting(self, settings: SolverSettings) -> "Results":
        """So that a run is made afresh."""
        runs = {other: run for other, run in self.lab.by_settings.items() if other != settings}
        return Results(self.project, self.lab.with_runs(runs))


@dataclass(frozen=True, eq=False)
class Estimate:
    """The coefficients, while their errors and the checks are still being worked out. It can't be handed over."""

    project: Project
    exact: Fitted


def project_notices(project: Project) -> list[Notice]:
    """Those that hold whether or not there is a fit."""
    return [
        *table_notices(project.table),
        *project.source.notices,
        *step_notices(project.steps),
        *project.model.passed_over,
    ]


def compute(project: Project, earlier: Results | None = None) -> Results:
    """Fit the active model, and make its missing runs. Earlier work is reused only if it was on the very same data.

    Runs on the calling thread, and publishes partial results. Once the fit is there, cancelling stops the
    runs where they are instead of raising.
    """

    def results(runs: Mapping[SolverSettings, Run]) -> Results:
        return Results(project, lab.with_runs(runs))

    if earlier and earlier.project.has_same_fit(project):
        lab = earlier.for_project(project).lab
    else:
        exact = fit(project.spec, project.table)
        _ = exact.coefficients, exact.smearing
        publish(Estimate(project, exact))
        _work_out_conclusions(exact)
        lab = Lab(project.model, exact, {}, fit_groups(exact.sample))
    wanted = dict.fromkeys(kept.settings for kept in project.model.runs)
    runs = {key: run for key, run in lab.by_settings.items() if key in wanted and run.status != Status.RUNNING}
    for scaling in {settings.scaling for settings in wanted}:
        lab.exact_coefficients(scaling)
    for settings in [settings for settings in wanted if settings not in runs]:
        publish(results(runs))
        runs[settings] = lab.made(settings, lambda run: publish(results(runs | {run.settings: run})))
    return results(runs)


def _work_out_conclusions(exact: Fitted) -> None:
    """Each is kept once it has been asked for, so the window's thread need not wait for it."""
    analysis = exact.analysis
    _ = exact.notices, exact.inference, analysis.validation, analysis.columns, analysis.overall_p
    checklist(exact)
    _ = exact.predicted_rows, exact.rmse, analysis.ranking, analysis.validation.median
    if analysis.ranking:
        _ = analysis.ranking.auc, analysis.ranking.gains, analysis.ranking.rate
    if not exact.sample.family.predicts_a_chance:
        worst_misses(exact)
    if analysis.outliers.size:
        _ = exact.sample.naming_columns

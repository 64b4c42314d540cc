"""A project's study with its runs: what the window shows and the exports hold."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_gui.analysis.findings import table_notices
from linreg_gui.analysis.project import KeptRun, Project
from linreg_gui.analysis.study import Study, make_study
from linreg_gui.model.descent import run_solver
from linreg_gui.model.design import Array
from linreg_gui.model.exact.basis import Basis
from linreg_gui.model.exact.solution import Answer
from linreg_gui.model.inference import Inference
from linreg_gui.model.run import Run, Settings
from linreg_gui.notices import Notice
from linreg_gui.progress import publish


@dataclass(frozen=True, eq=False)
class Results:
    project: Project
    study: Study
    by_settings: Mapping[Settings, Run]
    """Runs on this study only. A kept run that is missing here has yet to be made."""

    @property
    def runs(self) -> list[tuple[KeptRun, Run]]:
        return [
            (kept, self.by_settings[kept.settings]) for kept in self.project.runs if kept.settings in self.by_settings
        ]

    @property
    def is_complete(self) -> bool:
        made = (self.by_settings.get(kept.settings) for kept in self.project.runs)
        return all(run is not None and run.status != "running" for run in made)

    @cached_property
    def exact(self) -> Run:
        """In the selected run's scaling, which matters when the answer is not unique."""
        settings = Settings(scaling=self.project.run(self.project.selected).settings.scaling)
        return self.by_settings.get(settings) or run_solver(self.study.problem, settings)

    @property
    def run(self) -> Run:
        """The selected run; the exact one while that has not begun."""
        return self.by_settings.get(self.project.run(self.project.selected).settings) or self.exact

    @property
    def descents(self) -> list[tuple[KeptRun, Run]]:
        """The iterative runs that are shown."""
        return [(kept, run) for kept, run in self.runs if kept.visible and run.history is not None]

    @property
    def featured(self) -> tuple[KeptRun, Run] | None:
        """The iterative run that stands beside the exact one: the selected run, or else the first that is shown."""
        selected = [(kept, run) for kept, run in self.runs if kept.id == self.project.selected and run.history]
        return next(iter(selected + self.descents), None)

    @property
    def inference(self) -> Inference | None:
        return self.study.inference if self.run.is_finished else None

    @property
    def r2(self) -> float:
        if self.run.status == "diverged":
            return math.nan
        problem = self.study.problem
        return self.study.inference.r2 - 2 * problem.design.rows * self.run.excess / problem.total_ss

    @property
    def rmse(self) -> float:
        return math.nan if self.run.status == "diverged" else math.sqrt(2 * self.run.cost)

    @property
    def exact_answer(self) -> Answer:
        return self.study.problem.answer(self.run.settings.scaling)

    @property
    def answer(self) -> Answer:
        """The selected run's own coefficients, ready to predict."""
        if self.run.status == "exact":
            return self.exact_answer
        design = self.study.problem.design
        return Answer(
            self.run.coefficients, Basis(np.zeros(design.features), design.intercept, {}), self.run.coefficients
        )

    @property
    def fitted(self) -> Array:
        problem = self.study.problem
        if self.run.status == "exact":
            return problem.design.y - problem.solution.residuals
        return self.answer.predict(problem.design.x)

    @property
    def notices(self) -> list[Notice]:
        return [*self.study.notices, *project_notices(self.project)]


def project_notices(project: Project) -> list[Notice]:
    """Those that hold whether or not there is a fit."""
    return [*table_notices(project.table), *project.source.notices, *project.passed_over]


def compute(project: Project, earlier: Results | None = None) -> Results:
    """Fit, and make the runs that are missing. Earlier work is reused only if it was on the very same data.

    Runs on the calling thread, and publishes partial results. Once the fit is there, cancelling stops the
    runs where they are instead of raising.
    """
    if earlier and earlier.study.table is project.table and earlier.study.choices == project.choices:
        study, made = earlier.study, earlier.by_settings
    else:
        study, made = make_study(project.table, project.choices), {}
    wanted = dict.fromkeys(kept.settings for kept in project.runs)
    runs = {settings: run for settings, run in made.items() if settings in wanted and run.status != "running"}
    for scaling in {settings.scaling for settings in wanted}:
        study.problem.answer(scaling)
    for settings in sorted(wanted.keys() - runs.keys(), key=list(wanted).index):
        publish(Results(project, study, dict(runs)))
        runs[settings] = run_solver(
            study.problem, settings, lambda run: publish(Results(project, study, runs | {run.settings: run}))
        )
    return Results(project, study, runs)


def forgetting(results: Results, settings: Settings) -> Results:
    """So that a run is made afresh."""
    return replace(results, by_settings={other: run for other, run in results.by_settings.items() if other != settings})

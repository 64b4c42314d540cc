"""The open project and its results: the one object that every panel talks to. Only one thread may use it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from weakref import ref

from psygnal import Signal

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import CANCELLED, Notice
from linreg_gui.data.reading.reshaping import Reshape
from linreg_gui.data.table import Table
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.results import Estimate, Results, compute, project_notices
from linreg_gui.model.run import Run, SolverSettings, Status
from linreg_gui.project.model import Model
from linreg_gui.project.origin import Origin
from linreg_gui.project.project import Project, blank_project
from linreg_gui.project.reloading.plan import Plan
from linreg_gui.project.reshaping import following_the_table, with_step
from linreg_gui.project.spec import Spec
from linreg_gui.project.undo import UndoHistory
from linreg_gui.state.advising import Advisor
from linreg_gui.state.jobs import EXPECTED, Job, Lane, Workers, notice_of
from linreg_gui.state.notices import FIT_CANCELLED, STILL_EDITING
from linreg_gui.state.origin import ProjectFile
from linreg_gui.state.view import ViewSettings

_QUICK_CELLS = 200_000
# A run that has been watched for longer as it went needs no replay.
_WATCHED_SECONDS = 1


@dataclass(frozen=True)
class Draft:
    """What is being typed into a cell."""

    row: int
    position: int
    text: str


_NOTHING = blank_project()


class _Saved:
    """A project as it was saved or opened. It doesn't keep the table in memory once undo has let go of it."""

    def __init__(self, project: Project) -> None:
        self._table = ref(project.table)
        self._rest = replace(project, table=_NOTHING.table, origin=None, as_read=None)

    @property
    def project(self) -> Project | None:
        table = self._table()
        return None if table is None else replace(self._rest, table=table)


class Document:
    draft_changed = Signal()
    draft_wanted = Signal()
    """The open cell editor must enter its text now."""
    autosave_changed = Signal()
    opened = Signal()
    project_changed = Signal()
    results_changed = Signal()
    """Also when the results go out of date."""
    estimated = Signal()
    """The coefficients are known, ahead of the results."""
    advice_changed = Signal()
    """The fixes that the checks offer have been tried."""
    saved_changed = Signal()
    refused = Signal(object)
    replay_wanted = Signal()
    settings_recalled = Signal(object)
    row_focused = Signal()
    command_wanted = Signal(str)
    """The name of one of the window's commands."""
    predictions_save_wanted = Signal(object, object)
    """The chosen new rows, and their order."""
    table_wanted = Signal()
    """The table must come into sight."""
    reading_wanted = Signal(object)
    """The options with which to read the source again."""
    reading_given_up = Signal()
    """The source was not read again after all, so the options on show must go back."""
    answer_wanted = Signal(object)
    """A `Prompted` fix."""
    source_changed = Signal()
    step_change_wanted = Signal(object)
    step_removal_wanted = Signal(object)
    cell_wanted = Signal(object)
    """A row and a column position to show in the table; None for the next marked cell."""

    def __init__(self) -> None:
        self.workers = Workers()
        self._project: Project | None = None
        self.results: Results | None = None
        """The latest, which may be out of date: see `fresh`."""
        self._estimate: Estimate | None = None
        self.refusal: Notice | None = None
        self.file: ProjectFile | None = None
        self.source_path: Path | None = None
        """The file that the table came from, as long as that is known."""
        self.draft: Draft | None = None
        self.autosave_failure: Notice | None = None
        self.view = ViewSettings()
        self.focused_row: int | None = None
        self.history = UndoHistory()
        self._saved: _Saved | None = None
        self._fitting = Lane(self.workers)
        self._editing = Lane(self.workers)
        self._advisor = Advisor(self.workers, self.advice_changed.emit)
        self._requested: Project | None = None
        self._replay = False

    @property
    def is_open(self) -> bool:
        return self._project is not None

    @property
    def project(self) -> Project:
        """A blank one until something is opened, so that views can be built beforehand."""
        return self._project or _NOTHING

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def table(self) -> Table:
        return self.project.table

    @property
    def origin(self) -> Origin | None:
        return self.project.origin

    @property
    def fresh(self) -> Results | None:
        """The results, if they belong to the data on screen."""
        return self.results if self.results and self.results.project is self._project else None

    @property
    def estimate(self) -> Estimate | None:
        """Of the data on screen, until there are `fresh` results."""
        return self._estimate if self._estimate and self._estimate.project.has_same_fit(self.project) else None

    @property
    def finished(self) -> Results | None:
        """The results, if they can be handed over."""
        return self.fresh if self.fresh and self.fresh.lab.is_complete else None

    @property
    def notices(self) -> list[Notice]:
        """The most serious first. While a refit is under way the last ones stay."""
        notices = self.results.notices if self.results else project_notices(self.project)
        return sorted(notices, key=lambda notice: notice.severity.rank)

    @property
    def is_fitting(self) -> bool:
        return self._fitting.is_busy

    @property
    def is_editing(self) -> bool:
        return self._editing.is_busy

    @property
    def is_modified(self) -> bool:
        """Trying out runs is a change only once one has been named, or there is a project file without them."""
        if self._project is None:
            return False
        saved = self._saved.project if self._saved else None
        if saved is None or not self._project.has_same_work(saved):
            return True
        models = self._project.models
        runs_matter = self.file is not None or any(run.name for model in models for run in model.runs)
        return runs_matter and [model.runs for model in models] != [model.runs for model in saved.models]

    def open(
        self, project: Project, file: ProjectFile | None = None, saved: bool = True, source_path: Path | None = None
    ) -> None:
        """A new document: nothing of the last one stays. `source_path` is for a project that has no origin."""
        self._editing.drop()
        self.file = file
        self._saved = _Saved(project) if saved else None
        self.draft = None
        self.source_path = _source_path(project) or source_path
        self.view.start_over(project)
        self.results = self.focused_row = self._requested = None
        self.history = UndoHistory()
        self._project = project
        self._replay = True
        self.opened.emit()
        self._set(project)

    def mark_saved(self, project: Project, file: ProjectFile) -> None:
        self._saved = _Saved(project)
        self.file = file
        self.saved_changed.emit()

    def reload(self, plan: Plan) -> bool:
        """One undo step. False if the project is no longer the one that the plan was made for."""
        if not (self._may_change() and self.project.has_same_work(plan.before)):
            return False
        project = replace(plan.after.with_runs_of(self.project), active=self.project.active)
        if not (self.is_modified or self.file):
            self._saved = _Saved(project)
        self._record(project)
        return True

    def set_draft(self, draft: Draft | None) -> None:
        if draft != self.draft:
            self.draft = draft
            self.draft_changed.emit()

    def finish_typing(self) -> None:
        """What is in an open editor counts as typed before anything else is done with the table."""
        if self.draft:
            self.draft_wanted.emit()

    def set_autosave_failure(self, failure: Notice | None) -> None:
        if failure != self.autosave_failure:
            self.autosave_failure = failure
            self.autosave_changed.emit()

    def edit(self, change: Callable[[Table], Table], slow: bool = False) -> None:
        """One undo step. A `slow` change to a large table runs in the background, and others wait for it."""
        self.change(lambda project: project.with_table(change(project.table)), slow)

    def change(self, change: Callable[[Project], Project], slow: bool = False) -> None:
        if slow and len(self.table) * len(self.table.columns) > _QUICK_CELLS:
            self._change_in_background(change)
        else:
            self._change(change)

    def edit_in_background(self, change: Callable[[Table], Table]) -> None:
        self._change_in_background(lambda project: project.with_table(change(project.table)))

    def extend_last_edit(self, before: Table, change: Callable[[Table], Table]) -> None:
        """A change that belongs to the edit just made of `before`. Without such an edit, nothing happens."""
        if self.history.began_with(before) and before is not self.table and not self.is_editing:
            with suppress(*EXPECTED):
                self._set(self.project.with_table(change(self.table)))

    def choose(self, spec: Spec) -> None:
        self._change(lambda project: project.with_spec(spec))

    def activate(self, model_id: int) -> None:
        """Looking at another model changes no work, so it is no undo step."""
        if model_id != self.project.active and self._may_change():
            self._set(replace(self.project, active=model_id))

    def reshape(self, fix: Reshape) -> None:
        self.change(lambda old: following_the_table(old, with_step(old, fix)), slow=True)

    def undo(self) -> None:
        if self.history.can_undo and self._may_change():
            self._set(self.history.undo(self.project))

    def redo(self) -> None:
        if self._may_change() and self.history.can_redo:
            self._set(self.history.redo(self.project))

    def set_runs(self, model: Model, replay: bool = False) -> None:
        """Give the active model the runs of this one."""
        self._replay = replay
        self._set(self._with_runs(model))

    def set_runs_with(self, model: Model, run: Run, lab: Lab) -> None:
        """Like `set_runs`, with a run that was made in `lab` beforehand, so that the plots are never without it."""
        if (results := self.fresh) and results.sample is lab.sample:
            wanted = {kept.settings for kept in model.runs}
            runs = {settings: made for settings, made in results.lab.by_settings.items() if settings in wanted}
            self.results = Results(results.project, results.lab.with_runs({run.settings: run} | runs))
        self.set_runs(model)

    def edit_runs(self, model: Model) -> None:
        """Like `set_runs`, for a change that the user may want to undo."""
        if model.runs != self.project.model.runs and self._may_change():
            changed = self._with_runs(model)
            self.history.record(self.project, changed)
            self._set(changed)

    def run(self, settings: SolverSettings) -> None:
        model = replace(self.project.model.with_run(settings), has_been_run=True)
        if self.results:
            self.results = self.results.forgetting(model.selected_run.settings)
            self._requested = None
        self.set_runs(model, replay=True)

    def stop(self) -> None:
        self._fitting.stop()

    def focus_row(self, row: int | None) -> None:
        if row != self.focused_row:
            self.focused_row = row
            self.row_focused.emit()

    def shut_down(self) -> None:
        self.workers.shut_down()

    def _with_runs(self, model: Model) -> Project:
        return self.project.with_model(self.project.model.with_runs_of(model))

    def _change_in_background(self, change: Callable[[Project], Project]) -> None:
        def done(edited: Project) -> None:
            self._record(edited.with_runs_of(self.project))

        if self._may_change():
            self._editing.queue(Job(partial(change, self.project), done, self.refused.emit, label=tr("Editing…")))

    def _change(self, change: Callable[[Project], Project]) -> None:
        try:
            if self._may_change():
                self._record(change(self.project))
        except EXPECTED as error:
            self.refused.emit(notice_of(error))

    def _may_change(self) -> bool:
        self.finish_typing()
        if self.is_editing:
            self.refused.emit(STILL_EDITING())
        return not self.is_editing

    def _record(self, project: Project) -> None:
        if not project.has_same_work(self.project):
            self.history.record(self.project, project)
            self._set(project)

    def _set(self, project: Project) -> None:
        has_other_origin = project.origin is not self.origin
        self._project = project
        self.refusal = None
        if has_other_origin:
            self.source_path = _source_path(project) or self.source_path
            self.source_changed.emit()
        self._bring_results_up_to(project)
        self.project_changed.emit()
        self._announce()

    def _bring_results_up_to(self, project: Project) -> None:
        """What still holds is kept, and only what is missing is computed."""
        earlier = self.results
        if earlier and earlier.project.has_same_fit(project):
            self.results = earlier.for_project(project)
        if self.finished:
            self._fitting.drop()
            self._requested = self._estimate = None
        elif not self._is_under_way(project):
            self._requested, self._estimate = project, None
            job = Job(
                lambda: compute(project, earlier),
                done=self._accept,
                failed=self._fail,
                interim=self._accept_interim,
                label=tr("Calculating…"),
            )
            self._fitting.replace(job)

    def _is_under_way(self, project: Project) -> bool:
        """Whether the job at work will give this project's results."""
        requested = self._requested
        if requested is None or not self.is_fitting:
            return False
        return requested.has_same_fit(project) and _wanted_runs(requested) == _wanted_runs(project)

    def _accept_interim(self, interim: Estimate | Results) -> None:
        if isinstance(interim, Results):
            self._accept(interim)
        else:
            self._estimate = interim
            self.estimated.emit()

    def _accept(self, results: Results) -> None:
        self._estimate = None
        self.results = results.for_project(self.project)
        runs = results.lab.by_settings.values()
        if any(run.status == Status.RUNNING and run.seconds > _WATCHED_SECONDS for run in runs):
            self._replay = False
        self._announce()

    def _fail(self, refusal: Notice) -> None:
        self.results = self._estimate = None
        self.refusal = FIT_CANCELLED() if refusal.kind is CANCELLED else refusal
        self._announce()

    def _announce(self) -> None:
        self.results_changed.emit()
        if self._replay and self.finished:
            self._replay = False
            self.replay_wanted.emit()
        self._advisor.follow(self.fresh)


def _source_path(project: Project) -> Path | None:
    return project.origin.path.absolute() if project.origin and project.origin.path else None


def _wanted_runs(project: Project) -> set[SolverSettings]:
    return {run.settings for run in project.model.runs}

"""The open project and its results: the one object that every panel talks to. It lives on the GUI thread."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from linreg_gui.analysis.choices import Choices
from linreg_gui.analysis.project import Project
from linreg_gui.analysis.results import Results, compute, forgetting
from linreg_gui.analysis.study import Study
from linreg_gui.analysis.undo import UndoHistory
from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.data.table import Table
from linreg_gui.i18n import tr
from linreg_gui.model.run import Settings
from linreg_gui.notices import Notice, notice
from linreg_gui.ui.jobs import EXPECTED, Job, Lane, Workers, notice_of

_QUICK_CELLS = 200_000


@dataclass(frozen=True)
class Origin:
    """Where a table was read from, so that it can be read again another way."""

    source: Path | Clip
    """A file, or what was pasted."""
    options: ReadOptions = ReadOptions()  # noqa: RUF009
    """Only what the user set."""
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Draft:
    """What is being typed into a cell."""

    row: int
    position: int
    text: str


@dataclass(eq=False)
class ProjectFile:
    path: Path
    fingerprint: str | None
    """Of what was last read from it or written to it; the worker that saves sets it."""


@dataclass(frozen=True)
class CostView:
    across: str = "iterations"
    log: bool = False
    above_minimum: bool = False
    zoom: tuple[tuple[float, float], tuple[float, float]] | None = None


class Document(QObject):
    draft_changed = Signal()
    draft_wanted = Signal()
    """The open cell editor must enter its text now."""
    autosave_changed = Signal()
    opened = Signal()
    project_changed = Signal()
    results_changed = Signal()
    """Also when the results go out of date."""
    saved_changed = Signal()
    refused = Signal(object)
    replay_wanted = Signal()
    settings_recalled = Signal(object)
    row_focused = Signal()
    cell_wanted = Signal(object)
    """A row and a column position to show in the table; None for the next marked cell."""

    def __init__(self) -> None:
        super().__init__()
        self.workers = Workers()
        self._project: Project | None = None
        self.results: Results | None = None
        """The latest, which may be out of date: see `fresh`."""
        self.refusal: Notice | None = None
        self.origin: Origin | None = None
        self.file: ProjectFile | None = None
        self.source_path: Path | None = None
        """The file that the table came from, as long as that is known."""
        self.draft: Draft | None = None
        self.autosave_failure: Notice | None = None
        self.cost_view = CostView()
        self.focused_row: int | None = None
        self.prediction_point: tuple[Study, dict[int, float]] | None = None
        """What the prediction form holds, which an exported workbook starts from."""
        self.history = UndoHistory()
        self._saved: Project | None = None
        self._fitting, self._editing = Lane(self.workers, self), Lane(self.workers, self)
        self._requested: Project | None = None
        self._replay = False

    @property
    def is_open(self) -> bool:
        return self._project is not None

    @property
    def project(self) -> Project:
        assert self._project is not None
        return self._project

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def table(self) -> Table:
        return self.project.table

    @property
    def fresh(self) -> Results | None:
        """The results, if they belong to the data on screen."""
        return self.results if self.results and self.results.project is self._project else None

    @property
    def finished(self) -> Results | None:
        """The results, if they can be handed over."""
        return self.fresh if self.fresh and self.fresh.is_complete else None

    @property
    def is_fitting(self) -> bool:
        return self._fitting.is_busy

    @property
    def is_editing(self) -> bool:
        return self._editing.is_busy

    @property
    def is_modified(self) -> bool:
        """Trying out runs is a change only once one has been named, or there is a project file without them."""
        if self._project is None or self._saved is None:
            return self._project is not None
        has_named_runs = any(run.name for run in self._project.runs) and self._project.runs != self._saved.runs
        return (
            has_named_runs
            or not _same_data(self._project, self._saved)
            or bool(self.path and self._project.runs != self._saved.runs)
        )

    def open(
        self, project: Project, origin: Origin | None = None, file: ProjectFile | None = None, saved: bool = True
    ) -> None:
        self._editing.drop()
        self.origin, self.file, self._saved, self.draft = origin, file, project if saved else None, None
        self.source_path = origin.source.absolute() if origin and isinstance(origin.source, Path) else None
        self.cost_view = replace(self.cost_view, above_minimum=project.comparison is not None, zoom=None)
        self.results = self.prediction_point = self.focused_row = self._requested = None
        self.history, self._project, self._replay = UndoHistory(), project, True
        self.opened.emit()
        self._set(project)

    def mark_saved(self, project: Project, file: ProjectFile) -> None:
        """From here on the project is the source, so the file is not read again."""
        self._saved, self.file, self.origin = project, file, None
        self.saved_changed.emit()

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
        if slow and len(self.table) * len(self.table.columns) > _QUICK_CELLS:
            self.edit_in_background(change)
        else:
            self._change(lambda project: project.with_table(change(project.table)))

    def edit_in_background(self, change: Callable[[Table], Table]) -> None:
        def done(edited: Project) -> None:
            self._record(
                replace(self.project, table=edited.table, choices=edited.choices, passed_over=edited.passed_over)
            )

        if self._may_change():
            project = self.project
            self._editing.queue(
                Job(lambda: project.with_table(change(project.table)), done, self.refused.emit, label=tr("Editing…"))
            )

    def extend_last_edit(self, before: Table, change: Callable[[Table], Table]) -> None:
        """A change that belongs to the edit just made of `before`. Without such an edit, nothing happens."""
        if self.history.began_with(before) and before is not self.table and not self.is_editing:
            with suppress(*EXPECTED):
                self._set(self.project.with_table(change(self.table)))

    def choose(self, choices: Choices) -> None:
        self._change(lambda project: project.with_choices(choices))

    def undo(self) -> None:
        if self.history.can_undo and self._may_change():
            self._set(self.history.undo(self.project))

    def redo(self) -> None:
        if self._may_change() and self.history.can_redo:
            self._set(self.history.redo(self.project))

    def set_runs(self, project: Project, replay: bool = False) -> None:
        """Take a project that differs only in its runs."""
        self._replay = replay
        if project.comparison not in (None, self.project.comparison):
            # On a plain axis all runs that get anywhere look alike; what is left to go tells them apart.
            self.cost_view = replace(self.cost_view, above_minimum=True, zoom=None)
        self._set(project)

    def edit_runs(self, project: Project) -> None:
        """Like `set_runs`, for a change that the user may want to undo."""
        if project.runs != self.project.runs and self._may_change():
            project = replace(self.project, runs=project.runs, selected=project.selected, comparison=project.comparison)
            self.history.record(self.project, project)
            self._set(project)

    def run(self, settings: Settings) -> None:
        project = self.project.with_run(settings)
        if self.results:
            self.results, self._requested = forgetting(self.results, project.run(project.selected).settings), None
        self.set_runs(project, replay=True)

    def stop(self) -> None:
        self._fitting.stop()

    def focus_row(self, row: int | None) -> None:
        if row != self.focused_row:
            self.focused_row = row
            self.row_focused.emit()

    def shut_down(self) -> None:
        for lane in self.findChildren(Lane):
            lane.shut_down()
        self.workers.shut_down()

    def _change(self, change: Callable[[Project], Project]) -> None:
        try:
            if self._may_change():
                self._record(change(self.project))
        except EXPECTED as error:
            self.refused.emit(notice_of(error))

    def _may_change(self) -> bool:
        self.finish_typing()
        if self.is_editing:
            self.refused.emit(notice("still_editing"))
        return not self.is_editing

    def _record(self, project: Project) -> None:
        if not _same_data(project, self.project):
            self.history.record(self.project, project)
            self._set(project)

    def _set(self, project: Project) -> None:
        self._project, self.refusal = project, None
        earlier, requested = self.results, self._requested
        if earlier and _same_data(earlier.project, project):
            self.results = Results(project, earlier.study, earlier.by_settings)
        wanted = {run.settings for run in project.runs}
        under_way = requested and _same_data(requested, project) and wanted == {run.settings for run in requested.runs}
        if self.finished:
            self._fitting.drop()
            self._requested = None
        elif not (under_way and self.is_fitting):
            self._requested = project
            self._fitting.replace(
                Job(lambda: compute(project, earlier), self._accept, self._fail, self._accept, tr("Calculating…"))
            )
        self.project_changed.emit()
        self._announce()

    def _accept(self, results: Results) -> None:
        self.results = Results(self.project, results.study, results.by_settings)
        # A run that was watched as it went needs no replay.
        self._replay &= not any(run.status == "running" and run.seconds > 1 for run in results.by_settings.values())
        self._announce()

    def _fail(self, refusal: Notice) -> None:
        self.results, self.refusal = None, notice("fit_cancelled") if refusal.code == "cancelled" else refusal
        self._announce()

    def _announce(self) -> None:
        self.results_changed.emit()
        if self._replay and self.finished:
            self._replay = False
            self.replay_wanted.emit()


def _same_data(one: Project, other: Project) -> bool:
    return one.table is other.table and one.choices == other.choices

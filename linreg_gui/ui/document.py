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
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.data.table import Table
from linreg_gui.i18n import tr
from linreg_gui.model.run import Settings
from linreg_gui.notices import Notice, Refusal, notice
from linreg_gui.ui.jobs import Job, Lane, Workers

_QUICK_CELLS = 200_000


@dataclass(frozen=True)
class Origin:
    """Where a table was read from, so that it can be read again another way."""

    source: Path | str
    """A file, or the text that was pasted."""
    options: ReadOptions = ReadOptions()  # noqa: RUF009
    """Only what the user set."""
    sheets: tuple[str, ...] = ()


class Document(QObject):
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
        self.path: Path | None = None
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
        self, project: Project, origin: Origin | None = None, path: Path | None = None, saved: bool = True
    ) -> None:
        self._editing.drop()
        self.origin, self.path, self._saved = origin, path, project if saved else None
        self.results = self.prediction_point = self.focused_row = self._requested = None
        self.history, self._project, self._replay = UndoHistory(), project, True
        self.opened.emit()
        self._set(project)

    def mark_saved(self, project: Project, path: Path | None) -> None:
        """From here on the project is the source, so the file is not read again."""
        self._saved, self.path, self.origin = project, path, None
        self.saved_changed.emit()

    def edit(self, change: Callable[[Table], Table], slow: bool = False) -> None:
        """One undo step. A `slow` change to a large table runs in the background, and others wait for it."""
        project = self.project
        if slow and len(project.table) * len(project.table.columns) > _QUICK_CELLS:
            self.edit_in_background(change)
        elif self._may_change():
            try:
                self._record(project.with_table(change(project.table)))
            except Refusal as refusal:
                self.refused.emit(refusal.notice)

    def edit_in_background(self, change: Callable[[Table], Table]) -> None:
        def done(edited: Project) -> None:
            self._record(
                replace(self.project, table=edited.table, choices=edited.choices, passed_over=edited.passed_over)
            )

        project = self.project
        if self._may_change():
            self._editing.queue(
                Job(lambda: project.with_table(change(project.table)), done, self.refused.emit, label=tr("Editing…"))
            )

    def extend_last_edit(self, change: Callable[[Table], Table]) -> None:
        """A change that belongs to the undo step before it."""
        if self.history.can_undo and not (self.history.can_redo or self.is_editing):
            with suppress(Refusal):
                self._set(self.project.with_table(change(self.table)))

    def choose(self, choices: Choices) -> None:
        changed = self.project.with_choices(choices)
        if changed.choices != self.project.choices and self._may_change():
            self._record(changed)

    def undo(self) -> None:
        if self.history.can_undo and self._may_change():
            self._set(self.history.undo(self.project))

    def redo(self) -> None:
        if self.history.can_redo and self._may_change():
            self._set(self.history.redo(self.project))

    def set_runs(self, project: Project, replay: bool = False) -> None:
        """Take a project that differs only in its runs."""
        self._replay = replay
        self._set(project)

    def edit_runs(self, project: Project) -> None:
        """Like `set_runs`, for a change that the user may want to undo."""
        if project.runs != self.project.runs and self._may_change():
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

    def _may_change(self) -> bool:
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

"""Saving the project or the table, and asking before unsaved work is left behind."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from linreg_gui.analysis.project import SUFFIX
from linreg_gui.analysis.project_file import save_project
from linreg_gui.export.table_file import write_table
from linreg_gui.i18n import tr
from linreg_gui.ui import preferences
from linreg_gui.ui.dialogs import prompts
from linreg_gui.ui.document import Document
from linreg_gui.ui.jobs import Job, Lane


class Saver(QObject):
    written = Signal(object)

    def __init__(self, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._window = document, window
        self.lane = Lane(document.workers, self)

    @property
    def stem(self) -> str:
        """What suggested file names start with."""
        document = self._document
        from_file = document.origin and isinstance(document.origin.source, Path)
        return (
            document.path.stem if document.path else Path(document.project.source.name).stem if from_file else "linreg"
        )

    def write(self, path: Path, work: Callable[[], object], then: Callable[[], object] = lambda: None) -> None:
        """Files are written in the background, one after another."""

        def done(_: object) -> None:
            self.written.emit(path)
            then()

        self.lane.queue(Job(work, done, self._document.refused.emit, label=tr("Saving…")))

    def save(self, then: Callable[[], object] | None = None, ask_name: bool = False) -> bool:
        """Whether saving has begun. `then` is called only if it succeeds."""
        document, project, history = self._document, self._document.project, self._document.history
        path = None if ask_name else document.path
        if not (
            path := path
            or prompts.file_to_save(self._window, tr("Save project"), self.stem, {SUFFIX: tr("Linreg project")})
        ):
            return False

        def done() -> None:
            preferences.remember_file(path)
            # Another table may have been opened, or this one edited, in the meantime.
            if document.history is history:
                document.mark_saved(project, path)
                if then:
                    self.before_leaving(then)

        self.write(path, lambda: save_project(project, path), done)
        return True

    def save_table(self) -> None:
        table, kinds = self._document.table, {".xlsx": tr("Excel workbook"), ".csv": "CSV"}
        if path := prompts.file_to_save(self._window, tr("Save table"), tr("{name} (edited)", name=self.stem), kinds):
            self.write(path, lambda: write_table(table, path))

    def before_leaving(self, proceed: Callable[[], object]) -> bool:
        """Call `proceed` once the work is saved or given up. False if the user would rather stay."""
        if self._document.is_modified:
            answer = prompts.ask(
                self._window,
                tr("Save your changes as a project first?"),
                {"save": tr("Save"), "discard": tr("Don't save")},
            )
            if answer != "discard":
                return answer == "save" and self.save(proceed)
        proceed()
        return True

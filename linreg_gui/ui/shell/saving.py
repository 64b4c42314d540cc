"""Saving the project or the table, and asking before unsaved work is left behind."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.export.table_file import TABLE_SUFFIXES, write_table
from linreg_gui.project.project import SUFFIX
from linreg_gui.project.storage.file import fingerprint, save_project
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.state.notices import CHANGED_ON_DISK
from linreg_gui.state.origin import ProjectFile
from linreg_gui.ui.kit import preferences, prompts
from linreg_gui.ui.kit.binding import owned_lane
from linreg_gui.ui.kit.destination import choose_destination


class Saver(QObject):
    written = Signal(object)
    exported = Signal(object)
    """With the paths of files that other programs open."""

    def __init__(self, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self._document = document
        self._window = window
        self.lane = owned_lane(document, self)

    @property
    def stem(self) -> str:
        """What suggested file names start with."""
        document = self._document
        if document.path:
            return document.path.stem
        if document.source_path:
            return Path(document.project.source.name).stem
        return "linreg"

    def write(self, path: Path, work: Callable[[], object]) -> None:
        self.write_all({path: work})

    def write_all(self, works: Mapping[Path, Callable[[], object]]) -> None:
        """Files are written in the background, one after another."""

        def write_each() -> None:
            for work in works.values():
                work()

        def done(_: None) -> None:
            self.written.emit(list(works)[-1])
            self.exported.emit(list(works))

        self.lane.queue(Job(write_each, done, self._document.refused.emit, label=tr("Saving…")))

    def save(self, then: Callable[[], object] | None = None, ask_name: bool = False) -> bool:
        """Whether saving has begun. `then` is called only if it succeeds."""
        file = self._document.file
        if file is None or ask_name:
            file = self._choose_file()
        if file is None:
            return False
        self._save_to(file, then)
        return True

    def _choose_file(self) -> ProjectFile | None:
        """The open file stays the same object, so that changes made to it elsewhere are still noticed."""
        path = choose_destination(self._document, self._window, tr("Save project"), self.stem, [SUFFIX])
        if path is None:
            return None
        current = self._document.file
        if current and current.path.absolute() == path.absolute():
            return current
        return ProjectFile(path, fingerprint(path))

    def _save_to(self, file: ProjectFile, then: Callable[[], object] | None) -> None:
        document = self._document
        project, history = document.project, document.history

        def work() -> None:
            if fingerprint(file.path) not in (None, file.fingerprint):
                raise Refusal(CHANGED_ON_DISK(name=file.path.name))
            save_project(project, file.path)
            file.fingerprint = fingerprint(file.path)

        def done(_: None) -> None:
            self.written.emit(file.path)
            preferences.remember_file(file.path)
            # Another table may have been opened, or this one edited, in the meantime.
            if document.history is history:
                document.mark_saved(project, file)
                if then:
                    self.before_leaving(then)

        def failed(refusal: Notice) -> None:
            if refusal.kind is not CHANGED_ON_DISK or document.history is not history:
                document.refused.emit(refusal)
                return
            answers = {"other": tr("Save under another name…"), "replace": tr("Replace")}
            if (answer := prompts.ask(self._window, refusal.text, answers)) == "other":
                self.save(then, ask_name=True)
            elif answer:
                self._save_to(ProjectFile(file.path, fingerprint(file.path)), then)

        self.lane.queue(Job(work, done, failed, label=tr("Saving…")))

    def save_table(self) -> None:
        table = self._document.table
        stem = tr("{name} (edited)", name=self.stem)
        if path := choose_destination(self._document, self._window, tr("Save table"), stem, TABLE_SUFFIXES):
            self.write(path, lambda: write_table(table, path))

    def before_leaving(self, proceed: Callable[[], object]) -> bool:
        """Call `proceed` once the work is saved or given up. False if the user would rather stay."""
        self._document.finish_typing()
        if self._document.is_modified:
            answers = {"save": tr("Save"), "discard": tr("Don't save")}
            answer = prompts.ask(self._window, tr("Save your changes as a project first?"), answers)
            if answer == "save":
                return self.save(proceed)
            if answer != "discard":
                return False
        proceed()
        return True

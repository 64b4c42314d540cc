"""Reading the source files again, and noticing when one has changed."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice
from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.data.reading.source import ReadOptions, SourceKind, file_stamp
from linreg_gui.project.origin import Origin
from linreg_gui.project.reloading.plan import Plan
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.state.loading import reload_source
from linreg_gui.state.notices import NOTHING_TO_READ_AGAIN
from linreg_gui.state.source_files import first_source_file, has_source_file, step_file
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.wording.reloading import reload_question

WATCH_MILLISECONDS = 1500


class Reloader(QObject):
    changed_on_disk = Signal(bool)

    def __init__(self, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self._document = document
        self._window = window
        self._reading = owned_lane(document, self)
        self._watching = owned_lane(document, self)
        timer = QTimer(self)
        timer.timeout.connect(self._look)
        timer.start(WATCH_MILLISECONDS)
        follow(document.reading_wanted, self, self.reload)
        follow(document.opened, self, self._reading.drop)
        for signal in (document.opened, document.source_changed):
            follow(signal, self, self._start_over)

    def reload(self, options: ReadOptions | None = None) -> None:
        document = self._document
        document.finish_typing()
        options = options or document.project.source.chosen
        if files := self._files():
            work = partial(reload_source, document.project, files[0], options, files[1])
            self._reading.replace(Job(work, partial(self._confirm, options), self._fail, label=tr("Opening…")))
        else:
            document.reading_given_up.emit()

    def _files(self) -> tuple[Path | Clip | None, dict[int, Path]] | None:
        """The first source, if it can be read again, and the files of the steps. None if the user gives up."""
        document, source = self._document, self._document.project.source
        first: Path | Clip | None = None
        if document.origin and isinstance(document.origin.source, Clip):
            first = document.origin.source
        elif not has_source_file(document):
            document.refused.emit(NOTHING_TO_READ_AGAIN())
            return None
        elif source.kind != SourceKind.PASTED:
            first = first_source_file(document) or self._ask_where(source.name)
            if first is None:
                return None
        further = self._step_files(first if isinstance(first, Path) else None)
        return None if further is None else (first, further)

    def _step_files(self, first: Path | None) -> dict[int, Path] | None:
        """The sheets of one workbook are asked for once. An old month's file need not be there."""
        project = self._document.project
        answers: dict[str, Path | None] = {project.source.name: first}
        titles = [source.title for source in project.sources]
        files = {}
        for step, source in ((step, step.source) for step in project.steps if step.source):
            path = step_file(self._document, step, first)
            if path is None and source.name in answers and titles.count(source.title) == 1:
                path = answers[source.name]
            elif path is None:
                question = tr(
                    "“{name}” was not found. The project has its cells as they were last read.", name=source.name
                )
                answer = prompts.ask(self._window, question, {"find": tr("Find it…"), "keep": tr("Use those cells")})
                path = self._ask_where(source.name) if answer == "find" else None
                if path is None and answer != "keep":
                    return None
                answers[source.name] = path
            if path:
                files[step.id] = path
        return files

    def _ask_where(self, name: str) -> Path | None:
        return prompts.file_to_open(self._window, tr("Where is “{name}”?", name=name))

    def _confirm(self, options: ReadOptions, plan: Plan) -> None:
        document = self._document
        document.finish_typing()
        if not document.project.has_same_work(plan.before):
            # The user has gone on editing, so the plan no longer tells what would happen.
            self.reload(options if document.project.source == plan.before.source else None)
            return
        question = reload_question(plan)
        is_wanted = question is None or prompts.ask(self._window, question, {"reload": tr("Reload")})
        if not (is_wanted and document.reload(plan)):
            document.reading_given_up.emit()

    def _fail(self, refusal: Notice) -> None:
        self._document.refused.emit(refusal)
        self._document.reading_given_up.emit()

    def _start_over(self) -> None:
        self._watching.drop()
        self.changed_on_disk.emit(False)

    def _look(self) -> None:
        """On a worker, since a network drive can take long to answer."""
        project = self._document.project
        origins = [origin for origin in (project.origin, *(step.origin for step in project.steps)) if origin]
        if any(origin.path for origin in origins) and not self._watching.is_busy:
            self._watching.queue(Job(partial(_has_any_changed, origins), self.changed_on_disk.emit))


def _has_any_changed(origins: list[Origin]) -> bool:
    """A file that is gone has not changed."""
    return any(origin.path and file_stamp(origin.path) not in (None, origin.stamp) for origin in origins)

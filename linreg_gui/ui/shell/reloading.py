"""Reading the source file again, and noticing when it has changed."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice
from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.data.reading.source import ReadOptions, SourceKind, file_stamp
from linreg_gui.project.reloading.plan import Plan
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.state.loading import reload_source
from linreg_gui.state.notices import NOTHING_TO_READ_AGAIN
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.wording.reloading import reload_question

WATCH_MILLISECONDS = 1500


def has_source_file(document: Document) -> bool:
    return document.is_open and document.project.source.kind != SourceKind.PASTED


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
        if source := self._source():
            work = partial(reload_source, document.project, source, options)
            self._reading.replace(Job(work, partial(self._confirm, options), self._fail, label=tr("Opening…")))
        else:
            document.reading_given_up.emit()

    def _source(self) -> Path | Clip | None:
        """A project doesn't keep its source's folder, so it is looked for beside the project, or asked for."""
        document, name = self._document, self._document.project.source.name
        if document.origin and isinstance(document.origin.source, Clip):
            return document.origin.source
        if not has_source_file(document):
            document.refused.emit(NOTHING_TO_READ_AGAIN())
            return None
        beside_project = document.path.parent / Path(name).name if document.path else None
        for path in (document.source_path, beside_project):
            if path and file_stamp(path):
                return path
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
        origin = self._document.origin
        if origin and isinstance(origin.source, Path) and not self._watching.is_busy:
            self._watching.queue(Job(partial(file_stamp, origin.source), partial(self._compare_stamps, origin.stamp)))

    def _compare_stamps(self, when_read: object, now: object) -> None:
        """A file that is gone has not changed."""
        self.changed_on_disk.emit(now is not None and now != when_read)

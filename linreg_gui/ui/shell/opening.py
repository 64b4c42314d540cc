"""Getting a table into the window. The open one stays untouched until the new one has been read."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from linreg_gui.base.atomic import long_path
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice
from linreg_gui.data.clipboard.clip import NOTHING_TO_PASTE, Clip
from linreg_gui.data.reading.notices import doubts_reading
from linreg_gui.project.origin import Origin
from linreg_gui.project.project import Project, blank_project, is_project_file
from linreg_gui.project.samples import sample_project
from linreg_gui.project.storage.file import fingerprint
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.state.loading import Loaded, load_origin, load_project_file
from linreg_gui.state.view import Page
from linreg_gui.ui.kit import preferences, prompts
from linreg_gui.ui.kit.binding import owned_lane
from linreg_gui.ui.shell.saving import Saver


class Opener(QObject):
    doubted = Signal(object, object)
    """Why the new table gives no result, and a function that opens it all the same."""
    attempted = Signal(object)
    """An origin that could not be read, whose options the user may want to change; None to show the open one."""

    def __init__(self, document: Document, saver: Saver, window: QWidget) -> None:
        super().__init__(window)
        self._document = document
        self._saver = saver
        self._window = window
        self._lane = owned_lane(document, self)

    def choose_file(self) -> None:
        if path := prompts.file_to_open(self._window, tr("Open")):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        path = long_path(path)
        if is_project_file(path):
            self._start(partial(load_project_file, path))
        else:
            self._start(partial(load_origin, Origin(path)), Origin(path))

    def open_pasted(self, clip: Clip) -> None:
        if clip.text.strip() or clip.xml:
            self._start(partial(load_origin, Origin(clip)), Origin(clip))
        else:
            self._document.refused.emit(NOTHING_TO_PASTE())

    def open_sample(self, name: str) -> None:
        self._start(lambda: Loaded(sample_project(name)))

    def open_blank(self) -> None:
        self._lane.drop()
        self._adopt(Loaded(blank_project()))

    def read_again(self, origin: Origin) -> None:
        """With other options. The open table is reloaded, and so keeps its project; any other is opened."""
        document, current = self._document, self._document.origin
        is_open = _is_same_source(origin, current)

        def reload_or_open(loaded: Loaded) -> None:
            if is_open and document.origin is current and _has_all_columns(loaded.project, document.project):
                # Another sheet of the same layout, such as next month's.
                document.reading_wanted.emit(origin.options)
            else:
                # Even without a result, since the point is to see the table.
                self._adopt(loaded)

        if current and is_open and current.options.sheet == origin.options.sheet:
            self._lane.drop()
            chosen = document.project.source.chosen
            document.reading_wanted.emit(replace(origin.options, steps=chosen.steps, declined=chosen.declined))
        else:
            self._start(partial(load_origin, origin), origin, reload_or_open)

    def _start(
        self, load: Callable[[], Loaded], origin: Origin | None = None, done: Callable[[Loaded], None] | None = None
    ) -> None:
        def failed(refusal: Notice) -> None:
            self._document.refused.emit(refusal)
            is_open = _is_same_source(origin, self._document.origin)
            self.attempted.emit(origin if doubts_reading(refusal) and not is_open else None)

        self._lane.replace(Job(load, done or self._loaded, failed, label=tr("Opening…")))

    def _loaded(self, loaded: Loaded) -> None:
        if loaded.unfit and self._document.is_open and self._document.results:
            self.doubted.emit(loaded.unfit, partial(self._adopt, loaded))
        else:
            self._adopt(loaded)

    def _adopt(self, loaded: Loaded) -> None:
        """It is a new document, also if its source is that of the open one."""
        origin, file = loaded.project.origin, loaded.file
        earlier = self._document.origin

        def adopt() -> None:
            if file and fingerprint(file.path) != file.fingerprint:
                # The work that was open has just been saved into it.
                self.open_file(file.path)
                return
            if file:
                preferences.remember_file(file.path)
            elif origin and origin.path:
                preferences.remember_file(origin.path)
            if not _is_same_source(origin, earlier):
                self._document.view.page = Page.OVERVIEW
            # A pasted table is nowhere else once the clipboard has moved on.
            is_pasted = origin is not None and origin.path is None
            self._document.open(loaded.project, file, saved=not is_pasted)

        if not self._saver.before_leaving(adopt):
            self.attempted.emit(None)


def _is_same_source(origin: Origin | None, other: Origin | None) -> bool:
    return origin is not None and other is not None and origin.source == other.source


def _has_all_columns(other: Project, project: Project) -> bool:
    """Whether it has every column that was read for the project."""
    names = {column.name_in_source for column in other.table.columns}
    return project.as_read is not None and all(column.name_in_source in names for column in project.as_read.columns)

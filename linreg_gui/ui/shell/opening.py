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
from linreg_gui.project.project import Project, blank_project, is_project_file
from linreg_gui.project.samples import sample_project
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.state.loading import Loaded, load_origin, load_project_file
from linreg_gui.state.origin import Origin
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
        self._document, self._saver, self._window = document, saver, window
        self._lane = owned_lane(document, self)

    def choose_file(self) -> None:
        if path := prompts.file_to_open(self._window, tr("Open")):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        if is_project_file(path := long_path(path)):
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
        """With other options. It opens even without a result, since the point is to see the table."""
        document = self._document
        if (
            document.origin
            and document.origin.source == origin.source
            and document.origin.options.sheet == origin.options.sheet
        ):
            chosen = document.project.source.chosen
            origin = replace(origin, options=replace(origin.options, steps=chosen.steps, declined=chosen.declined))
        self._start(lambda: replace(load_origin(origin), unfit=None), origin)

    def _start(self, load: Callable[[], Loaded], origin: Origin | None = None) -> None:
        def failed(refusal: Notice) -> None:
            self._document.refused.emit(refusal)
            is_open = origin and self._document.origin and origin.source == self._document.origin.source
            self.attempted.emit(origin if doubts_reading(refusal) and not is_open else None)

        self._lane.replace(Job(load, self._loaded, failed, label=tr("Opening…")))

    def _loaded(self, loaded: Loaded) -> None:
        if loaded.unfit and self._document.is_open and self._document.results:
            self.doubted.emit(loaded.unfit, partial(self._adopt, loaded))
        else:
            self._adopt(loaded)

    def _adopt(self, loaded: Loaded) -> None:
        def adopt() -> None:
            source, project, earlier = loaded.origin and loaded.origin.source, loaded.project, self._document.origin
            file = loaded.file
            if earlier and earlier.source == source and _headings(project) == _headings(self._document.project):
                project, file = (
                    replace(self._document.project, table=project.table, source=project.source),
                    self._document.file,
                )
            elif not (earlier and earlier.source == source):
                self._document.view.page = Page.OVERVIEW
            if path := loaded.file.path if loaded.file else (source if isinstance(source, Path) else None):
                preferences.remember_file(path)
            # A pasted table is nowhere else once the clipboard has moved on.
            self._document.open(
                project, loaded.origin, file, saved=file is loaded.file and not isinstance(source, Clip)
            )

        self._document.finish_typing()
        earlier = self._document.origin
        same_paste = (
            earlier and loaded.origin and earlier.source is loaded.origin.source and not self._document.history.can_undo
        )
        if same_paste:
            adopt()
        elif not self._saver.before_leaving(adopt):
            self.attempted.emit(None)


def _headings(project: Project) -> list[tuple[int, str, str]]:
    return [(column.key, column.name, column.kind) for column in project.table.columns]

"""Getting a table into the window. The open one stays untouched until the new one has been read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from linreg_gui.analysis.project import Project, blank_project, is_project_file, project_from
from linreg_gui.analysis.project_file import fingerprint, load_project
from linreg_gui.analysis.samples import sample_project
from linreg_gui.analysis.selection import select
from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.data.reading import read_file
from linreg_gui.i18n import tr
from linreg_gui.notices import Notice, Refusal, notice
from linreg_gui.ui import preferences
from linreg_gui.ui.dialogs import prompts
from linreg_gui.ui.document import Document, Origin, ProjectFile
from linreg_gui.ui.jobs import Job, Lane
from linreg_gui.ui.saving import Saver

# Another encoding, separator or header row may get past these.
_WORTH_ANOTHER_TRY = ("wrong_encoding", "not_a_table", "mostly_too_wide", "unclosed_quote", "no_rows")


@dataclass(frozen=True)
class _Loaded:
    project: Project
    origin: Origin | None = None
    file: ProjectFile | None = None
    unfit: Notice | None = None
    """Why it gives no result as it stands."""


class Opener(QObject):
    doubted = Signal(object, object)
    """Why the new table gives no result, and a function that opens it all the same."""
    attempted = Signal(object)
    """An origin that could not be read, whose options the user may want to change; None to show the open one."""

    def __init__(self, document: Document, saver: Saver, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._saver, self._window = document, saver, window
        self._lane = Lane(document.workers, self)

    def choose_file(self) -> None:
        if path := prompts.file_to_open(self._window, tr("Open")):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        if is_project_file(path):
            self._start(partial(_load, path))
        else:
            self._start(partial(_read, Origin(path)), Origin(path))

    def open_pasted(self, clip: Clip) -> None:
        if clip.text.strip() or clip.xml:
            self._start(partial(_read, Origin(clip)), Origin(clip))
        else:
            self._document.refused.emit(notice("nothing_to_paste"))

    def open_sample(self, name: str) -> None:
        self._start(lambda: _Loaded(sample_project(name)))

    def open_blank(self) -> None:
        self._lane.drop()
        self._adopt(_Loaded(blank_project()))

    def read_again(self, origin: Origin) -> None:
        """With other options. It opens even without a result, since the point is to see the table."""
        self._start(lambda: replace(_read(origin), unfit=None), origin)

    def _start(self, load: Callable[[], _Loaded], origin: Origin | None = None) -> None:
        def failed(refusal: Notice) -> None:
            self._document.refused.emit(refusal)
            is_open = origin and self._document.origin and origin.source == self._document.origin.source
            self.attempted.emit(origin if refusal.code in _WORTH_ANOTHER_TRY and not is_open else None)

        self._lane.replace(Job(load, self._loaded, failed, label=tr("Opening…")))

    def _loaded(self, loaded: _Loaded) -> None:
        if loaded.unfit and self._document.is_open and self._document.results:
            self.doubted.emit(loaded.unfit, partial(self._adopt, loaded))
        else:
            self._adopt(loaded)

    def _adopt(self, loaded: _Loaded) -> None:
        def adopt() -> None:
            source, project, earlier = loaded.origin and loaded.origin.source, loaded.project, self._document.origin
            if earlier and earlier.source == source and _headings(project) == _headings(self._document.project):
                project = replace(self._document.project, table=project.table, source=project.source)
            if path := loaded.file.path if loaded.file else (source if isinstance(source, Path) else None):
                preferences.remember_file(path)
            # A pasted table is nowhere else once the clipboard has moved on.
            self._document.open(project, loaded.origin, loaded.file, saved=not isinstance(source, Clip))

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


def _load(path: Path) -> _Loaded:
    file = ProjectFile(path, fingerprint(path))
    return _Loaded(load_project(path), file=file)


def _read(origin: Origin) -> _Loaded:
    source = origin.source
    reading = read_file(source, origin.options) if isinstance(source, Path) else source.as_table(origin.options)
    project = project_from(reading, source.name if isinstance(source, Path) else "")
    options = replace(origin.options, sheet=reading.understood.sheet)
    loaded = _Loaded(project, Origin(source, options, reading.sheets))
    try:
        select(project.table, project.choices)
    except Refusal as refusal:
        return replace(loaded, unfit=refusal.notice)
    return loaded

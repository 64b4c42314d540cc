"""Autosaving unsaved work, and finding what a crash left behind.

Each window has a file of its own and holds a lock beside it. A file whose lock nobody holds is an orphan.
"""

import json
import threading
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from linreg_gui.base.atomic import atomic_write
from linreg_gui.base.notices import CANCELLED, Notice
from linreg_gui.base.progress import checkpoint
from linreg_gui.data import edits
from linreg_gui.project.project import SUFFIX, Project
from linreg_gui.project.storage.file import save_project
from linreg_gui.state.document import Document, Draft
from linreg_gui.state.jobs import EXPECTED, Job
from linreg_gui.state.notices import AUTOSAVE_FAILED
from linreg_gui.state.origin import ProjectFile
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.ui.kit.preferences import data_folder

DELAY_SECONDS = 2.0


@dataclass(frozen=True)
class About:
    """What the work was called, and the files that it belongs to."""

    name: str = ""
    file: ProjectFile | None = None
    source: Path | None = None


class Slot:
    """An autosave file and its lock."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        # Age must not make a lock stale: only the death of its process does.
        self._lock.setStaleLockTime(0)
        self._writing = threading.Lock()

    def claim(self) -> bool:
        """Whatever a lock file says, or fails to say, it can be removed only if no living process holds it."""
        lock = self._lock
        return lock.isLocked() or lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))

    def release(self) -> None:
        self._lock.unlock()

    def write(self, project: Project, about: About, draft: Draft | None = None) -> None:
        file = about.file
        facts = {
            "name": about.name,
            "path": file and str(file.path.absolute()),
            "fingerprint": file and file.fingerprint,
            "source": about.source and str(about.source),
        }
        if draft:
            project = project.with_table(edits.put(project.table, draft.row, draft.position, [[draft.text]]))
        with self._writing:
            checkpoint()
            with atomic_write(self.path.with_suffix(".json")) as stream:
                stream.write(json.dumps(facts).encode())
            save_project(project, self.path)

    def about(self) -> About:
        with suppress(OSError, ValueError, LookupError, TypeError):
            facts = json.loads(self.path.with_suffix(".json").read_bytes())
            file = ProjectFile(Path(facts["path"]), facts.get("fingerprint")) if facts["path"] else None
            return About(str(facts["name"]), file, Path(facts["source"]) if facts.get("source") else None)
        return About()

    def empty(self) -> None:
        for path in (self.path, self.path.with_suffix(".json"), *self.path.parent.glob(f".{self.path.stem}*.part")):
            with suppress(OSError):
                path.unlink()

    def discard(self) -> None:
        self.empty()
        self.release()


def _folder() -> Path:
    folder = data_folder() / "recovery"
    with suppress(OSError):
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def claim_orphans() -> Iterator[Slot]:
    """The autosaves whose windows are gone, newest first. Each is claimed only when its turn comes."""
    names = {path.name.lstrip(".").partition(".")[0] for path in _folder().glob("*")} - {""}
    saved_at = {}
    for slot in (Slot(_folder() / (name + SUFFIX)) for name in names):
        try:
            saved_at[slot] = slot.path.stat().st_mtime
        except OSError:
            if slot.claim() and not slot.path.exists():
                slot.discard()
            slot.release()
    newest_first = sorted(saved_at, key=saved_at.__getitem__, reverse=True)
    return (slot for slot in newest_first if slot.path.exists() and slot.claim())


class Autosaver(QObject):
    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._lane = owned_lane(document, self)
        self.slot = Slot(_folder() / (uuid.uuid4().hex + SUFFIX))
        self.slot.claim()
        self.saved: tuple[Project, Draft | None] | None = None
        self._is_stopped = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.save_now)
        for signal in (document.project_changed, document.saved_changed, document.draft_changed):
            follow(signal, self, self._schedule)

    def stop(self) -> None:
        self._is_stopped = True
        self._timer.stop()

    def take_over(self, orphan: Slot) -> None:
        """Recovered work stays in its file until it has been saved for good."""
        self.slot.discard()
        self.slot = orphan

    def save_now(self) -> None:
        document = self._document
        work = document.project, document.draft
        if self._lane.is_busy:
            self._schedule()
        elif document.autosave_failure or (self._is_needed and work != self.saved):
            self._lane.queue(Job(self._writer(), partial(self._succeed, work), self._fail))
        elif not self._is_needed:
            self.slot.empty()
            self.saved = None

    def flush(self) -> None:
        """Write at once, on this thread, because the process is about to end."""
        if self._is_needed and not self._is_stopped:
            self._lane.drop()
            with suppress(*EXPECTED):
                write = self._writer()
                write()
                self.saved = self._document.project, self._document.draft

    @property
    def _is_needed(self) -> bool:
        return self._document.is_modified or self._document.draft is not None

    def _writer(self) -> partial[None]:
        document = self._document
        # The folder may have been removed, or been unwritable at the start.
        _folder()
        self.slot.claim()
        name = document.path.name if document.path else document.project.source.name
        about = About(name, document.file, document.source_path)
        return partial(self.slot.write, document.project, about, document.draft)

    def _schedule(self) -> None:
        if self._is_stopped:
            return
        if not (self._is_needed or self._lane.is_busy or self._document.autosave_failure):
            self.save_now()
        elif not self._timer.isActive():
            self._timer.start(int(1000 * DELAY_SECONDS))

    def _succeed(self, work: tuple[Project, Draft | None], _: None) -> None:
        self.saved = work
        self._document.set_autosave_failure(None)
        if not self._is_needed:
            self.save_now()

    def _fail(self, refusal: Notice) -> None:
        """It keeps trying, so that the warning goes as soon as it is no longer true."""
        if refusal.kind is not CANCELLED:
            self._document.set_autosave_failure(AUTOSAVE_FAILED(path=str(self.slot.path.parent)))
            self._schedule()

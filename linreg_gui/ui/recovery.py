"""Autosaving unsaved work, and finding what a crash left behind.

Each window has a file of its own and holds a lock beside it. A file whose lock nobody holds is an orphan.
"""

import json
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from linreg_gui.analysis.project import SUFFIX, Project
from linreg_gui.analysis.project_file import save_project
from linreg_gui.atomic import atomic_write
from linreg_gui.notices import Notice, notice
from linreg_gui.ui.document import Document
from linreg_gui.ui.jobs import Job, Lane
from linreg_gui.ui.preferences import data_folder

DELAY_SECONDS = 2.0
# A large table is saved less often, so that the disk is not kept busy.
_CELLS_PER_SECOND_OF_DELAY = 2_000_000


class Slot:
    """An autosave file and its lock."""

    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, QLockFile(str(path.with_suffix(".lock")))
        # Age must not make a lock stale: only the death of its process does.
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        return self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, project: Project, saved_as: Path | None) -> None:
        about = {
            "name": saved_as.name if saved_as else project.source.name,
            "path": saved_as and str(saved_as.absolute()),
        }
        with atomic_write(self.path.with_suffix(".json")) as file:
            file.write(json.dumps(about).encode())
        save_project(project, self.path)

    def about(self) -> tuple[str, Path | None]:
        """What the work was called, and its project file if it had one."""
        with suppress(OSError, ValueError):
            about = json.loads(self.path.with_suffix(".json").read_bytes())
            return about["name"], about["path"] and Path(about["path"])
        return "", None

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


def claim_orphan() -> Slot | None:
    """The newest autosave whose window is gone."""
    names = {path.stem for pattern in (f"*{SUFFIX}", "*.lock") for path in _folder().glob(pattern)}
    orphans = [slot for name in names if (slot := Slot(_folder() / (name + SUFFIX))).claim()]
    newest = max(
        (slot for slot in orphans if slot.path.exists()), key=lambda slot: slot.path.stat().st_mtime, default=None
    )
    for slot in orphans:
        if not slot.path.exists():
            slot.discard()
        elif slot is not newest:
            slot.release()
    return newest


class Autosaver(QObject):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self._lane = document, Lane(document.workers, self)
        self.slot = Slot(_folder() / (uuid.uuid4().hex + SUFFIX))
        self.slot.claim()
        self.saved: Project | None = None
        self._has_warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.save_now)
        document.project_changed.connect(self._schedule)
        document.saved_changed.connect(self._schedule)

    def stop(self) -> None:
        self._timer.stop()

    def take_over(self, orphan: Slot) -> None:
        """Recovered work stays in its file until it has been saved for good."""
        self.slot.discard()
        self.slot = orphan

    def save_now(self) -> None:
        project = self._document.project
        if self._lane.is_busy:
            self._schedule()
        elif not self._document.is_modified:
            self.slot.empty()
            self.saved = None
        elif project is not self.saved:
            self._lane.queue(
                Job(
                    partial(self.slot.write, project, self._document.path),
                    lambda _: setattr(self, "saved", project),
                    self._warn,
                )
            )

    def _schedule(self) -> None:
        table = self._document.table
        if not (self._document.is_modified or self._lane.is_busy):
            self.save_now()
        elif not self._timer.isActive():
            self._timer.start(
                int(1000 * (DELAY_SECONDS + len(table) * len(table.columns) / _CELLS_PER_SECOND_OF_DELAY))
            )

    def _warn(self, refusal: Notice) -> None:
        if not self._has_warned and refusal.code != "cancelled":
            self._has_warned = True
            self._document.refused.emit(notice("autosave_failed", path=str(self.slot.path.parent)))

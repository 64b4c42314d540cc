"""Background work. The work itself never touches Qt: the GUI thread polls for its progress and its result."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer

from linreg_gui.notices import Notice, Refusal, notice
from linreg_gui.progress import Cancelled, Progress, watched

_FRAME_SECONDS = 0.03
EXPECTED = (Refusal, Cancelled, MemoryError)


def notice_of(error: Refusal | Cancelled | MemoryError) -> Notice:
    if isinstance(error, Refusal):
        return error.notice
    return notice("cancelled" if isinstance(error, Cancelled) else "out_of_memory")


@dataclass(eq=False)
class Job:
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[Notice], object] | None = None
    """Gets refusals, and `cancelled` when the user cancels."""
    interim: Callable[[Any], object] | None = None
    label: str = ""
    """Shown beside the progress bar; a job without one is never shown."""
    progress: Progress = field(default_factory=Progress)
    started: float = 0.0
    superseded: bool = False

    def run(self) -> Any:
        with watched(self.progress):
            return self.work()


class Workers:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(4, thread_name_prefix="linreg")
        self._futures: dict[Job, Future[Any]] = {}

    @property
    def running(self) -> list[Job]:
        self._futures = {job: future for job, future in self._futures.items() if not future.done()}
        return list(self._futures)

    def start(self, job: Job) -> Future[Any]:
        job.started = monotonic()
        future = self._pool.submit(job.run)
        self._futures = {other: self._futures[other] for other in self.running} | {job: future}
        return future

    def shut_down(self) -> None:
        for job in self.running:
            job.progress.cancelled = True
        self._pool.shutdown()


class Lane(QObject):
    """One job at a time. Its callbacks run on the GUI thread, and never after the lane's owner is gone."""

    def __init__(self, workers: Workers, owner: QObject) -> None:
        super().__init__(owner)
        self._workers = workers
        self._current: tuple[Job, Future[Any]] | None = None
        self._waiting: deque[Job] = deque()
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._poll)

    @property
    def is_busy(self) -> bool:
        return self._current is not None

    @property
    def is_awaited(self) -> bool:
        """A callback is still to come."""
        return bool(self._waiting or (self._current and not self._current[0].superseded))

    def replace(self, job: Job) -> None:
        """Whatever the lane was doing no longer matters."""
        self.drop()
        self.queue(job)

    def queue(self, job: Job) -> None:
        self._waiting.append(job)
        self._advance()

    def drop(self) -> None:
        self._waiting.clear()
        if self._current:
            self._current[0].superseded = self._current[0].progress.cancelled = True

    def cancel(self) -> None:
        """Unlike `drop`, it still hears how the jobs ended."""
        for job in (*self._waiting, *(self._current or ())[:1]):
            job.progress.cancelled = True

    def stop(self) -> None:
        """End what is `stoppable`, and let the rest finish."""
        for job in (*self._waiting, *(self._current or ())[:1]):
            job.progress.stopping = True

    def shut_down(self) -> None:
        self.drop()
        self._timer.stop()
        self._current = None

    def _advance(self) -> None:
        if self._current is None and self._waiting:
            job = self._waiting.popleft()
            self._current = job, self._workers.start(job)
            self._timer.start(1)

    def _poll(self) -> None:
        assert self._current is not None
        job, future = self._current
        if not future.done():
            # A quick job is shown once, when it is done; a slow one at frame rate.
            if monotonic() - job.started > _FRAME_SECONDS * 2:
                self._timer.setInterval(int(_FRAME_SECONDS * 500))
                interim, job.progress.interim = job.progress.interim, None
                if job.interim and interim is not None and not job.superseded:
                    job.interim(interim)
            return
        self._timer.stop()
        self._current = None
        self._advance()
        if not job.superseded:
            self._deliver(job, future)

    def _deliver(self, job: Job, future: Future[Any]) -> None:
        error = future.exception()
        if error is None:
            job.done(future.result())
            return
        expected = notice_of(error) if isinstance(error, EXPECTED) else None
        if job.failed:
            job.failed(expected or notice("unexpected", reason=repr(error)))
        if expected is None:
            raise error

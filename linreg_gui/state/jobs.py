"""Background work. Nothing is called back from a worker: the owner's thread polls for progress and results."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from psygnal import Signal

from linreg_gui.base.notices import CANCELLED, OUT_OF_MEMORY, UNEXPECTED, Notice, Refusal
from linreg_gui.base.progress import Cancelled, Progress, watched

_QUICK_SECONDS = 0.06
_QUICK_POLL_SECONDS = 0.001
_FRAME_SECONDS = 0.015
EXPECTED = (Refusal, Cancelled, MemoryError)


def notice_of(error: Refusal | Cancelled | MemoryError) -> Notice:
    if isinstance(error, Refusal):
        return error.notice
    return CANCELLED() if isinstance(error, Cancelled) else OUT_OF_MEMORY()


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
    woken = Signal()
    """A lane has started a job, so there is something to poll."""

    def __init__(self) -> None:
        self.busy_lanes: list[Lane] = []
        self.is_shut_down = False
        """A timer may still ask for work between the window's closing and the end of the event loop."""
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

    @property
    def seconds_to_next_poll(self) -> float | None:
        """A quick job is shown once, as soon as it is done; a slow one at frame rate. None when all is quiet."""
        if not self.busy_lanes:
            return None
        return _QUICK_POLL_SECONDS if any(lane.age < _QUICK_SECONDS for lane in self.busy_lanes) else _FRAME_SECONDS

    def poll(self) -> None:
        for lane in list(self.busy_lanes):
            lane.poll()

    def shut_down(self) -> None:
        self.is_shut_down = True
        for lane in list(self.busy_lanes):
            lane.close()
        for job in self.running:
            job.progress.cancelled = True
        self._pool.shutdown()


class Lane:
    """One job at a time. Its callbacks run in `poll`, and never after `close`."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._current: tuple[Job, Future[Any]] | None = None
        self._waiting: deque[Job] = deque()
        self._is_closed = False

    @property
    def age(self) -> float:
        """Of the current job, in seconds."""
        return monotonic() - self._current[0].started if self._current else 0.0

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
            job, _ = self._current
            job.superseded = True
            job.progress.cancelled = True

    def cancel(self) -> None:
        """Unlike `drop`, it still hears how the jobs ended."""
        for job in self._jobs():
            job.progress.cancelled = True

    def stop(self) -> None:
        """End what is `stoppable`, and let the rest finish."""
        for job in self._jobs():
            job.progress.stopping = True

    def close(self) -> None:
        self._is_closed = True
        self.drop()
        self._vacate()

    def poll(self) -> None:
        if self._current is None:
            return
        job, future = self._current
        job.progress.looked_at = monotonic()
        if future.done():
            self._vacate()
            self._advance()
            if not job.superseded:
                self._deliver(job, future)
        elif self.age > _QUICK_SECONDS:
            interim, job.progress.interim = job.progress.interim, None
            if job.interim and interim is not None and not job.superseded:
                job.interim(interim)

    def _jobs(self) -> list[Job]:
        jobs = list(self._waiting)
        if self._current:
            jobs.append(self._current[0])
        return jobs

    def _vacate(self) -> None:
        if self._current:
            self._current = None
            self._workers.busy_lanes.remove(self)

    def _advance(self) -> None:
        if self._current is None and self._waiting and not (self._is_closed or self._workers.is_shut_down):
            job = self._waiting.popleft()
            job.progress.looked_at = monotonic()
            self._current = job, self._workers.start(job)
            self._workers.busy_lanes.append(self)
            self._workers.woken.emit()

    def _deliver(self, job: Job, future: Future[Any]) -> None:
        error = future.exception()
        if error is None:
            job.done(future.result())
            return
        expected = notice_of(error) if isinstance(error, EXPECTED) else None
        if job.failed:
            job.failed(expected or UNEXPECTED(reason=repr(error)))
        if expected is None:
            raise error

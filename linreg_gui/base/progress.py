"""Progress and cooperative cancelling for long work, on whichever thread runs it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from time import monotonic, sleep

# A watcher that has not looked for the shorter time is held up. After the longer one it has stopped looking.
_LATE_SECONDS, _GONE_SECONDS = 0.03, 0.5
_PAUSE_SECONDS = 0.001


class Cancelled(Exception):
    """Raised inside the work, at its next checkpoint."""


@dataclass
class Progress:
    """Shared by two threads: the worker writes `fraction` and `interim`, the watcher the rest."""

    fraction: float | None = None
    interim: object = None
    cancelled: bool = False
    stopping: bool = False
    """Cancels only the parts that are `stoppable`."""
    looked_at: float = -math.inf


_current: ContextVar[Progress | None] = ContextVar("progress", default=None)
_stoppable = ContextVar("stoppable", default=False)
_staged = ContextVar("staged", default=False)


@contextmanager
def watched(progress: Progress) -> Iterator[None]:
    token = _current.set(progress)
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def stoppable() -> Iterator[None]:
    token = _stoppable.set(True)
    try:
        yield
    finally:
        _stoppable.reset(token)


@contextmanager
def stage(fraction: float | None = None) -> Iterator[None]:
    """One of several steps, whose own progress would make the bar jump to and fro."""
    checkpoint(fraction)
    token = _staged.set(True)
    try:
        yield
    finally:
        _staged.reset(token)


def checkpoint(fraction: float | None = None) -> None:
    if (progress := _current.get()) is None:
        return
    if progress.cancelled or (progress.stopping and _stoppable.get()):
        raise Cancelled
    if fraction is not None and not _staged.get():
        progress.fraction = fraction
    if _LATE_SECONDS < monotonic() - progress.looked_at < _GONE_SECONDS:
        # Each small NumPy call lets go of the interpreter and takes it back before a waiting thread has woken. That
        # resets the waiter's timeout, so on an idle machine it can wait for seconds.
        sleep(_PAUSE_SECONDS)


def publish(interim: object) -> None:
    """Offer a partial result, which the watcher picks up at its own pace."""
    if (progress := _current.get()) is not None:
        progress.interim = interim

"""Progress and cooperative cancelling for long work, on whichever thread runs it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class Cancelled(Exception):
    """Raised inside the work, at its next checkpoint."""


@dataclass
class Progress:
    """Shared by two threads: the worker writes `fraction` and `interim`, the watcher the two flags."""

    fraction: float | None = None
    interim: object = None
    cancelled: bool = False
    stopping: bool = False
    """Cancels only the parts that are `stoppable`."""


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


def publish(interim: object) -> None:
    """Offer a partial result, which the watcher picks up at its own pace."""
    if (progress := _current.get()) is not None:
        progress.interim = interim

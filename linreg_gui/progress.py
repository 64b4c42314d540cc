"""Progress and cooperative cancelling for long work, on whichever thread runs it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class Cancelled(Exception):
    """Raised inside the work, at its next checkpoint."""


@dataclass
class Progress:
    """Shared by two threads: the worker writes `fraction` and `interim`, the watcher writes `cancelled`."""

    fraction: float | None = None
    interim: object = None
    cancelled: bool = False


_current: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def watched(progress: Progress) -> Iterator[None]:
    token = _current.set(progress)
    try:
        yield
    finally:
        _current.reset(token)


def checkpoint(fraction: float | None = None) -> None:
    if (progress := _current.get()) is None:
        return
    if progress.cancelled:
        raise Cancelled
    if fraction is not None:
        progress.fraction = fraction


def publish(interim: object) -> None:
    """Offer a partial result, which the watcher picks up at its own pace."""
    if (progress := _current.get()) is not None:
        progress.interim = interim

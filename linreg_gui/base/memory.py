"""Refusing a job beforehand when it would not fit in memory."""

import ctypes
import sys

from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later

NOT_ENOUGH_MEMORY = NoticeKind(
    "not_enough_memory",
    Severity.REFUSAL,
    later(
        "This needs about {needed} GB of memory, and {available} GB is free. Use fewer rows or terms, or close other "
        "programs."
    ),
)


_ALWAYS_FITS = 50e6
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3


def require_memory(needed_bytes: float) -> None:
    if needed_bytes < _ALWAYS_FITS:
        return
    import psutil

    available = psutil.virtual_memory().available
    if needed_bytes > available:
        raise Refusal(NOT_ENOUGH_MEMORY(needed=round(needed_bytes / 1e9, 1), available=round(available / 1e9, 1)))


def keep_freed_memory() -> None:
    """For a short process. glibc would hand each large temporary back, and the next would pay for its pages anew."""
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_TRIM_THRESHOLD, 1 << 28)
        set_option(_MMAP_THRESHOLD, 1 << 25)

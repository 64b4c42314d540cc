"""Refusing a job beforehand when it would not fit in memory."""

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


def require_memory(needed_bytes: float) -> None:
    if needed_bytes < _ALWAYS_FITS:
        return
    import psutil

    available = psutil.virtual_memory().available
    if needed_bytes > available:
        raise Refusal(NOT_ENOUGH_MEMORY(needed=round(needed_bytes / 1e9, 1), available=round(available / 1e9, 1)))

"""Refusing a job beforehand when it would not fit in memory."""

from linreg_gui.notices import Refusal

_ALWAYS_FITS = 50e6


def require_memory(needed_bytes: float) -> None:
    if needed_bytes < _ALWAYS_FITS:
        return
    import psutil

    available = psutil.virtual_memory().available
    if needed_bytes > available:
        raise Refusal("not_enough_memory", needed=round(needed_bytes / 1e9, 1), available=round(available / 1e9, 1))

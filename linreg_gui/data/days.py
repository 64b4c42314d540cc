"""Day numbers and durations as text."""

from datetime import datetime, timedelta

import numpy as np

# Excel's day zero, so that a coefficient works on a date cell as it stands.
EPOCH = datetime(1899, 12, 30)
DAY_ZERO = np.datetime64(EPOCH, "D")


def date_text(days: float) -> str:
    try:
        moment = EPOCH + timedelta(milliseconds=round(days * 86_400_000))
    except OverflowError:
        return repr(days)
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def clock_text(duration: timedelta) -> str:
    minutes, seconds = divmod(duration.days * 86_400 + duration.seconds, 60)
    fraction = f".{duration.microseconds:06}".rstrip(".0")
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}{fraction}"

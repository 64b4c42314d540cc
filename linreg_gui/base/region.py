"""The order in which the user's region writes a date."""

import datetime
from dataclasses import dataclass

# No field of this day can be taken for another, however it is written.
TELLING_DAY = datetime.date(2033, 11, 22)


@dataclass
class _Region:
    date_order: str = "mdy"


_region = _Region()


def date_order() -> str:
    """`dmy`, `mdy` or `ymd`."""
    return _region.date_order


def set_date_order(telling_day: str) -> None:
    """From TELLING_DAY as the system writes a short date."""
    year, month, day = (telling_day.find(field) for field in ("33", "11", "22"))
    if 0 <= year < day:
        _region.date_order = "ymd"
    elif 0 <= month < day:
        _region.date_order = "mdy"
    else:
        _region.date_order = "dmy"

"""What a column holds, and how its texts are read."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Kind(StrEnum):
    NUMBER = auto()
    DATE = auto()
    TEXT = auto()


class DateOrder(StrEnum):
    DMY = auto()
    MDY = auto()
    YMD = auto()


@dataclass(frozen=True)
class ColumnFormat:
    """How a column's texts are read."""

    kind: Kind = Kind.NUMBER
    decimal: str = "."
    unit: str = ""
    order: DateOrder = DateOrder.DMY
    other_order: DateOrder = DateOrder.MDY
    """The order of day, month and year that is next most likely."""
    doubt: str = ""
    """A cell that could as well be read the other way, when nothing in the file settles it."""
    chosen: bool = False
    """The user set the kind, so typing in the column no longer changes it."""
    settled: Kind | None = None
    """The kind whose decimal mark or order was decided by something other than the column's own cells."""

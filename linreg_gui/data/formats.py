"""What a column holds, and how its texts are read."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Kind(StrEnum):
    NUMBER = auto()
    DATE = auto()
    TEXT = auto()


class Role(StrEnum):
    """What a column is. `roles` decides it, unless the user has. Project files store these names."""

    MEASURE = auto()
    CATEGORY = auto()
    ID = auto()
    """Row numbers, ids, names or notes."""
    GROUP = auto()
    """The person, shop or other subject that a row belongs to."""
    TIME = auto()
    DATE_PART = auto()
    FLAG = auto()
    """It tells the quality of the measurement beside it."""


class DateOrder(StrEnum):
    DMY = auto()
    MDY = auto()
    YMD = auto()


class Standing(StrEnum):
    TAKEN = auto()
    ASKED = auto()
    CONFIRMED = auto()
    DECLINED = auto()


@dataclass(frozen=True)
class Guess:
    """What one of the rules in `rules` made of a column."""

    rule: str
    example: str
    way: str = ""
    """The rule's own parameter, such as the unit to convert to."""
    standing: Standing = Standing.TAKEN

    @property
    def is_applied(self) -> bool:
        return self.standing in (Standing.TAKEN, Standing.CONFIRMED)

    @property
    def is_open(self) -> bool:
        return self.standing in (Standing.TAKEN, Standing.ASKED)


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

    guesses: tuple[Guess, ...] = ()
    no_levels: tuple[str, ...] = ()
    """Texts that mean a missing value in this column."""
    originals: tuple[tuple[str, str], ...] = ()
    """Each text that a rule has rewritten, with what it was."""
    styled_unit: str = ""
    """A unit that the cells don't hold, such as the % of a workbook's cell format. It plays no part in reading."""

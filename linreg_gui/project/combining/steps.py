"""The steps that make a project's table out of its sources."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from linreg_gui.base.notices import Notice
from linreg_gui.data.reading.source import Step
from linreg_gui.data.table import Table
from linreg_gui.project.origin import Origin
from linreg_gui.project.source import Source


class Combine(StrEnum):
    SUM = auto()
    MEAN = auto()
    COUNT = auto()
    MIN = auto()
    MAX = auto()


class Grain(StrEnum):
    """The shortest first."""

    DAY = auto()
    WEEK = auto()
    MONTH = auto()
    QUARTER = auto()
    HALF_YEAR = auto()
    YEAR = auto()


class DateMatch(StrEnum):
    PERIOD = auto()
    SAME = auto()
    DAY = auto()
    WEEK = auto()
    WEEK_BEGINNING = "week-beginning"
    WEEK_ENDING = "week-ending"
    MONTH = auto()
    QUARTER = auto()
    HALF_YEAR = "half-year"
    YEAR = auto()
    FISCAL_YEAR = "fiscal-year"


@dataclass(frozen=True)
class KeyPair:
    ours: int
    theirs: str


@dataclass(frozen=True)
class Figure:
    key: int
    combine: Combine


@dataclass(frozen=True)
class Lookup:
    """Its columns are those of the table whose `link` names the step."""

    keys: tuple[KeyPair, ...]
    combine: Combine | None = None
    dates: DateMatch = DateMatch.PERIOD
    """What the user asked for, which the first key that holds dates goes by."""
    sums_parts: bool = False
    """A period that is only partly covered gets its sum or count all the same."""
    figures: tuple[Figure, ...] = ()
    """Those of its columns that are combined in another way than `combine`."""
    grain: Grain | None = None
    """With `anchor`, the `Periods` that were decided when it was made."""
    anchor: int = 0
    year_shift: int | None = None
    """In months, from January 2024 to the start of the year that is called 2024: 3 for April, −3 for October 2023."""

    def way_of(self, key: int) -> Combine | None:
        return next((figure.combine for figure in self.figures if figure.key == key), self.combine)


@dataclass(frozen=True)
class ColumnPair:
    """By their names in the sources."""

    theirs: str
    ours: str
    """Empty to leave it out. A name that the table lacks makes a new column."""
    factor: float | None = None
    """The user's answer, where the units are in doubt."""


@dataclass(frozen=True)
class Append:
    pairs: tuple[ColumnPair, ...] = ()
    """A column that is not among them is matched by its name."""
    label_column: str = ""
    """The name of the column that records where each row came from."""
    keeps_repeats: bool = False


@dataclass(frozen=True)
class Summary:
    keys: tuple[int, ...]
    figures: tuple[Figure, ...]
    grain: Grain | None = None
    """Of the first key that holds dates."""
    sums_parts: bool = False


Action = Lookup | Append | Summary | Step


@dataclass(frozen=True)
class TableStep:
    id: int
    action: Action
    table: Table
    """A further source's, as it was read. For a step that remakes the rows, the project's table before it."""
    source: Source | None = None
    notices: tuple[Notice, ...] = field(default=(), compare=False)
    cell_notices: tuple[Notice, ...] = field(default=(), compare=False)
    """On the source's own cells, where the project's table can no longer show the doubt."""
    origin: Origin | None = field(default=None, compare=False)
    as_read: Table | None = field(default=None, compare=False)
    """The project's `as_read` before a step that remakes the rows. Neither it nor the origin is saved."""

    @property
    def remakes_rows(self) -> bool:
        return isinstance(self.action, Summary | Step)

    @property
    def title(self) -> str:
        return self.source.title if self.source else ""


def last_stage(steps: Sequence[TableStep]) -> int:
    """The place of the first step that works on the rows as they are now."""
    return max((place + 1 for place, step in enumerate(steps) if step.remakes_rows), default=0)


def next_id(steps: Sequence[TableStep]) -> int:
    return max((step.id for step in steps), default=0) + 1

"""How to read a file, and what came of reading it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path

from linreg_gui.base.notices import Notice
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import ColumnFormat
from linreg_gui.data.reading.outline import Outline
from linreg_gui.data.table import Table


def file_stamp(path: Path) -> object:
    """Differs once the file has been written to. None if it is not there."""
    try:
        return (status := path.stat()).st_mtime_ns, status.st_size
    except OSError:
        return None


class SourceKind(StrEnum):
    WORKBOOK = auto()
    TEXT_FILE = auto()
    PASTED = auto()
    """Or typed, or a sample: there is no file."""


class StepKind(StrEnum):
    TRANSPOSE = auto()
    UNPIVOT = auto()
    """Its columns are those that stay."""
    PIVOT = auto()
    """Its columns are the names and the values."""
    STACK = auto()
    """Its columns are the first block."""
    FILL_DOWN = auto()
    HEADINGS = auto()
    DUPLICATES = auto()
    SET_ASIDE = auto()


@dataclass(frozen=True)
class Step:
    """One reshaping of a table. It names columns as the source does, so that Reload can apply it again."""

    kind: StepKind
    columns: tuple[str, ...] = ()
    title: str = ""
    """The heading of the first rows, if that stood above the header."""


@dataclass(frozen=True)
class ReadOptions:
    """None is "work it out". After reading, the same fields say what was understood."""

    sheet: str | None = None
    header_row: int | None = None
    """Counted from 1, as in a spreadsheet; 0 for no header."""
    encoding: str | None = None
    separator: str | None = None
    """One character, `spaces` or `aligned`."""
    decimal: str | None = None
    cells: str | None = None
    """The range that holds the table, such as A3:F40, or A3:F down to the end."""
    steps: tuple[Step, ...] = ()
    declined: tuple[str, ...] = ()
    """The codes of the notices whose reading the user has turned down."""
    leave_out_hidden: bool = False


@dataclass(frozen=True, eq=False)
class Grid:
    """Everything in a sheet or text file, titles and notes too."""

    columns: list[Cells]
    first_row: int = 1
    first_column: int = 0
    field_counts: list[int] = field(default_factory=list)
    """How many fields each of a text file's first lines has."""
    merged_down: list[tuple[int, int, int]] = field(default_factory=list)
    """Column, first row and last row of cells that are merged vertically."""
    hidden_rows: Sequence[int] = ()
    """Counted from 1."""
    struck_rows: Sequence[int] = ()
    known: Mapping[int, ColumnFormat] = field(default_factory=dict)
    """By position, the formats in which most of a long column has been read already."""
    units: Mapping[int, str] = field(default_factory=dict)
    """By the sheet's column, what its cell format shows."""
    may_split_numbers: bool = False
    """Its separator is a comma, and its rows begin without quotes, so 1,200 may have become two fields."""

    @property
    def height(self) -> int:
        return len(self.columns[0]) if self.columns else 0


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    understood: ReadOptions
    notices: tuple[Notice, ...] = ()
    sheets: tuple[str, ...] = ()
    outline: Outline | None = None
    kind: SourceKind = SourceKind.PASTED
    title_unit: str = ""
    """What a title over the table states, such as （単位：千円）. It doesn't say of which columns."""

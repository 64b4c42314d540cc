"""How to read a file, and what came of reading it."""

from dataclasses import dataclass, field
from pathlib import Path

from linreg_gui.base.notices import Notice
from linreg_gui.data.cells import Cells
from linreg_gui.data.table import Table


def file_stamp(path: Path) -> object:
    """Differs once the file has been written to. None if it is not there."""
    try:
        return (status := path.stat()).st_mtime_ns, status.st_size
    except OSError:
        return None


@dataclass(frozen=True)
class ReadOptions:
    """None is "work it out". After reading, the same fields say what was understood."""

    sheet: str | None = None
    header_row: int | None = None
    """Counted from 1, as in a spreadsheet; 0 for no header."""
    encoding: str | None = None
    separator: str | None = None
    """One character, or `spaces`."""
    decimal: str | None = None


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

    @property
    def height(self) -> int:
        return len(self.columns[0]) if self.columns else 0


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    understood: ReadOptions
    notices: tuple[Notice, ...] = ()
    sheets: tuple[str, ...] = ()

"""Several columns read as one: a year and a month as a date, or a shop and an item as the name of a series."""

from collections.abc import Sequence
from dataclasses import dataclass

from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.table import Column

_NO_KEY = -1


@dataclass(frozen=True, eq=False)
class JoinedColumn(Column):
    """No table has it, so its key finds nothing."""

    parts: tuple[Column, ...] = ()
    written: str = ""
    """How a formula refers to it."""

    @classmethod
    def of(cls, parts: Sequence[Column], cells: Cells, kind: Kind, written: str = "") -> "JoinedColumn":
        name = " / ".join(part.name for part in parts)
        return cls(_NO_KEY, name, cells, ColumnFormat(kind), parts=tuple(parts), written=written)


def parts_of(column: Column) -> tuple[Column, ...]:
    """The table's columns that it stands for. Of a date, the year comes first."""
    return column.parts if isinstance(column, JoinedColumn) else (column,)

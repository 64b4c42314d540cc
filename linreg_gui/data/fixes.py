"""The fixes that concern the table."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import reduce

import numpy as np

from linreg_gui.base.i18n import tr, trn
from linreg_gui.base.notices import Fix
from linreg_gui.data import edits
from linreg_gui.data.table import LeftOut, Table


@dataclass(frozen=True)
class ShowCell(Fix):
    row: int
    key: int | None = None

    @property
    def label(self) -> str:
        return tr("Show")


@dataclass(frozen=True)
class ShowMarked(Fix):
    @property
    def label(self) -> str:
        return tr("Show")


class TableEdit(Fix):
    """A fix that is one undoable edit."""

    @abstractmethod
    def edited(self, table: Table) -> Table: ...


@dataclass(frozen=True)
class BringBack(TableEdit):
    reason: LeftOut

    @property
    def label(self) -> str:
        return tr("Bring back")

    def edited(self, table: Table) -> Table:
        return edits.set_left_out(table, table.left_out == self.reason, False)


@dataclass(frozen=True)
class UseAsNames(TableEdit):
    @property
    def label(self) -> str:
        return tr("Use as column names")

    def edited(self, table: Table) -> Table:
        return edits.promote_first_row(table)


@dataclass(frozen=True)
class Settle(TableEdit):
    keys: tuple[int, ...]
    other_reading: str = ""
    """Empty to keep the reading that was taken."""

    @property
    def label(self) -> str:
        return tr("Read as {value}", value=self.other_reading) if self.other_reading else tr("Keep")

    def edited(self, table: Table) -> Table:
        return reduce(lambda so_far, key: edits.settle(so_far, key, bool(self.other_reading)), self.keys, table)


@dataclass(frozen=True)
class LeaveOut(TableEdit):
    rows: tuple[int, ...]
    numbers: tuple[int | str, ...]

    @property
    def label(self) -> str:
        return trn("Leave out row {rows}", "Leave out rows {rows}", len(self.rows), rows=self.numbers)

    def edited(self, table: Table) -> Table:
        return edits.set_left_out(table, np.array(self.rows), True)

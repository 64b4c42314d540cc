"""The sheet as it stands, and what each part of it was taken for."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.base.phrases import later
from linreg_gui.data.cells import Cells

_FIRST_ROWS, _LAST_ROWS = 3000, 300


class Taken(StrEnum):
    DATA = auto()
    HEADER = auto()
    SKIPPED = auto()


@dataclass(frozen=True, eq=False)
class Outline:
    """Of a long sheet, only its beginning and its end."""

    parts: Sequence[Sequence[Cells]]
    """For each column, its first rows and its last."""
    row_numbers: Rows
    first_column: int
    roles: Mapping[int, tuple[Taken, str]] = field(default_factory=dict)
    """By row number, with the reason; a row that is absent was not read."""
    read_columns: Collection[int] = ()

    @classmethod
    def of(cls, columns: Sequence[Cells], first_row: int, first_column: int) -> "Outline":
        height = len(columns[0]) if columns else 0
        spans = slice(min(_FIRST_ROWS, height)), slice(max(height - _LAST_ROWS, min(_FIRST_ROWS, height)), height)
        parts = [[cells.take(span) for span in spans] for cells in columns]
        if height > _FIRST_ROWS + _LAST_ROWS:
            # A view would keep all of the column in memory.
            parts = [[replace(part, numbers=part.numbers.copy()) for part in ends] for ends in parts]
        rows = np.concatenate([np.arange(*span.indices(height)) for span in spans])
        return cls(parts, rows + first_row, first_column)

    def text(self, place: int, position: int) -> str:
        first, last = self.parts[position]
        return first.written(place) if place < len(first) else last.written(place - len(first))

    def role(self, place: int, position: int) -> tuple[Taken, str]:
        if position + self.first_column not in self.read_columns:
            return Taken.SKIPPED, later("This column is empty, or is not part of the table.")
        return self.roles.get(
            int(self.row_numbers[place]), (Taken.SKIPPED, later("This row is empty, or lies outside the range."))
        )

    def with_rows(self, numbers: Rows, taken: Taken, reason: str) -> "Outline":
        shown = self.row_numbers[np.isin(self.row_numbers, numbers, kind="table")] if len(numbers) else numbers
        return replace(self, roles={**self.roles, **dict.fromkeys(shown.tolist(), (taken, reason))})

"""Finding the column that tells a reader which row is which."""

from collections.abc import Container
from itertools import pairwise

import numpy as np

from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.roles.choices import chosen_role
from linreg_gui.data.roles.headings import is_private
from linreg_gui.data.roles.traits import traits_of
from linreg_gui.data.table import Column, Table

_SAMPLED_ROWS, _LONGEST_NAME, _COLUMNS_TRIED, _ENOUGH_NAMES = 300, 60, 50, 20


def naming_columns(table: Table, in_model: Container[int]) -> list[Column]:
    """The leftmost column of names, ids or dates that is not in the model. An id brings the name beside it along."""
    rows = np.flatnonzero(table.kept)
    sampled = rows[:: max(1, len(rows) // _SAMPLED_ROWS)].tolist()

    def names_rows(column: Column) -> bool:
        if column.key in in_model or is_private(column) or chosen_role(column) == Role.CATEGORY:
            return False
        written = [text for row in sampled if (text := column.cells.written(row))]
        if 2 * len(written) <= len(sampled) or len(set(written)) < min(_ENOUGH_NAMES, len(written) / 2):
            return False
        if column.kind == Kind.NUMBER:
            return traits_of(table, column).is_label
        return bool(np.median([len(text) for text in written]) <= _LONGEST_NAME)

    for column, beside in pairwise([*table.columns[:_COLUMNS_TRIED], None]):
        if column and names_rows(column):
            if column.kind == Kind.NUMBER and beside and beside.kind == Kind.TEXT and names_rows(beside):
                return [column, beside]
            return [column]
    return []

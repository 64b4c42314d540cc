"""Finding the column that tells a reader which row is which."""

import re
from collections.abc import Container
from itertools import pairwise

import numpy as np

from linreg_gui.data.formats import Kind
from linreg_gui.data.identifiers import is_label
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded

_PRIVATE = re.compile(r"note|comment|remark|memo|mail|phone|\btel\b|備考|メモ|コメント|メール|電話")
_SAMPLE, _LONGEST_NAME, _COLUMNS_TRIED = 300, 60, 50


def naming_columns(table: Table, in_model: Container[int]) -> list[Column]:
    """The leftmost column of names, ids or dates that is not in the model. An id brings the name beside it along."""
    kept = table.left_out == LeftOut.NO
    rows = np.flatnonzero(kept)
    sample = rows[:: max(1, len(rows) // _SAMPLE)].tolist()

    def names_rows(column: Column) -> bool:
        if column.key in in_model or _PRIVATE.search(folded(column.name)):
            return False
        written = [text for row in sample if (text := column.cells.written(row))]
        if 2 * len(written) <= len(sample) or len(set(written)) < min(20, 0.5 * len(written)):
            return False
        if column.kind == Kind.NUMBER:
            return is_label(column, kept)
        return bool(np.median([len(text) for text in written]) <= _LONGEST_NAME)

    for column, beside in pairwise([*table.columns[:_COLUMNS_TRIED], None]):
        if column and names_rows(column):
            has_name = column.kind == Kind.NUMBER and beside and beside.kind == Kind.TEXT and names_rows(beside)
            return [column, beside] if has_name and beside else [column]
    return []

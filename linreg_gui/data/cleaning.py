"""Cleaning: find and replace, merging levels, and filling blanks. Nothing is filled unasked."""

import math
import operator
import re
from collections.abc import Collection, Container, Iterable
from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data import edits
from linreg_gui.data.cells import FILLED_IN, Cells
from linreg_gui.data.entering import require_typed
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import all_levels
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.typed_values import typed_value

NOTHING_TO_REPLACE = NoticeKind(
    "nothing_to_replace", Severity.REFUSAL, later("“{text}” was not found in these columns.")
)
BAD_FILLING = NoticeKind("bad_filling", Severity.REFUSAL, later("“{text}” is not a value of {column}. Type another."))


def replaced(table: Table, keys: Iterable[int], wanted: str, new: str, whole: bool = False) -> Table:
    """In any letter case, and in parts of texts unless `whole`. A number or date is replaced only where it is the whole
    value.
    """
    pattern = re.compile(rf"\A\s*{re.escape(wanted)}\s*\Z" if whole else re.escape(wanted), re.IGNORECASE)
    before = table
    for column in (table.column(key) for key in keys if wanted and not table.column(key).is_derived):
        checkpoint()
        cells, position = column.cells, table.positions[column.key]
        is_text = np.isnan(cells.numbers) & cells.has_text
        if column.kind != Kind.TEXT and len(rows := np.flatnonzero(cells.numbers == typed_value(column, wanted))):
            table = edits.put_at(table, rows, position, [new])
        texts = [pattern.sub(lambda _: new, text) for text in cells.texts]
        is_changed = np.array([*map(operator.ne, texts, cells.texts), False])[cells.all_codes]
        if len(rows := np.flatnonzero(is_changed & is_text)):
            table = edits.put_at(table, rows, position, [texts[code] for code in cells.all_codes[rows].tolist()])
    if table is before:
        raise Refusal(NOTHING_TO_REPLACE(text=wanted))
    return table


def merged_levels(table: Table, key: int, names: Collection[str], new: str) -> Table:
    levels = all_levels(table.column(key))
    rows = np.flatnonzero(np.isin(levels.of_rows, [at for at, name in enumerate(levels.names) if name in names]))
    return edits.put_at(table, rows, table.positions[key], [new]) if len(rows) else table


def blank_rows(table: Table, column: Column) -> Mask:
    """Rows that are wholly empty are no data, and have no blanks."""
    blank = ~column.cells.filled & (table.left_out == LeftOut.NO)
    rows = np.flatnonzero(blank)
    for other in table.columns:
        if not len(rows):
            break
        if not other.is_derived:
            rows = rows[~other.cells.take(rows).filled]
    blank[rows] = False
    return blank


def filled(table: Table, key: int, text: str) -> Table:
    column = require_typed(table.column(key))
    value = typed_value(column, text)
    if not text.strip() or (column.kind != Kind.TEXT and math.isnan(value)):
        raise Refusal(BAD_FILLING(text=text, column=column.name))
    cell = Cells(np.array([value]), np.zeros(1, dtype=np.int32), (FILLED_IN + text.strip(),))
    return table.with_columns(
        replace(column, cells=column.cells.replaced(np.flatnonzero(blank_rows(table, column)), cell))
    )


def blank_costs(table: Table, in_use: Container[int]) -> list[tuple[Column, int, int]]:
    """Each column that has blanks, how many, and how many rows of the model only it keeps out. The dearest first."""
    blanks = {column: rows for column in table.columns if (rows := blank_rows(table, column)).any()}
    gaps_in_row = np.zeros(len(table), np.int32)
    for column, rows in blanks.items():
        if column.key in in_use:
            gaps_in_row += rows
    counts = {column: int(rows.sum()) for column, rows in blanks.items()}
    costs = {
        column: int((rows & (gaps_in_row == 1)).sum()) if column.key in in_use else 0 for column, rows in blanks.items()
    }
    columns = sorted(blanks, key=lambda column: (column.key not in in_use, -costs[column], -counts[column]))
    return [(column, counts[column], costs[column]) for column in columns]

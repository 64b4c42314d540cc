"""Cells as spreadsheets put them on the clipboard."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

import numpy as np

from linreg_gui.data.numbers import read_number
from linreg_gui.data.table import Table
from linreg_gui.data.words import unguarded


def pasted_rows(text: str, table: Table) -> list[list[str]]:
    """Whole columns that were copied from the table bring their names along, which are not data."""
    rows = list(_rows(text))
    return rows[1:] if len(rows) > 1 and _are_its_names(rows[0], table) else rows


def has_own_header(text: str, table: Table) -> bool:
    rows = list(islice(_rows(text[:1_000_000]), 3))
    numeric = [any(not np.isnan(read_number(cell)[:2]).all() for cell in row) for row in rows]
    return numeric == [False, True, True] and sum(map(bool, rows[0])) > 1 and not _are_its_names(rows[0], table)


def _rows(text: str) -> Iterator[list[str]]:
    # Spreadsheets quote only a cell that holds a tab or a line break, so a lone quote is just a sign.
    quote = '"' if text.count('"') % 2 == 0 else None
    for row in csv.reader(io.StringIO(text, newline=""), delimiter="\t", quotechar=quote):
        yield [unguarded(cell) for cell in row] or [""]


def _are_its_names(row: list[str], table: Table) -> bool:
    return {column.name for column in table.columns}.issuperset(row)

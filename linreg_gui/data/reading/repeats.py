"""Rows that are the header again, as it is retyped above each year's block or printed on each page."""

import unicodedata
from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Mask, Rows
from linreg_gui.data.cells import Cells
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.words import folded

_COMPARED_COLUMNS = 100


def repeated_headers(grid: Grid, header: list[int], rows: Rows) -> Mask:
    """Which of the rows have most of a header row's names, whatever their spacing, and no other in place of one."""
    repeated = np.zeros(len(rows), dtype=bool)
    for header_row in header:
        named = [cells for cells in grid.columns[:_COMPARED_COLUMNS] if cells.written(header_row)]
        fewest = min(2, len(grid.columns))
        if len(named) < fewest:
            continue
        # The columns with the fewest texts are the quickest to search.
        searched = sorted(named, key=lambda cells: len(cells.texts))[:2]
        candidates = np.unique(np.concatenate([_rows_like(cells, cells, header_row) for cells in searched]))
        candidates = candidates[np.isin(candidates, rows, kind="table")]
        matches, differs = np.zeros(len(candidates), dtype=int), np.zeros(len(candidates), dtype=bool)
        for cells in named if len(candidates) else ():
            part = cells.take(candidates).without_unused_texts()
            is_other = part.filled
            alike = _rows_like(part, cells, header_row)
            is_other[alike] = False
            matches[alike] += 1
            differs |= is_other
        is_header = ~differs & (matches >= fewest) & (2 * matches > len(named))
        repeated[np.searchsorted(rows, candidates[is_header])] = True
    return repeated


def retitled_headers(grid: Grid, header: list[int], rows: Rows) -> Rows:
    """Those of the rows that repeat the header, but have a title of their own, such as a year, in its first cell."""
    if not header or not len(rows):
        return rows[:0]
    corner = corner_of(grid, header[-1])
    names = replace(grid, columns=grid.columns[corner + 1 :])
    if sum(bool(cells.written(header[-1])) for cells in names.columns[:_COMPARED_COLUMNS]) < 2:
        return rows[:0]
    return rows[repeated_headers(names, header[-1:], rows) & grid.columns[corner].take(rows).filled]


def corner_of(grid: Grid, header_row: int) -> int:
    """The place of the table's first column."""
    below = slice(header_row, header_row + 2)
    return next((at for at, cells in enumerate(grid.columns) if cells.take(below).filled.any()), 0)


def _rows_like(cells: Cells, column: Cells, header_row: int) -> Rows:
    """Those of the cells that hold the column's name."""
    if not (text := column.text(header_row)):
        return np.flatnonzero(cells.numbers == column.numbers[header_row])
    name = _unspaced(text)
    # Folding every text of a long column would be slow.
    initials = {letter for letter in {other[0] for other in cells.texts} if _base(letter) in ("", _base(name[:1]))}
    codes = [code for code, other in enumerate(cells.texts) if other[0] in initials and _unspaced(other) == name]
    return cells.text_rows[np.isin(cells.text_codes, codes)]


def _unspaced(text: str) -> str:
    return folded(text).replace(" ", "")


def _base(letter: str) -> str:
    """Without its accent or its voicing mark, which may be a sign of its own."""
    return unicodedata.normalize("NFD", _unspaced(letter))[:1]

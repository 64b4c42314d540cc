"""Rows inside a table that are not its data: comments, the titles of later blocks, and blocks of another size."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.layout import Layout
from linreg_gui.data.reading.number_headings import FIRST_YEAR, LAST_YEAR
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.table import LeftOut, Table

_COMMENT = re.compile(r"\s*#(?![\d/]|N/A|[A-Z/0]+[!?]|[0-9a-fA-F]{6}\b)")
_MOST_PAGES, _MOST_BLOCKS, _COMPARED_COLUMNS = 5000, 1000, 50
# A block is another table if more of its columns than this are all larger, or all smaller.
_UNLIKE_SHARE = 0.6


def comment_rows(first: Cells) -> Mask:
    is_comment = np.array([*(text[0] in "# " and bool(_COMMENT.match(text)) for text in first.texts), False])
    rows = is_comment[first.all_codes] if is_comment.any() else np.zeros(len(first), dtype=bool)
    return rows & (rows.mean() < 0.5)


def page_banners(grid: Grid, layout: Layout, repeated: Mask) -> Mask:
    """A printed report has its title again above each repeated header, and may have a footer before that."""
    banners, first = np.zeros(len(repeated), dtype=bool), grid.columns[0]
    titles = {first.text(row) for row in (*layout.above.tolist(), *layout.header[:-1])} - {""}
    if not titles:
        return banners
    for place in np.flatnonzero(repeated)[:_MOST_PAGES].tolist():
        start = place
        while start > 0 and first.text(int(layout.body[start - 1])) in titles:
            start -= 1
        has_footer = 0 < start < place and len(title_rows(grid.columns, layout.body[start - 1 : start] + 1))
        banners[start - 1 if has_footer else start : place] = True
    return banners


def title_rows(columns: Sequence[Cells], starts: Rows) -> Rows:
    """Of the rows just above those that start a block, the ones with a single text, or a year."""
    rows = starts[starts > 0][:_MOST_BLOCKS] - 1
    if not len(rows) or len(columns) < 2:
        return rows[:0]
    parts = [cells.take(rows) for cells in columns]
    has_one_cell = sum(part.filled.astype(int) for part in parts) == 1
    is_year = (parts[0].numbers >= FIRST_YEAR) & (parts[0].numbers <= LAST_YEAR)
    return rows[has_one_cell & (is_year | np.logical_or.reduce([part.has_text for part in parts]))]


def with_unlike_blocks_left_out(table: Table) -> Table:
    """Quarters under months: nearly every figure is at least twice or half as large."""
    if not len(titles := np.flatnonzero(table.left_out == LeftOut.HEADING)):
        return table
    left_out, blocks = table.left_out.copy(), np.split(np.arange(len(table)), titles)
    blocks = [rows[left_out[rows] == LeftOut.NO] for rows in blocks]
    numbers = [column.cells.numbers for column in table.columns[:_COMPARED_COLUMNS] if column.kind == Kind.NUMBER]
    if not numbers:
        return table
    first_sizes = np.array([_typical_size(values[blocks[0]]) for values in numbers])
    for rows in blocks[1:]:
        with np.errstate(all="ignore"):
            doublings = np.log2(np.array([_typical_size(values[rows]) for values in numbers]) / first_sizes)
        if max((doublings >= 1).mean(), (doublings <= -1).mean()) > _UNLIKE_SHARE:
            left_out[rows] = LeftOut.OTHER_TABLE
    return replace(table, left_out=left_out)


def _typical_size(values: Array) -> float:
    known = values[~np.isnan(values)]
    return float(np.median(np.abs(known))) if len(known) else np.nan

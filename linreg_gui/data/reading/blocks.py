"""Rows inside a table that are not its data: comments, the titles of later blocks, and blocks of another size."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import Kind
from linreg_gui.data.reading.layout import Layout
from linreg_gui.data.reading.source import Grid
from linreg_gui.data.table import LeftOut, Table

_COMMENT = re.compile(r"\s*#(?![\d/]|N/A|[A-Z/0]+[!?]|[0-9a-fA-F]{6}\b)")


def comment_rows(first: Cells) -> Mask:
    is_comment = np.array([*(text[0] in "# " and bool(_COMMENT.match(text)) for text in first.texts), False])
    rows = is_comment[first.all_codes] if is_comment.any() else np.zeros(len(first), dtype=bool)
    return rows & (rows.mean() < 0.5)


def page_banners(grid: Grid, layout: Layout, repeated: Mask) -> Mask:
    """A printed report has its title again above each repeated header, and may have a footer before that."""
    banners, first = np.zeros(len(repeated), dtype=bool), grid.columns[0]
    titles = {first.text(row) for row in (*layout.above.tolist(), *layout.header[:-1])} - {""}
    for place in np.flatnonzero(repeated)[:5000].tolist() if titles else ():
        start = place
        while start > 0 and first.text(int(layout.body[start - 1])) in titles:
            start -= 1
        footer = title_rows(grid.columns, layout.body[start - 1 : start] + 1) if 0 < start < place else ()
        banners[start - len(footer) : place] = True
    return banners


def title_rows(columns: Sequence[Cells], starts: Rows) -> Rows:
    """Of the rows just above those that start a block, the ones with a single text."""
    rows = starts[(starts > 0)][:1000] - 1
    if not len(rows) or len(columns) < 2:
        return rows[:0]
    parts = [cells.take(rows) for cells in columns]
    return rows[
        (sum(part.filled.astype(int) for part in parts) == 1) & np.logical_or.reduce([part.has_text for part in parts])
    ]


def with_unlike_blocks_left_out(table: Table) -> Table:
    """Quarters under months: nearly every figure is at least twice or half as large."""
    if not len(titles := np.flatnonzero(table.left_out == LeftOut.HEADING)):
        return table
    left_out, blocks = table.left_out.copy(), np.split(np.arange(len(table)), titles)
    blocks = [rows[left_out[rows] == LeftOut.NO] for rows in blocks]
    numbers = [column.cells.numbers for column in table.columns[:50] if column.kind == Kind.NUMBER]

    def sizes(rows: Rows) -> Array:
        return np.array(
            [np.median(known) if len(known := np.abs(own[rows][~np.isnan(own[rows])])) else np.nan for own in numbers]
        )

    for rows in blocks[1:] if numbers else ():
        with np.errstate(all="ignore"):
            ratios = np.log2(sizes(rows) / sizes(blocks[0]))
        if max((ratios >= 1).mean(), (ratios <= -1).mean()) > 0.6:
            left_out[rows] = LeftOut.OTHER_TABLE
    return replace(table, left_out=left_out)

"""The rows under the header: their cells, and which of them are not data."""

from collections.abc import Container
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg_gui.base.arrays import Rows
from linreg_gui.base.i18n import MOST_CITED
from linreg_gui.base.notices import Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.data.cells import Cells, blank_cells
from linreg_gui.data.reading.blocks import comment_rows, page_banners, title_rows
from linreg_gui.data.reading.layout import Layout
from linreg_gui.data.reading.notices import NO_ROWS, Dismiss, ReadAgain
from linreg_gui.data.reading.reasons import SKIPPED_REPEATED_HEADER
from linreg_gui.data.reading.repeats import corner_of, repeated_headers, retitled_headers
from linreg_gui.data.reading.source import Grid, ReadOptions
from linreg_gui.data.table import LeftOut

HIDDEN_ROWS = NoticeKind(
    "hidden_rows",
    Severity.QUESTION,
    later_n(
        "Row {rows} is hidden or filtered out in the sheet, but is fitted like the others.",
        "{count} rows ({rows}) are hidden or filtered out in the sheet, but are fitted like the others.",
    ),
    lambda _: [ReadAgain(later("Leave them out")), Dismiss("hidden_rows")],
)
STRUCK_ROWS = NoticeKind(
    "struck_rows",
    Severity.QUESTION,
    later_n(
        "Row {rows} is struck through in the sheet, but is fitted like the others.",
        "{count} rows ({rows}) are struck through in the sheet, but are fitted like the others.",
    ),
    lambda _: [ReadAgain(later("Leave them out")), Dismiss("struck_rows")],
)


@dataclass(frozen=True, eq=False)
class Body:
    columns: list[Cells]
    rows: Rows
    """Places in the grid."""
    row_numbers: Rows
    """As the file counts them."""
    left_out: NDArray[np.uint8]
    """A `LeftOut` for each row. The steps of reading fill it in."""
    repeated_headers: Rows
    """Places in the grid. These rows don't enter the table, but for a title in their first cell."""
    corner_title: str
    """The header's first cell, if its repetitions have other titles there."""


def take_body(grid: Grid, layout: Layout, declined: Container[str]) -> Body:
    """Moves the cells out of the grid."""
    repeatable = [] if SKIPPED_REPEATED_HEADER.code in declined else layout.header
    is_skipped = repeated_headers(grid, repeatable, layout.body)
    is_skipped |= page_banners(grid, layout, is_skipped)
    rows, skipped = layout.body[~is_skipped], layout.body[is_skipped]
    if not len(rows):
        raise Refusal(NO_ROWS())
    retitled = retitled_headers(grid, repeatable, np.setdiff1d(layout.after_blank_rows, skipped))
    corner_title = _keep_only_titles(grid, layout.header[-1], retitled) if len(retitled) else ""
    columns = _take_cells(grid, rows)
    left_out = np.where(layout.other_table[~is_skipped], LeftOut.OTHER_TABLE, LeftOut.NO).astype(np.uint8)
    left_out[title_rows(columns, np.searchsorted(rows, skipped))] = LeftOut.HEADING
    left_out[np.searchsorted(rows, retitled)] = LeftOut.HEADING
    if grid.field_counts:
        left_out[comment_rows(columns[0])] = LeftOut.COMMENT
    return Body(columns, rows, rows + grid.first_row, left_out, np.union1d(skipped, retitled), corner_title)


def _keep_only_titles(grid: Grid, header_row: int, rows: Rows) -> str:
    """Clears the names from these rows, and gives the title that the header itself has."""
    corner = corner_of(grid, header_row)
    for position in range(corner + 1, len(grid.columns)):
        grid.columns[position] = grid.columns[position].replaced(rows, blank_cells(1)).without_unused_texts()
    return grid.columns[corner].written(header_row)


def leave_out_marked_rows(body: Body, grid: Grid, options: ReadOptions) -> list[Notice]:
    """Hidden and struck rows are left out if the user has said so, and asked about otherwise."""
    questions = []
    for kind, marked in ((HIDDEN_ROWS, grid.hidden_rows), (STRUCK_ROWS, grid.struck_rows)):
        if not len(marked) or kind.code in options.declined:
            continue
        rows = np.flatnonzero(np.isin(body.row_numbers, marked))
        if options.leave_out_hidden:
            body.left_out[rows] = LeftOut.HIDDEN
        elif len(rows):
            questions.append(kind(count=len(rows), rows=body.row_numbers[rows[:MOST_CITED]].tolist()))
    return questions


def _take_cells(grid: Grid, rows: Rows) -> list[Cells]:
    sources: dict[int, Rows] = {}
    for position, first, last in grid.merged_down:
        # A label merged over several rows belongs to each; a merged number may be their total.
        if 0 <= position < len(grid.columns) and rows[0] <= first < grid.height and grid.columns[position].text(first):
            sources.setdefault(position, np.arange(grid.height))[first : last + 1] = first
    is_unbroken = rows[-1] - rows[0] + 1 == len(rows)
    # A slice is taken without a copy.
    wanted = slice(int(rows[0]), int(rows[-1]) + 1) if is_unbroken else rows
    columns = []
    for position in range(len(grid.columns)):
        columns.append(grid.columns.pop(0).take(sources[position][rows] if position in sources else wanted))
    return columns

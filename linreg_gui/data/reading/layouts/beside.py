"""A table that goes on to the right, and another table beside it."""

import itertools
import re

import numpy as np

from linreg_gui.base.phrases import later
from linreg_gui.data.reading.layouts.base import LayoutRule, Proposal, proposed, step_on
from linreg_gui.data.reading.reshaping import block_titles
from linreg_gui.data.reading.source import StepKind
from linreg_gui.data.table import Column, Table

_MOST_LEADING_COLUMNS, _WIDEST_BLOCK = 2, 30
# Another table fills this share of the rows that it spans, and its length differs by more than this share.
_DENSE_SHARE, _OTHER_LENGTH = 0.7, 0.2


def _continued(table: Table, _: str) -> Proposal | None:
    """The same names over and over. Where a row above gives each block a title, they may be different measures."""
    columns = table.columns
    names = [re.sub(r" \(\d+\)$", "", column.name) for column in columns]
    starts = range(min(_MOST_LEADING_COLUMNS + 1, len(columns)))
    widths = range(2, min(len(columns) // 2, _WIDEST_BLOCK) + 1)
    for start, width in itertools.product(starts, widths):
        if (len(columns) - start) % width or len(columns) - start < 2 * width:
            continue
        blocks = [columns[at : at + width] for at in range(start, len(columns), width)]
        titles = block_titles(blocks)
        headers = {
            tuple(name.removeprefix(title) for name in names[start + at * width :][:width])
            for at, title in enumerate(titles)
        }
        is_one_header = len(headers) == 1 and len(set(headers.pop())) == width
        if is_one_header and not any(column.neutral_name for column in blocks[0]):
            is_sure = not start and (not titles[0] or len(_runs(table)) == len(blocks))
            return Proposal(step_on(StepKind.STACK, blocks[0]), is_sure, {"count": len(blocks)})
    return None


def _runs(table: Table) -> list[list[Column]]:
    """The columns, split where the sheet has an empty one."""
    placed = [(column.place.column - at, column) for at, column in enumerate(table.columns) if column.place]
    return [[column for _, column in run] for _, run in itertools.groupby(placed, key=lambda entry: entry[0])]


def _other_table(table: Table, _: str) -> Proposal | None:
    """Beyond an empty column, and of another length."""
    if len(runs := _runs(table)) < 2:
        return None
    filled = [np.logical_or.reduce([column.cells.filled for column in run]) for run in runs]
    main = max(range(len(runs)), key=lambda at: int(filled[at].sum()) * len(runs[at]))
    main_length, others = filled[main].sum(), []
    for run, rows in zip(runs, filled, strict=True):
        places = np.flatnonzero(rows)
        is_block = len(run) > 1 and len(places) and len(places) >= _DENSE_SHARE * (places[-1] - places[0] + 1)
        if is_block and abs(len(places) - main_length) > _OTHER_LENGTH * main_length:
            others += run
    if not others:
        return None
    return Proposal(step_on(StepKind.SET_ASIDE, others), True, {"columns": [column.name for column in others]})


CONTINUED = LayoutRule(
    proposed(
        "blocks_beside",
        later("The table goes on to the right. Its {count} blocks, which stood beside each other, were stacked."),
        later("The same names recur in {count} blocks beside each other. They may be parts of one table."),
    ),
    _continued,
)
OTHER_BESIDE = LayoutRule(
    proposed("table_beside", later("{columns} belong to another table beside this one, and were not read."), ""),
    _other_table,
)

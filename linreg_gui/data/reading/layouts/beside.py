"""A table that goes on to the right, and another table beside it."""

import itertools
import re

import numpy as np

from linreg_gui.base.phrases import later
from linreg_gui.data.reading.layouts.base import LayoutRule, Proposal, proposed, step_on
from linreg_gui.data.reading.reshaping import block_titles
from linreg_gui.data.reading.source import StepKind
from linreg_gui.data.table import Column, Table


def _continued(table: Table, _: str) -> Proposal | None:
    """The same names over and over. Where a row above gives each block a title, they may be different measures."""
    columns = table.columns
    names = [re.sub(r" \(\d+\)$", "", column.name) for column in columns]
    for start, width in itertools.product(range(min(3, len(columns))), range(2, min(len(columns) // 2, 30) + 1)):
        if (len(columns) - start) % width or len(columns) - start < 2 * width:
            continue
        blocks = [columns[at : at + width] for at in range(start, len(columns), width)]
        titles = block_titles(blocks)
        own = {
            tuple(name.removeprefix(title) for name in names[start + at * width :][:width])
            for at, title in enumerate(titles)
        }
        if len(own) == 1 and len(set(own.pop())) == width and not any(column.neutral_name for column in blocks[0]):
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
    others = []
    for run, rows in zip(runs, filled, strict=True):
        places = np.flatnonzero(rows)
        is_block = len(places) and len(places) >= 0.7 * (places[-1] - places[0] + 1)
        others += (
            run
            if len(run) > 1 and is_block and abs(len(places) - filled[main].sum()) > 0.2 * filled[main].sum()
            else []
        )
    return (
        Proposal(step_on(StepKind.SET_ASIDE, others), True, {"columns": [one.name for one in others]})
        if others
        else None
    )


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

"""A project's steps in its file. Each has a table of its own, so that the project opens without its sources."""

import math
from collections.abc import Sequence
from dataclasses import replace

from linreg_gui.data.cells import blank_cells
from linreg_gui.data.formats import ColumnFormat
from linreg_gui.data.reading.source import Step
from linreg_gui.data.table import Table
from linreg_gui.data.words import folded
from linreg_gui.project.combining.lookup import linked_columns
from linreg_gui.project.combining.steps import Append, Lookup, Summary, TableStep
from linreg_gui.project.project import Project
from linreg_gui.project.storage.description import StoredStep
from linreg_gui.project.storage.tables import require, table_at


def stored_step(step: TableStep, table: int) -> StoredStep:
    action = step.action
    return StoredStep(
        step.id,
        table,
        step.source,
        step.notices,
        step.cell_notices,
        lookup=action if isinstance(action, Lookup) else None,
        append=action if isinstance(action, Append) else None,
        summary=action if isinstance(action, Summary) else None,
        reshaping=action if isinstance(action, Step) else None,
    )


def table_to_store(step: TableStep, project: Project) -> Table:
    """Cells that were not looked up can't be seen in the project, and so must not travel with it.

    Their headings stay, by which the source is known again.
    """
    if not isinstance(step.action, Lookup):
        return step.table
    stages = project.table, *(other.table for other in project.steps if other.remakes_rows)
    names = [column.link.column for stage in stages for column in linked_columns(stage, step.id) if column.link]
    needed = {folded(name) for name in (*names, *(pair.theirs for pair in step.action.keys))}
    blank = blank_cells(len(step.table))
    unused = (column for column in step.table.columns if folded(column.name_in_source) not in needed)
    return step.table.with_columns(
        *(replace(column, cells=blank, format=ColumnFormat(column.kind)) for column in unused)
    )


def read_step(stored: StoredStep, tables: Sequence[Table]) -> TableStep:
    (action,) = (action for action in (stored.lookup, stored.append, stored.summary, stored.reshaping) if action)
    table = table_at(tables, stored.table)
    step = TableStep(stored.id, action, table, stored.source, stored.notices, stored.cell_notices)
    require(step.id > 0 and step.remakes_rows == (step.source is None))
    require(all(notice.text for notice in (*step.notices, *step.cell_notices)))
    if stored.append:
        require(all(pair.factor is None or math.isfinite(pair.factor) for pair in stored.append.pairs))
    return step


def check_steps(table: Table, steps: Sequence[TableStep]) -> None:
    by_id = {step.id: step for step in steps}
    require(len(by_id) == len(steps))
    for stage in (table, *(step.table for step in steps if step.remakes_rows)):
        for link in (column.link for column in stage.columns if column.link):
            lookup = by_id[link.step].action
            require(isinstance(lookup, Lookup) and all(pair.ours in stage.positions for pair in lookup.keys))
    for step in steps:
        if isinstance(summary := step.action, Summary):
            require({*summary.keys, *(figure.key for figure in summary.figures)} <= step.table.positions.keys())

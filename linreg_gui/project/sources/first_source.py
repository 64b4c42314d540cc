"""Removing the first source, whose place the next one that adds rows takes."""

from dataclasses import replace

import numpy as np

from linreg_gui.data import edits
from linreg_gui.data.table import FIRST_SOURCE, RowOrigins, Table
from linreg_gui.data.words import folded
from linreg_gui.project.combining.append import origins_of, without_column
from linreg_gui.project.combining.blocks import append_of, label_column_of
from linreg_gui.project.combining.steps import Append, ColumnPair, TableStep
from linreg_gui.project.project import Project
from linreg_gui.project.reloading.plan import Plan
from linreg_gui.project.sources.reading import ReadSource
from linreg_gui.project.sources.replay import appends_of, plan_sources


def without_first_source(stage: Project) -> Plan:
    """The user's edits to the other rows stay, unless the first source had a say in how those were read."""
    heir, *others = appends = appends_of(stage)
    assert heir.source is not None
    source = replace(heir.source, edition=stage.source.edition + 1)
    steps = tuple(_matched_to(heir, step) for step in stage.steps if step is not heir)
    label_column = "" if others else label_column_of(appends)
    table, as_read = (
        None if version is None else without_column(_begun_by(heir, version), label_column)
        for version in (stage.table, stage.as_read)
    )
    assert table is not None
    after = replace(stage, source=source, origin=None, as_read=as_read, steps=steps).with_table(table)
    if all(map(_is_added_as_it_stands, appends)):
        return Plan(stage, replace(after, origin=heir.origin))
    return replace(plan_sources(after, ReadSource(heir.table, source, heir.origin), {}), before=stage)


def _is_added_as_it_stands(step: TableStep) -> bool:
    pairs = append_of(step).pairs
    return not step.notices and all(folded(pair.theirs) == folded(pair.ours) and not pair.factor for pair in pairs)


def _begun_by(heir: TableStep, table: Table) -> Table:
    """Without the first source's rows. The columns now stand where the heir's sheet has them."""
    table = edits.delete_rows(table, origins_of(table).sources == FIRST_SOURCE)
    known = origins_of(table)
    sources = np.where(known.sources == heir.id, FIRST_SOURCE, known.sources).astype(np.int32)
    names = {step_id: name for step_id, name in known.names.items() if step_id != heir.id}
    places = {folded(column.name_in_source): column.place for column in heir.table.columns}
    columns = tuple(
        replace(column, place=places.get(folded(column.name_in_source), column.place)) for column in table.columns
    )
    row_numbers = table.row_numbers - table.row_numbers[0] + heir.table.row_numbers[0]
    origins = RowOrigins(sources, known.numbers, names) if names else None
    return replace(table, columns=columns, row_numbers=row_numbers, origins=origins)


def _matched_to(heir: TableStep, step: TableStep) -> TableStep:
    """Added rows then go under the heir's names, and into its units."""
    if not isinstance(step.action, Append):
        return step
    inherited = {pair.ours: pair for pair in append_of(heir).pairs if pair.ours}

    def matched(pair: ColumnPair) -> ColumnPair:
        if (of_heir := inherited.get(pair.ours)) is None:
            return pair
        factor = (pair.factor or 1) / of_heir.factor if of_heir.factor else pair.factor
        return ColumnPair(pair.theirs, of_heir.theirs, factor)

    return replace(step, action=replace(step.action, pairs=tuple(map(matched, step.action.pairs))))

"""Adding, changing and removing a step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from linreg_gui.base.notices import Refusal
from linreg_gui.data.cells import blank_cells
from linreg_gui.data.names import distinct_names
from linreg_gui.data.table import Column, Table
from linreg_gui.project.combining.append import first_free_key, restacked
from linreg_gui.project.combining.blocks import append_of
from linreg_gui.project.combining.lookup import linked_columns, with_links, with_ways
from linreg_gui.project.combining.notices import LATER_ROWS, LATER_STEPS
from linreg_gui.project.combining.steps import Append, Combine, Lookup, Summary, TableStep, last_stage, next_id
from linreg_gui.project.project import Project
from linreg_gui.project.reloading.edited import Edits, baseline_of
from linreg_gui.project.reloading.plan import ColumnFates, Plan
from linreg_gui.project.reshaping import following_the_table, with_default_model, with_new_shape, with_remaking
from linreg_gui.project.sources.first_source import without_first_source
from linreg_gui.project.sources.reading import shared_names
from linreg_gui.project.sources.replay import (
    appends_of,
    carried_on,
    stage_before,
    stage_of,
    stages,
    with_steps,
    with_table_as_made,
)


def stage_for_rows(project: Project, tables: Sequence[Table]) -> Project:
    """The earliest that has most of their columns: next month's days go in before the summary by month."""
    return max(stages(project), key=lambda stage: max(shared_names(table, [stage.table]) for table in tables))


def plan_lookup(
    project: Project, step: TableStep, names: Sequence[str], ways: Mapping[str, Combine] | None = None
) -> Plan:
    """Adds the step, or changes the one that has its id. `names` are the columns to take, some in their own `ways`."""

    def change(stage: Project) -> Plan:
        # No earlier table has the keys, so that the columns can stay if the summary between them is removed.
        free_key = first_free_key(stage.as_read, *(known.table for known in stages(stage)))
        table = with_links(stage.table, step, names, free_key)
        made = with_ways(step, table, ways or {})
        steps = [made if known.id == step.id else known for known in stage.steps]
        if made not in steps:
            steps.append(made)
        blank = blank_cells(len(table))
        table = table.with_columns(*(replace(column, cells=blank) for column in linked_columns(table, step.id)))
        after = replace(stage, steps=tuple(steps)).with_table(table)
        return _plan(stage, following_the_table(stage, after))

    return _in_stage(project, stage_of(project, step.id), change)


def plan_rows(project: Project, added: Sequence[TableStep]) -> Plan:
    stage = stage_for_rows(project, [step.table for step in added])
    return _in_stage(project, stage, lambda stage: _restacked(stage, [*appends_of(stage), *added]))


def plan_changed_rows(project: Project, step_id: int, changed: TableStep | None) -> Plan:
    """A step with another id has other rows, to which no edit carries over. None removes the step."""

    def change(stage: Project) -> Plan:
        appends = [changed if step.id == step_id else step for step in appends_of(stage)]
        label_column = append_of(changed).label_column if changed else None
        return _restacked(stage, [step for step in appends if step], label_column)

    return _in_stage(project, stage_of(project, step_id), change)


def plan_summary(project: Project, summary: Summary, step_id: int | None = None) -> Plan:
    if step_id is None:
        step = TableStep(next_id(project.steps), summary, project.table, as_read=project.as_read)
        return _plan(project, with_remaking(project, step))
    place = next(place for place, step in enumerate(project.steps) if step.id == step_id)

    def change(stage: Project) -> Plan:
        before, changed = stage_before(stage, place), replace(stage.steps[place], action=summary)
        return carried_on(stage, Plan(before, before), changed, stage.steps[place + 1 :])

    following = next(stage for stage in stages(project) if len(stage.steps) > place)
    return _in_stage(project, following, change)


def plan_removal(project: Project, step_id: int) -> Plan:
    step = next(step for step in project.steps if step.id == step_id)
    if isinstance(step.action, Append):
        return plan_changed_rows(project, step_id, None)
    if isinstance(step.action, Lookup):

        def change(stage: Project) -> Plan:
            return _plan(stage, with_steps(stage, [kept for kept in stage.steps if kept.id != step_id]))

        return _in_stage(project, stage_of(project, step_id), change)
    place = project.steps.index(step)
    following = next(stage for stage in stages(project) if len(stage.steps) > place)
    later_steps = project.steps[place + 1 : len(following.steps) + 1]
    return _in_stage(project, following, lambda stage: _without_remaking(stage, place, later_steps))


def plan_first_removal(project: Project) -> Plan:
    """Only where rows were added to the first source."""
    return _in_stage(project, stages(project)[0], without_first_source)


def _in_stage(project: Project, stage: Project, change: Callable[[Project], Plan]) -> Plan:
    """The stages after it are made again."""
    if len(stage.steps) == len(project.steps):
        return change(project)
    start = last_stage(project.steps)
    earlier = _in_stage(stage_before(project, start - 1), stage, change)
    return carried_on(project, earlier, project.steps[start - 1], project.steps[start:])


def _restacked(stage: Project, appends: Sequence[TableStep], label_column: str | None = None) -> Plan:
    old = appends_of(stage)
    stacked = restacked(stage.table, stage.as_read, stage.source, old, appends, label_column)
    made, old_ids = iter(stacked.steps), {step.id for step in old}
    steps = [next(made, None) if step.id in old_ids else step for step in stage.steps]
    after = replace(stage, steps=(*filter(None, steps), *made), as_read=stacked.as_read)
    return replace(_plan(stage, with_new_shape(after, stacked.table)), edits=Edits(stacked.lost_cells))


def _without_remaking(project: Project, place: int, later_steps: Sequence[TableStep]) -> Plan:
    """What was done to the remade rows has no place in the earlier ones, but lookups go by their keys."""
    step, own = project.steps[place], project.steps[place + 1 :]
    before, table = step.table, project.table
    if appends := appends_of(project):
        raise Refusal(LATER_ROWS(sources=[append.title for append in appends]))
    looked_up = [c for lookup in own for c in linked_columns(table, lookup.id) if c.key not in before.positions]
    staying = [*(column for column in table.columns if _was_there(column, before)), *looked_up]
    needed = {key for later in later_steps for key in _needed_keys(later)}
    needed.update(column.key for lookup in own for column in linked_columns(table, lookup.id))
    if lacking := sorted(needed - {column.key for column in staying}):
        raise Refusal(LATER_STEPS(columns=[table.names[key] for key in lacking]))
    # A later column may have the key of an earlier one, and must not hand its place in a model on to that.
    narrowed = project.with_table(replace(table, columns=tuple(staying) or table.columns[:1]))
    names = distinct_names([column.name for column in looked_up], before.names.values())
    blank = blank_cells(len(before))
    moved = (replace(column.named(name), cells=blank) for column, name in zip(looked_up, names, strict=True))
    without_step = replace(narrowed, steps=(*project.steps[:place], *own), as_read=step.as_read)
    after = with_new_shape(without_step, replace(before, columns=(*before.columns, *moved)))
    if after.spec.target is None:
        after = with_default_model(after)
    made = with_table_as_made(project)
    baseline = baseline_of(made, table)
    added = [column.name for column in table.columns if column.key not in baseline.kept and column not in staying]
    columns = ColumnFates(uncomputable=tuple(added))
    return replace(_plan(project, after), edits=baseline.edits, columns=columns, is_remade=True)


def _was_there(column: Column, before: Table) -> bool:
    if column.key not in before.positions:
        return False
    earlier = before.column(column.key)
    if column.is_derived:
        return column.name == earlier.name
    return column.name_in_source in (earlier.name, earlier.name_in_source)


def _needed_keys(step: TableStep) -> list[int]:
    match step.action:
        case Lookup() as lookup:
            return [pair.ours for pair in lookup.keys]
        case Summary() as summary:
            return [*summary.keys, *(figure.key for figure in summary.figures)]
        case _:
            return []


def _plan(before: Project, after: Project) -> Plan:
    specs = [model.spec for model in before.models]
    return Plan(
        before,
        after,
        loses_target=any(spec.target not in (None, *after.table.positions) for spec in specs),
        loses_filter=any(spec.filter and not spec.suited_to(after.table).filter for spec in specs),
    )

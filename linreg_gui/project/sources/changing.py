"""Adding, changing and removing a step."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from linreg_gui.base.notices import Refusal
from linreg_gui.data.cells import blank_cells
from linreg_gui.data.table import Table
from linreg_gui.project.combining.append import first_free_key, restacked
from linreg_gui.project.combining.blocks import append_of
from linreg_gui.project.combining.lookup import linked_columns, with_links
from linreg_gui.project.combining.notices import LATER_STEPS
from linreg_gui.project.combining.remaking import remade, without_derived_columns
from linreg_gui.project.combining.steps import Append, Lookup, Summary, TableStep, last_stage, next_id
from linreg_gui.project.project import Project
from linreg_gui.project.reloading.edited import Edits, baseline_of
from linreg_gui.project.reloading.plan import ColumnFates, Plan
from linreg_gui.project.reshaping import following_the_table, with_default_model, with_new_shape, with_remaking
from linreg_gui.project.sources.reading import shared_names
from linreg_gui.project.sources.replay import appends_of, carried_on, stage_before, stage_of, stages, with_steps


def stage_for_rows(project: Project, tables: Sequence[Table]) -> Project:
    """The earliest that has most of their columns: next month's days go in before the summary by month."""
    return max(stages(project), key=lambda stage: shared_names(stage.table, tables))


def plan_lookup(project: Project, step: TableStep, names: Sequence[str]) -> Plan:
    """Adds the step, or changes the one that has its id. `names` are the columns to take."""

    def change(stage: Project) -> Plan:
        steps = [step if known.id == step.id else known for known in stage.steps]
        if step not in steps:
            steps.append(step)
        table = with_links(stage.table, step, names, first_free_key(stage.table, stage.as_read))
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
    if step is not project.steps[-1]:
        raise Refusal(LATER_STEPS())
    return _without_remaking(project, step)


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


def _without_remaking(project: Project, step: TableStep) -> Plan:
    """What was done to the remade rows has no place in the earlier ones."""
    before, table = step.table, project.table
    shared = tuple(
        column
        for column in without_derived_columns(table).columns
        if column.key in before.positions
        and column.name_in_source in (before.names[column.key], before.column(column.key).name_in_source)
    )
    derived = tuple(
        column for column in table.columns if column.is_derived and before.names.get(column.key) == column.name
    )
    # A later column may have the key of an earlier one, and must not hand its place in a model on to that.
    narrowed = project.with_table(replace(table, columns=(*shared, *derived) or table.columns[:1]))
    after = with_new_shape(replace(narrowed, steps=project.steps[:-1], as_read=step.as_read), before)
    if after.spec.target is None:
        after = with_default_model(after)
    made = without_derived_columns(remade(step)[0])
    edits = baseline_of(replace(project, as_read=project.as_read or made), made).edits
    made_names = {column.name_in_source for column in made.columns}
    added = [c.name for c in table.columns if c.name_in_source not in made_names and c not in derived]
    plan = _plan(project, after)
    return replace(plan, edits=edits, columns=ColumnFates(uncomputable=tuple(added)))


def _plan(before: Project, after: Project) -> Plan:
    specs = [model.spec for model in before.models]
    return Plan(
        before,
        after,
        loses_target=any(spec.target not in (None, *after.table.positions) for spec in specs),
        loses_filter=any(spec.filter and not spec.suited_to(after.table).filter for spec in specs),
    )

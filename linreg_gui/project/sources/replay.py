"""Making the table again from its sources.

A summary or a reshaping remakes the rows, and so divides the steps into stages. Each stage has a table of its own, with
its formulas and its left-out rows, and each is reloaded like a project.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from linreg_gui.base.notices import Refusal
from linreg_gui.data.alike import read_like
from linreg_gui.data.reading.source import Reading
from linreg_gui.data.table import Table
from linreg_gui.project.combining.append import first_free_key, restacked
from linreg_gui.project.combining.blocks import recorded_label
from linreg_gui.project.combining.notices import STEP_NEEDS_COLUMN
from linreg_gui.project.combining.remaking import remade
from linreg_gui.project.combining.steps import Append, Summary, TableStep, last_stage
from linreg_gui.project.model import Model
from linreg_gui.project.project import Project
from linreg_gui.project.reloading.edited import Edits
from linreg_gui.project.reloading.plan import Plan, plan_reload
from linreg_gui.project.sources.reading import ReadSource
from linreg_gui.project.sources.renaming import with_known_names, with_new_names
from linreg_gui.project.spec import Spec

Replacements = Mapping[int, TableStep | None]
"""By id, the steps whose sources were read again. None drops the step."""


def stage_before(project: Project, place: int) -> Project:
    """The project as it was before the step at this place remade its rows, without any model."""
    step = project.steps[place]
    steps = project.steps[:place]
    return Project(step.table, (Model(Spec()),), project.source, 0, project.origin, step.as_read, steps=steps)


def stages(project: Project) -> list[Project]:
    earlier = (stage_before(project, place) for place, step in enumerate(project.steps) if step.remakes_rows)
    return [*earlier, project]


def stage_of(project: Project, step_id: int) -> Project:
    """The one whose table the step works on. A new step works on the project's."""
    for place, step in enumerate(project.steps):
        if step.remakes_rows and any(earlier.id == step_id for earlier in project.steps[: place + 1]):
            return stage_before(project, place)
    return project


def appends_of(stage: Project) -> list[TableStep]:
    return [step for step in stage.steps[last_stage(stage.steps) :] if isinstance(step.action, Append)]


def plan_sources(project: Project, first: ReadSource | None, replacements: Replacements) -> Plan:
    """Reload. Without `first`, the first source has no file, and its rows stay as they are."""
    start = last_stage(project.steps)
    versions = ((replacements.get(step.id, step), step) for step in project.steps[start:])
    own = [with_known_names(step, old, project.table) for step, old in versions if step]
    if start:
        earlier = plan_sources(stage_before(project, start - 1), first, replacements)
        return carried_on(project, earlier, project.steps[start - 1], own)
    if first:
        return _replayed(project, first, (), own)
    appends = appends_of(project)
    table = restacked(project.table, None, project.source, appends, []).table if appends else project.table
    source = replace(project.source, edition=project.source.edition + 1)
    plan = _replayed(project, ReadSource(table.without_derived_columns(), source, project.origin), (), own)
    return plan if appends else replace(plan, edits=Edits())


def carried_on(project: Project, earlier: Plan, remaking: TableStep, own: Sequence[TableStep]) -> Plan:
    """The last stage, made again from what `earlier` makes of the stage before it."""
    before = earlier.after
    if isinstance(summary := remaking.action, Summary):
        needed = (*summary.keys, *(figure.key for figure in summary.figures))
        if gone := [key for key in needed if key not in before.table.positions]:
            raise Refusal(STEP_NEEDS_COLUMN(column=remaking.table.names[gone[0]]))
    table, remaking = remade(replace(remaking, table=before.table, as_read=before.as_read))
    start = ReadSource(table.without_derived_columns(), before.source, before.origin)
    plan = _replayed(with_table_as_made(project), start, (*before.steps, remaking), own)
    return replace(plan, before=project, earlier=(*earlier.earlier, earlier), is_remade=True)


def with_table_as_made(project: Project) -> Project:
    """A reopened project can tell the edits to a table that a step has remade, since it has all that went into it."""
    if project.as_read is not None:
        return project
    made = remade(project.steps[last_stage(project.steps) - 1])[0].without_derived_columns()
    with suppress(Refusal):
        if appends := appends_of(project):
            made = restacked(made, None, project.source, [], appends).table
        keys = {column.name_in_source: column.key for column in project.table.columns if not column.is_derived}
        numbered = enumerate(made.columns, first_free_key(project.table))
        columns = tuple(replace(column, key=keys.get(column.name_in_source, unused)) for unused, column in numbered)
        return replace(project, as_read=replace(made, columns=columns))
    return project


def _replayed(project: Project, start: ReadSource, earlier: Sequence[TableStep], own: Sequence[TableStep]) -> Plan:
    table = start.table
    if appends := [step for step in own if isinstance(step.action, Append)]:
        label_column = recorded_label(project.table, appends)
        stacked = restacked(_read_as_settled(table, project.table), None, start.source, [], appends, label_column)
        made = {step.id: step for step in stacked.steps}
        table, own = stacked.table, [made.get(step.id, step) for step in own]
    steps = (*earlier, *own)
    reading = Reading(table, start.source.understood)
    plan = plan_reload(with_steps(project, steps), reading, start.origin, start.source)
    return with_new_names(replace(plan, before=project), own)


def with_steps(project: Project, steps: Sequence[TableStep]) -> Project:
    """Without the columns of a lookup that is gone."""
    ids = {step.id for step in steps}
    columns = tuple(column for column in project.table.columns if not column.link or column.link.step in ids)
    project = replace(project, steps=tuple(steps))
    if len(columns) == len(project.table.columns):
        return project
    return project.with_table(replace(project.table, columns=columns))


def _read_as_settled(table: Table, known: Table) -> Table:
    """The further sources are read like the first, so that must have the user's answers already."""
    by_name = {column.name_in_source: column for column in known.columns}
    namesakes = ((column, by_name.get(column.name_in_source)) for column in table.columns)
    return table.with_columns(*(read_like(column, settled) for column, settled in namesakes if settled))

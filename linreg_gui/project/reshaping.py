"""Reshaping a project's table, in a way that Reload repeats."""

from dataclasses import replace

from linreg_gui.base.notices import Refusal, Severity
from linreg_gui.data.reading.reshaping import Reshape, reshaped
from linreg_gui.data.reading.source import Step
from linreg_gui.data.table import Table
from linreg_gui.project.combining.remaking import remade
from linreg_gui.project.combining.steps import TableStep, next_id
from linreg_gui.project.defaults import default_spec
from linreg_gui.project.project import Project
from linreg_gui.project.targets import ranked_targets, target_merits


def with_step(project: Project, fix: Reshape) -> Project:
    source, step = without_notice(project, fix.answers).source, fix.step
    if project.steps:
        remaking = TableStep(next_id(project.steps), step, project.table, as_read=project.as_read)
        return with_remaking(replace(project, source=source), remaking)
    chosen = replace(source.chosen, steps=(*source.chosen.steps, step))
    understood = replace(source.understood, steps=(*source.understood.steps, step))
    source = replace(source, chosen=chosen, understood=understood)
    table = reshaped(project.table, step)
    as_read = _reshaped_as_read(project, step, table)
    return replace(with_new_shape(project, table), source=source, as_read=as_read)


def with_remaking(project: Project, step: TableStep) -> Project:
    """The step keeps the table as it is now, with all that the user has done to it."""
    table, step = remade(step)
    changed = replace(project, steps=(*project.steps, step), as_read=table.without_derived_columns())
    return with_new_shape(changed, table)


def _reshaped_as_read(project: Project, step: Step, table: Table) -> Table | None:
    """Reload repeats the step, so it is no edit. None if the user's edits can no longer be told from the file."""
    before = project.as_read
    if before is project.table:
        return table
    if before is None:
        return None
    try:
        after = reshaped(before, step)
    except Refusal:
        return None
    made = [column for column in after.columns if column.key not in before.positions]
    return after if all(table.names.get(column.key) == column.name for column in made) else None


def with_new_shape(project: Project, table: Table) -> Project:
    """A model whose target or features are gone is picked afresh."""
    changed = project.with_table(table)
    if table.positions.keys() == project.table.positions.keys():
        return changed
    if changed.spec.target is None or (not changed.spec.terms and project.spec.terms):
        return with_default_model(changed)
    return changed


def with_default_model(project: Project, target: int | None = None) -> Project:
    spec, passed_over = default_spec(project.table, target)
    rivals = tuple(key for key in project.model.rivals if key != spec.target)
    return project.with_model(replace(project.model, spec=spec, passed_over=passed_over, rivals=rivals))


def following_the_table(before: Project, after: Project) -> Project:
    """When a column has become usable, a model that is still the default one takes it up. It becomes the target only
    if it is clearly likelier than one that was merely guessed.
    """
    target = before.spec.target
    if target is None or target not in after.table.positions:
        return after
    if not _is_default(before):
        return after
    likeliest = ranked_targets(after.table)
    is_outranked = target not in likeliest and target_merits(before.table).keys().isdisjoint(likeliest[:1])
    is_guessed = [target] == ranked_targets(before.table)[:1]
    return with_default_model(after, None if is_outranked and is_guessed else target)


def has_default_model(project: Project) -> bool:
    """Whether its only model is the one that was picked for the table."""
    spec = project.spec
    return len(project.models) == 1 and (spec.automatic or spec.target is None or _is_default(project))


def _is_default(project: Project) -> bool:
    spec = project.spec
    return replace(default_spec(project.table, spec.target)[0], set_aside=spec.set_aside) == spec


def without_notice(project: Project, code: str) -> Project:
    """A question that is dismissed is not asked again on Reload."""
    source, chosen = project.source, project.source.chosen
    if any(notice.code == code and notice.severity == Severity.QUESTION for notice in source.notices):
        chosen = replace(chosen, declined=(*chosen.declined, code))
    notices = tuple(notice for notice in source.notices if notice.code != code)
    return replace(project, source=replace(source, notices=notices, chosen=chosen))

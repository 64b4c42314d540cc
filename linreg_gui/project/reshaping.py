"""Reshaping a project's table, in a way that Reload repeats."""

from dataclasses import replace

from linreg_gui.base.notices import Severity
from linreg_gui.data.reading.reshaping import Reshape, reshaped
from linreg_gui.data.table import Table
from linreg_gui.project.defaults import default_spec, label_keys
from linreg_gui.project.project import Project
from linreg_gui.project.targets import ranked_targets


def with_step(project: Project, fix: Reshape) -> Project:
    source, step = without_notice(project, fix.answers).source, fix.step
    steps = {name: replace(how := getattr(source, name), steps=(*how.steps, step)) for name in ("chosen", "understood")}
    return replace(with_new_shape(project, reshaped(project.table, step)), source=replace(source, **steps))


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
    return project.with_model(replace(project.model, spec=spec, passed_over=passed_over))


def following_the_table(before: Project, after: Project) -> Project:
    """When a column has become usable, a model that is still the default one takes it up. It becomes the target only
    if it is clearly likelier than one that was merely guessed.
    """
    target = before.spec.target
    if target is None or target not in after.table.positions:
        return after
    if replace(default_spec(before.table, target)[0], set_aside=before.spec.set_aside) != before.spec:
        return after
    stays = target in _likely_targets(after) or [target] != _likely_targets(before)[:1]
    return with_default_model(after, target if stays else None)


def _likely_targets(project: Project) -> list[int]:
    return ranked_targets(project.table, label_keys(project.table))


def without_notice(project: Project, code: str) -> Project:
    source = project.source
    is_asked = any(one.code == code and one.severity == Severity.QUESTION for one in source.notices)
    chosen = replace(source.chosen, declined=source.chosen.declined + (code,) * is_asked)
    return replace(
        project, source=replace(source, notices=tuple(one for one in source.notices if one.code != code), chosen=chosen)
    )

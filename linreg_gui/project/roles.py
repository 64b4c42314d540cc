"""Telling Linreg what a column is, and what that does to the models."""

from dataclasses import dataclass, replace

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.roles.choices import SOLE_ROLES
from linreg_gui.data.roles.places import named_column
from linreg_gui.data.table import Column, Table
from linreg_gui.project.defaults import default_spec
from linreg_gui.project.model import Model
from linreg_gui.project.project import Project
from linreg_gui.project.spec import Categories, ErrorKind, RowsAre, Spec
from linreg_gui.project.targets import ranked_targets

_ERRORS_FOR_DEPENDENT_ROWS = (ErrorKind.CLUSTER, ErrorKind.TIME, ErrorKind.CHANGES)


@dataclass(frozen=True)
class Unname(Fix):
    """Leaves it to Linreg again which column is the group or the time."""

    role: Role
    words: str

    @property
    def label(self) -> str:
        return tr(self.words)


@dataclass(frozen=True)
class SayRowsAre(Fix):
    answer: RowsAre | None
    words: str

    @property
    def label(self) -> str:
        return tr(self.words)


def with_rows_are(project: Project, answer: RowsAre | None) -> Project:
    """It holds for every model, and replaces all that was said of the rows before. None leaves it to Linreg."""
    project = with_named(project, Role.GROUP, None)
    models = []
    for model in project.models:
        errors = ErrorKind.AUTO if model.spec.errors in _ERRORS_FOR_DEPENDENT_ROWS else model.spec.errors
        models.append(replace(model, spec=replace(model.spec, rows_are=answer, errors=errors)))
    return replace(project, models=tuple(models))


def with_role(project: Project, key: int, role: Role | None) -> Project:
    """None leaves it to Linreg. Features that were only picked by default are picked again; the user's stay."""
    before = project.table
    changed = {key: role}
    if role is not None and role in SOLE_ROLES:
        changed = {column.key: None for column in before.columns if column.role == role} | changed
    columns = [
        replace(before.column(key), role=role) for key, role in changed.items() if before.column(key).role != role
    ]
    after = project.with_table(before.with_columns(*columns)) if columns else project
    models = []
    for model in after.models:
        spec = _without_overrides(model.spec, key, role)
        spec = _with_categories_following(spec, before.column(key), after.table, role)
        following = replace(model, spec=spec)
        if columns and _has_default_terms(model.spec, before):
            following = _picked_again(following, before, after.table)
        models.append(following)
    return replace(after, models=tuple(models))


def with_named(project: Project, role: Role, key: int | None) -> Project:
    """Makes a column the group or the time. None names none."""
    if key is not None:
        return with_role(project, key, role)
    if named := named_column(project.table, role):
        project = with_role(project, named.key, None)
    models = (replace(model, spec=_without_overrides(model.spec, None, role)) for model in project.models)
    return replace(project, models=tuple(models))


def _without_overrides(spec: Spec, key: int | None, role: Role | None) -> Spec:
    """What the user says now replaces what a single model has said of this column, or of this role."""
    if role == Role.GROUP or spec.cluster == key:
        spec = replace(spec, cluster=None)
    if role == Role.TIME or spec.time == key:
        spec = replace(spec, time=None)
    if key is not None and role in SOLE_ROLES:
        spec = replace(spec, rows_are=None)
    return spec


def _with_categories_following(spec: Spec, old: Column, table: Table, role: Role | None) -> Spec:
    """Numbers enter every model as categories, or as amounts again. One model can then be made to differ."""
    is_category = role == Role.CATEGORY
    if old.kind == Kind.TEXT or not (is_category or role == Role.MEASURE or old.role == Role.CATEGORY):
        return spec
    if spec.is_category(old) == is_category:
        return spec
    chosen = Categories(old.key, forced=is_category)
    if old.key in spec.features:
        return spec.with_categories(table, chosen)
    others = tuple(categories for categories in spec.categories if categories.key != old.key)
    return replace(spec, categories=(*others, chosen) if is_category else others)


def _has_default_terms(spec: Spec, table: Table) -> bool:
    if spec.automatic or spec.search or spec.target is None:
        return False
    return spec.terms == default_spec(table, spec.target)[0].terms


def _picked_again(model: Model, before: Table, table: Table) -> Model:
    """The target stays, unless it was only a guess and has turned out to be no amount."""
    spec = model.spec
    assert spec.target is not None
    old_role, role = before.column(spec.target).role, table.column(spec.target).role
    if role not in (old_role, None, Role.MEASURE) and ranked_targets(before)[:1] == [spec.target]:
        spec = spec.with_target(table, ranked_targets(table)[0])
    picked, passed_over = default_spec(table, spec.target)
    spec = replace(spec, terms=picked.terms, set_aside=picked.set_aside).suited_to(table)
    rivals = tuple(key for key in model.rivals if key != spec.target and key in ranked_targets(table))
    return replace(model, spec=spec, passed_over=passed_over, rivals=rivals)

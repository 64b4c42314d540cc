"""Nested models: each has the columns of the one before it, and a further block."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.data.names import distinct_names
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.model import Model
from linreg_gui.project.project import Project


def with_steps(project: Project, first_steps: Mapping[int, int]) -> Project:
    """`first_steps` has the step at which each column enters. The active model becomes the last, with the others
    before it. A power or a product enters as soon as its columns have.
    """
    spec = project.spec
    added = [Variable(key) for key in first_steps if key not in spec.features]
    full = spec.without_columns(set(spec.features) - set(first_steps))
    if added:
        full = full.with_terms(project.table, *added)
    project = project.with_spec(full)
    steps = sorted(set(first_steps.values()))
    wanted_names = [tr("Model {number}", number=number) for number in range(1, len(steps) + 1)]
    names = distinct_names(wanted_names, [model.name for model in project.models])
    first_id = project.next_model_id
    models = []
    for place, step in enumerate(steps[:-1]):
        later_keys = {key for key, first in first_steps.items() if first > step}
        models.append(Model(project.spec.without_columns(later_keys), first_id + place, names[place]))
    models.append(replace(project.model, name=project.model.name or names[-1]))
    place = [model.id for model in project.models].index(project.active)
    return replace(project, models=(*project.models[:place], *models, *project.models[place + 1 :]))


@dataclass(frozen=True)
class ShareRows(Fix):
    filters: tuple[tuple[int, Expression], ...]
    """By the id of each model that has rows to give up."""
    rows: int

    @property
    def label(self) -> str:
        return tr("Fit all on the {rows} rows that they share", rows=self.rows)

    def edited(self, project: Project) -> Project:
        filters = dict(self.filters)
        for model in project.models:
            if model.id in filters:
                spec = replace(model.spec, filter=filters[model.id], automatic=False)
                project = project.with_model(replace(model, spec=spec))
        return project

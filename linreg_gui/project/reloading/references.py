"""Keeping each model's reference categories, and which answer is yes, when the table is read again."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.levels import NO_LEVEL, Levels, levels_of
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded
from linreg_gui.model.families import FAMILIES
from linreg_gui.project.filtering import filtered_rows
from linreg_gui.project.project import Project
from linreg_gui.project.reloading.rows import RowMatch
from linreg_gui.project.spec import Spec

_RELABELLED = 0.9
"""The share of a category's rows that must bear one new label for that to be its new name."""


def with_references_kept(before: Project, after: Project, rows: Callable[[], RowMatch]) -> Project:
    """A new or renamed category must change neither what the others are compared with, nor which answer is yes."""
    for model in after.models:
        spec = model.spec
        for key, old, new in shared_categories(before, after, model.id):
            reference = _successor(reference_of(spec, key, old), old, new, rows)
            if reference is None and key == spec.target and len(old.names) == len(new.names) == 2:
                yes = _successor(answers_of(spec, key, old)[1], old, new, rows)
                reference = None if yes is None else new.names[1 - new.names.index(yes)]
            if reference is not None and reference != reference_of(spec, key, new):
                others = (chosen for chosen in spec.categories if chosen.key != key)
                spec = replace(spec, categories=(*others, replace(spec.categories_of(key), reference=reference)))
        after = after.with_model(replace(model, spec=spec))
    return after


def shared_categories(before: Project, after: Project, model_id: int) -> Iterator[tuple[int, Levels, Levels]]:
    """Each column that the model takes as categories both times, with the levels among the model's rows."""
    old_spec, new_spec = spec_of(before, model_id), spec_of(after, model_id)
    old_rows, new_rows = filtered_rows(before.table, old_spec), filtered_rows(after.table, new_spec)
    old_keys = set(old_spec.keys)
    for key in (key for key in new_spec.keys if key in old_keys):
        checkpoint()
        old_column, new_column = before.table.column(key), after.table.column(key)
        if _has_levels(old_spec, old_column) and _has_levels(new_spec, new_column):
            old, new = levels_of(old_column), levels_of(new_column)
            if old and new and (old := old.among(old_rows)).names and (new := new.among(new_rows)).names:
                yield key, old, new


def _has_levels(spec: Spec, column: Column) -> bool:
    """Two numbers whose chance is predicted are labels, too."""
    return spec.is_category(column) or (column.key == spec.target and FAMILIES[spec.family].predicts_a_chance)


def spec_of(project: Project, model_id: int) -> Spec:
    return next(model.spec for model in project.models if model.id == model_id)


def _spelt_in(levels: Levels, name: str | None) -> str | None:
    return next((level for level in levels.names if folded(level) == folded(name or "")), None)


def reference_of(spec: Spec, key: int, levels: Levels) -> str:
    return _spelt_in(levels, spec.categories_of(key).reference) or levels.names[0]


def answers_of(spec: Spec, key: int, levels: Levels) -> tuple[str, ...]:
    return levels.names if reference_of(spec, key, levels) == levels.names[0] else levels.names[::-1]


def _successor(name: str, old: Levels, new: Levels, rows: Callable[[], RowMatch]) -> str | None:
    """The level itself, or the new label that its rows now bear."""
    if same := _spelt_in(new, name):
        return same
    match = rows()
    labels = new.of_rows[match.places[match.is_found & (old.of_rows == old.names.index(name))]]
    counts = np.bincount(labels[labels != NO_LEVEL], minlength=1)
    label = new.names[counts.argmax()]
    return label if counts.max() > _RELABELLED * len(labels) and not _spelt_in(old, label) else None

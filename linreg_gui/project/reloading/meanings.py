"""What a newly read table changes in the meaning of the models, filters and formulas that stay."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.base.notices import Refusal
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import NO_LEVEL, Levels, levels_of
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.words import folded
from linreg_gui.model.families import FAMILIES
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Level
from linreg_gui.project.expressions.values import Type
from linreg_gui.project.formulas.columns import evaluated, source_keys
from linreg_gui.project.formulas.parsing import type_of
from linreg_gui.project.named_levels import absent_levels
from linreg_gui.project.project import Project
from linreg_gui.project.reloading.rows import RowMatch
from linreg_gui.project.spec import Spec

_OTHER_SCALE = 5
"""A typical value that has grown or shrunk by this factor suggests another unit. The smallest usual step is 10."""
_MOST_CODES = 20
"""A column with more different values than this is expected to gain and lose some."""
_RELABELLED = 0.9
"""The share of a category's rows that must bear one new label for that to be its new name."""
_SAMPLED_ROWS = 10_000


@dataclass(frozen=True)
class OtherAnswers:
    """Of a target of two labels, each pair is what counts as no and as yes."""

    column: str
    before: tuple[str, ...]
    after: tuple[str, ...]


@dataclass(frozen=True)
class OtherReference:
    column: str
    before: str
    after: str


@dataclass(frozen=True)
class OtherLevels:
    """In a column that a filter, a formula or a term picks categories from."""

    column: str
    gone: tuple[str, ...]
    arrived: tuple[str, ...]


@dataclass(frozen=True)
class OtherKind:
    column: str
    after: Kind


@dataclass(frozen=True)
class OtherUnit:
    column: str
    before: str
    after: str
    is_in_rule: bool
    """A filter or a formula uses the column, with numbers that were meant for the old unit."""


@dataclass(frozen=True)
class OtherScale:
    """Of a column in a filter or a formula, whose file doesn't state its unit: a typical value."""

    column: str
    before: float
    after: float


Change = OtherAnswers | OtherReference | OtherLevels | OtherKind | OtherUnit | OtherScale


def used_keys(project: Project) -> set[int]:
    """The columns that any model uses, with all that they are computed from."""
    direct = {key for model in project.models for key in (*model.spec.keys, *model.spec.supporting_keys(project.table))}
    return {source for key in direct for source in source_keys(project.table, key)}


def with_references_kept(before: Project, after: Project, rows: Callable[[], RowMatch]) -> Project:
    """A new or renamed category must change neither what the others are compared with, nor which answer is yes."""
    for model in after.models:
        spec = model.spec
        for key, old, new in _categories(before, after, model.id):
            reference = _successor(_reference(spec, key, old), old, new, rows)
            if reference is None and key == spec.target and len(old.names) == len(new.names) == 2:
                yes = _successor(_answers(spec, key, old)[1], old, new, rows)
                reference = None if yes is None else new.names[1 - new.names.index(yes)]
            if reference is not None and reference != _reference(spec, key, new):
                others = (chosen for chosen in spec.categories if chosen.key != key)
                spec = replace(spec, categories=(*others, replace(spec.categories_of(key), reference=reference)))
        after = after.with_model(replace(model, spec=spec))
    return after


def changes_of_meaning(before: Project, after: Project) -> tuple[Change, ...]:
    return tuple(dict.fromkeys([*_category_changes(before, after), *_column_changes(before, after)]))


def _categories(before: Project, after: Project, model_id: int) -> Iterator[tuple[int, Levels, Levels]]:
    """Each column that the model takes as categories both times, with the levels among the model's rows."""
    old_spec, new_spec = _spec(before, model_id), _spec(after, model_id)
    old_rows, new_rows = wanted_rows(before.table, old_spec), wanted_rows(after.table, new_spec)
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


def _spec(project: Project, model_id: int) -> Spec:
    return next(model.spec for model in project.models if model.id == model_id)


def wanted_rows(table: Table, spec: Spec) -> Mask:
    wanted: Mask = table.left_out == LeftOut.NO
    # A filter that no longer suits its columns is refused by the fit, with its reason.
    with suppress(Refusal):
        if spec.filter and type_of(spec.filter, table) != Type.TEXT:
            wanted &= np.abs(evaluated(spec.filter, table)) > 0
    return wanted


def _spelt_in(levels: Levels, name: str | None) -> str | None:
    return next((level for level in levels.names if folded(level) == folded(name or "")), None)


def _reference(spec: Spec, key: int, levels: Levels) -> str:
    return _spelt_in(levels, spec.categories_of(key).reference) or levels.names[0]


def _answers(spec: Spec, key: int, levels: Levels) -> tuple[str, ...]:
    return levels.names if _reference(spec, key, levels) == levels.names[0] else levels.names[::-1]


def _successor(name: str, old: Levels, new: Levels, rows: Callable[[], RowMatch]) -> str | None:
    """The level itself, or the new label that its rows now bear."""
    if same := _spelt_in(new, name):
        return same
    match = rows()
    labels = new.of_rows[match.places[match.is_found & (old.of_rows == old.names.index(name))]]
    counts = np.bincount(labels[labels != NO_LEVEL], minlength=1)
    label = new.names[counts.argmax()]
    return label if counts.max() > _RELABELLED * len(labels) and not _spelt_in(old, label) else None


def _category_changes(before: Project, after: Project) -> Iterator[Change]:
    for model in after.models:
        old_spec, spec = _spec(before, model.id), model.spec
        for key, old, new in _categories(before, after, model.id):
            name = after.table.names[key]
            if key != spec.target:
                was, now = _reference(old_spec, key, old), _reference(spec, key, new)
                if folded(was) != folded(now):
                    yield OtherReference(name, was, now)
            elif len(old.names) == len(new.names) == 2:
                old_answers, new_answers = _answers(old_spec, key, old), _answers(spec, key, new)
                if list(map(folded, old_answers)) != list(map(folded, new_answers)):
                    yield OtherAnswers(name, old_answers, new_answers)
            elif len(old.names) == 2 and (change := _level_change(name, old, new)).arrived:
                yield change


def _column_changes(before: Project, after: Project) -> Iterator[Change]:
    rules: list[Expression] = [model.spec.filter for model in after.models if model.spec.filter]
    rules += [column.formula for column in after.table.columns if column.formula]
    in_rules = {key for rule in rules for key in rule.keys}
    missed = _missed_levels(rules, after)
    used = (in_rules | used_keys(after)) & before.table.positions.keys()
    for new in (column for column in after.table.columns if column.key in used):
        checkpoint()
        old, is_in_rule = before.table.column(new.key), new.key in in_rules
        if new.kind != old.kind:
            yield OtherKind(new.name, new.kind)
        elif _unit(old) and _unit(new) and folded(_unit(old)) != folded(_unit(new)):
            if not new.formula:
                yield OtherUnit(new.name, _unit(old), _unit(new), is_in_rule)
        elif is_in_rule and not new.formula and (scale := _scale_change(old, new)):
            yield scale
        elif (is_in_rule or new.key in missed) and (levels := _recoding(old, new, missed.get(new.key, set()))):
            yield levels


def _missed_levels(rules: list[Expression], project: Project) -> dict[int, set[str]]:
    """By column, the categories that a rule or a term names though no row has them."""
    named = [(column.key, name) for rule in rules for column, name in absent_levels(rule, project.table)]
    factors = (factor for model in project.models for term in model.spec.terms for factor in term.factors)
    named += [(factor.key, factor.name) for factor in factors if isinstance(factor, Level)]
    missed: dict[int, set[str]] = {}
    for key, name in named:
        missed.setdefault(key, set()).add(folded(name))
    return missed


def _unit(column: Column) -> str:
    return (column.unit.name or column.caption) if column.kind == Kind.NUMBER else ""


def _scale_change(old: Column, new: Column) -> OtherScale | None:
    if new.kind != Kind.NUMBER:
        return None
    was, now = _typical_size(old), _typical_size(new)
    return OtherScale(new.name, was, now) if 0 < _OTHER_SCALE * min(was, now) <= max(was, now) else None


def _typical_size(column: Column) -> float:
    sizes = np.abs(column.cells.numbers[:: max(1, len(column.cells) // _SAMPLED_ROWS)])
    sizes = sizes[sizes > 0]
    return float(np.median(sizes)) if len(sizes) else 0.0


def _recoding(old: Column, new: Column, named: set[str]) -> OtherLevels | None:
    """A category that is named is gone; or one of a few codes has given way to another, however they are used."""
    if new.kind == Kind.DATE:
        return None
    most = len(old.cells) + len(new.cells) if named else _MOST_CODES
    old_levels, new_levels = levels_of(old, most), levels_of(new, most)
    if old_levels is None or new_levels is None:
        return None
    change = _level_change(new.name, old_levels, new_levels)
    if missed := tuple(name for name in change.gone if folded(name) in named):
        return replace(change, gone=missed)
    are_codes = len(old_levels.names) <= min(_MOST_CODES, len(old.cells) / 3)
    return change if are_codes and change.gone and change.arrived else None


def _level_change(column: str, old: Levels, new: Levels) -> OtherLevels:
    old_names, new_names = set(map(folded, old.names)), set(map(folded, new.names))
    return OtherLevels(
        column,
        gone=tuple(name for name in old.names if folded(name) not in new_names),
        arrived=tuple(name for name in new.names if folded(name) not in old_names),
    )

"""What a newly read table changes in the meaning of the models, filters and formulas that stay."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import Levels, levels_of
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Level
from linreg_gui.project.formulas.columns import source_keys
from linreg_gui.project.named_levels import absent_levels
from linreg_gui.project.project import Project
from linreg_gui.project.reloading.references import answers_of, reference_of, shared_categories, spec_of

_OTHER_SCALE = 5
"""A typical value that has grown or shrunk by this factor suggests another unit. The smallest usual step is 10."""
_MOST_CODES = 20
"""A column with more different values than this is expected to gain and lose some."""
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


def changes_of_meaning(before: Project, after: Project) -> tuple[Change, ...]:
    return tuple(dict.fromkeys([*_category_changes(before, after), *_column_changes(before, after)]))


def _category_changes(before: Project, after: Project) -> Iterator[Change]:
    for model in after.models:
        old_spec, spec = spec_of(before, model.id), model.spec
        for key, old, new in shared_categories(before, after, model.id):
            name = after.table.names[key]
            if key != spec.target:
                was, now = reference_of(old_spec, key, old), reference_of(spec, key, new)
                if folded(was) != folded(now):
                    yield OtherReference(name, was, now)
            elif len(old.names) == len(new.names) == 2:
                old_answers, new_answers = answers_of(old_spec, key, old), answers_of(spec, key, new)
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

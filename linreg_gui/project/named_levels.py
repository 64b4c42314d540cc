"""The categories that formulas, filters and cases name, which must follow when they are renamed."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache

from linreg_gui.data.cleaning import merged_levels
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import all_levels
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.calls import Call, Constant
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.values import Type
from linreg_gui.project.project import Project
from linreg_gui.project.spec import Categories, Spec


def with_levels_merged(project: Project, key: int, names: Collection[str], new: str) -> Project:
    old_names = set(map(folded, names))

    def renamed(node: Expression) -> Expression:
        if not isinstance(node, Call):
            return node
        if (named := _named_level(node)) and named[0] == key and folded(named[1]) in old_names:
            return Call(node.name, (Variable(key), Constant(new, Type.TEXT)))
        return replace(node, arguments=tuple(map(renamed, node.arguments)))

    def with_reference_renamed(chosen: Categories) -> Categories:
        is_renamed = chosen.key == key and folded(chosen.reference or "") in old_names
        return replace(chosen, reference=new) if is_renamed else chosen

    def followed(spec: Spec) -> Spec:
        categories = tuple(map(with_reference_renamed, spec.categories))
        return replace(spec, filter=spec.filter and renamed(spec.filter), categories=categories)

    if project.other_rows:
        project = replace(project, other_rows=project.other_rows.with_levels_renamed(key, names, new))
    table = merged_levels(project.table, key, names, new)
    computed = (replace(column, formula=renamed(column.formula)) for column in table.columns if column.formula)
    models = tuple(replace(model, spec=followed(model.spec)) for model in project.models)
    project = project.with_each_case(lambda case: case.with_levels_renamed(key, old_names, new))
    return replace(project, models=models).with_table(table.with_columns(*computed))


def absent_levels(node: Expression, table: Table) -> Iterator[tuple[Column, str]]:
    """The texts that it compares a column with, though no row has them."""
    known = cache(lambda key: set(map(folded, all_levels(table.column(key)).names)))
    waiting = [node]
    while waiting:
        part = waiting.pop()
        named = _named_level(part)
        if named and table.column(named[0]).kind == Kind.TEXT and folded(named[1]) not in known(named[0]):
            yield table.column(named[0]), named[1]
        if isinstance(part, Call):
            waiting += part.arguments


def _named_level(node: Expression) -> tuple[int, str] | None:
    match node:
        case Call(
            "=" | "<>", (Variable(key), Constant(text, Type.TEXT)) | (Constant(text, Type.TEXT), Variable(key))
        ) if text:
            return key, text
    return None

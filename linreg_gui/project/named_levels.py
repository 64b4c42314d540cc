"""The categories that formulas and filters name, which must follow when they are renamed."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from typing import cast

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
from linreg_gui.project.spec import Spec


def with_levels_merged(project: Project, key: int, names: Collection[str], new: str) -> Project:
    def renamed(node: Expression) -> Expression:
        if (named := _named_level(node)) and named[0] == key and folded(named[1]) in old:
            return Call(cast(Call, node).name, (Variable(key), Constant(new, Type.TEXT)))
        return replace(node, arguments=tuple(map(renamed, node.arguments))) if isinstance(node, Call) else node

    def followed(spec: Spec) -> Spec:
        categories = (
            replace(one, reference=new) if one.key == key and folded(one.reference or "") in old else one
            for one in spec.categories
        )
        return replace(spec, filter=spec.filter and renamed(spec.filter), categories=tuple(categories))

    old, table = set(map(folded, names)), merged_levels(project.table, key, names, new)
    table = table.with_columns(*(replace(one, formula=renamed(one.formula)) for one in table.columns if one.formula))
    return replace(project, models=tuple(replace(one, spec=followed(one.spec)) for one in project.models)).with_table(
        table
    )


def absent_levels(node: Expression, table: Table) -> Iterator[tuple[Column, str]]:
    """The texts that it compares a column with, though no row has them."""
    known = cache(lambda key: set(map(folded, all_levels(table.column(key)).names)))
    waiting = [node]
    while waiting:
        named = _named_level(one := waiting.pop())
        if named and table.column(named[0]).kind == Kind.TEXT and folded(named[1]) not in known(named[0]):
            yield table.column(named[0]), named[1]
        waiting += one.arguments if isinstance(one, Call) else ()


def _named_level(node: Expression) -> tuple[int, str] | None:
    match node:
        case Call(
            "=" | "<>", (Variable(key), Constant(text, Type.TEXT)) | (Constant(text, Type.TEXT), Variable(key))
        ) if text:
            return key, text
    return None

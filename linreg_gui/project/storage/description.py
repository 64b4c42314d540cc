"""The part of a project that is stored as JSON, structured by cattrs. A new field needs only a default."""

import importlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from linreg_gui.base.notices import NOTICE_KINDS, Notice
from linreg_gui.data.cells import Cells
from linreg_gui.data.formats import ColumnFormat, Role
from linreg_gui.data.reading.source import Step
from linreg_gui.data.rules import CELL_RULES
from linreg_gui.data.table import Column, Link, Place, Table
from linreg_gui.project.cases import Case
from linreg_gui.project.combining.steps import Append, Lookup, Summary
from linreg_gui.project.expressions import NODES
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.calls import Call
from linreg_gui.project.expressions.operations import OPERATIONS
from linreg_gui.project.model import Model
from linreg_gui.project.other_rows import Matches
from linreg_gui.project.report import Report
from linreg_gui.project.source import Source
from linreg_gui.project.storage.source_kind import as_stored, with_kind

if TYPE_CHECKING:
    from cattrs import Converter


class FromLaterVersion(Exception):
    """It holds something that this version would have to ignore, and could then give another fit."""


@dataclass(frozen=True)
class StoredColumn:
    """A `Column` without its cells."""

    key: int
    name: str
    format: ColumnFormat = field(default_factory=ColumnFormat)
    caption: str = ""
    place: Place | None = None
    neutral_name: str = ""
    source_name: str = ""
    formula: Expression | None = None
    role: Role | None = None
    link: Link | None = None

    @classmethod
    def of(cls, column: Column) -> "StoredColumn":
        return cls(**{part.name: getattr(column, part.name) for part in fields(cls)})

    def with_cells(self, cells: Cells) -> Column:
        return Column(cells=cells, **vars(self))


@dataclass(frozen=True)
class StoredTable:
    """A further table, without its cells. Whatever uses it refers to it by its place in `Description.tables`."""

    name: str
    """Of the file that it came from, without its folder."""
    rows: int
    columns: tuple[StoredColumn, ...]

    @classmethod
    def of(cls, name: str, table: Table) -> "StoredTable":
        return cls(name, len(table), tuple(map(StoredColumn.of, table.columns)))


@dataclass(frozen=True)
class StoredOtherRows:
    table: int
    naming_keys: tuple[int, ...] = ()
    matches: Matches = field(default_factory=Matches)
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class StoredStep:
    """A `TableStep`. Just one of its last four fields is set."""

    id: int
    table: int
    source: Source | None = None
    notices: tuple[Notice, ...] = ()
    cell_notices: tuple[Notice, ...] = ()
    lookup: Lookup | None = None
    append: Append | None = None
    summary: Summary | None = None
    reshaping: Step | None = None


@dataclass(frozen=True)
class Description:
    rows: int
    columns: tuple[StoredColumn, ...]
    models: tuple[Model, ...]
    source: Source
    active: int
    cases: tuple[Case, ...] = ()
    report: Report = field(default_factory=Report)
    tables: tuple[StoredTable, ...] = ()
    other_rows: StoredOtherRows | None = None
    steps: tuple[StoredStep, ...] = ()


def as_plain_data(description: Description) -> dict[str, Any]:
    data = dict(_converter().unstructure(description))
    return data | {"source": as_stored(data["source"], description.source.kind)}


def from_plain_data(data: dict[str, Any]) -> Description:
    from cattrs import ForbiddenExtraKeysError

    try:
        description = _converter().structure(data | {"source": with_kind(data["source"])}, Description)
    except ForbiddenExtraKeysError as error:
        raise FromLaterVersion from error
    columns = [*description.columns, *(column for table in description.tables for column in table.columns)]
    if any(guess.rule not in CELL_RULES for column in columns for guess in column.format.guesses):
        raise FromLaterVersion
    return description


@cache
def _converter() -> "Converter":
    """Defaults are left out, so a file that uses nothing new still opens in a version from before."""
    from cattrs import Converter

    # The readers declare the notices that a project can hold.
    importlib.import_module("linreg_gui.data.reading.files")
    importlib.import_module("linreg_gui.project.combining.lookup")

    def known(name: str, registry: Mapping[str, Any]) -> Any:
        if name not in registry:
            raise FromLaterVersion
        return registry[name]

    def node_data(node: Expression) -> dict[str, Any]:
        return {"node": node.tag, **converter.unstructure(node)}

    def node(data: dict[str, Any], _: type) -> Expression:
        if data["node"] == Call.tag:
            known(data["name"], OPERATIONS)
        fields = {name: value for name, value in data.items() if name != "node"}
        return cast(Expression, converter.structure(fields, known(data["node"], NODES)))

    def member(value: str, kind: type[StrEnum]) -> Any:
        return known(value, {choice.value: choice for choice in kind})

    converter = Converter(omit_if_default=True, forbid_extra_keys=True, detailed_validation=False)
    converter.register_structure_hook(StrEnum, member)
    converter.register_unstructure_hook_func(lambda kind: kind is Expression, node_data)
    converter.register_structure_hook_func(lambda kind: kind is Expression, node)
    optional = Expression | None
    converter.register_unstructure_hook_func(
        lambda kind: kind == optional, lambda formula: formula and node_data(formula)
    )
    converter.register_structure_hook_func(lambda kind: kind == optional, lambda data, kind: data and node(data, kind))
    converter.register_unstructure_hook(Notice, lambda notice: {"code": notice.code, "params": dict(notice.params)})
    converter.register_structure_hook(Notice, lambda data, _: known(data["code"], NOTICE_KINDS)(**data["params"]))
    return converter

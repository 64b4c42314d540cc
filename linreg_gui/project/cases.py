"""The cases of What if that the user has kept under a name. They belong to no model, so any model can take them."""

import math
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded


@dataclass(frozen=True)
class CaseInput:
    key: int
    kind: Kind = Kind.NUMBER
    number: float = 0.0
    """Of a column of numbers or dates, even where a model takes it as a category."""
    unit: str = ""
    """The symbol in the column's cells. Under another, the number would mean something else."""
    level: str = ""
    """Of a column of texts."""

    def __post_init__(self) -> None:
        if not math.isfinite(self.number):
            raise ValueError("a case has only finite values")

    @classmethod
    def of(cls, column: Column, value: float | str) -> "CaseInput":
        if isinstance(value, str):
            return cls(column.key, column.kind, level=value)
        return cls(column.key, column.kind, float(value), column.unit.symbol)

    def suits(self, column: Column) -> bool:
        return (self.kind, self.unit) == (column.kind, column.unit.symbol)


@dataclass(frozen=True)
class Case:
    name: str
    inputs: tuple[CaseInput, ...] = ()

    def includes(self, other: "Case") -> bool:
        return set(self.inputs) >= set(other.inputs)

    def updated_from(self, other: "Case") -> "Case":
        """The values that only another model asks for stay."""
        by_key = {given.key: given for given in (*self.inputs, *other.inputs)}
        return replace(self, inputs=tuple(by_key.values()))

    def within(self, table: Table) -> "Case":
        """Without the values of deleted columns, whose keys new columns may take."""
        return replace(self, inputs=tuple(given for given in self.inputs if given.key in table.positions))

    def with_levels_renamed(self, key: int, folded_names: Container[str], new: str) -> "Case":
        def renamed(given: CaseInput) -> CaseInput:
            return replace(given, level=new) if given.key == key and folded(given.level) in folded_names else given

        return replace(self, inputs=tuple(map(renamed, self.inputs)))

    def as_details(self) -> dict[str, Any]:
        """Plain JSON values, for a question in the report."""
        return {"name": self.name, "inputs": [vars(given) | {"kind": given.kind.value} for given in self.inputs]}

    @classmethod
    def from_details(cls, details: Mapping[str, Any]) -> "Case":
        inputs = (CaseInput(**(given | {"kind": Kind(given["kind"])})) for given in details["inputs"])
        return cls(details["name"], tuple(inputs))


def case_of_row(table: Table, row: int, keys: Iterable[int], name: str) -> Case:
    """A cell that is blank or unreadable gives no input."""
    inputs = []
    for column in (table.column(key) for key in keys if key in table.positions):
        if column.kind == Kind.TEXT:
            if column.cells.written(row):
                inputs.append(CaseInput.of(column, column.cells.written(row)))
        elif math.isfinite(number := column.cells.numbers[row]):
            inputs.append(CaseInput.of(column, number))
    return Case(name, tuple(inputs))


def as_kept(case: Case, kept: Sequence[Case]) -> Case:
    """A case that was kept, as it is now: it may have been updated or renamed since. Or else the case itself."""
    namesakes = [other for other in kept if other.name == case.name]
    alike = [other for other in kept if other.inputs == case.inputs]
    return (namesakes or alike or [case])[0]

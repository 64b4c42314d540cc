"""A column as it stands, and one level of a category."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.project.expressions.base import Expression, LevelNames, Names, SheetCells, Values, latex_text


@dataclass(frozen=True)
class Variable(Expression):
    tag = "column"
    key: int

    @property
    def keys(self) -> tuple[int, ...]:
        return (self.key,)

    def bound(self, levels: LevelNames) -> Iterable[Expression]:
        if self.key not in levels:
            return (self,)
        return [Level(self.key, place, name) for place, name, is_reference in levels[self.key] if not is_reference]

    def evaluate(self, values: Values) -> Array:
        return values[self.key]

    def text(self, names: Names, brackets: bool = False) -> str:
        return names[self.key]

    def latex(self, names: Names) -> str:
        return latex_text(names[self.key])

    def excel(self, cells: SheetCells) -> str:
        return cells.value(self.key)


@dataclass(frozen=True)
class Level(Expression):
    """1 in the rows that have this level, and 0 in the others."""

    tag = "level"
    key: int
    place: int
    name: str

    @property
    def keys(self) -> tuple[int, ...]:
        return (self.key,)

    def bound(self, levels: LevelNames) -> Iterable[Expression]:
        return [Level(self.key, place, name) for place, name, _ in levels.get(self.key, ()) if name == self.name]

    def evaluate(self, values: Values) -> Array:
        return np.asarray(values[self.key] == self.place, dtype=float)

    def text(self, names: Names, brackets: bool = False) -> str:
        equality = f"{names[self.key]} = {self.name}"
        return f"[{equality}]" if brackets else equality

    def latex(self, names: Names) -> str:
        return f"[{latex_text(self.text(names))}]"

    def excel(self, cells: SheetCells) -> str:
        return cells.is_level(self.key, self.place)

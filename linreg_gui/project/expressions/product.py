"""The product of several expressions."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.project.expressions.base import Expression, LevelNames, Names, SheetCells, Values
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.power import power


@dataclass(frozen=True)
class Product(Expression):
    tag = "product"
    parts: tuple[Expression, ...]
    stands_alone: bool = False
    """A search may find it without its parts."""

    def __post_init__(self) -> None:
        if len(self.parts) < 2:
            raise ValueError("a product has two parts or more")

    @property
    def keys(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(key for part in self.parts for key in part.keys))

    def bound(self, levels: LevelNames) -> Iterable[Expression]:
        return map(Product, itertools.product(*(part.bound(levels) for part in self.parts)))

    def evaluate(self, values: Values) -> Array:
        return reduce(np.multiply, (part.evaluate(values) for part in self.parts))

    def text(self, names: Names, brackets: bool = False) -> str:
        if isinstance(first := self.parts[0], Variable) and len(set(self.parts)) == 1:
            return power(first, len(self.parts)).text(names, brackets)
        return " × ".join(part.text(names, brackets) for part in self.parts)

    def latex(self, names: Names) -> str:
        return r" \cdot ".join(part.latex(names) for part in self.parts)

    def excel(self, cells: SheetCells) -> str:
        return "*".join(part.excel(cells) for part in self.parts)

    @property
    def is_smooth(self) -> bool:
        return all(part.is_smooth for part in self.parts)

    @property
    def is_compound(self) -> bool:
        return True

    @property
    def needs(self) -> tuple[Expression, ...]:
        return () if self.stands_alone else self.parts

    @property
    def factors(self) -> tuple[Expression, ...]:
        return tuple(factor for part in self.parts for factor in part.factors)

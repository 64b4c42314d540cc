"""What a search adds: a bend, a step, and a value held within limits."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.project.expressions.base import Function, Names, SheetCells, Values
from linreg_gui.project.expressions.shifted import Shifted


@dataclass(frozen=True)
class _AtKnot(Function):
    knot: float

    @property
    def is_smooth(self) -> bool:
        return False


@dataclass(frozen=True)
class Hinge(_AtKnot):
    """How far the value lies above the knot, and 0 below it."""

    tag = "hinge"

    def evaluate(self, values: Values) -> Array:
        return np.maximum(self.argument.evaluate(values) - self.knot, 0)

    def text(self, names: Names, brackets: bool = False) -> str:
        sign = "−" if self.knot >= 0 else "+"
        return f"max(0, {self.argument.text(names, brackets)} {sign} {numerals.plain(abs(self.knot))})"

    def latex(self, names: Names) -> str:
        return rf"\max(0, {Shifted(self.argument, self.knot).latex(names)})"

    def excel(self, cells: SheetCells) -> str:
        return cells.call("MAX", "0", Shifted(self.argument, self.knot).excel(cells))


@dataclass(frozen=True)
class Above(_AtKnot):
    """1 above the knot, and 0 up to it."""

    tag = "step"

    def evaluate(self, values: Values) -> Array:
        return np.asarray(self.argument.evaluate(values) > self.knot, dtype=float)

    def text(self, names: Names, brackets: bool = False) -> str:
        return f"[{self.argument.text(names, brackets)} > {numerals.plain(self.knot)}]"

    def latex(self, names: Names) -> str:
        return f"[{self.argument.latex(names)} > {numerals.plain(self.knot)}]"

    def excel(self, cells: SheetCells) -> str:
        return cells.call("IF", f"{self.argument.excel(cells)}>{cells.number(self.knot)}", "1", "0")


@dataclass(frozen=True)
class Held(Function):
    """The middle one of the value and its two limits."""

    tag = "held"
    low: float
    high: float

    def evaluate(self, values: Values) -> Array:
        return np.clip(self.argument.evaluate(values), self.low, self.high)

    def text(self, names: Names, brackets: bool = False) -> str:
        return f"median({numerals.plain(self.low)}, {self.argument.text(names, brackets)}, {numerals.plain(self.high)})"

    def latex(self, names: Names) -> str:
        parts = numerals.plain(self.low), self.argument.latex(names), numerals.plain(self.high)
        return rf"\operatorname{{median}}({', '.join(parts)})"

    def excel(self, cells: SheetCells) -> str:
        return cells.call("MEDIAN", cells.number(self.low), self.argument.excel(cells), cells.number(self.high))

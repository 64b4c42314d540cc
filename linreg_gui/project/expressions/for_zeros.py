"""Curves that flatten as the logarithm does, but can take a 0."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.phrases import later
from linreg_gui.project.expressions.base import Names, SheetCells, Transform, Values


@dataclass(frozen=True)
class LogOfOnePlus(Transform):
    tag, title = "log1p", later("Logarithm of 1 + x")

    def evaluate(self, values: Values) -> Array:
        return np.log1p(self.argument.evaluate(values))

    def text(self, names: Names, brackets: bool = False) -> str:
        return f"ln(1 + {self.argument.text(names, brackets)})"

    def latex(self, names: Names) -> str:
        return rf"\ln(1 + {self.argument.latex(names)})"

    def excel(self, cells: SheetCells) -> str:
        return f"LN(1+{self.argument.excel(cells)})"


@dataclass(frozen=True)
class SquareRoot(Transform):
    tag, title = "sqrt", later("Square root")

    @property
    def is_smooth(self) -> bool:
        """Its slope at 0 is endless."""
        return False

    def evaluate(self, values: Values) -> Array:
        return np.sqrt(self.argument.evaluate(values))

    def text(self, names: Names, brackets: bool = False) -> str:
        return f"√({self.argument.text(names, brackets)})"

    def latex(self, names: Names) -> str:
        return rf"\sqrt{{{self.argument.latex(names)}}}"

    def excel(self, cells: SheetCells) -> str:
        return f"SQRT({self.argument.excel(cells)})"

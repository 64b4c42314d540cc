"""The natural logarithm."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.phrases import later
from linreg_gui.project.expressions.base import Names, SheetCells, Transform, Values


@dataclass(frozen=True)
class Logarithm(Transform):
    tag, title = "log", later("Logarithm")

    def evaluate(self, values: Values) -> Array:
        return np.log(self.argument.evaluate(values))

    def text(self, names: Names, brackets: bool = False) -> str:
        return f"ln({self.argument.text(names, brackets)})"

    def latex(self, names: Names) -> str:
        return rf"\ln({self.argument.latex(names)})"

    def excel(self, cells: SheetCells) -> str:
        return f"LN({self.argument.excel(cells)})"

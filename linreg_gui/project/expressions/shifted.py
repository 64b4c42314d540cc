"""A value less a constant, as the centred form of an equation has them."""

from dataclasses import dataclass

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.project.expressions.base import Function, Names, SheetCells, Values


@dataclass(frozen=True)
class Shifted(Function):
    tag = "shifted"
    by: float

    def evaluate(self, values: Values) -> Array:
        return self.argument.evaluate(values) - self.by

    def text(self, names: Names, brackets: bool = False) -> str:
        return f"({self.argument.text(names, brackets)} {'−' if self.by > 0 else '+'} {numerals.rounded(abs(self.by))})"

    def latex(self, names: Names) -> str:
        return f"({self.argument.latex(names)} {'-' if self.by > 0 else '+'} {numerals.plain(abs(self.by))})"

    def excel(self, cells: SheetCells) -> str:
        return f"({self.argument.excel(cells)}-({cells.number(self.by)}))"

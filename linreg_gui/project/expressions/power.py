"""A whole power."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.project.expressions.base import Expression, Function, Names, SheetCells, Values

HIGHEST_DEGREE = 10
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Power(Function):
    tag = "power"
    exponent: int

    def evaluate(self, values: Values) -> Array:
        return reduce(np.multiply, [self.argument.evaluate(values)] * self.exponent)

    def text(self, names: Names, brackets: bool = False) -> str:
        return self._enclosed(self.argument.text(names, brackets)) + str(self.exponent).translate(_SUPERSCRIPTS)

    def latex(self, names: Names) -> str:
        return f"{self._enclosed(self.argument.latex(names))}^{{{self.exponent}}}"

    def excel(self, cells: SheetCells) -> str:
        return f"{self._enclosed(self.argument.excel(cells))}^{self.exponent}"

    def __post_init__(self) -> None:
        if not 2 <= self.exponent <= HIGHEST_DEGREE:
            raise ValueError(f"no power {self.exponent}")

    @property
    def is_compound(self) -> bool:
        return True

    @property
    def needs(self) -> tuple[Expression, ...]:
        return (power(self.argument, self.exponent - 1),)

    @property
    def factors(self) -> tuple[Expression, ...]:
        return self.argument.factors * self.exponent

    def _enclosed(self, argument: str) -> str:
        return f"({argument})" if self.argument.is_compound else argument


def power(argument: Expression, exponent: int) -> Expression:
    return Power(argument, exponent) if exponent > 1 else argument

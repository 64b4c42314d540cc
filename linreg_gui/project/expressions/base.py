"""What the kinds of node are built on."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from linreg_gui.data.expression import Expression, LevelNames, Names, SheetCells, Values

__all__ = ["Expression", "Function", "LevelNames", "Names", "SheetCells", "Transform", "Values", "latex_text"]

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
} | {sign: "\\" + sign for sign in "&%$#_{}"}


@dataclass(frozen=True)
class Function(Expression):
    """A function of one number. It means nothing for a category, which just gives its levels."""

    argument: Expression

    @property
    def keys(self) -> tuple[int, ...]:
        return self.argument.keys

    @property
    def is_smooth(self) -> bool:
        return self.argument.is_smooth

    def bound(self, levels: LevelNames) -> Iterable[Expression]:
        return self.argument.bound(levels) if any(key in levels for key in self.keys) else (self,)


@dataclass(frozen=True)
class Transform(Function):
    """A function that the user can pick for a column, in Add terms. Where it gives NaN, the fit is refused."""

    title: ClassVar[str]


def latex_text(text: str) -> str:
    return r"\text{" + "".join(_LATEX.get(sign, sign) for sign in text) + "}"

"""What every node of an expression can do. A computed column holds one; the kinds of node are in `project`.

Columns are named by key, so renaming one changes nothing.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Protocol

from linreg_gui.base.arrays import Array

Names = Mapping[int, str]
Values = Mapping[int, Array]
"""Each column's values. A category's value is its place among the levels."""
LevelNames = Mapping[int, Sequence[tuple[int, str, bool]]]
"""For each category column, each level's place and name, and whether it is the reference, which gets no term."""


class SheetCells(Protocol):
    """How a formula reaches a row's values."""

    def value(self, key: int) -> str: ...

    def is_level(self, key: int, place: int) -> str: ...

    def number(self, value: float) -> str: ...

    def call(self, function: str, *arguments: str) -> str: ...


class Expression(ABC):
    """Nodes are frozen dataclasses; project files store their tag and their fields."""

    tag: ClassVar[str]

    @property
    @abstractmethod
    def keys(self) -> tuple[int, ...]:
        """The columns that it is made from."""

    @abstractmethod
    def bound(self, levels: LevelNames) -> Iterable["Expression"]:
        """The columns of X that it stands for: a category becomes one for each level."""

    @abstractmethod
    def evaluate(self, values: Values) -> Array: ...

    @abstractmethod
    def text(self, names: Names, brackets: bool = False) -> str:
        """With `brackets` it can stand in an equation, where [Ward = East] is 1 or 0."""

    @abstractmethod
    def latex(self, names: Names) -> str: ...

    @abstractmethod
    def excel(self, cells: SheetCells) -> str:
        """Safe to multiply without further brackets."""

    @property
    def is_smooth(self) -> bool:
        """Whether it has a slope everywhere."""
        return True

    @property
    def is_compound(self) -> bool:
        """Whether it needs brackets under a power."""
        return False

    @property
    def needs(self) -> tuple["Expression", ...]:
        """The terms without which the fit would depend on where the columns' zeros lie."""
        return ()

    @property
    def factors(self) -> tuple["Expression", ...]:
        """What it is the product of. The exact solver works from these, not from the rounded product."""
        return (self,)

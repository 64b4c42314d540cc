"""What an iterative solver is: explicit state and a step."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from linreg_gui.base.arrays import Array
from linreg_gui.model.surfaces.base import Surface


class State(NamedTuple):
    theta: Array
    memory: tuple[Array, ...] = ()
    """Whatever else the rule carries from step to step."""


class Solver(ABC):
    name: ClassVar[str]
    """For the command line and project files."""
    title: ClassVar[str]
    summary: ClassVar[str]
    takes_rate = True
    takes_carry = False
    takes_lasso = False
    """It ends each step with `surface.shrink`."""
    is_stochastic = False
    """Then one iteration is one pass over the rows."""
    follows_gradients = True
    """Steps are mixtures of gradients, so from zero they end at the shortest θ, in any rotated coordinates."""

    def __init__(self, surface: Surface, rate: float | None = None, carry: float | None = None) -> None:
        self.surface = surface
        self.carry = self.automatic_carry() if carry is None or not self.takes_carry else carry
        self.rate = self.automatic_rate() if rate is None or not self.takes_rate else rate

    @abstractmethod
    def automatic_rate(self) -> float: ...

    @abstractmethod
    def step(self, state: State, done: int) -> State:
        """The state after one more iteration, when `done` have been made."""

    def automatic_carry(self) -> float:
        """β, the share of its speed that a step keeps."""
        return 0.0

    def start(self, theta: Array) -> State:
        return State(theta)

    def stable_rate(self) -> float | None:
        """The rate above which the cost blows up, if there is one."""
        return 2 / self.surface.steepest

    def default_limit(self) -> int:
        return 100_000

    def updates_per_iteration(self) -> int:
        return 1

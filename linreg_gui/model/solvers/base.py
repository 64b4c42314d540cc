"""What an iterative solver is: explicit state and a step."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model.run import USUAL_LIMIT
from linreg_gui.model.surfaces.base import Surface

# Where a step passes over the rows, the automatic limit allows so many operations, which take a few seconds.
_WORK_OF_A_RUN, _LEAST_LIMIT = 5e9, 500
_STEPS_WITHOUT_MINIMUM = 100
# A trial is passed after so many steps, or after a few in a row within this share of the start's excess.
_TRIAL_STEPS, _CALM_STEPS, _CALM_SHARE = 200, 4, 1e-3
_MOST_TRIALS = 30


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
        if rate is None and self.takes_rate and not (surface.has_bounded_curvature or self.is_stochastic):
            self._lower_rate_by_trial()

    def _lower_rate_by_trial(self) -> None:
        """No rate is safe everywhere on such a cost, so it is halved until the way from zero is calm."""
        key = self.name, self.carry
        if key not in self.surface.tried_rates:
            for _ in range(_MOST_TRIALS):
                if self._begins_calmly():
                    break
                self.rate /= 2
            self.surface.tried_rates[key] = self.rate
        self.rate = self.surface.tried_rates[key]

    @np.errstate(over="ignore", invalid="ignore")
    def _begins_calmly(self) -> bool:
        state, calm_steps = self.start(self.surface.origin), 0
        first = self.surface.excess(state.theta)
        for done in range(_TRIAL_STEPS):
            state = self.step(state, done)
            excess = self.surface.excess(state.theta)
            if not excess <= first:
                return False
            calm_steps = calm_steps + 1 if excess <= _CALM_SHARE * first else 0
            if calm_steps == _CALM_STEPS:
                break
        return True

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
        """The rate above which a run can't settle at the minimum, if there is one."""
        if not self.surface.has_minimum:
            return None
        return 2 * (1 + self.carry) / self.surface.steepest_at_minimum

    def default_limit(self) -> int:
        if self.surface.is_quadratic:
            return USUAL_LIMIT
        if not self.surface.has_minimum:
            return _STEPS_WITHOUT_MINIMUM
        affordable = float(f"{_WORK_OF_A_RUN / self.surface.step_work:.1g}")
        return int(np.clip(affordable, _LEAST_LIMIT, USUAL_LIMIT))

    def passes_per_iteration(self) -> float:
        return 1

    def updates_per_iteration(self) -> int:
        return 1

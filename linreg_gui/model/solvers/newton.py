"""Newton's method: θ ← θ − H⁻¹∇J, to the bottom of the parabola that matches the cost at θ."""

import math

from linreg_gui.base.phrases import later
from linreg_gui.model.run import NEWTON
from linreg_gui.model.solvers.base import Solver, State

_MOST_STEPS, _STEPS_WITHOUT_MINIMUM = 100, 12


class Newton(Solver):
    name, title = NEWTON, later("Newton's method")
    summary = later("Solves a normal equation at each step: few steps, but each is more work.")
    takes_rate = False

    def automatic_rate(self) -> float:
        return math.nan

    def stable_rate(self) -> None:
        return None

    def default_limit(self) -> int:
        return _MOST_STEPS if self.surface.has_minimum else _STEPS_WITHOUT_MINIMUM

    def passes_per_iteration(self) -> float:
        """m·d² + d³ operations, against m·d."""
        design = self.surface.design
        return design.unknowns + design.unknowns**2 / design.rows

    def step(self, state: State, done: int) -> State:
        step = self.surface.newton_step(state.theta)
        if self.surface.is_quadratic:
            return State(state.theta + step)
        lower = self.surface.downhill(state.theta, step)
        return state if lower is None else State(lower)

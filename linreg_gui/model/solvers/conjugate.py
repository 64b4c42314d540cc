"""Conjugate gradient: the best step along a direction that doesn't undo the earlier ones."""

import math

from linreg_gui.base.arrays import Array
from linreg_gui.base.phrases import later
from linreg_gui.model.solvers.base import Solver, State

_FLAT_SHARE = 1e-3


class ConjugateGradient(Solver):
    name, title = "cg", later("Conjugate gradient")
    summary = later("Chooses each direction so that it never undoes an earlier step.")
    takes_rate = False

    def automatic_rate(self) -> float:
        return math.nan

    def stable_rate(self) -> None:
        return None

    def passes_per_iteration(self) -> float:
        """On a quadratic cost, the curvature along the step gives the next gradient as well."""
        return 1 if self.surface.is_quadratic else 2

    def start(self, theta: Array) -> State:
        downhill = -self.surface.gradient(theta)
        return State(theta, (downhill, downhill))

    def step(self, state: State, done: int) -> State:
        downhill, direction = state.memory
        bend = self.surface.curvature(state.theta, direction)
        curvature, slope = direction @ bend, downhill @ downhill
        # A direction that is flat to within rounding would send θ off along what the data don't determine.
        flat = 0.0 if self.surface.has_one_minimum else _FLAT_SHARE * self.surface.flattest * (direction @ direction)
        if curvature <= flat or slope == 0:
            return state
        length = slope / curvature
        if not self.surface.is_quadratic:
            return self._curved_step(state, downhill @ direction / curvature)
        theta = state.theta + length * direction
        downhill = downhill - length * bend
        # Fletcher and Reeves's β.
        carry = downhill @ downhill / slope
        return State(theta, (downhill, downhill + carry * direction))

    def _curved_step(self, state: State, length: float | Array) -> State:
        """The parabola's length may overshoot, and the directions don't stay conjugate."""
        before, direction = state.memory
        theta = self.surface.downhill(state.theta, length * direction)
        if theta is None:
            return state if direction is before else self.start(state.theta)
        downhill = -self.surface.gradient(theta)
        # Polak and Ribière's β, which starts afresh by itself where progress is poor.
        carry = max(float(downhill @ (downhill - before) / (before @ before)), 0.0)
        return State(theta, (downhill, downhill + carry * direction))

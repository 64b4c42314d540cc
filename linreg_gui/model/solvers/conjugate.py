"""Conjugate gradient: the best step along a direction that doesn't undo the earlier ones."""

import math

from linreg_gui.base.phrases import later
from linreg_gui.model.solvers.base import Solver, State


class ConjugateGradient(Solver):
    name, title = "cg", later("Conjugate gradient")
    summary = later("Chooses each direction so that it never undoes an earlier step.")
    takes_rate = False

    def automatic_rate(self) -> float:
        return math.nan

    def stable_rate(self) -> None:
        return None

    def start(self) -> State:
        return State(super().start().theta, (self.surface.pull, self.surface.pull))

    def step(self, state: State, done: int) -> State:
        downhill, direction = state.memory
        bend = self.surface.curve(direction)
        curvature, slope = direction @ bend, downhill @ downhill
        # A direction that is flat to within rounding would send θ off along what the data don't determine.
        flat = 0.0 if self.surface.solution.unique else 1e-3 * self.surface.flattest * (direction @ direction)
        if curvature <= flat or slope == 0:
            return state
        length = slope / curvature
        downhill = downhill - length * bend
        return State(state.theta + length * direction, (downhill, downhill + downhill @ downhill / slope * direction))

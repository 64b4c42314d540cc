"""Polyak's heavy ball: v ← βv − α·∇J, θ ← θ + v."""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.phrases import later
from linreg_gui.model.solvers.base import Solver, State

_LARGEST_CARRY = 0.9999


class Momentum(Solver):
    name, title = "momentum", later("Momentum")
    summary = later("Keeps some of its speed, so it rolls along narrow valleys.")

    takes_carry = takes_lasso = True

    def automatic_carry(self) -> float:
        """At the automatic rate it damps the flattest direction critically."""
        return min((1 - (self.surface.flattest / self.surface.steepest) ** 0.5) ** 2, _LARGEST_CARRY)

    def automatic_rate(self) -> float:
        return 1 / self.surface.steepest

    def start(self, theta: Array) -> State:
        return State(theta, (np.zeros_like(theta),))

    def step(self, state: State, done: int) -> State:
        (velocity,) = state.memory
        velocity = self.carry * velocity - self.rate * self.surface.gradient(state.theta)
        theta = self.surface.shrink(state.theta + velocity, self.rate)
        return State(theta, (velocity if self.surface.lasso is None else theta - state.theta,))

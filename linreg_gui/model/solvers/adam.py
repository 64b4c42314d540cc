"""Adam (Kingma and Ba) on the full gradient: each θ gets a step of its own size."""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.phrases import later
from linreg_gui.model.solvers.base import Solver, State

MEAN_DECAY, SQUARE_DECAY = 0.9, 0.999
# At a constant rate Adam ends up circling the minimum, so the rate halves after this many steps.
HALVING_STEPS = 1000


class Adam(Solver):
    name, title = "adam", later("Adam")
    summary = later("Gives each coefficient a step size of its own, with momentum.")
    follows_gradients = False

    def automatic_rate(self) -> float:
        # Adam's rate is a distance in θ, so it has to follow the size of the target.
        return 0.3 * (2 * self.surface.start_cost / self.surface.steepest) ** 0.5

    def stable_rate(self) -> None:
        return None

    def start(self, theta: Array) -> State:
        zeros = np.zeros_like(theta)
        return State(theta, (zeros, zeros))

    def step(self, state: State, done: int) -> State:
        gradient = self.surface.gradient(state.theta)
        mean, square = state.memory
        mean = MEAN_DECAY * mean + (1 - MEAN_DECAY) * gradient
        square = SQUARE_DECAY * square + (1 - SQUARE_DECAY) * gradient**2
        # The usual 1e-8, made relative so that the target's unit doesn't matter.
        size = np.sqrt(square / (1 - SQUARE_DECAY ** (done + 1))) + 1e-8 * self.surface.start_cost**0.5
        rate = self.rate / (1 + done / HALVING_STEPS)
        return State(state.theta - rate / (1 - MEAN_DECAY ** (done + 1)) * mean / size, (mean, square))

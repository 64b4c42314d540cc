"""Batch gradient descent: θ ← θ − α·Xᵀ(Xθ − y)/m."""

from linreg_gui.base.phrases import later
from linreg_gui.model.run import DESCENT
from linreg_gui.model.solvers.base import Solver, State

_LONG_VALLEY_CONDITION = 100


class GradientDescent(Solver):
    name, title = DESCENT, later("Gradient descent")
    summary = later("Steps downhill on the cost, using all rows for each step.")

    takes_lasso = True

    def automatic_rate(self) -> float:
        # 1/λmax never overshoots. In a long valley it pays to go closer to the limit of 2/λmax.
        long_valley = self.surface.steepest > _LONG_VALLEY_CONDITION * self.surface.flattest
        return (1.8 if long_valley and self.surface.has_bounded_curvature else 1.0) / self.surface.steepest

    def step(self, state: State, done: int) -> State:
        return State(self.surface.shrink(state.theta - self.rate * self.surface.gradient(state.theta), self.rate))

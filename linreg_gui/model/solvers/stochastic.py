"""Stochastic descent: θ ← θ − α·(xᵀθ − y)·x, one row at a time."""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.phrases import later
from linreg_gui.model.solvers.minibatch import MiniBatch

_GROUP = 48
_BELOW_DIAGONAL = np.tri(_GROUP, k=-1)
_IDENTITY = np.eye(_GROUP)


class Stochastic(MiniBatch):
    name, title = "sgd", later("Stochastic descent")
    summary = later("Takes a step after every single row: cheapest and noisiest.")

    @property
    def batch_size(self) -> int:
        return 1

    @property
    def rows_at_once(self) -> int:
        return _GROUP

    def learn(self, theta: Array, x: Array, y: Array, rate: float) -> Array:
        # Each row's error depends linearly on the errors before it: one triangular system gives the
        # same steps as a loop over the rows, several times faster.
        count = len(y)
        system = _IDENTITY[:count, :count] + rate * (x @ x.T) * _BELOW_DIAGONAL[:count, :count]
        errors = np.linalg.solve(system[::-1, ::-1], (x @ theta - y)[::-1])[::-1]
        return theta - rate * (errors @ x)

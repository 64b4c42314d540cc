"""Stochastic descent: θ ← θ − α·(xᵀθ − y)·x, one row at a time."""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.phrases import later
from linreg_gui.model.solvers.minibatch import MiniBatch
from linreg_gui.model.surfaces.base import Batch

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
        return _GROUP if self.surface.is_quadratic else 1

    def learn(self, theta: Array, batch: Batch, rate: float) -> Array:
        if not self.surface.is_quadratic:
            return super().learn(theta, batch, rate)
        # Each row's error depends linearly on the errors before it: one triangular system gives the
        # same steps as a loop over the rows, several times faster.
        x, y, count = batch.x, batch.y, len(batch.y)
        system = _IDENTITY[:count, :count] + rate * (x @ x.T) * _BELOW_DIAGONAL[:count, :count]
        errors = np.linalg.solve(system[::-1, ::-1], (x @ theta - y)[::-1])[::-1]
        return theta - rate * (errors @ x)

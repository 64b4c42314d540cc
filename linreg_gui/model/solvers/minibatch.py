"""Mini-batch descent: a gradient step for each handful of rows, in a seeded random order."""

import math

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.model.solvers.base import Solver, State
from linreg_gui.model.surfaces.base import Batch

SEED = 0
HALVING_PASSES = 5
# A small table still has a few batches, and a large one not too many.
_USUAL_BATCH, _FEWEST_BATCHES, _MOST_BATCHES = 32, 4, 2000
_ROWS_VISITED, _FEWEST_PASSES, _MOST_PASSES = 300_000, 5, 1000
_NUMBERS_FETCHED = 100_000


class MiniBatch(Solver):
    name, title = "minibatch", later("Mini-batch")
    summary = later("Takes a step after each handful of rows: cheap but noisy.")
    is_stochastic = takes_lasso = True

    @property
    def batch_size(self) -> int:
        rows = self.surface.design.rows
        return max(1, min(_USUAL_BATCH, rows // _FEWEST_BATCHES), rows // _MOST_BATCHES)

    @property
    def rows_at_once(self) -> int:
        return self.batch_size

    def automatic_rate(self) -> float:
        size = self.batch_size
        safe = size / ((size - 1) * self.surface.steepest + self.surface.steepest_row)
        # The last pass leaves a jitter of about rate × trace(H) / (2 × size) of the cost.
        final_decay = 1 + self.default_limit() / HALVING_PASSES
        return min(safe, 0.005 * size * final_decay / float(self.surface.spectrum.sum()))

    def default_limit(self) -> int:
        # Many rows mean many steps in each pass, so fewer passes are needed.
        passes = int(np.clip(_ROWS_VISITED // self.surface.design.rows, _FEWEST_PASSES, _MOST_PASSES))
        return passes if self.surface.has_minimum else min(passes, super().default_limit())

    def updates_per_iteration(self) -> int:
        return math.ceil(self.surface.design.rows / self.batch_size)

    def step(self, state: State, done: int) -> State:
        design, theta, size = self.surface.design, state.theta, self.rows_at_once
        order = np.random.default_rng([SEED, done]).permutation(design.rows)
        rate = self.rate / (1 + done / HALVING_PASSES)
        fetched = size * max(1, _NUMBERS_FETCHED // (size * design.unknowns))
        for first in range(0, design.rows, fetched):
            checkpoint()
            rows = order[first : first + fetched]
            batch = self.surface.batch(rows)
            for start in range(0, len(rows), size):
                theta = self.learn(theta, batch.part(slice(start, start + size)), rate)
                if design.penalty:
                    theta = self._penalised(theta, rate * min(size, len(rows) - start) / self.batch_size)
        return State(theta)

    def learn(self, theta: Array, batch: Batch, rate: float) -> Array:
        # A short last batch takes a shorter step, so that every row weighs the same.
        return theta - rate / self.batch_size * batch.gradient(theta)

    def _penalised(self, theta: Array, rate: float) -> Array:
        """The penalty's proximal step, since a batch's gradient has only its rows' costs."""
        ridge = self.surface.ridge
        return self.surface.shrink(theta, rate) if ridge is None else theta / (1 + rate * ridge)

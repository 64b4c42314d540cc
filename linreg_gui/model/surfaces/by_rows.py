"""Any family's cost, summed over the rows at each step."""

from collections.abc import Iterator

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.model.design import Design, blocks
from linreg_gui.model.families.base import Family
from linreg_gui.model.scaling import Scaling
from linreg_gui.model.surfaces.base import Batch, Surface


class RowSurface(Surface):
    def __init__(self, design: Design, scaling: Scaling, minimum: Array, rank: int, family: Family) -> None:
        super().__init__(design, scaling, minimum, rank)
        self.family = family
        self.start_cost, self.minimum_cost = float(self.cost(self.origin)), float(self.cost(minimum))
        axes = np.eye(design.unknowns)
        self.spectrum = np.max([np.linalg.eigvalsh(self.curvature(end, axes)) for end in self._ends], axis=0)
        self.step_work = 2 * design.rows * design.unknowns

    def cost(self, points: Array) -> Array:
        return np.asarray(sum(self.family.cost(points @ x.T, y) @ shares for x, y, shares in self._blocks()))

    def excess(self, points: Array) -> Array:
        return np.maximum(self.cost(points) - self.minimum_cost, 0)

    def gradient(self, theta: Array) -> Array:
        return np.asarray(sum(self.family.gradient(x @ theta, y) * shares @ x for x, y, shares in self._blocks()))

    def curvature(self, theta: Array, direction: Array) -> Array:
        parts = (direction @ x.T * self.family.curvature(x @ theta, y) * shares @ x for x, y, shares in self._blocks())
        return np.asarray(sum(parts))

    def batch(self, rows: Rows) -> Batch:
        design = self.design
        weights = None if design.weights is None else design.weights[rows]
        return Batch(self.scaling.apply(design.x[rows]), design.y[rows], weights, self.family)

    @property
    def _ends(self) -> tuple[Array, Array]:
        return self.origin, self.minimum

    def _row_curvatures(self, rows: slice) -> Array:
        x, y = self.scaling.apply(self.design.x[rows]), self.design.y[rows]
        bends = np.max([self.family.curvature(x @ end, y) for end in self._ends], axis=0)
        return bends * super()._row_curvatures(rows)

    def _blocks(self) -> Iterator[tuple[Array, Array, Array]]:
        """Scaled rows, their y, and each one's share of the mean cost."""
        design = self.design
        for rows in blocks(design.rows, design.unknowns):
            y = design.y[rows]
            yield self.scaling.apply(design.x[rows]), y, design.weighted(np.full(len(y), 1 / design.rows), rows)

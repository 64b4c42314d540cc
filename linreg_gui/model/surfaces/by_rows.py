"""Any family's cost, summed over the rows at each step."""

from copy import copy
from dataclasses import replace
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.model.design import Design, blocks
from linreg_gui.model.families.base import Family
from linreg_gui.model.indicators import Indicators
from linreg_gui.model.moments import Moments
from linreg_gui.model.scaling import Scaling
from linreg_gui.model.surfaces.base import Batch, Surface
from linreg_gui.model.surfaces.scaled_rows import scaled_rows

# A table with more rows than the first is sketched by as many as the second.
MOST_ROWS_UNSKETCHED, SKETCHED_ROWS = 10_000, 5000
# As operations: a row's exponential, and the calls of one step.
_WORK_OF_A_ROW, _WORK_OF_CALLS = 30, 50_000
# Within this root mean square of the minimum's η, the parabola has more correct digits than a difference of costs.
_PARABOLIC_DISTANCE = 1e-4
# A family whose curvature has not grown this far out has a bound on it.
_FAR_ETA = 50.0


def spread_rows(length: int, count: int) -> Rows:
    """A seeded sample, in order. Even gaps could fall in step with a pattern in the table."""
    return np.sort(np.random.default_rng(0).choice(length, count, replace=False))


class RowSurface(Surface):
    def __init__(
        self,
        design: Design,
        scaling: Scaling,
        minimum: Array,
        eta_at_minimum: Array,
        rank: int,
        family: Family,
        moments: Moments,
        floor: float | None = None,
    ) -> None:
        """With a `floor`, the cost only nears that, and `minimum` is the answer that is given in place of one."""
        super().__init__(design, scaling, minimum, rank)
        self.family, self.has_minimum = family, floor is None
        if design.penalty:
            self._set_penalty(design.penalty, moments)
        self._take_rows(design, eta_at_minimum)
        self._tilt = self.origin
        at_zero, far_out = family.curvature(np.array([0, _FAR_ETA]), np.zeros(2))
        self.has_bounded_curvature = bool(far_out <= at_zero)
        self.start_cost = float(self.cost(self.origin))
        self.minimum_cost = self._cost_at_minimum() if floor is None else floor
        if design.is_wide:
            roots = (self._rooted_rows(end) for end in (self.origin, minimum))
            self.spectrum, self._last_spectrum = (np.linalg.eigvalsh(root @ root.T) for root in roots)
            self._hessian = None
        else:
            first, self._hessian = self.hessian_at(self.origin), self.hessian_at(minimum)
            self.spectrum, self._last_spectrum = np.linalg.eigvalsh(first), np.linalg.eigvalsh(self._hessian)
            # At θ = 0 all rows have one curvature, so this measures changes of η.
            self._ruler = (first if self.ridge is None else first - np.diag(self.ridge)) / at_zero
        self.spectrum = np.maximum(self.spectrum, self._last_spectrum)
        self._last_gradient = self.gradient(minimum)

    def _take_rows(self, design: Design, eta_at_minimum: Array) -> None:
        self.design, self._rows, self._eta_at_minimum = design, scaled_rows(design, self.scaling), eta_at_minimum
        self._shares = design.weighted(np.full(design.rows, 1 / design.rows))
        width = (
            design.x.dense.shape[1] + 4 * len(design.x.factors) if isinstance(design.x, Indicators) else design.unknowns
        )
        self.step_work = design.rows * (2 * width + _WORK_OF_A_ROW) + _WORK_OF_CALLS

    @property
    def spectrum_at_minimum(self) -> Array:
        return self._last_spectrum

    @np.errstate(over="ignore", invalid="ignore")
    def cost(self, points: Array) -> Array:
        lines, y = np.atleast_2d(points), self.design.y
        costs = np.zeros(len(lines))
        for part in blocks(len(lines), len(y), cells=1 << 15, at_least=1):
            eta = self._rows.times(lines[part])
            for rows in blocks(len(y), len(eta), cells=1 << 15):
                costs[part] += self.family.cost(eta[:, rows], y[rows]) @ self._shares[rows]
        costs += (lines - self.minimum) @ self._tilt + self._penalty_costs(lines)
        return costs.reshape(points.shape[:-1])

    def _cost_at_minimum(self) -> float:
        of_rows = self.family.cost(self._eta_at_minimum, self.design.y) @ self._shares
        return float(of_rows + self._penalty_costs(self.minimum))

    def _penalty_costs(self, points: Array) -> Array | float:
        if self.ridge is not None:
            return points**2 @ self.ridge / 2
        return 0.0 if self.lasso is None else np.abs(points) @ self.lasso

    def _eta(self, theta: Array) -> Array:
        """The minimum's comes from the fit. Terms such as a date's high powers cancel too far to add up to it."""
        return self._eta_at_minimum.copy() if theta is self.minimum else self._rows.times(theta)

    @np.errstate(over="ignore", invalid="ignore")
    def excess(self, points: Array) -> Array:
        lines = np.atleast_2d(points)
        excess, is_near = np.zeros(len(lines)), np.zeros(len(lines), dtype=bool)
        if self.has_minimum and self._hessian is not None:
            away = lines - self.minimum
            is_near = np.abs((away @ self._ruler * away).sum(axis=1)) < _PARABOLIC_DISTANCE**2
            excess = (away @ self._hessian * away).sum(axis=1) / 2
            if self.lasso is not None:
                excess += away @ self._last_gradient + (np.abs(lines) - np.abs(self.minimum)) @ self.lasso
        excess[~is_near] = self.cost(lines[~is_near]) - self.minimum_cost
        return np.maximum(excess, 0).reshape(points.shape[:-1])

    def gradient(self, theta: Array) -> Array:
        slopes, y = self._eta(theta), self.design.y
        # η gives way to the slopes a block at a time, which stays in the processor's cache.
        for rows in blocks(len(y), 1, cells=1 << 14):
            slopes[..., rows] = self.family.gradient(slopes[..., rows], y[rows]) * self._shares[rows]
        gradient = self._rows.transposed_times(slopes) + self._tilt
        return gradient if self.ridge is None else gradient + self.ridge * theta

    def curvature(self, theta: Array, direction: Array) -> Array:
        if theta is self.minimum and self._hessian is not None:
            return direction @ self._hessian
        bend = self._rows.transposed_times(self._rows.times(direction) * self._bends(theta))
        return bend if self.ridge is None else bend + self.ridge * direction

    def hessian_at(self, theta: Array) -> Array:
        gram = self._rows.gram(self._bends(theta))
        return gram if self.ridge is None else gram + np.diag(self.ridge)

    def newton_step(self, theta: Array) -> Array:
        if not self.design.is_wide:
            return super().newton_step(theta)
        inverse = np.linalg.pinv(self._rooted_rows(theta))
        return np.asarray(-inverse @ (self.gradient(theta) @ inverse))

    def undetermined(self, points: Array) -> Array:
        if not self.design.is_wide:
            return super().undetermined(points)
        return np.asarray(points - points @ self._row_space @ self._row_space.T)

    def batch(self, rows: Rows) -> Batch:
        design = self.design
        weights = None if design.weights is None else design.weights[rows]
        return Batch(self.scaling.apply(design.x[rows]), design.y[rows], weights, self.family)

    @cached_property
    def sketch(self) -> "RowSurface":
        """A sample's cost, tilted so that its minimum and the cost there are those of all the rows."""
        design = self.design
        if design.rows <= MOST_ROWS_UNSKETCHED:
            return self
        rows = spread_rows(design.rows, SKETCHED_ROWS)
        weights = None if design.weights is None else design.weights[rows] / design.weights[rows].mean()
        sketch = copy(self)
        part = replace(design, x=design.x[rows], y=design.y[rows], weights=weights, count=None)
        sketch._take_rows(part, self._eta_at_minimum[rows])
        sketch._tilt = self._last_gradient - sketch.gradient(self.minimum)
        sketch.minimum_cost = sketch._cost_at_minimum() - float(self.excess(self.minimum))
        return sketch

    @cached_property
    def _row_space(self) -> Array:
        return np.linalg.svd(self._rows.block(slice(None)).T, full_matrices=False).U[:, : self.rank]

    def _bends(self, theta: Array) -> Array:
        """Each row's part in the Hessian."""
        return self.family.curvature(self._eta(theta), self.design.y) * self._shares

    def _rooted_rows(self, theta: Array) -> Array:
        return self._rows.block(slice(None)) * np.sqrt(self._bends(theta))[:, None]

    def _row_curvatures(self, rows: slice) -> Array:
        eta, y = self._eta_at_minimum[rows], self.design.y[rows]
        bends = np.maximum(self.family.curvature(np.zeros_like(eta), y), self.family.curvature(eta, y))
        if not self.has_bounded_curvature:
            # A count pulls its row's mean, which is the curvature, up to itself.
            bends = np.maximum(bends, y)
        return bends * super()._row_curvatures(rows)

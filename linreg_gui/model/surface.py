"""The cost as the iterative solvers see it: a bowl over scaled θ, J = ½θᵀHθ − cᵀθ + J(0)."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import EPSILON, Array
from linreg_gui.model.design import Design, blocks
from linreg_gui.model.exact.solution import Solution
from linreg_gui.model.exact.wide import RowSpace, ScaledMatrix
from linreg_gui.model.moments import Moments
from linreg_gui.model.penalty import PenaltyKind
from linreg_gui.model.scaling import Scaling


class Surface(ABC):
    """Points lie along the last axis. Only `excess` knows where the minimum is; the steps never do."""

    pull: Array
    """c = Xᵀy/m."""
    spectrum: Array
    """The eigenvalues of H = XᵀX/m, ascending."""
    step_work: int
    """Roughly the operations in one product with H."""

    def __init__(self, design: Design, scaling: Scaling, solution: Solution, minimum: Array) -> None:
        self.design, self.scaling, self.solution, self.minimum = design, scaling, solution, minimum
        self.minimum_cost = solution.residual_ss / (2 * design.rows) + solution.penalty_cost
        self.start_cost = design.squares(design.y) / (2 * design.rows)
        self.ridge: Array | None = None
        """What the penalty adds to the diagonal of H."""
        self.lasso: Array | None = None
        """What the penalty charges for each |θ|."""

    @abstractmethod
    def curve(self, direction: Array) -> Array:
        """H times a direction."""

    @abstractmethod
    def excess(self, points: Array) -> Array:
        """J(θ) − J*, computed so that it doesn't cancel near the minimum."""

    def gradient(self, theta: Array) -> Array:
        return self.curve(theta) - self.pull

    def shrink(self, theta: Array, rate: float) -> Array:
        """The proximal step: lasso has no slope at zero, so it pulls θ toward zero after the step, and not past it."""
        return theta if self.lasso is None else np.sign(theta) * np.maximum(np.abs(theta) - rate * self.lasso, 0)

    def lift(self, points: Array) -> Array:
        """From this surface's coordinates to scaled θ."""
        return points

    @property
    def rotated(self) -> "Surface":
        """The same bowl in whichever orthonormal coordinates make a step cheapest."""
        return self

    @property
    def steepest(self) -> float:
        return float(self.spectrum[-1])

    @property
    def flattest(self) -> float:
        """The smallest curvature in a direction that the data determine."""
        return max(float(self.spectrum[-self.solution.rank]), EPSILON * self.steepest)

    @cached_property
    def longest_row(self) -> float:
        """The largest squared length of a scaled row, which limits the step that one row may take."""
        x = self.design.x
        return max(
            float(self.design.weighted((self.scaling.apply(x[rows]) ** 2).sum(axis=1), rows).max())
            for rows in blocks(len(x), x.shape[1], at_least=1)
        )


class GramSurface(Surface):
    """H is held, so a step costs d² however many rows there are."""

    def __init__(self, design: Design, scaling: Scaling, solution: Solution, minimum: Array, moments: Moments) -> None:
        super().__init__(design, scaling, solution, minimum)
        ones = int(design.intercept)
        means = scaling.apply(moments.mean[None])[0]
        self.hessian = np.outer(means, means)
        self.hessian[ones:, ones:] += moments.cross / design.rows / np.outer(scaling.divisor, scaling.divisor)
        self.pull = means * moments.y_mean
        self.pull[ones:] += moments.cross_y / design.rows / scaling.divisor
        if penalty := design.penalty:
            # The penalty is on θ in standard scaling, whichever scaling the solver walks in.
            sizes = np.append(np.zeros(ones), np.where(moments.constant, 1.0, moments.sd) / scaling.divisor)
            if penalty.kind == PenaltyKind.RIDGE:
                self.ridge = (penalty.strength or 0) * sizes**2
                self.hessian += np.diag(self.ridge)
            else:
                self.lasso = (penalty.strength or 0) * sizes
        self.spectrum = np.linalg.eigvalsh(self.hessian)
        self.step_work = self.hessian.size

    def curve(self, direction: Array) -> Array:
        return direction @ self.hessian

    def excess(self, points: Array) -> Array:
        # Each form is accurate near its own origin, and an ill-conditioned minimum can be very far out.
        away, weights = points - self.minimum, np.diag(self.hessian)
        nearer_minimum = away**2 @ weights <= points**2 @ weights
        curved = 0.5 * self.curve(np.where(nearer_minimum[..., None], away, points))
        from_minimum, from_start = (curved * away).sum(axis=-1), ((curved - self.pull) * points).sum(axis=-1)
        if self.lasso is not None:
            from_minimum += away @ self.gradient(self.minimum) + (np.abs(points) - np.abs(self.minimum)) @ self.lasso
            from_start += np.abs(points) @ self.lasso
        return np.maximum(np.where(nearer_minimum, from_minimum, from_start + self.start_cost - self.minimum_cost), 0)


class WideSurface(Surface):
    """H is never formed: it acts through products with X."""

    def __init__(self, design: Design, scaling: Scaling, solution: Solution, minimum: Array, space: RowSpace) -> None:
        super().__init__(design, scaling, solution, minimum)
        self.matrix = ScaledMatrix(design, scaling)
        self.pull = self.matrix.transposed_times(design.weighted(design.y)) / design.rows
        self.spectrum, self.directions = np.linalg.eigh(
            design.rooted(design.rooted(space.row_cross(scaling)).T) / design.rows
        )
        self.step_work = 2 * design.x.size

    def curve(self, direction: Array) -> Array:
        return self.matrix.transposed_times(self.design.weighted(self.matrix.times(direction))) / self.design.rows

    def excess(self, points: Array) -> Array:
        return 0.5 * self.design.weighted(self.matrix.times(points - self.minimum) ** 2).mean(axis=-1)

    @cached_property
    def rotated(self) -> Surface:
        return _AxesSurface(self)


class _AxesSurface(Surface):
    """Wide data along the at most m axes of the bowl, where H is diagonal and a step costs m."""

    def __init__(self, wide: WideSurface) -> None:
        design, rank = wide.design, wide.solution.rank
        curved = wide.spectrum > EPSILON * wide.steepest
        curved[:-rank] = False
        self.spectrum = wide.spectrum
        self._curvature, self._directions, self._matrix = wide.spectrum[curved], wide.directions[:, curved], wide.matrix
        self._lengths = np.sqrt(self._curvature * design.rows)
        fitted = design.rooted(design.y - wide.solution.residuals)
        along = fitted @ self._directions
        super().__init__(design, wide.scaling, wide.solution, along / self._lengths)
        self._out_of_reach = 0.5 * float(((fitted - self._directions @ along) ** 2).mean())
        self.pull = self._lengths * (design.rooted(design.y) @ self._directions) / design.rows
        self.step_work = len(along)

    def curve(self, direction: Array) -> Array:
        return direction * self._curvature

    def excess(self, points: Array) -> Array:
        return 0.5 * (points - self.minimum) ** 2 @ self._curvature + self._out_of_reach

    def lift(self, points: Array) -> Array:
        return self._matrix.transposed_times(self.design.rooted((points / self._lengths) @ self._directions.T))

"""The fast path, for least squares: the cost is a bowl, J = ½θᵀHθ − cᵀθ + J(0), and a step needs no rows."""

from abc import abstractmethod
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import EPSILON, Array, Rows
from linreg_gui.model.design import Design
from linreg_gui.model.exact.solution import Solution
from linreg_gui.model.exact.wide import RowSpace, ScaledMatrix
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.moments import Moments
from linreg_gui.model.scaling import Scaling, ScalingKind
from linreg_gui.model.surfaces.base import Batch, Surface


class QuadraticSurface(Surface):
    is_quadratic = True
    pull: Array
    """c = Xᵀy/m."""

    def __init__(self, design: Design, scaling: Scaling, solution: Solution, minimum: Array) -> None:
        super().__init__(design, scaling, minimum, solution.rank)
        self.solution = solution
        self.minimum_cost = solution.residual_ss / (2 * design.rows) + solution.penalty_cost
        self.start_cost = design.squares(design.y) / (2 * design.rows)

    @abstractmethod
    def curve(self, direction: Array) -> Array:
        """H = XᵀX/m times a direction."""

    def gradient(self, theta: Array) -> Array:
        return self.curve(theta) - self.pull

    def curvature(self, theta: Array, direction: Array) -> Array:
        return self.curve(direction)

    def batch(self, rows: Rows) -> Batch:
        """The roots of the weights go into the rows."""
        design = self.design
        x = design.rooted(self.scaling.apply(design.x[rows]).T, rows).T
        return Batch(x, design.rooted(design.y[rows], rows), None, LINEAR)


class _UnrotatedSurface(QuadraticSurface):
    """In the scaled θ themselves, on which a penalty acts."""

    diagonal: Array
    """Of H."""

    def __init__(self, design: Design, scaling: Scaling, solution: Solution, minimum: Array, moments: Moments) -> None:
        super().__init__(design, scaling, solution, minimum)
        self.pull = scaling.apply(moments.mean[None])[0] * moments.y_mean
        self.pull[int(design.intercept) :] += moments.cross_y / design.rows / scaling.divisor
        if design.penalty:
            self._set_penalty(design.penalty, moments)

    def excess(self, points: Array) -> Array:
        # Each form is accurate near its own origin, and an ill-conditioned minimum can be very far out.
        away = points - self.minimum
        nearer_minimum = away**2 @ self.diagonal <= points**2 @ self.diagonal
        curved = 0.5 * self.curve(np.where(nearer_minimum[..., None], away, points))
        from_minimum = (curved * away).sum(axis=-1)
        from_start = ((curved - self.pull) * points).sum(axis=-1)
        if self.lasso is not None:
            from_minimum += away @ self._slope_at_minimum + (np.abs(points) - np.abs(self.minimum)) @ self.lasso
            from_start += np.abs(points) @ self.lasso
        return np.maximum(np.where(nearer_minimum, from_minimum, from_start + self.start_cost - self.minimum_cost), 0)

    @cached_property
    def _slope_at_minimum(self) -> Array:
        return self.gradient(self.minimum)


class GramSurface(_UnrotatedSurface):
    """H is held, so a step costs d² however many rows there are."""

    def __init__(self, design: Design, scaling: Scaling, solution: Solution, minimum: Array, moments: Moments) -> None:
        super().__init__(design, scaling, solution, minimum, moments)
        ones = int(design.intercept)
        means = scaling.apply(moments.mean[None])[0]
        self.hessian = np.outer(means, means)
        self.hessian[ones:, ones:] += moments.cross / design.rows / np.outer(scaling.divisor, scaling.divisor)
        if self.ridge is not None:
            self.hessian += np.diag(self.ridge)
        self.diagonal = np.diag(self.hessian)
        self.spectrum = np.linalg.eigvalsh(self.hessian)
        self.step_work = self.hessian.size

    def hessian_at(self, theta: Array) -> Array:
        return self.hessian

    def curve(self, direction: Array) -> Array:
        return direction @ self.hessian


class FewRowsSurface(_UnrotatedSurface):
    """A penalised fit with far more columns than rows. H = ZᵀZ + ridge acts through Z, so a step costs m·d."""

    def __init__(self, design: Design, scaling: Scaling, solution: Solution, minimum: Array, moments: Moments) -> None:
        super().__init__(design, scaling, solution, minimum, moments)
        self._z = design.rooted(scaling.apply(design.x).T).T / design.rows**0.5
        self._added = np.zeros(design.unknowns) if self.ridge is None else self.ridge
        self.diagonal = (self._z**2).sum(axis=0) + self._added
        self.spectrum = self._eigenvalues()
        self.step_work = 2 * self._z.size

    def hessian_at(self, theta: Array) -> Array:
        return self._z.T @ self._z + np.diag(self._added)

    def curve(self, direction: Array) -> Array:
        return (direction @ self._z.T) @ self._z + self._added * direction

    def _eigenvalues(self) -> Array:
        """From ZZᵀ, which has those of ZᵀZ but for the zeros, wherever the ridge only shifts them."""
        if self.ridge is None:
            return _with_zeros(self._z)
        if self.scaling.kind != ScalingKind.STANDARD:
            return np.linalg.eigvalsh(self.hessian_at(self.minimum))
        # Centred columns are at right angles to the intercept, which the ridge spares.
        ones = int(self.design.intercept)
        return np.sort(np.append(self.diagonal[:ones], _with_zeros(self._z[:, ones:]) + self.ridge[-1]))


def _with_zeros(z: Array) -> Array:
    """The eigenvalues of ZᵀZ, ascending."""
    return np.append(np.zeros(z.shape[1] - len(z)), np.maximum(np.linalg.eigvalsh(z @ z.T), 0))


class WideSurface(QuadraticSurface):
    """H is never formed: it acts through products with X."""

    def __init__(self, design: Design, scaling: Scaling, solution: Solution, minimum: Array, space: RowSpace) -> None:
        super().__init__(design, scaling, solution, minimum)
        self.matrix = ScaledMatrix(design, scaling)
        self.pull = self.matrix.transposed_times(design.weighted(design.y)) / design.rows
        # XXᵀ/m has the same eigenvalues as H, but for the zeros.
        row_cross = design.rooted(design.rooted(space.row_cross(scaling)).T)
        self.spectrum, self.directions = np.linalg.eigh(row_cross / design.rows)
        self.step_work = 2 * design.x.size

    def curve(self, direction: Array) -> Array:
        return self.matrix.transposed_times(self.design.weighted(self.matrix.times(direction))) / self.design.rows

    def excess(self, points: Array) -> Array:
        return 0.5 * self.design.weighted(self.matrix.times(points - self.minimum) ** 2).mean(axis=-1)

    def newton_step(self, theta: Array) -> Array:
        return self.rotated.lift(self.rotated.newton_step(self.rotated.coordinates(theta)))

    def undetermined(self, points: Array) -> Array:
        return np.asarray(points - self.rotated.lift(self.rotated.coordinates(points)))

    @cached_property
    def rotated(self) -> "_AxesSurface":
        return _AxesSurface(self)


class _AxesSurface(QuadraticSurface):
    """Wide data along the at most m axes of the bowl, where H is diagonal and a step costs m."""

    def __init__(self, wide: WideSurface) -> None:
        design, rank = wide.design, wide.solution.rank
        curved = wide.spectrum > EPSILON * wide.steepest
        curved[:-rank] = False
        self.spectrum = wide.spectrum
        self._matrix = wide.matrix
        self._curvature, self._directions = wide.spectrum[curved], wide.directions[:, curved]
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

    def newton_step(self, theta: Array) -> Array:
        return -self.gradient(theta) / self._curvature

    def lift(self, points: Array) -> Array:
        return self._matrix.transposed_times(self.design.rooted((points / self._lengths) @ self._directions.T))

    def coordinates(self, thetas: Array) -> Array:
        """From scaled θ to this surface's coordinates."""
        return np.asarray(self.design.rooted(self._matrix.times(thetas)) @ self._directions / self._lengths)

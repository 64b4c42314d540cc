"""All that a solver knows of a fit: a cost, its gradient and its curvature."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from linreg_gui.base.arrays import EPSILON, Array, Rows
from linreg_gui.model.design import Design, blocks
from linreg_gui.model.families.base import Family
from linreg_gui.model.moments import Moments
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.scaling import Scaling

_MOST_HALVINGS = 100
_ROUNDING_OF_COST = 1e-14


class Batch(NamedTuple):
    """Some scaled rows, for the solvers that step by them."""

    x: Array
    y: Array
    weights: Array | None
    family: Family

    def part(self, rows: slice) -> "Batch":
        return Batch(self.x[rows], self.y[rows], None if self.weights is None else self.weights[rows], self.family)

    def gradient(self, theta: Array) -> Array:
        """Of the sum of their costs."""
        slopes = self.family.gradient(self.x @ theta, self.y)
        return (slopes if self.weights is None else slopes * self.weights) @ self.x


class Surface(ABC):
    """Points lie along the last axis. Only `excess` knows where the minimum is; the steps never do."""

    is_quadratic: ClassVar[bool] = False
    """Its curvature is the same everywhere, which allows short cuts."""
    has_bounded_curvature = True
    """It is nowhere steeper than `steepest`."""
    has_minimum = True
    spectrum: Array
    """The eigenvalues of the Hessian H, ascending. Where H varies, the largest that each is along the way."""
    step_work: int
    """Roughly the operations in one gradient."""
    start_cost: float
    minimum_cost: float
    ridge: Array | None = None
    """What the penalty adds to the diagonal of H."""
    lasso: Array | None = None
    """What the penalty charges for each |θ|."""

    def __init__(self, design: Design, scaling: Scaling, minimum: Array, rank: int) -> None:
        self.design, self.scaling, self.minimum, self.rank = design, scaling, minimum, rank
        self.tried_rates: dict[tuple[str, float], float] = {}
        """Automatic rates that took a trial to find, by solver and β."""

    @abstractmethod
    def excess(self, points: Array) -> Array:
        """The cost above its minimum, J(θ) − J*."""

    @abstractmethod
    def gradient(self, theta: Array) -> Array: ...

    @abstractmethod
    def curvature(self, theta: Array, direction: Array) -> Array:
        """H at θ, times a direction."""

    @abstractmethod
    def batch(self, rows: Rows) -> Batch: ...

    def _set_penalty(self, penalty: Penalty, moments: Moments) -> None:
        """It is on θ in standard scaling, whichever scaling the solver walks in, and spares the intercept."""
        to_standard = np.where(moments.constant, 1.0, moments.sd) / self.scaling.divisor
        if self.design.intercept:
            to_standard = np.append(0.0, to_standard)
        strength = penalty.strength or 0
        if penalty.kind == PenaltyKind.RIDGE:
            self.ridge = strength * to_standard**2
        else:
            self.lasso = strength * to_standard

    def newton_step(self, theta: Array) -> Array:
        """−H⁻¹∇J; where H has no inverse, the shortest step that does as well."""
        hessian, sizes = _evened(self.hessian_at(theta))
        curvatures, directions = np.linalg.eigh(hessian)
        curvatures, directions = np.maximum(curvatures[-self.rank :], EPSILON), directions[:, -self.rank :]
        step = -(directions @ (self.gradient(theta) / sizes @ directions / curvatures)) / sizes
        return np.asarray(step if self.has_one_minimum else step - self.undetermined(step))

    def downhill(self, theta: Array, step: Array) -> Array | None:
        """Where a step leads, if it is halved for as long as it would raise the cost. None if it always would."""
        ceiling = self.excess(theta) + _ROUNDING_OF_COST * self.minimum_cost
        for halvings in range(_MOST_HALVINGS):
            reached = theta + step / 2.0**halvings
            if self.excess(reached) <= ceiling:
                return None if np.array_equal(reached, theta) else reached
        return None

    def shrink(self, theta: Array, rate: float) -> Array:
        """The proximal step: lasso has no slope at zero, so it pulls θ toward zero after the step, and not past it."""
        return theta if self.lasso is None else np.sign(theta) * np.maximum(np.abs(theta) - rate * self.lasso, 0)

    def lift(self, points: Array) -> Array:
        """From this surface's coordinates to scaled θ."""
        return points

    @property
    def origin(self) -> Array:
        return np.zeros_like(self.minimum)

    @property
    def rotated(self) -> "Surface":
        """The same bowl in whichever orthonormal coordinates make a step cheapest."""
        return self

    @property
    def sketch(self) -> "Surface":
        """One like it that is cheap enough to draw."""
        return self

    @property
    def spectrum_at_minimum(self) -> Array:
        return self.spectrum

    @property
    def has_one_minimum(self) -> bool:
        return self.rank == self.design.unknowns

    @property
    def steepest(self) -> float:
        return float(self.spectrum[-1])

    @property
    def steepest_at_minimum(self) -> float:
        return float(self.spectrum_at_minimum[-1])

    @property
    def flattest(self) -> float:
        """The smallest curvature in a direction that the data determine."""
        return max(float(self.spectrum_at_minimum[-self.rank]), EPSILON * self.steepest_at_minimum)

    @cached_property
    def principal_axes(self) -> Array:
        """Unit rows: the flattest direction at the minimum that the data determine, and the steepest."""
        _, directions = np.linalg.eigh(self.hessian_at_minimum())
        return directions.T[[-max(self.rank, 2), -1]]

    def hessian_at(self, theta: Array) -> Array:
        return self.curvature(theta, np.eye(self.design.unknowns))

    def hessian_at_minimum(self) -> Array:
        return self.curvature(self.minimum, np.eye(self.design.unknowns))

    def undetermined(self, points: Array) -> Array:
        """The part of each θ that changes no prediction."""
        return np.asarray(points @ self._null_space @ self._null_space.T)

    @cached_property
    def _null_space(self) -> Array:
        hessian, sizes = _evened(self.hessian_at_minimum())
        _, directions = np.linalg.eigh(hessian)
        return np.linalg.qr(directions[:, : self.design.unknowns - self.rank] / sizes[:, None]).Q

    @cached_property
    def steepest_row(self) -> float:
        """The largest curvature that one row's cost has, which limits the step that it may take."""
        x = self.design.x
        return max(float(self._row_curvatures(rows).max()) for rows in blocks(len(x), x.shape[1], at_least=1))

    def _row_curvatures(self, rows: slice) -> Array:
        return self.design.weighted((self.scaling.apply(self.design.x[rows]) ** 2).sum(axis=1), rows)


def _evened(hessian: Array) -> tuple[Array, Array]:
    """With ones on its diagonal, so that a feature in small units doesn't pass for idle; and what it was divided by."""
    sizes = np.sqrt(np.where(np.diag(hessian) > 0, np.diag(hessian), 1))
    return hessian / np.outer(sizes, sizes), sizes

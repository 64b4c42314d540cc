"""A log likelihood in whitened coefficients: its maximum, and what it loses away from there."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.families.base import Family

_MOST_STEPS, _MOST_HALVINGS, _MOST_TRIALS = 1000, 40, 40
# What a further step would gain, in log likelihood.
_GAIN_OF_PROFILE = 1e-9
_ROUNDING = 1e-13
_BOUND_TOLERANCE = 1e-5


class Point(NamedTuple):
    theta: Array
    cost: float
    """Minus the log likelihood."""
    slopes: Array
    """Of the cost by each row's η."""
    curvatures: Array


@dataclass(frozen=True, eq=False)
class Profile:
    """θ are the whitened coefficients of `space`, which is that of any weighted fit of the data."""

    space: ColumnSpace
    family: Family
    y: Array
    counts: Array
    """How many observations each row stands for, over the dispersion."""
    start: Array
    """η, from which the maximum is sought."""
    least_gain: ClassVar[float] = _GAIN_OF_PROFILE

    @cached_property
    def best(self) -> Point:
        theta = np.linalg.lstsq(self._x, self.start)[0]
        return self._lowest(theta, np.eye(len(theta)), self.least_gain)

    @property
    def linear_predictor(self) -> Array:
        return self._x @ self.best.theta

    @property
    def work(self) -> int:
        """The operations in one step."""
        return self._x.size * self._x.shape[1]

    def deviance_without(self, directions: Array) -> float:
        """Twice what the log likelihood loses when θ is zero along these orthonormal columns."""
        theta = self.best.theta
        return self._deviance(theta - directions @ (theta @ directions), _complement(directions))[0]

    def bound(self, combination: Array, root_deviance: float) -> float:
        """Of a combination of θ: the value at which the signed root of the deviance is this."""
        length = float(np.linalg.norm(combination))
        direction = combination / length
        free, best = _complement(direction[:, None]), self.best
        # Along this way the parabola at the estimates is lowest, and one unit of it is one of Wald's errors.
        way = np.linalg.solve(self._gram(best.curvatures), direction)
        way *= math.copysign(1, root_deviance) / math.sqrt(way @ direction)
        wanted = abs(root_deviance)
        inside, outside, distance = 0.0, math.inf, wanted
        theta, reached = best.theta, 0.0
        for _ in range(_MOST_TRIALS):
            deviance, point = self._deviance(theta + (distance - reached) * way, free)
            if math.isfinite(deviance):
                theta, reached = point.theta, distance
            root = math.sqrt(deviance)
            if abs(root - wanted) < _BOUND_TOLERANCE:
                break
            inside, outside = (distance, outside) if root < wanted else (inside, distance)
            with np.errstate(all="ignore"):
                by_newton = distance + float((wanted - root) * root / (point.slopes @ self._x @ way))
            distance = (
                by_newton
                if inside < by_newton < min(outside, 4 * distance)
                else min((inside + outside) / 2, 2 * distance)
            )
        return float(combination @ theta)

    def _deviance(self, start: Array, free: Array) -> tuple[float, Point]:
        point = self._lowest(start, free, _GAIN_OF_PROFILE)
        return max(2 * (point.cost - self.best.cost), 0.0), point

    @cached_property
    def _x(self) -> Array:
        return self.space.whitened(self.space.design.x[:]).T

    def _gram(self, weights: Array) -> Array:
        rooted = self._x * np.sqrt(weights)[:, None]
        return rooted.T @ rooted

    def _lowest(self, start: Array, free: Array, least_gain: float) -> Point:
        """By Fisher's scoring along the free directions, which are columns."""
        point = self._at(start)
        for _ in range(_MOST_STEPS if free.size and math.isfinite(point.cost) else 0):
            checkpoint()
            gradient = point.slopes @ self._x @ free
            step = np.linalg.solve(free.T @ self._gram(point.curvatures) @ free, -gradient)
            if -gradient @ step < least_gain or (lower := self._downhill(point, free @ step)) is None:
                break
            point = lower
        return point

    def _downhill(self, point: Point, step: Array) -> Point | None:
        for halvings in range(_MOST_HALVINGS):
            tried = self._at(point.theta + step / 2**halvings)
            if tried.cost <= point.cost + _ROUNDING * (abs(point.cost) + len(self.y)):
                return tried
        return None

    @np.errstate(over="ignore", invalid="ignore")
    def _at(self, theta: Array) -> Point:
        eta, family = self._x @ theta, self.family
        cost = float(self.counts @ family.cost(eta, self.y))
        slopes, curvatures = self.counts * family.gradient(eta, self.y), self.counts * family.curvature(eta, self.y)
        return Point(theta, cost if math.isfinite(cost) else math.inf, slopes, curvatures)


def _complement(directions: Array) -> Array:
    """Orthonormal columns at right angles to these."""
    return np.linalg.qr(directions, mode="complete").Q[:, directions.shape[1] :]

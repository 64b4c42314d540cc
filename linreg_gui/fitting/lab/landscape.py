"""The cost over a plane through its minimum, chosen so that paths and contours agree as far as they can."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import EPSILON, Array
from linreg_gui.model.design import TINY
from linreg_gui.model.run import Run, Status
from linreg_gui.model.surfaces.base import Surface

Pair = tuple[int, int]

# A bowl that is this many times as long as wide is a valley.
_VALLEY_ELONGATION = 5
# Two coefficients stand for the whole bowl if they show this share of its elongation, and the others' pull on them is
# no more than rounding.
_SHOWN_ELONGATION, _NO_COUPLING = 0.9, 1e-9
# A run is off pinv's answer if it is this share of its length away. The picture then shows at least the second share.
_LEAST_OFFSET, _LEAST_SHOWN_OFFSET = 1e-5, 0.6
_POINTS_ON_AN_ELLIPSE, _RAYS = 241, 121
# Where a cost that is no plain bowl is measured along each ray, as multiples of the distance of θ = 0.
_RAY_STOPS = np.geomspace(1e-7, 1e3, 72)
# Fewer, where each takes a pass over the rows. Close to the minimum, depth grows evenly with the distance.
_DEAR_RAY_STOPS = np.concatenate([[1e-7, 1e-3], np.geomspace(0.02, 20, 32), [50, 200, 1000]])
_DEEPEST = 1e100


class Plane(Enum):
    PRINCIPAL = auto()
    """The flattest and the steepest direction. On a quadratic cost, gradient descent moves in these two just as if
    there were no others."""
    PAIR = auto()
    """Two coefficients."""
    ANSWERS = auto()
    """Across, a direction that changes no prediction; up, the way from zero to pinv's answer."""


@dataclass(frozen=True, eq=False)
class Landscape:
    surface: Surface
    plane: Plane
    axes: Array
    """Two orthonormal rows in scaled θ. A point is drawn at its shadow on them."""
    directions: Array
    """The change of θ for one unit along each axis, at which the contours' costs are taken."""
    hessian: Array
    """2 × 2, along the directions."""
    is_lowest: bool
    """Whether the contours give the lowest cost of all θ that are drawn at a place. Otherwise they are a slice."""

    def surveyed(self) -> "Landscape":
        """With the slow part of drawing it done."""
        if not self.is_elliptic:
            _ = self._survey
        return self

    def place(self, thetas: Array) -> Array:
        """Where points are drawn: 2 × n."""
        with np.errstate(all="ignore"):
            return np.asarray(self.axes @ thetas.T)

    def moved_to(self, theta: Array, place: Array) -> Array:
        """The nearest θ that is drawn there."""
        return np.asarray(theta + (place - self.place(theta)) @ self.axes)

    @cached_property
    def minimum(self) -> Array:
        return self.place(self.surface.minimum)

    @property
    def is_elliptic(self) -> bool:
        return self.surface.is_quadratic and self.surface.lasso is None

    @property
    def elongation(self) -> float:
        """How many times longer than wide the contours are."""
        widths = np.linalg.norm(self._half_axes, axis=0)
        return float(widths[0] / widths[1])

    @property
    def is_valley(self) -> bool:
        return self.elongation >= _VALLEY_ELONGATION

    @property
    def reach(self) -> Array:
        """How far the contour of depth 1 reaches along each axis."""
        return np.asarray(np.linalg.norm(self._half_axes, axis=1))

    def depths(self, places: Array) -> Array:
        """√(2 × the cost above the minimum), which on a quadratic cost grows evenly with the distance."""
        offsets = places - self.minimum[:, None]
        if self.is_elliptic:
            return np.asarray(np.linalg.norm(np.linalg.solve(self._half_axes, offsets), axis=0))
        return self._measured_depths(offsets)

    def contour(self, depth: float) -> Array:
        """A closed curve of equal cost: 2 × n."""
        if self.is_elliptic:
            return np.asarray(self.minimum[:, None] + depth * self._ring(_POINTS_ON_AN_ELLIPSE))
        distances, depths = self._survey
        reached = [np.interp(np.log(depth), along_ray, distances) for along_ray in depths]
        offsets = np.exp(reached) * self._rays
        if self.plane == Plane.ANSWERS:
            top, bottom = offsets[1]
            offsets = np.array([depth * self.reach[0] * np.array([1, -1, -1, 1, 1]), [top, top, bottom, bottom, top]])
        return np.asarray(self.minimum[:, None] + offsets)

    @property
    def _rays(self) -> Array:
        """Where nothing changes across, one up and one down tell all."""
        if self.plane == Plane.ANSWERS:
            return np.array([[0, 0], [self.reach[1], -self.reach[1]]])
        return self._ring(_RAYS)

    @cached_property
    def _half_axes(self) -> Array:
        """Columns: those of the ellipse of depth 1, the long one first."""
        hessian, lasso = self.hessian, self.surface.lasso
        if lasso is not None:
            # Lasso closes the contours even where the data give no curvature. This ellipse is about as large.
            hessian = hessian + np.diag(2 * (np.abs(self.directions) @ lasso) ** 2 / (self.surface.start_cost or 1))
        curvatures, directions = np.linalg.eigh(hessian)
        return np.asarray(directions / np.sqrt(np.maximum(curvatures, max(EPSILON * curvatures[1], TINY))))

    def _ring(self, points: int) -> Array:
        angles = np.linspace(0, 2 * np.pi, points)
        return np.asarray(self._half_axes @ np.array([np.cos(angles), np.sin(angles)]))

    def _measured_depths(self, offsets: Array) -> Array:
        sketch = self.surface.sketch
        excess = sketch.excess(sketch.minimum + offsets.T @ self.directions)
        if not sketch.has_minimum:
            excess = np.maximum(excess - sketch.excess(sketch.minimum), 0)
        return np.asarray(np.fmin(np.sqrt(excess) * np.sqrt(2), _DEEPEST))

    @cached_property
    def _survey(self) -> tuple[Array, Array]:
        """Logarithms of some distances from the minimum, and of the depths there along each ray."""
        stops = _RAY_STOPS if self.surface.is_quadratic else _DEAR_RAY_STOPS
        distances = stops * (np.sqrt(2 * self.surface.start_cost) or 1.0)
        ring = self._rays
        depths = np.array([self._measured_depths(distance * ring) for distance in distances]).T
        return np.log(distances), np.log(np.maximum.accumulate(np.maximum(depths, TINY), axis=1))


def landscape_of_bowl(surface: Surface, pair: Pair) -> Landscape:
    """Over the two coefficients if they tell the whole story, and otherwise over the principal directions."""
    flat, steep = surface.principal_axes
    # So that zero lies to the left of the minimum, and above it.
    axes = np.array([_facing(flat, surface.minimum), -_facing(steep, surface.minimum)])
    hessian = np.diag(np.diag(_hessian_along(surface, axes)))
    principal = Landscape(surface, Plane.PRINCIPAL, axes, axes, hessian, _is_plain_bowl(surface))
    if pair[0] == pair[1] or principal.is_valley or not _is_uncoupled(surface, pair):
        return principal
    of_pair = landscape_of_pair(surface, pair)
    return of_pair if of_pair.elongation >= _SHOWN_ELONGATION * principal.elongation else principal


def landscape_of_pair(surface: Surface, pair: Pair) -> Landscape:
    """The other coefficients are at their best for each place, where that has a formula, or else stay exact."""
    axes = _unit_rows(surface, pair)
    directions = axes.copy()
    is_lowest = _is_plain_bowl(surface)
    if is_lowest:
        hessian = surface.hessian_at_minimum()
        others = np.delete(np.arange(len(hessian)), pair)
        directions[:, others] = -np.linalg.solve(hessian[others][:, others], hessian[others] @ axes.T).T
    return Landscape(surface, Plane.PAIR, axes, directions, _hessian_along(surface, directions), is_lowest)


def landscape_of_answers(surface: Surface, runs: Sequence[Run]) -> Landscape:
    """The plane that holds zero, pinv's answer and a line of answers that are as good.

    All best answers differ from pinv's at right angles to it, so every one of them is drawn on that line.
    """
    up = surface.minimum
    if not up.any():
        anywhere = _any_direction(surface)
        up = anywhere - surface.undetermined(anywhere)
    up = _unit(up)
    across = _direction_of_answers(surface, runs)
    axes = np.array([_unit(across - (across @ up) * up), up])
    hessian = np.diag([0, up @ surface.curvature(surface.minimum, up)])
    return Landscape(surface, Plane.ANSWERS, axes, axes, hessian, is_lowest=False)


def _direction_of_answers(surface: Surface, runs: Sequence[Run]) -> Array:
    """Of all that change no prediction, one along which every run that is off pinv's answer is seen to be.

    The starts come first, so that moving a start along it leaves it as it is.
    """
    starts = [run.history.thetas[0] for run in runs if run.history]
    ends = [run.history.thetas[-1] for run in runs if run.history and run.status != Status.DIVERGED]
    points = np.array([*starts, *ends, _any_direction(surface)])
    *offsets, fallback = surface.undetermined(points)
    least_sizes = _LEAST_OFFSET * np.linalg.norm(points[:-1], axis=1)
    wanted = [
        _unit(offset) for offset, least in zip(offsets, least_sizes, strict=True) if np.linalg.norm(offset) > least
    ]
    direction = wanted[0] if wanted else _unit(fallback)
    for offset in wanted:
        if abs(direction @ offset) < _LEAST_SHOWN_OFFSET:
            direction = _unit(direction + _facing(offset, direction))
    return _facing(direction, fallback)


def _is_plain_bowl(surface: Surface) -> bool:
    return surface.is_quadratic and surface.lasso is None and surface.has_one_minimum


def _is_uncoupled(surface: Surface, pair: Pair) -> bool:
    pulls = np.abs(surface.curvature(surface.minimum, _unit_rows(surface, pair)))
    return bool(np.delete(pulls, pair, axis=1).max(initial=0) <= _NO_COUPLING * pulls.max())


def _hessian_along(surface: Surface, directions: Array) -> Array:
    return np.asarray(surface.curvature(surface.minimum, directions) @ directions.T)


def _unit_rows(surface: Surface, pair: Pair) -> Array:
    rows = np.zeros((2, surface.design.unknowns))
    rows[[0, 1], list(pair)] = 1
    return rows


def _any_direction(surface: Surface) -> Array:
    return np.random.default_rng(0).standard_normal(surface.design.unknowns)


def _unit(direction: Array) -> Array:
    return np.asarray(direction / (np.linalg.norm(direction) or 1))


def _facing(direction: Array, towards: Array) -> Array:
    return direction if direction @ towards >= 0 else -direction

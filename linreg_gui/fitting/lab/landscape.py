"""A slice of the cost over two coefficients, with all others at their exact values."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model.design import TINY
from linreg_gui.model.problem import Problem
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.surfaces.base import Surface

_RINGS, _POINTS_ON_A_RING, _BISECTIONS = 6, 241, 30
_FLATTEST_SHARE = 1e-16
# The outermost ring reaches this many times the largest |θ| up the steep side, and is wider than the start's.
_WALL_REACH, _LEAST_OUTER_RATIO = 2.5, 1.5


@dataclass(frozen=True, eq=False)
class Landscape:
    minimum: Array
    contours: list[Array]
    """Closed curves of equal cost, innermost first; each is 2 × n."""
    elongation: float
    """How many times longer than wide the contours are."""


def landscape(problem: Problem, scaling: ScalingKind, pair: tuple[int, int]) -> Landscape:
    """The contours of a quadratic cost are ellipses, which stay exact however narrow they are."""
    surface, axes = problem.surface(scaling), list(pair)
    units = np.zeros((2, problem.design.unknowns))
    units[[0, 1], axes] = 1
    hessian = surface.curvature(surface.minimum, units)[:, axes]
    minimum = surface.minimum[axes]
    curvature, directions = np.linalg.eigh(hessian)
    curvature = np.maximum(curvature, max(_FLATTEST_SHARE * curvature[1], TINY))
    # The rings are spaced so that one passes through the start, θ = 0.
    radius = float(np.sqrt(max(float(minimum @ hessian @ minimum), 1e-6 * problem.moments.y_sd**2)))
    angles = np.linspace(0, 2 * np.pi, _POINTS_ON_A_RING)
    ring = directions @ (np.array([np.cos(angles), np.sin(angles)]) / np.sqrt(curvature)[:, None])
    radii = radius * np.arange(1, _RINGS + 1) / _RINGS
    # Further rings, ever wider, show the walls of a valley that is too narrow for the others to be told apart.
    walls = _WALL_REACH * np.abs(minimum).max() * np.sqrt(curvature[1])
    radii = np.append(radii, np.geomspace(radius, max(walls, _LEAST_OUTER_RATIO * radius), _RINGS - 1)[1:])
    if surface.lasso is None:
        contours = [minimum[:, None] + ring * size for size in radii]
    else:
        contours = [_bent(surface, axes, ring * size, size**2 / 2) for size in radii]
    return Landscape(minimum, contours, float(np.sqrt(curvature[1] / curvature[0])))


def _bent(surface: Surface, axes: list[int], offsets: Array, level: float) -> Array:
    """Lasso adds to the cost in every direction, so each point of an ellipse moves in until it is as high again."""
    assert surface.lasso is not None
    minimum = surface.minimum[axes, None]
    slope, charge = surface.gradient(surface.minimum)[axes], surface.lasso[axes]
    low, high = np.zeros(offsets.shape[1]), np.ones(offsets.shape[1])
    for _ in range(_BISECTIONS):
        share = (low + high) / 2
        cost = (
            level * share**2
            + slope @ (share * offsets)
            + charge @ (np.abs(minimum + share * offsets) - np.abs(minimum))
        )
        low, high = np.where(cost < level, share, low), np.where(cost < level, high, share)
    return minimum + low * offsets

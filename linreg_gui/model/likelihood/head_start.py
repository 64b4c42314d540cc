"""Getting near the minimum of a long table without forming its Hessian, which costs as much as ten gradients."""

from dataclasses import replace

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model.design import Design, row_by_row
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.likelihood.working import WorkingFit

_PART_ROWS, _PART_ROWS_PER_UNKNOWN, _LEAST_STRIDE = 20_000, 100, 4
_MOST_PASSES = 20
# A row's slope takes about as long as this many columns of X.
_WORK_OF_A_ROW = 8
# The root mean square of a move in η. The largest is several times that, and must be a last move of Newton's method.
_NEAR = 1e-7


def part_of(design: Design) -> Design | None:
    """Evenly spread rows. None for a table that gains nothing by them."""
    stride = design.rows // max(_PART_ROWS, _PART_ROWS_PER_UNKNOWN * design.unknowns)
    if stride < _LEAST_STRIDE or design.penalty:
        return None
    rows = slice(None, None, stride)
    y = design.y[rows]
    if y.min() == y.max():
        return None
    weights = None if design.weights is None else design.weights[rows] / design.weights[rows].mean()
    return replace(design, x=np.array(design.x[rows]), y=y, weights=weights, count=None)


def refined(design: Design, part: WorkingFit) -> Array | None:
    """Broyden's, Fletcher's, Goldfarb's and Shanno's method, which begins with the part's Hessian and learns the rest.

    None if the part is no guide to the whole.
    """
    if not isinstance(part.solution.space, ColumnSpace) or part.solution.space.freedom:
        return None
    # In the part's whitened coordinates, its Hessian is a multiple of the identity.
    space = replace(part.solution.space, design=design)
    rank = space.whitening.shape[1]
    inverse = np.eye(rank) * part.design.rows / part.mean_curvature
    point = np.linalg.solve(space.whitening, space.weights)
    gradient = _gradient(space, part, point)
    for _ in range(_MOST_PASSES):
        step = -inverse @ gradient
        point = point + step
        if np.linalg.norm(step) < _NEAR * part.design.rows**0.5:
            return space.along(point)
        before, gradient = gradient, _gradient(space, part, point)
        change = gradient - before
        if not step @ change > 0:
            return None
        turn = np.eye(rank) - np.outer(step, change) / (step @ change)
        inverse = turn @ inverse @ turn.T + np.outer(step, step) / (step @ change)
    return None


def _gradient(space: ColumnSpace, part: WorkingFit, point: Array) -> Array:
    design = space.design
    with np.errstate(over="ignore", invalid="ignore"):
        eta = space.along(point)
        slopes = row_by_row(lambda rows: part.family.gradient(eta[rows], design.y[rows]), design.rows, _WORK_OF_A_ROW)
        return space.project(design.weighted(slopes)) / design.rows

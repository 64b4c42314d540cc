"""The minimum of any family's cost by Newton's method, which is the weighted normal equation repeated."""

from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model import exact
from linreg_gui.model.design import Design
from linreg_gui.model.families.base import Family
from linreg_gui.model.moments import measure
from linreg_gui.model.problem import Problem
from linreg_gui.model.scaling import Scaling, ScalingKind, make_scaling
from linreg_gui.model.surfaces.by_rows import RowSurface

_MOST_STEPS, _MOST_HALVINGS = 100, 60
# Each step doubles the correct digits, so the one after a move this small would change nothing.
_LAST_MOVE = 1e-9
_ROUNDING = 1e-12


class NoMinimum(ValueError):
    """The cost keeps falling as θ grows."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Likelihood(Problem):
    """Its design has the user's weights alone."""

    family: Family
    estimates: Array
    linear_predictor: Array
    rank: int

    @property
    def minimum_cost(self) -> float:
        return _mean_cost(self.design, self.family, self.linear_predictor)

    @property
    def start_cost(self) -> float:
        return _mean_cost(self.design, self.family, np.zeros(self.design.rows))

    def coefficients(self, scaling: ScalingKind = ScalingKind.STANDARD) -> Array:
        return self.estimates

    def _surface(self, scaling: Scaling, minimum: Array) -> RowSurface:
        return RowSurface(self.design, scaling, minimum, self.rank, self.family)


def minimise(design: Design, family: Family) -> Likelihood:
    assert design.penalty is None, "a step's weights would rescale the penalty"
    started = perf_counter()
    moments = measure(design)
    measured = perf_counter()
    scaling = make_scaling(ScalingKind.STANDARD, design, moments)
    eta: Array = np.zeros(design.rows)
    for _ in range(_MOST_STEPS):
        working = _working_design(design, family, eta)
        solution = exact.solve(working, measure(working))
        proposed = working.y - solution.residuals
        if np.abs(proposed - eta).max() <= _LAST_MOVE * max(np.abs(proposed).max(), 1):
            return Likelihood(
                design=design,
                moments=moments,
                pass_seconds=measured - started,
                solve_seconds=perf_counter() - measured,
                family=family,
                estimates=solution.space.shortest(scaling).coefficients,
                linear_predictor=proposed,
                rank=solution.rank,
            )
        eta = _downhill(design, family, eta, proposed)
    raise NoMinimum


def _working_design(design: Design, family: Family, eta: Array) -> Design:
    """Least squares on it lands where the cost's parabola at η is lowest."""
    curvature = family.curvature(eta, design.y)
    if not (curvature > 0).all():
        raise NoMinimum
    return replace(design, y=eta - family.gradient(eta, design.y) / curvature, iteration_weights=curvature)


def _downhill(design: Design, family: Family, eta: Array, proposed: Array) -> Array:
    """Far from the minimum a full step may overshoot, and is halved."""
    cost = _mean_cost(design, family, eta)
    for _ in range(_MOST_HALVINGS):
        with np.errstate(over="ignore", invalid="ignore"):
            if _mean_cost(design, family, proposed) <= cost + _ROUNDING * abs(cost):
                break
        proposed = (eta + proposed) / 2
    return proposed


def _mean_cost(design: Design, family: Family, eta: Array) -> float:
    return float(design.weighted(family.cost(eta, design.y)).mean())

"""A family's cost with its known minimum, for the solvers."""

from dataclasses import dataclass, replace
from functools import cached_property
from time import perf_counter

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model.least_squares import measured
from linreg_gui.model.likelihood.working import WorkingFit, mean_cost
from linreg_gui.model.problem import Problem
from linreg_gui.model.scaling import Scaling, ScalingKind
from linreg_gui.model.surfaces.by_rows import MOST_ROWS_UNSKETCHED, RowSurface

# On the way to a floor, each of Newton's steps leaves about a third of what is left.
_MOST_STEPS_TO_FLOOR = 60
# Shares of the cost at the answer: a gain that ends the search for the floor, and a floor that is taken for zero.
_LAST_GAIN, _NO_COST = 1e-10, 1e-8


@dataclass(frozen=True, eq=False, kw_only=True)
class Likelihood(Problem):
    """Its design has the user's weights alone. Where the answers are separated, the cost is the plain one."""

    fit: WorkingFit
    floor: float | None = None
    """What a cost without a minimum falls towards."""
    whole: "Likelihood | None" = None
    """The problem that this is the sketch of."""

    @property
    def has_minimum(self) -> bool:
        return self.floor is None

    @property
    def exact_cost(self) -> float:
        return self.fit.mean_cost + self.fit.penalty_cost

    @property
    def minimum_cost(self) -> float:
        return self.exact_cost if self.floor is None else self.floor

    @cached_property
    def start_cost(self) -> float:
        return mean_cost(self.design, self.fit.family, np.zeros(self.design.rows))

    @property
    def eta_unit(self) -> float:
        return 1.0

    @cached_property
    def sketch(self) -> "Likelihood":
        return self if self.design.rows <= MOST_ROWS_UNSKETCHED else replace(self, whole=self, _surfaces={})

    def coefficients(self, scaling: ScalingKind = ScalingKind.STANDARD) -> Array:
        return self.fit.solution.space.shortest(self.scaling(scaling)).coefficients

    def _surface(self, scaling: Scaling, minimum: Array) -> RowSurface:
        if self.whole:
            whole = self.whole.surface(scaling.kind)
            assert isinstance(whole, RowSurface)
            return whole.sketch
        fit, eta = self.fit, self.fit.linear_predictor
        return RowSurface(self.design, scaling, minimum, eta, fit.solution.rank, fit.family, self.moments, self.floor)


def problem_of(fit: WorkingFit) -> Likelihood:
    started = perf_counter()
    moments = measured(fit.data)
    seconds = perf_counter() - started
    problem = Likelihood(
        design=fit.data, moments=moments, pass_seconds=seconds, solve_seconds=fit.solve_seconds, fit=fit
    )
    if fit.firth is None:
        return problem
    return replace(problem, floor=_floor(replace(problem, floor=0.0, _surfaces={})))


def _floor(problem: Likelihood) -> float:
    """By following Newton's method as it runs away. The problem's own floor is zero, so its excess is the cost."""
    surface = problem.surface(ScalingKind.STANDARD)
    theta, cost = surface.minimum, problem.exact_cost
    for _ in range(_MOST_STEPS_TO_FLOOR):
        lower = surface.downhill(theta, surface.newton_step(theta))
        if lower is None:
            break
        theta, before, cost = lower, cost, float(surface.excess(lower))
        if before - cost < _LAST_GAIN * problem.exact_cost:
            break
    return cost if cost > _NO_COST * problem.exact_cost else 0.0

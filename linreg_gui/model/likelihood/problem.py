"""A family's cost with its known minimum, for the solvers."""

from dataclasses import dataclass
from time import perf_counter

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model.least_squares import measured
from linreg_gui.model.likelihood.working import WorkingFit, mean_cost
from linreg_gui.model.problem import Problem
from linreg_gui.model.scaling import Scaling, ScalingKind
from linreg_gui.model.surfaces.by_rows import RowSurface


@dataclass(frozen=True, eq=False, kw_only=True)
class Likelihood(Problem):
    """Its design has the user's weights alone."""

    fit: WorkingFit

    @property
    def minimum_cost(self) -> float:
        return self.fit.mean_cost + self.fit.penalty_cost

    @property
    def start_cost(self) -> float:
        return mean_cost(self.design, self.fit.family, np.zeros(self.design.rows))

    def coefficients(self, scaling: ScalingKind = ScalingKind.STANDARD) -> Array:
        return self.fit.solution.space.shortest(self.scaling(scaling)).coefficients

    def _surface(self, scaling: Scaling, minimum: Array) -> RowSurface:
        return RowSurface(self.design, scaling, minimum, self.fit.solution.rank, self.fit.family)


def problem_of(fit: WorkingFit) -> Likelihood:
    started = perf_counter()
    moments = measured(fit.data)
    seconds = perf_counter() - started
    return Likelihood(design=fit.data, moments=moments, pass_seconds=seconds, solve_seconds=fit.solve_seconds, fit=fit)

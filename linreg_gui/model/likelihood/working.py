"""The weighted least-squares fit that lands where a cost's parabola is lowest. At the minimum it is the fit itself."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.model import exact
from linreg_gui.model.design import Design
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.families.base import Family
from linreg_gui.model.least_squares import LeastSquares, measured
from linreg_gui.model.likelihood.firth import Firth
from linreg_gui.model.likelihood.profile import Profile
from linreg_gui.model.moments import Moments

# A row that the fit finds all but impossible has next to no curvature, and would ask for an endless step. A larger
# curvature changes the way there, but not the minimum.
_LONGEST_PULL, _LEAST_CURVATURE = 1e10, 1e-150
# As a share of the cost of guessing the mean.
_NO_COST = 1e-6


@dataclass(frozen=True, eq=False, kw_only=True)
class WorkingFit(LeastSquares):
    """Its design has the working response and the curvatures as weights, from which the standard errors follow."""

    data: Design
    """With the real target, and the user's weights alone."""
    family: Family
    mean_curvature: float
    """By which the weights were divided."""
    firth: Firth | None = None
    """If the answers are separated."""
    runs_away: Mask = field(default_factory=lambda: np.zeros(0, dtype=bool))
    """Then, which coefficients would have been endless."""

    def __post_init__(self) -> None:
        """Here, and only here, the iteration's weights are meant for the statistics."""

    @property
    def penalty_cost(self) -> float:
        return self.solution.penalty_cost * self.mean_curvature

    @cached_property
    def pearson_residuals(self) -> Array:
        return pearson_residuals(self.family, self.linear_predictor, self.data.y)

    @cached_property
    def dispersion(self) -> float:
        """How many times the family's variance the rows show. 0 where that can't be told."""
        if self.family.has_known_scatter:
            return 1.0
        data, degrees = self.data, self.data.observations - self.solution.parameters
        if degrees <= 0 or self.mean_cost < _NO_COST * self.null_cost:
            return 0.0
        return data.squares(self.pearson_residuals) * data.observations / data.rows / degrees

    @cached_property
    def profile(self) -> Profile | None:
        """The likelihood that this fit is the maximum of."""
        space, data = self.solution.space, self.data
        if self.firth or data.penalty or not isinstance(space, ColumnSpace):
            return self.firth
        return Profile(space, self.family, data.y, data.weighted(np.ones(data.rows)), self.linear_predictor)

    @cached_property
    def mean_cost(self) -> float:
        return mean_cost(self.data, self.family, self.linear_predictor)

    @cached_property
    def null_cost(self) -> float:
        return mean_cost(self.data, self.family, first_guess(self.data, self.family))

    @property
    def total_ss(self) -> float:
        """The deviance of guessing the mean, on the scale of the weights, so that shares of it are like those of R²."""
        return 2 * self.design.rows * self.null_cost / self.mean_curvature

    @property
    def unexplained_share(self) -> float:
        return self.mean_cost / self.null_cost


def mean_cost(design: Design, family: Family, eta: Array) -> float:
    with np.errstate(over="ignore", invalid="ignore"):
        return float(design.weighted(family.cost(eta, design.y)).mean())


def pearson_residuals(family: Family, eta: Array, y: Array) -> Array:
    """Each row's miss over the SD that the family gives it."""
    with np.errstate(all="ignore"):
        return -family.gradient(eta, y) / np.sqrt(family.curvature(eta, y) + _LEAST_CURVATURE)


def first_guess(design: Design, family: Family) -> Array:
    """η of the best fit without features."""
    return np.full(design.rows, family.link(float(design.weighted(design.y).mean())) if design.intercept else 0.0)


def working_fit(
    data: Design, family: Family, eta: Array, gradient: Array | None = None, standard: Moments | None = None
) -> WorkingFit:
    """`gradient` stands in for the cost's own. A penalty needs the `standard` scaling, which is that of the data."""
    if gradient is None:
        gradient = family.gradient(eta, data.y)
    curvature = np.maximum(family.curvature(eta, data.y), np.abs(gradient) / _LONGEST_PULL + _LEAST_CURVATURE)
    mean_curvature = float(data.weighted(curvature).mean())
    penalty = data.penalty and replace(data.penalty, strength=(data.penalty.strength or 0) / mean_curvature)
    design = replace(data, y=eta - gradient / curvature, iteration_weights=curvature, penalty=penalty)
    moments = measured(design)
    if standard:
        moments = replace(moments, sd=standard.sd, constant=standard.constant)
    solution = exact.solve(design, moments)
    if family.has_known_scatter:
        solution = replace(solution, known_variance=data.rows / (data.observations * mean_curvature))
    return WorkingFit(
        design=design,
        moments=moments,
        solution=solution,
        pass_seconds=0.0,
        solve_seconds=0.0,
        data=data,
        family=family,
        mean_curvature=mean_curvature,
    )

"""A design with its exact least-squares solution."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from time import perf_counter

import numpy as np

from linreg_gui.base.arrays import LARGEST, Array
from linreg_gui.model import exact
from linreg_gui.model.design import Design
from linreg_gui.model.exact.solution import Answer, Solution
from linreg_gui.model.exact.wide import RowSpace
from linreg_gui.model.moments import Moments, measure
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.problem import Problem
from linreg_gui.model.scaling import Scaling, ScalingKind
from linreg_gui.model.surfaces.quadratic import FewRowsSurface, GramSurface, QuadraticSurface, WideSurface

_ROUGH_STRENGTH = 1e-3


class OutOfRange(ValueError):
    """A column is too large or too small to square. `column` is None for the target."""

    def __init__(self, column: int | None) -> None:
        super().__init__(column)
        self.column = column


@dataclass(frozen=True, eq=False, kw_only=True)
class LeastSquares(Problem):
    """R², standard errors and all other statistics are taken from this."""

    solution: Solution
    _answers: dict[ScalingKind, Answer] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.design.iteration_weights is not None:
            raise ValueError("an iteration's weights would give the right coefficients with wrong statistics")

    @property
    def minimum_cost(self) -> float:
        return self.solution.residual_ss / (2 * self.design.rows) + self.solution.penalty_cost

    @property
    def start_cost(self) -> float:
        return self.design.squares(self.design.y) / (2 * self.design.rows)

    @cached_property
    def direct_seconds(self) -> float:
        """The solution's own time holds work that no run does: ten more digits, the residuals, the rank."""
        if self.design.penalty and self.design.penalty.kind == PenaltyKind.LASSO:
            return self.solve_seconds
        cross = self.moments.cross if len(self.moments.cross) else self.moments.row_cross
        started = perf_counter()
        # The ridge keeps dependent columns solvable, and the right side makes no difference to the time.
        np.linalg.solve(cross + np.diag(np.diag(cross) + 1), np.ones(len(cross)))
        return perf_counter() - started

    @property
    def total_ss(self) -> float:
        """About the mean, or about zero when there is no intercept."""
        if self.design.intercept:
            return self.moments.y_sd**2 * self.design.degrees
        return self.design.squares(self.design.y)

    @property
    def unexplained_share(self) -> float:
        return self.solution.residual_ss / self.total_ss if self.total_ss else math.nan

    @cached_property
    def linear_predictor(self) -> Array:
        """η of each row."""
        return self.design.y - self.solution.residuals

    def answer(self, scaling: ScalingKind = ScalingKind.STANDARD) -> Answer:
        """The exact answer. The scaling matters only when it is not unique."""
        kind = ScalingKind.STANDARD if self.solution.unique else scaling
        if kind not in self._answers:
            self._answers[kind] = self.solution.space.shortest(self.scaling(kind))
        return self._answers[kind]

    def coefficients(self, scaling: ScalingKind = ScalingKind.STANDARD) -> Array:
        return self.answer(scaling).coefficients

    def _surface(self, scaling: Scaling, minimum: Array) -> QuadraticSurface:
        if scaling.is_centred:
            minimum[0] = self.moments.y_mean
        if isinstance(self.solution.space, RowSpace):
            return WideSurface(self.design, scaling, self.solution, minimum, self.solution.space)
        if self.design.is_very_wide:
            return FewRowsSurface(self.design, scaling, self.solution, minimum, self.moments)
        return GramSurface(self.design, scaling, self.solution, minimum, self.moments)


def solve(design: Design, moments: Moments | None = None) -> LeastSquares:
    moments = moments or measured(design)
    started = perf_counter()
    solution = exact.solve(design, moments)
    return LeastSquares(
        design=design,
        moments=moments,
        solution=solution,
        pass_seconds=moments.seconds,
        solve_seconds=perf_counter() - started,
    )


def measured(design: Design) -> Moments:
    with np.errstate(all="ignore"):
        moments = measure(design)
        size = np.hypot(np.append(moments.mean, moments.y_mean), np.append(moments.sd, moments.y_sd))
    for column in np.flatnonzero(~((size < LARGEST) & (size > 1 / LARGEST))).tolist():
        is_target = column == design.features
        if (design.y if is_target else design.x[:, column]).any():
            raise OutOfRange(None if is_target else column)
    return moments


def memory_needed(rows: int, unknowns: int) -> int:
    """Bytes for X, a few vectors, and the square matrices of the factorisations."""
    return 8 * (rows * (unknowns + 6) + 12 * min(rows, unknowns) ** 2)


def rough_residuals(design: Design, moments: Moments | None = None) -> Array:
    """Of a quick fit that never is perfect or ambiguous."""
    moments = moments or measured(design)
    if len(moments.cross):
        ridge = replace(design, penalty=Penalty(PenaltyKind.RIDGE, _ROUGH_STRENGTH))
        return solve(ridge, moments).solution.residuals
    # The same ridge, from the products of the rows, which are fewer than those of the columns.
    cross = moments.row_cross / design.rows
    y = design.y - moments.y_mean if design.intercept else design.y
    regularised = design.rooted(design.rooted(cross).T) + _ROUGH_STRENGTH * np.eye(design.rows)
    return np.asarray(y - cross @ design.rooted(np.linalg.solve(regularised, design.rooted(y))))

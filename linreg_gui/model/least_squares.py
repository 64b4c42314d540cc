"""A design with its exact solution: what all runs on the same data share."""

from dataclasses import dataclass, field, replace
from time import perf_counter

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model import exact
from linreg_gui.model.design import Design
from linreg_gui.model.exact.solution import Answer, Solution
from linreg_gui.model.exact.wide import RowSpace
from linreg_gui.model.moments import Moments, measure
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.scaling import Scaling, ScalingKind, make_scaling
from linreg_gui.model.surface import GramSurface, Surface, WideSurface

# Squares, and the squares of a diverging run, must stay within float64.
LARGEST = 1e100
_ROUGH_STRENGTH = 1e-3


class OutOfRange(ValueError):
    """A column is too large or too small to square. `column` is None for the target."""

    def __init__(self, column: int | None) -> None:
        super().__init__(column)
        self.column = column


@dataclass(frozen=True, eq=False)
class LeastSquares:
    design: Design
    moments: Moments
    solution: Solution
    pass_seconds: float
    """The pass over the data, which every solver would need if it ran alone."""
    solve_seconds: float
    _scalings: dict[ScalingKind, Scaling] = field(default_factory=dict)
    _answers: dict[ScalingKind, Answer] = field(default_factory=dict)
    _surfaces: dict[ScalingKind, tuple[Surface, float]] = field(default_factory=dict)

    @property
    def minimum_cost(self) -> float:
        return self.solution.residual_ss / (2 * self.design.rows) + self.solution.penalty_cost

    @property
    def start_cost(self) -> float:
        """At θ = 0."""
        return self.design.squares(self.design.y) / (2 * self.design.rows)

    @property
    def total_ss(self) -> float:
        """About the mean, or about zero when there is no intercept."""
        if self.design.intercept:
            return self.moments.y_sd**2 * self.design.degrees
        return self.design.squares(self.design.y)

    def scaling(self, kind: ScalingKind) -> Scaling:
        if kind not in self._scalings:
            self._scalings[kind] = make_scaling(kind, self.design, self.moments)
        return self._scalings[kind]

    def answer(self, scaling: ScalingKind = ScalingKind.STANDARD) -> Answer:
        """The exact answer. The scaling matters only when it is not unique."""
        kind = ScalingKind.STANDARD if self.solution.unique else scaling
        if kind not in self._answers:
            self._answers[kind] = self.solution.space.shortest(self.scaling(kind))
        return self._answers[kind]

    def surface(self, scaling: ScalingKind) -> Surface:
        return self.timed_surface(scaling)[0]

    def timed_surface(self, kind: ScalingKind) -> tuple[Surface, float]:
        """With the seconds that it took to set up, the pass over the data included."""
        if kind not in self._surfaces:
            coefficients = self.answer(kind).coefficients
            started = perf_counter()
            scaling = self.scaling(kind)
            minimum = scaling.to_scaled(coefficients)
            if scaling.is_centred:
                minimum[0] = self.moments.y_mean
            surface: Surface
            if isinstance(self.solution.space, RowSpace):
                surface = WideSurface(self.design, scaling, self.solution, minimum, self.solution.space)
            else:
                surface = GramSurface(self.design, scaling, self.solution, minimum, self.moments)
            self._surfaces[kind] = surface, self.pass_seconds + perf_counter() - started
        return self._surfaces[kind]


def solve(design: Design) -> LeastSquares:
    started = perf_counter()
    moments = _measured(design)
    measured = perf_counter()
    solution = exact.solve(design, moments)
    return LeastSquares(design, moments, solution, measured - started, perf_counter() - measured)


def _measured(design: Design) -> Moments:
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


def rough_residuals(design: Design) -> Array:
    """Of a quick fit that never is perfect or ambiguous."""
    if not design.is_wide:
        return solve(replace(design, penalty=Penalty(PenaltyKind.RIDGE, _ROUGH_STRENGTH))).solution.residuals
    # The same ridge, from the products of the rows, which are fewer than those of the columns.
    moments = _measured(design)
    cross, y = moments.row_cross / design.rows, design.y - moments.y_mean * design.intercept
    stiffness = design.rooted(design.rooted(cross).T) + _ROUGH_STRENGTH * np.eye(design.rows)
    return np.asarray(y - cross @ design.rooted(np.linalg.solve(stiffness, design.rooted(y))))

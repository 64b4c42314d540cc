"""What every exact path returns."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.model.exact.basis import Basis
from linreg_gui.model.scaling import Scaling


class ExactPath(StrEnum):
    CHOLESKY = auto()
    QR = auto()
    WIDE = auto()
    RIDGE = auto()
    LASSO = auto()


class Answer(NamedTuple):
    """The coefficients in original units, and the same fit as weights of centred columns, which don't cancel."""

    coefficients: Array
    basis: Basis
    weights: Array

    def predict(self, x: Array) -> Array:
        return self.weights @ self.basis.evaluate(x)


class Space(Protocol):
    """The part of a solution that depends on how X was factorised."""

    def shortest(self, scaling: Scaling) -> Answer:
        """The least-squares answer; of several, the one with the shortest scaled θ."""

    def reach(self, x: Array) -> tuple[Array, Mask]:
        """For new rows: xᵀ(XᵀX)⁻¹x, and whether the data determine their prediction."""

    def leverage(self) -> Array: ...


@dataclass(frozen=True, eq=False)
class Solution:
    path: ExactPath
    space: Space
    rank: int
    residuals: Array
    residual_ss: float
    """Zero when the residuals are no more than the inputs' rounding."""
    error_factors: Array
    """Each standard error per unit of residual SD; NaN where the coefficient is not determined."""
    dependencies: tuple[tuple[int, ...], ...] = ()
    """Groups of coefficients whose columns cancel out. The last of each is the one to spare."""
    penalty_cost: float = 0.0
    effective_rank: float | None = None
    """How many parameters a penalised fit is worth."""
    known_variance: float | None = None
    """Of each whitened coefficient, where the family fixes it. Otherwise it is estimated from the residuals."""

    @property
    def parameters(self) -> float:
        return self.rank if self.effective_rank is None else self.effective_rank

    @cached_property
    def determined(self) -> Mask:
        return ~np.isnan(self.error_factors)

    @property
    def unique(self) -> bool:
        return self.rank == len(self.error_factors)

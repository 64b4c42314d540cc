"""Feature scaling, and the way between scaled θ and the data's own units."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model.design import Design, with_ones
from linreg_gui.model.indicators import Indicators
from linreg_gui.model.moments import Moments


class ScalingKind(StrEnum):
    STANDARD = auto()
    RANGE = auto()
    NONE = auto()


@dataclass(frozen=True, eq=False)
class Scaling:
    """A scaled feature is (x − centre) / divisor. Coefficient vectors lie along the last axis."""

    kind: ScalingKind
    centre: Array
    divisor: Array
    intercept: bool

    @property
    def is_centred(self) -> bool:
        return self.intercept and self.kind != ScalingKind.NONE

    def apply(self, x: Array) -> Array:
        """The scaled rows, with their column of ones."""
        return with_ones((x - self.centre) / self.divisor, self.intercept)

    def to_original(self, theta: Array) -> Array:
        slopes = theta[..., int(self.intercept) :] / self.divisor
        if not self.intercept:
            return slopes
        return np.concatenate([(theta[..., 0] - slopes @ self.centre)[..., None], slopes], axis=-1)

    def to_scaled(self, coefficients: Array) -> Array:
        slopes = coefficients[..., int(self.intercept) :]
        if not self.intercept:
            return slopes * self.divisor
        level = coefficients[..., 0] + slopes @ self.centre
        return np.concatenate([level[..., None], slopes * self.divisor], axis=-1)


def make_scaling(kind: ScalingKind, design: Design, moments: Moments) -> Scaling:
    zeros = np.zeros(design.features)
    if kind == ScalingKind.NONE:
        return Scaling(kind, zeros, np.ones(design.features), design.intercept)
    spread = moments.sd
    if kind == ScalingKind.RANGE:
        spread = design.x.ranges() if isinstance(design.x, Indicators) else np.ptp(design.x, axis=0)
    centre = moments.mean if design.intercept else zeros
    return Scaling(kind, centre, np.where(moments.constant, 1.0, spread), design.intercept)

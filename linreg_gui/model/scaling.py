"""Feature scaling, and the way between scaled θ and the data's own units."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.model.design import Array, Design, with_ones
from linreg_gui.model.moments import Moments

SCALINGS = ("standard", "range", "none")


@dataclass(frozen=True, eq=False)
class Scaling:
    """A scaled feature is (x − centre) / divisor. Coefficient vectors lie along the last axis."""

    name: str
    centre: Array
    divisor: Array
    intercept: bool

    @property
    def is_centred(self) -> bool:
        return self.intercept and self.name != "none"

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


def make_scaling(name: str, design: Design, moments: Moments) -> Scaling:
    zeros = np.zeros(design.features)
    if name == "none":
        return Scaling(name, zeros, zeros + 1, design.intercept)
    spread = {"standard": lambda: moments.sd, "range": lambda: np.ptp(design.x, axis=0)}[name]()
    centre = moments.mean if design.intercept else zeros
    return Scaling(name, centre, np.where(moments.constant, 1.0, spread), design.intercept)

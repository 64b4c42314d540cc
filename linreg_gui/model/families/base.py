"""A family is all that depends on the target's scale. η = Xθ is the linear predictor, on the scale of the fit."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np

from linreg_gui.base.arrays import Array, Mask

Mean = Callable[[Array], float]
"""Over the fitted rows, with their weights."""


class Family:
    """What is not overridden is a straight line with squared errors."""

    name: ClassVar[str]
    stands_in_for: ClassVar[str | None] = None
    """It is taken in place of that family wherever it admits every value of the target."""
    is_quadratic: ClassVar[bool] = True
    """The cost is ½(η − y)², so one solve finds its minimum and the solvers need only XᵀX."""
    fits_target_units: ClassVar[bool] = True
    """η is in the target's units, so a residual is an error that the user can read."""
    multiplies: ClassVar[bool] = False
    """A change in η multiplies the prediction, so effects are percentages."""
    predicts_a_chance: ClassVar[bool] = False
    """Predictions are percentages, and one row is simply yes or no."""
    has_row_interval: ClassVar[bool] = True
    """Otherwise only the mean has an interval."""
    is_uneven_by_nature: ClassVar[bool] = False
    """The scatter changes with the prediction, so the standard errors are always robust."""
    has_known_scatter: ClassVar[bool] = False
    """The mean fixes the variance, so there is none to estimate, and tests go by the normal distribution."""

    def admits(self, target: Array) -> Mask:
        return np.ones(len(target), dtype=bool)

    def response(self, target: Array) -> Array:
        """The y that the cost compares with η."""
        return target

    def link(self, mean: float) -> float:
        """The η that predicts this."""
        return mean

    def inverse_link(self, eta: Array) -> Array:
        """In the target's units."""
        return eta

    def smearing(self, residuals: Array, mean: Mean) -> float | None:
        """The factor that makes `inverse_link` predict the mean, if one is needed."""
        return None

    def level_means(self, rest: Array, heights: Array, predict: Callable[[Array], Array], mean: Mean) -> Array:
        """The average prediction with each of the heights added to every row's η."""
        return np.array([mean(predict(rest + height)) for height in heights])

    def cost(self, eta: Array, y: Array) -> Array:
        """Of each row."""
        return (eta - y) ** 2 / 2

    def gradient(self, eta: Array, y: Array) -> Array:
        """The cost's first derivative by η."""
        return eta - y

    def curvature(self, eta: Array, y: Array) -> Array:
        """Its second derivative."""
        return np.ones_like(eta)

    def curvature_growth(self, eta: Array) -> Array:
        """The derivative of the curvature's logarithm."""
        return np.zeros_like(eta)

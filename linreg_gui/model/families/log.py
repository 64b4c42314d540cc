"""A straight line for the target's logarithm."""

from collections.abc import Callable

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.model.families.base import Family, Mean


class Log(Family):
    name = "log"
    fits_target_units = False
    multiplies = True

    def admits(self, target: Array) -> Mask:
        return target > 0

    def response(self, target: Array) -> Array:
        return np.log(target)

    def inverse_link(self, eta: Array) -> Array:
        with np.errstate(over="ignore"):
            return np.exp(eta)

    def smearing(self, residuals: Array, mean: Mean) -> float:
        """Duan's factor, without which exp(η) would predict too little on average."""
        return mean(self.inverse_link(residuals))

    def level_means(self, rest: Array, heights: Array, predict: Callable[[Array], Array], mean: Mean) -> Array:
        middle = heights.mean()
        return mean(predict(rest + middle)) * np.exp(heights - middle)


LOG = Log()

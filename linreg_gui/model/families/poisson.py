"""Counts, and amounts with zeros: η is the logarithm of the mean."""

from collections.abc import Callable

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.model.families import log
from linreg_gui.model.families.base import Family, Mean


class Poisson(Family):
    name = "poisson"
    is_quadratic = fits_target_units = False
    multiplies = is_uneven_by_nature = True

    def admits(self, target: Array) -> Mask:
        return target >= 0

    def link(self, mean: float) -> float:
        return float(np.log(mean))

    def inverse_link(self, eta: Array) -> Array:
        with np.errstate(over="ignore"):
            return np.exp(eta)

    def level_means(self, rest: Array, heights: Array, predict: Callable[[Array], Array], mean: Mean) -> Array:
        return log.LOG.level_means(rest, heights, predict, mean)

    def cost(self, eta: Array, y: Array) -> Array:
        """Half the deviance, which is 0 for a perfect prediction."""
        is_positive = y > 0
        miss = eta - np.log(np.where(is_positive, y, 1))
        with np.errstate(over="ignore", invalid="ignore"):
            return np.where(is_positive, y * (np.expm1(miss) - miss), np.exp(eta))

    def gradient(self, eta: Array, y: Array) -> Array:
        return self.inverse_link(eta) - y

    def curvature(self, eta: Array, y: Array) -> Array:
        return self.inverse_link(eta)

    def curvature_growth(self, eta: Array) -> Array:
        return np.ones_like(eta)


POISSON = Poisson()

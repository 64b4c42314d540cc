"""Yes or no: η is the logarithm of the odds."""

from collections.abc import Callable

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.model.families.base import Family, Mean

_MOST_LEVELS_AVERAGED = 30


class Logistic(Family):
    name = "logistic"
    is_quadratic = fits_target_units = has_row_interval = False
    predicts_a_chance = has_known_scatter = True

    def admits(self, target: Array) -> Mask:
        return (target == 0) | (target == 1)

    def link(self, mean: float) -> float:
        return float(np.log(mean / (1 - mean)))

    def inverse_link(self, eta: Array) -> Array:
        with np.errstate(over="ignore"):
            return 1 / (1 + np.exp(-eta))

    def level_means(self, rest: Array, heights: Array, predict: Callable[[Array], Array], mean: Mean) -> Array:
        """Of many levels, from a curve through some, since each costs a pass over the rows."""
        if len(heights) <= _MOST_LEVELS_AVERAGED:
            return super().level_means(rest, heights, predict, mean)
        knots = np.quantile(heights, np.linspace(0, 1, _MOST_LEVELS_AVERAGED))
        chances = super().level_means(rest, knots, predict, mean)
        return self.inverse_link(np.interp(heights, knots, np.log(chances / (1 - chances))))

    def cost(self, eta: Array, y: Array) -> Array:
        """The log loss, in a form that neither overflows nor cancels."""
        return np.maximum(eta * (1 - 2 * y), 0) + np.log1p(np.exp(-np.abs(eta)))

    def gradient(self, eta: Array, y: Array) -> Array:
        """The chance less y. Going by the chance of the other answer keeps the digits of one that is nearly 1."""
        sign = 1 - 2 * y
        return sign * self.inverse_link(sign * eta)

    def curvature(self, eta: Array, y: Array) -> Array:
        odds_of_the_rarer = np.exp(-np.abs(eta))
        return odds_of_the_rarer / (1 + odds_of_the_rarer) ** 2

    def curvature_growth(self, eta: Array) -> Array:
        return -np.tanh(eta / 2)


LOGISTIC = Logistic()

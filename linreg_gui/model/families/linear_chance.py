"""A straight line for a target of 0 and 1, whose predictions are held between them."""

from collections.abc import Callable

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.model.families.base import Family, Mean

# Each level costs a pass over the rows.
_MOST_LEVELS_AVERAGED = 30


class LinearChance(Family):
    name = "linear_chance"
    stands_in_for = "linear"
    predicts_a_chance = True
    has_row_interval = False
    is_uneven_by_nature = True

    def admits(self, target: Array) -> Mask:
        return (target == 0) | (target == 1)

    def inverse_link(self, eta: Array) -> Array:
        return np.clip(eta, 0, 1)

    def level_means(self, rest: Array, heights: Array, predict: Callable[[Array], Array], mean: Mean) -> Array:
        if len(heights) > _MOST_LEVELS_AVERAGED:
            return predict(mean(rest) + heights)
        return super().level_means(rest, heights, predict, mean)


LINEAR_CHANCE = LinearChance()

"""The target as it is."""

from collections.abc import Callable

from linreg_gui.base.arrays import Array
from linreg_gui.model.families.base import Family, Mean


class Linear(Family):
    name = "linear"

    def level_means(self, rest: Array, heights: Array, predict: Callable[[Array], Array], mean: Mean) -> Array:
        return mean(rest) + heights


LINEAR = Linear()

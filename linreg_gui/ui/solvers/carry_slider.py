"""A slider for momentum's β. What matters is how near it is to 1, so 1 − β is on a log scale."""

import math

from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.solvers.slider import SettingSlider

_STEPS_PER_DECADE = 50
# From 0 to 0.999.
_DECADES = 3


class CarrySlider(SettingSlider):
    def __init__(self) -> None:
        super().__init__(_DECADES * _STEPS_PER_DECADE)
        describe(self, tr("Momentum slider"), tr("Drag to try other values of β. At 0 it is plain gradient descent."))

    @property
    def carry(self) -> float:
        decades = self.value() / _STEPS_PER_DECADE
        return round(1 - 10**-decades, 2 + math.ceil(decades))

    def show_carry(self, carry: float) -> None:
        self.show_place(-_STEPS_PER_DECADE * math.log10(1 - carry))

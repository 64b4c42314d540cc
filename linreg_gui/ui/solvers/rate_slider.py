"""A slider for the learning rate on a log scale, with the stable limit marked."""

import math

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle

from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.kit.theme import theme
from linreg_gui.ui.solvers.slider import SettingSlider

STEPS_PER_DECADE = 50
LIMIT_PLACE = 150
_LAST_PLACE = 180


class RateSlider(SettingSlider):
    def __init__(self) -> None:
        super().__init__(_LAST_PLACE)
        describe(
            self,
            tr("Learning rate slider"),
            tr("Drag to try other rates. In the red part the steps overshoot, and never settle."),
        )
        self._anchor = 1.0
        """The rate at `LIMIT_PLACE`."""
        self.marks_limit = False

    @property
    def rate(self) -> float:
        decades = (self.value() - LIMIT_PLACE) / STEPS_PER_DECADE
        return float(f"{self._anchor * 10**decades:.3g}")

    def show_rate(self, rate: float, automatic: float, stable: float | None) -> None:
        self._anchor = stable or 10 * automatic
        self.marks_limit = stable is not None
        decades = math.log10(rate) - math.log10(self._anchor)
        self.show_place(LIMIT_PLACE + STEPS_PER_DECADE * decades)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.marks_limit and self.isEnabled():
            handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
            x = handle // 2 + (self.width() - handle) * LIMIT_PLACE // _LAST_PLACE
            with QPainter(self) as painter:
                painter.fillRect(QRect(x, self.height() - 3, self.width() - x, 2), QColor(theme().bad))
                painter.fillRect(QRect(x - 1, 3, 2, self.height() - 4), QColor(theme().bad))

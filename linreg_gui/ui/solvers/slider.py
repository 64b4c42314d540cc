"""What the solver panel's sliders share."""

from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider

from linreg_gui.ui.kit.theme import theme


class SettingSlider(QSlider):
    def __init__(self, last_place: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(0, last_place)
        self.setPageStep(10)
        self.setMinimumHeight(22)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_place(self, place: float) -> None:
        """It starts no run, and doesn't take the handle from under the mouse."""
        if not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(round(place))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(theme().accent))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)

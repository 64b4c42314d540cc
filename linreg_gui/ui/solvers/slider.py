"""What the solver panel's sliders share."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider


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

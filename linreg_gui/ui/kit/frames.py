"""Cards, tinted boxes, and greying what is out of date."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QLayout, QWidget

_DIM_AFTER_MILLISECONDS = 100


class Card(QFrame):
    def __init__(self, layout: QLayout | None = None) -> None:
        super().__init__()
        self.setObjectName("card")
        if layout:
            self.setLayout(layout)


class Dimmer(QTimer):
    """Greys widgets that are out of date, but only after a moment: most refits are over before it would show."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__(widgets[0])
        self._widgets = widgets
        self.setSingleShot(True)
        self.timeout.connect(self._dim)

    def set_current(self, current: bool) -> None:
        if current:
            self.stop()
            for widget in self._widgets:
                widget.setEnabled(True)
        elif not self.isActive():
            self.start(_DIM_AFTER_MILLISECONDS)

    def _dim(self) -> None:
        for widget in self._widgets:
            widget.setEnabled(False)


def set_tone(frame: QFrame, tone: str) -> None:
    if frame.property("tone") != tone:
        frame.setProperty("tone", tone)
        frame.style().unpolish(frame)
        frame.style().polish(frame)

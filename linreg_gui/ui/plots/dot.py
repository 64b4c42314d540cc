"""A single dot that moves often. A scatter item takes much longer to place and to paint."""

import math

from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QGraphicsEllipseItem, QStyleOptionGraphicsItem, QWidget


class Dot(QGraphicsEllipseItem):
    def __init__(self, pixels: float, outline: QPen) -> None:
        super().__init__(-pixels / 2, -pixels / 2, pixels, pixels)
        self.setFlag(self.GraphicsItemFlag.ItemIgnoresTransformations)
        self.setPen(outline)
        self.hide()

    def move_to(self, x: float, y: float) -> None:
        """It is hidden while it has no place."""
        self.setVisible(math.isfinite(x + y))
        if math.isfinite(x + y):
            self.setPos(x, y)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        super().paint(painter, option, widget)

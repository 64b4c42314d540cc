"""Lines and bands through the data, which may be long and jagged."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

# Qt smooths the edges of one path in a time that grows with the square of how often it doubles back.
_MOST_POINTS_OF_ONE_PATH = 200


class Series(pg.PlotCurveItem):
    def paint(self, painter: QPainter, *rest: Any) -> None:
        is_long = self.xData is not None and len(self.xData) > _MOST_POINTS_OF_ONE_PATH
        pen = self.opts["pen"]
        is_solid_line = self.opts["fillLevel"] is None and pen is not None and pen.style() == Qt.PenStyle.SolidLine
        self.opts["segmentedLineMode"] = "on" if is_long and is_solid_line else "off"
        self.opts["antialias"] = is_solid_line or not is_long
        super().paint(painter, *rest)

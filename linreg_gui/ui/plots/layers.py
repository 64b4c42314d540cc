"""Things that are painted over a plot's whole view, in pixels, and the shaded contours among them."""

from collections.abc import Sequence
from functools import cache
from typing import Any
from weakref import proxy

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from linreg_gui.base.arrays import Array
from linreg_gui.state.view import Extent
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.plots.clipping import clipped_shape

# The share of the accent colour in the lowest band, and what a contour's line has more than its band.
_DEEPEST_TINT, _LINE_TINT = 0.34, 0.16
# Shapes are cut off this many pixels outside their box, so that the cut is not seen.
_BLEED = 4


class Layer(pg.GraphicsWidget):
    def __init__(self, plot: Plot, height: float) -> None:
        """The plot's own items are at `height` 0."""
        super().__init__()
        # Only so does the view own it in Python too. Otherwise both would delete it when the plot is closed.
        self.setParentItem(plot.view)
        self._view = proxy(plot.view)
        self.colours = plot.colours
        self.setFont(plot.font())
        self.setZValue(height)
        plot.view.sigResized.connect(self._follow_view)
        plot.view.sigRangeChanged.connect(self._follow_view)
        self._follow_view()

    @property
    def shown(self) -> Extent:
        (left, right), (bottom, top) = self._view.viewRange()
        return (left, right), (bottom, top)

    def pixels(self, points: Array) -> Array:
        return to_pixels(points, self.shown, self.rect())

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paint(self, painter: QPainter, *_: Any) -> None:
        if self.rect().isEmpty():
            return
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(self.rect())
        painter.setFont(self.font())
        self.draw(painter)
        painter.restore()

    def _follow_view(self, *_: Any) -> None:
        self.setGeometry(self._view.rect())
        self.update()


class Shading(Layer):
    def __init__(self, plot: Plot) -> None:
        super().__init__(plot, height=-50)
        self.rings: Sequence[Array] = ()
        """Innermost first."""

    def show_rings(self, rings: Sequence[Array]) -> None:
        self.rings = rings
        self.update()

    def draw(self, painter: QPainter) -> None:
        shade(painter, self.rings, self.shown, self.rect(), self.colours)


def shade(painter: QPainter, rings: Sequence[Array], shown: Extent, area: QRectF, colours: Theme) -> None:
    """The lower the cost, the deeper the tint."""
    box = box_of(area.adjusted(-_BLEED, -_BLEED, _BLEED, _BLEED))
    for outside, ring in enumerate(reversed(rings), start=1):
        tint = _DEEPEST_TINT * (outside / len(rings)) ** 2
        painter.setBrush(_tinted(colours, tint))
        painter.setPen(QPen(_tinted(colours, tint + _LINE_TINT), 0.8))
        painter.drawPolygon(polygon(clipped_shape(to_pixels(ring, shown, area), box)))


def to_pixels(points: Array, shown: Extent, area: QRectF) -> Array:
    (left, right), (bottom, top) = shown
    xs = area.left() + (points[0] - left) / (right - left) * area.width()
    ys = area.top() + (top - points[1]) / (top - bottom) * area.height()
    return np.array([xs, ys])


def box_of(area: QRectF) -> Extent:
    return (area.left(), area.right()), (area.top(), area.bottom())


def polygon(pixels: Array) -> QPolygonF:
    shape: QPolygonF = pg.functions.create_qpolygonf(pixels.shape[1])
    if pixels.size:
        pg.functions.ndarray_from_qpolygonf(shape)[:] = pixels.T
    return shape


@cache
def _tinted(colours: Theme, share: float) -> QColor:
    base, accent = (np.array(pg.colorTuple(QColor(colour))) for colour in (colours.base, colours.accent))
    return QColor(*np.rint(base + share * (accent - base)).astype(int).tolist())

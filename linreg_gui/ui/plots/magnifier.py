"""An inset that draws apart the first steps of runs which zigzag on the spot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.model.history import History
from linreg_gui.state.view import Extent
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.plots.clipping import clipped_line, is_inside
from linreg_gui.ui.plots.layers import Layer, box_of, shade, to_pixels
from linreg_gui.wording.landscape import two_digits

_STEPS = 16
# A path zigzags if it turns so often in those steps, and needs the inset if they cover under this share of the view.
_FEWEST_TURNS, _CRAMPED_SHARE = 3, 0.12
# Turns that are smaller than this share of the view can't be seen, or are rounding.
_SMALLEST_TURN = 1e-3
# Shares of the view: the inset's width and height. And of the steps' room: what is left around them.
_WIDTH, _HEIGHT, _PADDING = 0.7, 0.43, 0.08
_MARGIN, _DOT_RADIUS = 6, 2.5


@dataclass(frozen=True, eq=False)
class Walk:
    history: History
    path: Array
    colour: str

    @property
    def first_steps(self) -> Array:
        return self.path[:, : self.history.frame_at(_STEPS) + 1]


class Magnifier(Layer):
    def __init__(self, plot: Plot) -> None:
        super().__init__(plot, height=50)
        self.magnified: Extent | None = None
        """What the inset shows; None while there is no need of it."""
        self._walks: Sequence[Walk] = ()
        self._rings: Sequence[Array] = ()
        self._landmarks = np.zeros((2, 0))
        self._iteration: float = _STEPS

    def show_walks(self, walks: Sequence[Walk], rings: Sequence[Array], frame: Extent, minimum: Array) -> None:
        """The slowest of those that zigzag fills the inset."""
        self._walks, self._rings = walks, rings
        self._landmarks = np.array([minimum, *(walk.path[:, 0] for walk in walks)]).T
        cramped = [walk.first_steps for walk in walks if _is_cramped_zigzag(walk.first_steps, frame)]
        self.magnified = None
        if cramped:
            steps = min(cramped, key=lambda steps: float(np.ptp(steps[0])))
            padding = _PADDING * np.ptp(steps, axis=1)
            (left, bottom), (right, top) = steps.min(axis=1) - padding, steps.max(axis=1) + padding
            self.magnified = (left, right), (bottom, top)
        self.update()

    def show_until(self, iteration: float) -> None:
        if min(iteration, _STEPS) != self._iteration:
            self._iteration = min(iteration, _STEPS)
            self.update()

    def area(self) -> QRectF:
        """In the corner where it hides least. Empty while nothing is magnified."""
        if self.magnified is None:
            return QRectF()
        room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        width, height = _WIDTH * room.width(), _HEIGHT * room.height()
        corners = [
            QRectF(left, top, width, height)
            for left in (room.right() - width, room.left())
            for top in (room.top(), room.bottom() - height)
        ]
        landmarks = self.pixels(self._landmarks)
        return min(corners, key=lambda corner: int(is_inside(landmarks, box_of(corner)).sum()))

    @property
    def caption(self) -> str:
        if self.magnified is None:
            return ""
        times = self.area().width() / np.ptp(self.magnified[0]) * np.ptp(self.shown[0]) / self.rect().width()
        return tr("First {count} steps, {times} times wider", count=_STEPS, times=two_digits(float(times)))

    def draw(self, painter: QPainter) -> None:
        if self.magnified is None:
            return
        area = self.area()
        heading = painter.boundingRect(area.adjusted(_MARGIN, 1, 0, 0), Qt.TextFlag.TextWordWrap, self.caption)
        self._point_out(painter, self.magnified, area)
        painter.fillRect(area, QColor(self.colours.base))
        picture = area.adjusted(0, heading.height() + 2, 0, 0)
        painter.save()
        painter.setClipRect(picture, Qt.ClipOperation.IntersectClip)
        shade(painter, self._rings, self.magnified, picture, self.colours)
        for walk in self._walks:
            self._draw_walk(painter, walk, to_pixels(walk.first_steps, self.magnified, picture), picture)
        painter.restore()
        painter.setPen(QColor(self.colours.text))
        painter.drawText(heading, Qt.TextFlag.TextWordWrap, self.caption)
        painter.setPen(QPen(QColor(self.colours.muted), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(area)

    def _point_out(self, painter: QPainter, window: Extent, area: QRectF) -> None:
        """A box around the steps in the main picture, with lines to the inset."""
        (left, right), (bottom, top) = self.pixels(np.array(window)).clip(-self.rect().width(), 2 * self.rect().width())
        source = QRectF(left - _MARGIN, top, right - left + 2 * _MARGIN, bottom - top)
        painter.setPen(QPen(QColor(self.colours.muted), 0.8, Qt.PenStyle.DotLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(source)
        painter.drawLine(source.topRight(), area.topLeft())
        painter.drawLine(source.bottomRight(), area.bottomLeft())

    def _draw_walk(self, painter: QPainter, walk: Walk, pixels: Array, picture: QRectF) -> None:
        pixels = pixels[:, : walk.history.frame_at(self._iteration) + 1]
        painter.setPen(QPen(QColor(walk.colour), 1.6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPath(pg.arrayToQPath(*clipped_line(pixels, box_of(picture)), connect="finite"))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(walk.colour))
        for x, y in pixels[:, is_inside(pixels, box_of(picture))].T:
            painter.drawEllipse(QPointF(x, y), _DOT_RADIUS, _DOT_RADIUS)


def _is_cramped_zigzag(steps: Array, frame: Extent) -> bool:
    width, height = np.ptp(frame, axis=1)
    rises = np.diff(steps[1])
    signs = np.sign(rises[np.abs(rises) > _SMALLEST_TURN * height])
    return bool(np.count_nonzero(np.diff(signs)) >= _FEWEST_TURNS and 0 < np.ptp(steps[0]) < _CRAMPED_SHARE * width)

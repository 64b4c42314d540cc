"""Labels beside points of a plot, each put where it hides least."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from linreg_gui.base.arrays import Array
from linreg_gui.ui.kit.text import shortened
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.plots.clipping import is_inside
from linreg_gui.ui.plots.layers import Layer, box_of

# In pixels. Labels of points that are nearer than the first share a box; a box that is further off has a leader line.
_SAME_PLACE, _GAPS = 7, (11, 30, 60, 100)
_PADDING, _BULLET_ROOM, _BULLET_RADIUS, _POINT_ROOM = 4, 12, 3.5, 9
_SIDES = np.array([(1, 0), (0, 1), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, 1), (-1, -1)])
# What a hidden point of a path and a pixel of distance weigh against a hidden square pixel of another label.
_PATH_WEIGHT, _DISTANCE_WEIGHT = 12, 2
_POINTS_ON_A_SEGMENT, _MOST_SEGMENTS = 6, 60
# Labels take no more than this share of the view. The last ones give way.
_MOST_COVERED = 0.33
_BOX_ALPHA = 215


@dataclass(frozen=True, eq=False)
class Callout:
    place: Array
    text: str
    detail: str = ""
    colour: str = ""
    """Of the bullet that ties it to a line."""


@dataclass(frozen=True)
class _Line:
    text: str
    bullet: str = ""
    is_indented: bool = False
    is_detail: bool = False


class Callouts(Layer):
    def __init__(self, plot: Plot, reserved: Callable[[], QRectF]) -> None:
        """`reserved` gives an area to keep clear."""
        super().__init__(plot, height=60)
        self._reserved = reserved
        self.callouts: Sequence[Callout] = ()
        self.footnote = ""
        self._path_points = np.zeros((2, 0))
        self._level: float | None = None

    def show_callouts(self, callouts: Sequence[Callout], paths: Sequence[Array], level: float | None) -> None:
        """The most important first. They keep off the paths, and off a horizontal line at `level`."""
        self._level = level
        self.callouts = callouts
        self._path_points = np.hstack([np.zeros((2, 0)), *map(_points_along, paths)])
        self.update()

    def draw(self, painter: QPainter) -> None:
        groups = self._groups()
        taken = [self._reserved(), self._draw_footnote(painter)]
        for (x, y), _ in groups:
            taken.append(QRectF(x - _POINT_ROOM, y - _POINT_ROOM, 2 * _POINT_ROOM, 2 * _POINT_ROOM))
        path_pixels = self.pixels(self._path_points)
        if self._level is not None:
            (_, right), (_, height) = self.pixels(np.array([self.shown[0], [self._level] * 2]))
            taken.append(QRectF(0, height - _PADDING, right, 2 * _PADDING))
        room = _MOST_COVERED * self.rect().width() * self.rect().height()
        boxes = []
        for anchor, callouts in groups:
            if lines := self._lines_within(callouts, room):
                box = self._best_box(anchor, self._size(lines), taken, path_pixels)
                self._draw_leader(painter, QPointF(*anchor), box)
                boxes.append((box, lines))
                taken.append(box)
                room -= box.width() * box.height()
        for box, lines in boxes:
            self._draw_box(painter, box, lines)

    def _groups(self) -> list[tuple[Array, list[Callout]]]:
        groups: list[tuple[Array, list[Callout]]] = []
        for callout in self.callouts:
            anchor = self.pixels(callout.place)
            if not is_inside(anchor[:, None], box_of(self.rect().adjusted(-1, -1, 1, 1)))[0]:
                continue
            neighbours = next((group for place, group in groups if np.hypot(*(place - anchor)) < _SAME_PLACE), None)
            if neighbours is None:
                groups.append((anchor, [callout]))
            else:
                neighbours.append(callout)
        return groups

    def _lines_within(self, callouts: Sequence[Callout], room: float) -> list[_Line]:
        """Short of room, the details go first, and then the last callouts."""
        names = [_Line(callout.text, callout.colour, is_indented=bool(callout.colour)) for callout in callouts]
        detailed = []
        for name, callout in zip(names, callouts, strict=True):
            detailed.append(name)
            if callout.detail:
                detailed.append(_Line(callout.detail, is_indented=name.is_indented, is_detail=True))
        for lines in (detailed, *(names[:count] for count in range(len(names), 0, -1))):
            size = self._size(lines)
            if size.width() * size.height() <= room and size.height() <= self.rect().height() / 2:
                return lines
        return []

    def _size(self, lines: Sequence[_Line]) -> QSizeF:
        metrics = QFontMetrics(self.font())
        widest = max(metrics.horizontalAdvance(line.text) + _indent(line) for line in lines)
        return QSizeF(min(widest + 2 * _PADDING + 2, self.rect().width() - 4), len(lines) * metrics.height() + 2)

    def _best_box(self, anchor: Array, size: QSizeF, taken: Sequence[QRectF], path_pixels: Array) -> QRectF:
        half = np.array([size.width(), size.height()]) / 2
        view = np.array([self.rect().width(), self.rect().height()])
        centres = np.vstack([anchor + _SIDES * (half + gap) for gap in _GAPS]).clip(half + 2, view - half - 2)
        lows, highs = centres[:, None] - half, centres[:, None] + half
        others = np.array([box_of(area) for area in taken])
        overlaps = (np.minimum(highs, others[..., 1] + 2) - np.maximum(lows, others[..., 0] - 2)).clip(min=0)
        hidden_points = ((lows <= path_pixels.T) & (highs >= path_pixels.T)).all(axis=2).sum(axis=1)
        distances = np.linalg.norm((np.abs(centres - anchor) - half).clip(min=0), axis=1)
        harm = overlaps.prod(axis=2).sum(axis=1) + _PATH_WEIGHT * hidden_points + _DISTANCE_WEIGHT * distances
        return QRectF(QPointF(*(centres[harm.round().argmin()] - half)), size)

    def _draw_leader(self, painter: QPainter, anchor: QPointF, box: QRectF) -> None:
        edge = QPointF(min(max(anchor.x(), box.left()), box.right()), min(max(anchor.y(), box.top()), box.bottom()))
        painter.setPen(QPen(QColor(self.colours.muted), 0.8))
        painter.drawLine(
            anchor + (edge - anchor) * min(_SAME_PLACE / ((edge - anchor).manhattanLength() or 1), 1), edge
        )

    def _draw_box(self, painter: QPainter, box: QRectF, lines: Sequence[_Line]) -> None:
        metrics, backing = QFontMetrics(self.font()), QColor(self.colours.base)
        backing.setAlpha(_BOX_ALPHA)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(backing)
        painter.drawRoundedRect(box, _PADDING, _PADDING)
        for number, line in enumerate(lines):
            left, top = box.left() + _PADDING, box.top() + 1 + number * metrics.height()
            if line.bullet:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(line.bullet))
                centre = QPointF(left + _BULLET_RADIUS, top + metrics.height() / 2)
                painter.drawEllipse(centre, _BULLET_RADIUS, _BULLET_RADIUS)
            painter.setPen(QColor(self.colours.muted if line.is_detail else self.colours.text))
            text = shortened(line.text, metrics, int(box.width()) - 2 * _PADDING - _indent(line))
            painter.drawText(QPointF(left + _indent(line), top + metrics.ascent()), text)

    def _draw_footnote(self, painter: QPainter) -> QRectF:
        if not self.footnote:
            return QRectF()
        lines = [_Line(self.footnote, is_detail=True)]
        box = QRectF(QPointF(), self._size(lines))
        box.moveBottomRight(self.rect().bottomRight() - QPointF(_PADDING, _PADDING))
        if box.intersects(self._reserved()):
            box.moveTop(_PADDING)
        self._draw_box(painter, box, lines)
        return box


def _indent(line: _Line) -> int:
    return _BULLET_ROOM if line.is_indented else 0


def _points_along(path: Array) -> Array:
    corners = path[:, np.unique(np.geomspace(1, path.shape[1], _MOST_SEGMENTS).round().astype(int)) - 1]
    return np.linspace(corners[:, :-1], corners[:, 1:], _POINTS_ON_A_SEGMENT, endpoint=False, axis=2).reshape(2, -1)

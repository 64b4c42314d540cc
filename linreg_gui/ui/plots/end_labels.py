"""Words at the ends of curves, placed where they cover no other label and as little of the curves as they can."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QPainter, QPen

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.wrapping import wrapped
from linreg_gui.ui.plots.base import Plot

# In pixels: the grid of places that are tried, the room around words, and the gap to the curve's end.
_CELL, _PADDING, _GAP = 4, 3, 7
# A label further from its curve's end than this is joined to it by a line.
_LEADER_FROM = 11
_AMBIGUOUS_WITHIN = 26
_MOST_CURVE_POINTS = 1500
_FONT_SHARE = 0.92
_BACKING_ALPHA = 215
# Labels that would cover more of the plot than this lose their details, and then the later ones are left out.
_MOST_COVERED, _MOST_COVERED_IF_SMALL = 0.33, 0.24
_MOST_COVERED_BY_NAMES = 0.2
_SMALL_HEIGHT = 200
# A label wider than this share of the plot has its details on a second line.
_WIDEST_LINE = 0.33
_WIDEST_WORDS = 250
# What a place costs, in pixels of distance: for each cell of a curve under it, and for lying nearer to another end.
_COST_OF_COVERING, _COST_OF_AMBIGUITY = 6.0, 14.0
_COST_OF_HIDING_AN_END = 40
_COST_OF_OFF_CENTRE = 0.08
_PREFERENCE_FOR_BELOW = 100


@dataclass(frozen=True, eq=False)
class EndLabel:
    name: str
    details: str
    colour: str
    xs: Array
    ys: Array
    """The curve, in the plot's coordinates. Its label goes by the last point that is in view."""
    is_level: bool = False
    """A level guide has its label anywhere along it, or none if the others leave no room."""


@dataclass(frozen=True, eq=False)
class PlacedLabel:
    label: EndLabel
    box: QRectF
    end: QPointF
    lines: list[tuple[str, str]]
    """Each line's bold words, and the plain ones that follow them."""


class EndLabels(pg.GraphicsObject):
    """One item draws them all, in pixels. They are placed anew only when the curves, the zoom or the size change."""

    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self._plot_view, self._backing = plot.view, QColor(plot.colours.base)
        self._backing.setAlpha(_BACKING_ALPHA)
        self._plain = QFont(plot.font())
        self._plain.setPixelSize(round(_FONT_SHARE * QFontInfo(plot.font()).pixelSize()))
        self._bold = QFont(self._plain)
        self._bold.setWeight(QFont.Weight.DemiBold)
        self._plain_metrics, self._bold_metrics = QFontMetricsF(self._plain), QFontMetricsF(self._bold)
        self._labels: Sequence[EndLabel] = ()
        self._placed: list[PlacedLabel] | None = None
        self._bounds = QRectF(plot.view.rect())
        self.setParentItem(plot.view)
        self.setZValue(100)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        plot.view.sigRangeChanged.connect(self._outdate)
        plot.view.sigResized.connect(self._outdate)

    def set_labels(self, labels: Sequence[EndLabel]) -> None:
        """The first ones get the best places, and are the last to be left out."""
        self._labels = labels
        self._outdate()

    @property
    def placed(self) -> list[PlacedLabel]:
        if self._placed is None:
            self._placed = self._place()
        return self._placed

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for placed in self.placed:
            _paint_leader(painter, placed)
        for placed in self.placed:
            self._paint_words(painter, placed)

    def _paint_words(self, painter: QPainter, placed: PlacedLabel) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._backing)
        painter.drawRoundedRect(placed.box, _PADDING, _PADDING)
        painter.setPen(QColor(placed.label.colour))
        left, baseline = placed.box.left() + _PADDING, placed.box.top() + self._bold_metrics.ascent()
        for bold, plain in placed.lines:
            painter.setFont(self._bold)
            painter.drawText(QPointF(left, baseline), bold)
            painter.setFont(self._plain)
            painter.drawText(QPointF(left + self._bold_metrics.horizontalAdvance(bold), baseline), plain)
            baseline += self._bold_metrics.height()

    def _outdate(self) -> None:
        self.prepareGeometryChange()
        self._bounds = QRectF(self._plot_view.rect())
        self._placed = None
        self.update()

    def _place(self) -> list[PlacedLabel]:
        room = self.boundingRect().size()
        curves = {label: points for label in self._labels if len(points := self._pixels_in_view(label, room))}
        if not curves:
            return []
        space = _Space(room, [points for label, points in curves.items() if not label.is_level])
        placed = []
        for label, lines in self._wordings(list(curves), room).items():
            end = QPointF(*curves[label][-1])
            if label.is_level:
                if box := space.take_along(self._size(lines), end.y()):
                    placed.append(PlacedLabel(label, box, box.center(), lines))
            elif box := space.take(self._size(lines), end):
                placed.append(PlacedLabel(label, box, end, lines))
        return placed

    def _pixels_in_view(self, label: EndLabel, room: QSizeF) -> Array:
        """Points along the curve, about a cell apart."""
        (left, right), (bottom, top) = self._plot_view.viewRange()
        corner = np.array([room.width(), room.height()])
        points = corner * np.column_stack([(label.xs - left) / (right - left), (top - label.ys) / (top - bottom)])
        points = points[np.isfinite(points).all(axis=1)]
        if not len(points):
            return points
        lengths = np.append(0, np.cumsum(np.hypot(*np.diff(points, axis=0).T)))
        along = np.linspace(0, lengths[-1], int(min(lengths[-1] / _CELL + 2, _MOST_CURVE_POINTS)))
        points = np.column_stack([np.interp(along, lengths, values) for values in points.T])
        return np.asarray(points[((points >= 0) & (points <= corner)).all(axis=1)])

    def _wordings(self, labels: list[EndLabel], room: QSizeF) -> dict[EndLabel, list[tuple[str, str]]]:
        """As much as leaves the plot calm."""
        area = room.width() * room.height()
        whole = {label: self._lines(label.name, label.details, room) for label in labels}
        most_covered = _MOST_COVERED_IF_SMALL if room.height() < _SMALL_HEIGHT else _MOST_COVERED
        if sum(map(self._area, whole.values())) <= most_covered * area:
            return whole
        names = {}
        allowed = _MOST_COVERED_BY_NAMES * area
        for label in labels:
            lines = self._lines(label.name, "", room)
            allowed -= self._area(lines)
            if lines and allowed >= 0:
                names[label] = lines
        return names

    def _lines(self, name: str, details: str, room: QSizeF) -> list[tuple[str, str]]:
        if name and details:
            line = [(name, tr(", ") + details)]
            if self._size(line).width() <= _WIDEST_LINE * room.width():
                return line
        width = int(min(room.width() - 2 * (_PADDING + _CELL), _WIDEST_WORDS))
        return [
            *((words, "") for words in wrapped(name, self._bold_metrics, width)),
            *(("", words) for words in wrapped(details, self._plain_metrics, width)),
        ]

    def _size(self, lines: list[tuple[str, str]]) -> QSizeF:
        widths = (
            self._bold_metrics.horizontalAdvance(bold) + self._plain_metrics.horizontalAdvance(plain)
            for bold, plain in lines
        )
        return QSizeF(max(widths, default=0) + 2 * _PADDING, len(lines) * self._bold_metrics.height())

    def _area(self, lines: list[tuple[str, str]]) -> float:
        size = self._size(lines)
        return size.width() * size.height()


class _Space:
    """A grid over the plot, which knows where the curves run and where labels stand."""

    def __init__(self, room: QSizeF, curves: Sequence[Array]) -> None:
        shape = int(room.height() // _CELL) + 1, int(room.width() // _CELL) + 1
        self._ink = np.zeros(shape)
        self._boxes: list[QRectF] = []
        self._ends = np.array([points[-1] for points in curves]).reshape(-1, 2)
        for points in curves:
            self._mark(points, 1)
        for column, line in (self._ends // _CELL).astype(int):
            self._ink[max(line - 1, 0) : line + 2, max(column - 1, 0) : column + 2] = _COST_OF_HIDING_AN_END

    def take(self, size: QSizeF, end: QPointF) -> QRectF | None:
        """The best free place for a label of this size, if there is any."""
        xs, ys, covered = self._places(size)
        distance = _distances(xs, ys, size, end.x(), end.y())
        off_centre = np.abs(xs - end.x()) + np.abs(ys - end.y())
        cost = np.abs(distance - _GAP) + _COST_OF_COVERING * covered + _COST_OF_OFF_CENTRE * off_centre
        too_near = np.minimum(distance, _AMBIGUOUS_WITHIN)
        for x, y in self._ends:
            lines = _within(ys[:, 0], y, size.height() / 2 + _AMBIGUOUS_WITHIN)
            is_nearer = _distances(xs, ys[lines], size, x, y) < too_near[lines]
            cost[lines] += _COST_OF_AMBIGUITY * is_nearer
        box = self._take_cheapest(cost, size)
        if box:
            joint = _nearest_point(box, end)
            self._mark(np.linspace((end.x(), end.y()), (joint.x(), joint.y())), 2)
        return box

    def take_along(self, size: QSizeF, level: float) -> QRectF | None:
        """A clear place just above or below a level line, as far left as may be."""
        xs, ys, covered = self._places(size)
        gap = np.abs(ys - level) - size.height() / 2
        return self._take_cheapest(
            np.where((gap > 0) & (gap <= _GAP) & (covered == 0), xs - _PREFERENCE_FOR_BELOW * ys, np.inf), size
        )

    def _places(self, size: QSizeF) -> tuple[Array, Array, Array]:
        """The centres that a label may have, and how much ink it covers at each: infinitely much on another label."""
        width, height = size.width(), size.height()
        covered = _window_sums(self._ink[:-1, :-1], math.ceil(height / _CELL), math.ceil(width / _CELL))
        xs = _CELL * np.arange(covered.shape[1]) + width / 2
        ys = _CELL * np.arange(covered.shape[0]) + height / 2
        for box in self._boxes:
            lines = _within(ys, box.center().y(), (box.height() + height) / 2)
            columns = _within(xs, box.center().x(), (box.width() + width) / 2 + _PADDING)
            covered[lines, columns] = np.inf
        return xs[None, :], ys[:, None], covered

    def _take_cheapest(self, cost: Array, size: QSizeF) -> QRectF | None:
        if np.isinf(cost.min(initial=np.inf)):
            return None
        line, column = np.unravel_index(cost.argmin(), cost.shape)
        self._boxes.append(QRectF(QPointF(_CELL * int(column), _CELL * int(line)), size))
        return self._boxes[-1]

    def _mark(self, points: Array, weight: float) -> None:
        columns, lines = (points // _CELL).astype(int).T
        self._ink[lines, columns] = np.maximum(self._ink[lines, columns], weight)


def _within(rising: Array, centre: float, reach: float) -> slice:
    return slice(bisect_right(rising, centre - reach), bisect_left(rising, centre + reach))


def _distances(xs: Array, ys: Array, size: QSizeF, x: float, y: float) -> Array:
    """From a point to the edge of a box of this size, for each centre that the box may have."""
    across = np.maximum(np.abs(xs - x) - size.width() / 2, 0)
    up = np.maximum(np.abs(ys - y) - size.height() / 2, 0)
    return np.asarray(np.sqrt(across**2 + up**2))


def _window_sums(values: Array, lines: int, columns: int) -> Array:
    """The sum under a window of this size, for each place of its top left corner."""
    totals = np.pad(values.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    bands = totals[lines:] - totals[:-lines]
    return np.asarray(bands[:, columns:] - bands[:, :-columns])


def _nearest_point(box: QRectF, point: QPointF) -> QPointF:
    return QPointF(min(max(point.x(), box.left()), box.right()), min(max(point.y(), box.top()), box.bottom()))


def _paint_leader(painter: QPainter, placed: PlacedLabel) -> None:
    joint = _nearest_point(placed.box, placed.end)
    if np.hypot(joint.x() - placed.end.x(), joint.y() - placed.end.y()) > _LEADER_FROM:
        colour = QColor(placed.label.colour)
        colour.setAlphaF(0.55)
        painter.setPen(QPen(colour, 0.8))
        painter.drawLine(placed.end, joint)

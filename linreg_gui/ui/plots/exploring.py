"""A column's distribution, and the map of correlations."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QApplication

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.sample.exploring import Glance
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Plot, replayed
from linreg_gui.ui.plots.chances import ShareMarks
from linreg_gui.wording.charts.relation import AnswerShares
from linreg_gui.wording.notation import Notation, notation_of

# Of 255. The numbers stay readable on it.
_DEEPEST_TINT, _SMALLEST_POINTS = 170, 7
# Of more columns than these, the names have no room along the bottom.
_MOST_NAMED_ACROSS, _WIDEST_NAMES = 8, 190


class HistogramPlot(Plot):
    default_name = later("Distribution")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.bars = self.put(
            pg.BarGraphItem(x0=[0], x1=[1], height=[0], brush=self.colours.accent, pen=self.pen(self.colours.base))
        )
        self.axes["left"].counts = True
        self.axes["left"].lowest = 0

    @replayed
    def show_glance(self, glance: Glance) -> None:
        counts = glance.counts if len(glance.counts) else np.zeros(1)
        edges = glance.edges if len(glance.edges) else np.arange(len(counts) + 1) - 0.5
        self.bars.setOpts(x0=edges[:-1], x1=edges[1:], height=counts)
        self.axes["bottom"].set_notation(notation_of(glance.column))
        self.axes["bottom"].set_names(glance.levels)
        self.name_axes(glance.column.name, tr("Rows"))
        self.set_home((edges[0], edges[-1]), (0, max(counts.max(), 1)))


class AnswerSharesPlot(Plot):
    default_name = later("Observed share, with its 95% interval")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.shares = ShareMarks(self)

    @replayed
    def show_shares(self, answers: AnswerShares) -> None:
        along, shares = answers.along, answers.shares
        self.set_notation(notation_of(along.column), Notation.PERCENTAGES)
        self.axes["bottom"].set_names(along.levels)
        self.name_axes(along.column.name, answers.name)
        self.shares.show(shares, self.colours.accent)
        room = 0.5 if along.levels or len(shares.places) == 1 else 0
        self.set_home((shares.places.min() - room, shares.places.max() + room), (0, shares.interval[1].max()))


def _tints(correlations: Array, colours: Theme) -> Any:
    """A pixel for each: the sign gives its colour, and the size its opacity."""
    known = np.nan_to_num(correlations)
    blue, orange = QColor(colours.runs[0]).getRgb(), QColor(colours.runs[3]).getRgb()
    picture = np.array([orange, blue], dtype=np.uint8)[np.where(known > 0, 1, 0)]
    picture[..., 3] = _DEEPEST_TINT * np.abs(known)
    return picture


class _CellNumbers(pg.GraphicsObject):
    """One item for all, which writes them only where the cells are large enough."""

    def __init__(self, colours: Theme) -> None:
        super().__init__()
        self._ink = QColor(colours.text)
        self.texts: dict[tuple[int, int], str] = {}
        self._count = 0

    def show_numbers(self, correlations: Array) -> None:
        self.prepareGeometryChange()
        self._count = len(correlations)
        self.texts = {
            (down, across): numerals.fixed(round(r, 2) or 0.0, 2, grouped=False).replace("-", "−")
            for down, line in enumerate(correlations.tolist())
            for across, r in enumerate(line)
            if math.isfinite(r)
        }
        self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(-0.5, 0.5 - self._count, self._count, self._count)

    def font_for(self, cell: QSizeF) -> QFont | None:
        """The largest in which every number fits."""
        font, longest = QApplication.font(), max(self.texts.values(), key=len, default="")
        for points in range(font.pointSize(), _SMALLEST_POINTS - 1, -1):
            font.setPointSize(points)
            metrics = QFontMetrics(font)
            if metrics.horizontalAdvance(longest) + 2 <= cell.width() and metrics.ascent() <= cell.height():
                return font
        return None

    def paint(self, painter: QPainter, *_: object) -> None:
        to_pixels = painter.transform()
        if (font := self.font_for(to_pixels.mapRect(QRectF(0, 0, 1, 1)).size())) is None:
            return
        painter.resetTransform()
        painter.setFont(font)
        painter.setPen(self._ink)
        for (down, across), text in self.texts.items():
            cell = to_pixels.mapRect(QRectF(across - 0.5, -down - 0.5, 1, 1))
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


class CorrelationMap(Plot):
    default_name = later("Correlations: blue together, orange opposite")
    column_clicked = Signal(int)

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self._image = self.put(pg.ImageItem())
        self.numbers = self.put(_CellNumbers(self.colours))
        self._add_scale()
        self._correlations = np.empty((0, 0))
        self._names: Sequence[str] = ()
        self.scene().sigMouseMoved.connect(self._read_out)
        self.scene().sigMouseClicked.connect(self._pick)

    @replayed
    def show_map(self, names: Sequence[str], correlations: Any) -> None:
        count = len(names)
        self._names = names
        self._correlations = correlations.reshape(count, count)
        self._image.setVisible(bool(count))
        if count:
            self._image.setImage(_tints(self._correlations[::-1], self.colours), autoLevels=False)
            self._image.setRect(QRectF(-0.5, 0.5 - count, count, count))
        self.numbers.show_numbers(self._correlations)
        self._name_columns(names)
        self.set_home((-0.5, count - 0.5), (0.5 - count, 0.5))

    def _name_columns(self, names: Sequence[str]) -> None:
        """Many are numbered, as in a paper's table."""
        if len(names) > _MOST_NAMED_ACROSS:
            self.axes["bottom"].setTicks([[(place, str(place + 1)) for place in range(len(names))]])
            names = [f"{place}. {name}" for place, name in enumerate(names, 1)]
        else:
            self.axes["bottom"].setTicks(None)
        for axis in self.axes.values():
            axis.set_names(names)
        widest = max(map(self.fontMetrics().horizontalAdvance, names), default=0)
        self.axes["left"].setWidth(min(widest + 14, _WIDEST_NAMES))

    def _add_scale(self) -> None:
        ends_and_middle = _tints(np.array([-1, -1e-9, 1e-9, 1]), self.colours)
        colour_map = pg.ColorMap([0, 0.5, 0.5, 1], ends_and_middle)
        self.colour_scale = pg.ColorBarItem(values=(-1, 1), width=12, colorMap=colour_map, interactive=False)
        axis = self.colour_scale.axis
        axis.setPen(self.colours.border)
        axis.setTextPen(self.colours.muted)
        axis.setTicks([[(r, numerals.rounded(r)) for r in (-1, -0.5, 0, 0.5, 1)]])
        self.getPlotItem().layout.addItem(self.colour_scale, 2, 5)

    def leaveEvent(self, event: Any) -> None:
        self.set_heading(self.accessibleName())
        super().leaveEvent(event)

    def _pair_at(self, place: QPointF) -> tuple[int, int] | None:
        at = self.view.mapSceneToView(place)
        pair = round(-at.y()), round(at.x())
        return pair if all(0 <= position < len(self._names) for position in pair) else None

    def _read_out(self, place: QPointF) -> None:
        if pair := self._pair_at(place):
            first, second = (self._names[position] for position in pair)
            self.set_heading(f"r = {numerals.rounded(self._correlations[pair], 2)}: {first}, {second}")

    def _pick(self, event: Any) -> None:
        if pair := self._pair_at(event.scenePos()):
            self.column_clicked.emit(pair[0] or pair[1])

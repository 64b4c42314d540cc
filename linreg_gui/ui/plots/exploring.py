"""A column's distribution, and the map of correlations."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.sample.exploring import Glance
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Plot, replayed
from linreg_gui.wording.notation import notation_of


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


class CorrelationMap(Plot):
    default_name = later("Correlations: blue together, orange opposite")
    column_clicked = Signal(int)

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self._image = self.put(pg.ImageItem())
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
            self._image.setImage(self._picture(), autoLevels=False)
            self._image.setRect(QRectF(-0.5, 0.5 - count, count, count))
        for axis in self.axes.values():
            axis.set_names(names)
        widest = max(map(self.fontMetrics().horizontalAdvance, names), default=0)
        self.axes["left"].setWidth(min(widest + 14, 110))
        self.set_home((-0.5, count - 0.5), (0.5 - count, 0.5))

    def _picture(self) -> Any:
        """A pixel for each pair, from the bottom up: the sign gives its colour, and the size its opacity."""
        correlations = np.nan_to_num(self._correlations)[::-1]
        blue = QColor(self.colours.runs[0]).getRgb()
        orange = QColor(self.colours.runs[3]).getRgb()
        picture = np.array([orange, blue], dtype=np.uint8)[np.where(correlations > 0, 1, 0)]
        picture[..., 3] = 255 * np.abs(correlations)
        return picture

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

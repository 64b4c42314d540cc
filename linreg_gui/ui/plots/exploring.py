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
        self.axes["left"].counts, self.axes["left"].lowest = True, 0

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
        self._image, self._values = self.put(pg.ImageItem()), np.empty((0, 0))
        self._names: Sequence[str] = ()
        self.scene().sigMouseMoved.connect(self._read_out)
        self.scene().sigMouseClicked.connect(self._pick)

    @replayed
    def show_map(self, names: Sequence[str], values: Any) -> None:
        self._names, self._values, count = names, values.reshape(len(names), len(names)), len(names)
        self._image.setVisible(bool(count))
        if count:
            known = np.nan_to_num(self._values)[::-1]
            tints = np.array([QColor(self.colours.runs[at]).getRgb() for at in (3, 0)], dtype=np.uint8)
            picture = tints[(known > 0).astype(int)]
            picture[..., 3] = 255 * np.abs(known)
            self._image.setImage(picture, autoLevels=False)
            self._image.setRect(QRectF(-0.5, 0.5 - count, count, count))
        for axis in self.axes.values():
            axis.set_names(names)
        self.axes["left"].setWidth(min(max(map(self.fontMetrics().horizontalAdvance, names), default=0) + 14, 110))
        self.set_home((-0.5, count - 0.5), (0.5 - count, 0.5))

    def leaveEvent(self, event: Any) -> None:
        self.set_heading(self.accessibleName())
        super().leaveEvent(event)

    def _pair_at(self, place: QPointF) -> tuple[int, int] | None:
        at = self.view.mapSceneToView(place)
        pair = round(-at.y()), round(at.x())
        return pair if all(0 <= one < len(self._names) for one in pair) else None

    def _read_out(self, place: QPointF) -> None:
        if pair := self._pair_at(place):
            self.set_heading(
                f"r = {numerals.rounded(self._values[pair], 2)}: {self._names[pair[0]]}, {self._names[pair[1]]}"
            )

    def _pick(self, event: Any) -> None:
        if pair := self._pair_at(event.scenePos()):
            self.column_clicked.emit(pair[0] or pair[1])

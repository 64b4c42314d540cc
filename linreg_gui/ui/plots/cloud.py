"""Rows as points: dots when they are few, a density picture when they are many."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent
from PySide6.QtWidgets import QToolTip

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.text import tip
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot
from linreg_gui.wording.charts.base import bin_of

MOST_DOTS = 2000
_BIN_PIXELS = 3
_REACH_PIXELS = 10


class CloudPlot(Plot):
    row_clicked = Signal(object)

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.xs: Array = np.empty(0)
        self.ys: Array = np.empty(0)
        self.rows = np.empty(0, dtype=np.intp)
        self.row_name: Callable[[int], str] = str
        self._colour, self._focused = "", -1
        self._density, self._density_is_stale = self.put(pg.ImageItem()), False
        self._dots = self.put(pg.ScatterPlotItem(pen=None, size=6))
        self.ring = self.put(pg.ScatterPlotItem(pen=self.pen(self.colours.bad, 2), brush=None, size=14))
        self.ring.setZValue(10)
        self.view.sigRangeChanged.connect(self._outdate_density)
        self.view.sigResized.connect(self._outdate_density)
        self.scene().sigPrepareForPaint.connect(self._update_density)
        self.scene().sigMouseClicked.connect(self._pick)

    def set_points(self, xs: Array, ys: Array, rows: Rows, colour: str, drawn: Rows | None = None) -> None:
        """`rows` are the points' rows in the table; `drawn` is from `worth_drawing`."""
        self._drawn = (xs, ys) if drawn is None else (xs[drawn], ys[drawn])
        self.xs, self.ys, self.rows = xs, ys, rows
        if colour != self._colour:
            self._colour, tinted = colour, QColor(colour)
            tinted.setAlpha(150)
            self._dots.setBrush(tinted)
        few = len(xs) <= MOST_DOTS
        self._dots.setVisible(few)
        self._density.setVisible(not few)
        if few:
            drawable = (np.abs(xs) < 1e150) & (np.abs(ys) < 1e150)
            self._dots.setData(xs[drawable], ys[drawable], size=6 if len(xs) < 400 else 4)
        self._outdate_density()
        self.focus_row(self._focused)

    def legend_entries(self) -> Legend:
        return [(pg.ScatterPlotItem(pen=None, size=6, brush=self._colour or None), tr("One row each"))]

    def frame_points(self, with_zero: bool, also: tuple[Array, Array]) -> None:
        x, y = (
            (
                min(np.fmin.reduce(v, initial=np.inf) for v in both),
                max(np.fmax.reduce(v, initial=-np.inf) for v in both),
            )
            for both in zip((self.xs, self.ys), also, strict=True)
        )
        self.set_home(x, (min(y[0], 0), max(y[1], 0)) if with_zero else y)

    def focus_row(self, row: int | None) -> None:
        self._focused = -1 if row is None else row
        places = np.flatnonzero(self.rows == row) if self._focused >= 0 else np.empty(0, dtype=int)
        places = places[np.isfinite(self.xs[places] + self.ys[places])]
        self.ring.setData(self.xs[places], self.ys[places])

    def _outdate_density(self) -> None:
        self._density_is_stale = len(self.xs) > MOST_DOTS
        self._density.update()

    def _update_density(self) -> None:
        if not self._density_is_stale:
            return
        self._density_is_stale = False
        (left, right), (bottom, top) = self.view.viewRange()
        width, height = (max(int(size / _BIN_PIXELS), 2) for size in (self.view.width(), self.view.height()))
        # A border of bins catches what is out of view.
        across, up = bin_of(self._drawn[0], left, right, width), bin_of(self._drawn[1], bottom, top, height)
        counts = np.bincount(up * (width + 2) + across, minlength=(height + 2) * (width + 2))
        inside = counts.reshape(height + 2, width + 2)[1:-1, 1:-1]
        picture = np.empty((height, width, 4), dtype=np.uint8)
        picture[..., :3] = QColor(self._colour).getRgb()[:3]  # type: ignore[index]
        picture[..., 3] = (inside > 0) * (70 + 185 * np.log(np.maximum(inside, 1)) / np.log(max(inside.max(), 2)))
        self._density.setImage(picture, autoLevels=False)
        self._density.setRect(QRectF(left, bottom, right - left, top - bottom))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (row := self._row_at(self.mapToScene(event.pos()))) is not None:
            QToolTip.showText(event.globalPos(), tip(self.row_name(row)), self)
            return True
        return bool(super().viewportEvent(event))

    def _pick(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (row := self._row_at(event.scenePos())) is not None:
            self.row_clicked.emit(row)

    def _row_at(self, place: QPointF) -> int | None:
        at, (pixel_x, pixel_y) = self.view.mapSceneToView(place), self.view.viewPixelSize()
        with np.errstate(all="ignore"):
            distance = np.fmin(((self.xs - at.x()) / pixel_x) ** 2 + ((self.ys - at.y()) / pixel_y) ** 2, np.inf)
        return int(self.rows[distance.argmin()]) if distance.min(initial=np.inf) <= _REACH_PIXELS**2 else None

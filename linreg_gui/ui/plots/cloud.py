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
from linreg_gui.ui.plots.base import Legend, Plot, Span
from linreg_gui.wording.charts.base import bin_of, decisive_name

MOST_DOTS = 2000
_BIN_PIXELS = 3
_REACH_PIXELS = 10
_SMALL_DOTS_FROM = 400
# The square of a larger value is beyond the range of floats.
_LARGEST_DRAWN = 1e150
# A bin with a single row must still be seen.
_FAINTEST_ALPHA = 70
_MARK_PIXELS = 12


class CloudPlot(Plot):
    row_clicked = Signal(object)

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.xs: Array = np.empty(0)
        self.ys: Array = np.empty(0)
        self.rows = np.empty(0, dtype=np.intp)
        self.row_name: Callable[[int], str] = str
        self._colour = ""
        self._focused: int | None = None
        self._density = self.put(pg.ImageItem())
        self._density_is_stale = False
        self._dots = self.put(pg.ScatterPlotItem(pen=None, size=6))
        self._decisive_rows = np.empty(0, dtype=np.intp)
        self.marks = self.put(self._new_marks())
        self.marks.setZValue(9)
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
            self._colour = colour
            tinted = QColor(colour)
            tinted.setAlpha(150)
            self._dots.setBrush(tinted)
        few = len(xs) <= MOST_DOTS
        self._dots.setVisible(few)
        self._density.setVisible(not few)
        if few:
            drawable = (np.abs(xs) < _LARGEST_DRAWN) & (np.abs(ys) < _LARGEST_DRAWN)
            self._dots.setData(xs[drawable], ys[drawable], size=6 if len(xs) < _SMALL_DOTS_FROM else 4)
        self._outdate_density()
        self.focus_row(self._focused)
        self.mark_decisive(self._decisive_rows)

    def mark_decisive(self, rows: Rows) -> None:
        """Rows that lie alone would otherwise be the faintest points of a density picture."""
        self._decisive_rows = rows
        places = np.flatnonzero(np.isin(self.rows, rows))
        places = places[(np.abs(self.xs[places]) < _LARGEST_DRAWN) & (np.abs(self.ys[places]) < _LARGEST_DRAWN)]
        self.marks.setData(self.xs[places], self.ys[places])

    def _new_marks(self) -> pg.ScatterPlotItem:
        """A shape of their own tells them apart without colour."""
        return pg.ScatterPlotItem(
            pen=self.pen(self.colours.text), brush=self.colours.bad, symbol="d", size=_MARK_PIXELS
        )

    def legend_entries(self) -> Legend:
        entries = [(pg.ScatterPlotItem(pen=None, size=6, brush=self._colour or None), tr("One row each"))]
        if len(self.marks.data):
            entries.append((self._new_marks(), decisive_name()))
        return entries

    def frame_points(self, with_zero: bool, also: tuple[Array, Array]) -> None:
        other_xs, other_ys = also
        bottom, top = _span_of(self.ys, other_ys)
        if with_zero:
            bottom, top = min(bottom, 0), max(top, 0)
        self.set_home(_span_of(self.xs, other_xs), (bottom, top))

    def focus_row(self, row: int | None) -> None:
        self._focused = row
        places = np.empty(0, dtype=int) if row is None else np.flatnonzero(self.rows == row)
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
        xs, ys = self._drawn
        across = bin_of(xs, left, right, width)
        up = bin_of(ys, bottom, top, height)
        counts = np.bincount(up * (width + 2) + across, minlength=(height + 2) * (width + 2))
        inside = counts.reshape(height + 2, width + 2)[1:-1, 1:-1]
        picture = np.empty((height, width, 4), dtype=np.uint8)
        picture[..., :3] = QColor(self._colour).getRgb()[:3]  # type: ignore[index]
        picture[..., 3] = _opacities(inside)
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

    def _row_at(self, position: QPointF) -> int | None:
        distances = self.squared_pixel_distances(self.xs, self.ys, position)
        if distances.min(initial=np.inf) > _REACH_PIXELS**2:
            return None
        return int(self.rows[distances.argmin()])


def _span_of(*arrays: Array) -> Span:
    """Missing values are passed over."""
    low = min(np.fmin.reduce(values, initial=np.inf) for values in arrays)
    high = max(np.fmax.reduce(values, initial=-np.inf) for values in arrays)
    return low, high


def _opacities(counts: Rows) -> Array:
    """By the logarithm of each bin's count. An empty bin is clear."""
    above_faintest = (255 - _FAINTEST_ALPHA) * np.log(np.maximum(counts, 1)) / np.log(max(counts.max(), 2))
    return np.where(counts > 0, _FAINTEST_ALPHA + above_faintest, 0)

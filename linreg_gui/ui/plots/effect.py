"""One column's effect with its band, over the adjusted data."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QShowEvent, QWheelEvent

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.ui.kit.stage import stage_of
from linreg_gui.ui.kit.text import tip
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed
from linreg_gui.wording.charts.base import decisive_name
from linreg_gui.wording.charts.effect import Effect, span_of
from linreg_gui.wording.notation import UNITS

# Of more points than these, each is small and faint.
_FEW_POINTS = 150
_BAND_ALPHA, _LEVEL_ROOM = 70, 0.4
# In pixels: all rows have the same, so that their pictures line up.
_ROW_AXIS_WIDTH, _ROW_TOOLS_WIDTH = 62, 58


class EffectPlot(Plot):
    default_name = later("Effect")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.effect: Effect | None = None
        accent, tint = self.colours.accent, QColor(self.colours.accent)
        tint.setAlpha(_BAND_ALPHA)
        self.points = self.put(pg.ScatterPlotItem(pen=None))
        self._beyond = self.put(pg.ScatterPlotItem(pen=None, size=6, brush=self.colours.muted))
        self._flat = self.guide(0)
        self.band = self.put(pg.PlotCurveItem(pen=pg.mkPen(None), brush=tint, fillLevel="enclosed"))
        self.bars = self.put(pg.PlotCurveItem(pen=self.pen(accent, 2.5)))
        self.line = self.put(pg.PlotCurveItem(pen=self.pen(accent, 2)))
        self.levels = self.put(pg.ScatterPlotItem(size=9, pen=self.pen(self.colours.base), brush=accent))
        self.marks = self.put(pg.ScatterPlotItem(size=10, symbol="d", pen=None, brush=self.colours.bad))
        self.scene().sigMouseMoved.connect(self._read_out)

    @replayed
    def show_effect(self, effect: Effect) -> None:
        self.effect, curve = effect, effect.curve
        self._show_curve(effect)
        self._flat.setValue(curve.flat)
        self.set_notation(*effect.notations)
        self.axes["bottom"].set_names(effect.levels)
        self._name_axes(effect)
        span = self._span(effect)
        self._show_points(effect, *span)
        room = _LEVEL_ROOM if effect.levels else 0
        self.set_home((curve.xs[0] - room, curve.xs[-1] + room), span)

    def legend_entries(self) -> Legend:
        if (effect := self.effect) is None:
            return []
        entries = [(self.levels if effect.levels else self.line, tr("Effect"))]
        if effect.has_band:
            swatch = pg.PlotCurveItem(pen=self.pen(self.colours.accent, 8, alpha=_BAND_ALPHA))
            entries.append((self.bars if effect.levels else swatch, tr("95% interval of the effect")))
        if len(effect.curve.points.xs):
            entries.append((self.points, effect.points_name))
        if effect.is_decisive.any():
            entries.append((self.marks, decisive_name()))
        return entries

    def _name_axes(self, effect: Effect) -> None:
        self.name_axes(effect.x_name, effect.y_name)

    def _span(self, effect: Effect) -> tuple[float, float]:
        return effect.span or span_of([effect])

    def _show_curve(self, effect: Effect) -> None:
        curve = effect.curve
        is_known, has_ends = np.isfinite(curve.ys), np.isfinite(curve.ys + curve.lows + curve.highs)
        xs, lows, highs = curve.xs[has_ends], curve.lows[has_ends], curve.highs[has_ends]
        if effect.levels:
            self.levels.setData(curve.xs[is_known], curve.ys[is_known])
            self.bars.setData(np.repeat(xs, 2), np.column_stack([lows, highs]).ravel(), connect="pairs")
        else:
            self.line.setData(curve.xs[is_known], curve.ys[is_known])
            self.band.setData(np.concatenate([xs, xs[::-1]]), np.concatenate([lows, highs[::-1]]))
        for item in (self.levels, self.bars):
            item.setVisible(bool(effect.levels))
        for item in (self.line, self.band):
            item.setVisible(not effect.levels)

    def _show_points(self, effect: Effect, low: float, high: float) -> None:
        """One that lies beyond the scale is an arrowhead at its edge."""
        xs, ys = effect.curve.points.xs, effect.curve.points.ys
        is_within, is_beyond = (low <= ys) & (ys <= high), (ys < low) | (ys > high)
        arrowheads = np.where(ys > high, "t1", "t")
        are_few, grey = len(xs) <= _FEW_POINTS, QColor(self.colours.muted)
        grey.setAlpha(170 if are_few else 80)
        self.points.setSize(6 if are_few else 4)
        self.points.setBrush(grey)
        self.points.setData(xs[is_within], ys[is_within])
        heights, marked = np.clip(ys, low, high), effect.is_decisive
        self._beyond.setData(xs[is_beyond], heights[is_beyond], symbol=arrowheads[is_beyond].tolist())
        self.marks.setData(xs[marked], heights[marked], symbol=np.where(is_beyond, arrowheads, "d")[marked].tolist())

    def _read_out(self, place: QPointF) -> None:
        """The curve's values nearest to the pointer, which also names a level whose label has no room."""
        if (effect := self.effect) is None:
            return
        curve, (x_unit, y_unit) = effect.curve, (UNITS[notation] for notation in effect.notations)
        at = int(np.abs(curve.xs - self.view.mapSceneToView(place).x()).argmin())
        where = effect.levels[at] if effect.levels else x_unit.rounded(float(curve.xs[at]), 4)
        value, low, high = (y_unit.rounded(float(ys[at]), 4) for ys in (curve.ys, curve.lows, curve.highs))
        if not np.isfinite(curve.ys[at]):
            value = numerals.ABSENT
        elif np.isfinite(curve.lows[at]):
            value = tr("{value} (95%: {low} to {high})", value=value, low=low, high=high)
        pairs = (effect.x_name, where), (effect.y_name, value)
        self.setToolTip(tip("\n".join(tr("{name}: {value}", name=name, value=text) for name, text in pairs)))


class RowEffectPlot(EffectPlot):
    """In a row of a list it is bare, and the wheel scrolls the list. Enlarged, it has its words and its own scale."""

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        self._is_in_a_row = colours is None
        super().__init__(name, colours)
        self.setMinimumHeight(60)

    def showEvent(self, event: QShowEvent) -> None:
        stage = stage_of(self)
        is_in_a_row = stage is not None and stage.enlarged is not self
        if is_in_a_row != self._is_in_a_row:
            self._is_in_a_row = is_in_a_row
            if self.effect:
                self.show_effect(self.effect)
            self._fit_words()
        super().showEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._is_in_a_row and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        else:
            super().wheelEvent(event)

    def _name_axes(self, effect: Effect) -> None:
        self.axes["left"].setWidth(_ROW_AXIS_WIDTH if self._is_in_a_row else None)
        if self._is_in_a_row:
            self.name_axes("" if effect.x_name == effect.name else effect.x_name, "")
        else:
            super()._name_axes(effect)

    def _span(self, effect: Effect) -> tuple[float, float]:
        return super()._span(effect) if self._is_in_a_row else span_of([effect])

    def _fit_heading(self) -> None:
        if self._is_in_a_row:
            self._heading_item.setText("")
            self.getPlotItem().layout.setContentsMargins(2, 6, _ROW_TOOLS_WIDTH, 2)
        else:
            super()._fit_heading()

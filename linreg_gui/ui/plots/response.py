"""How the prediction responds to one input: a full plot, and a thumbnail for the form."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.ui.kit.theme import Theme, theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed
from linreg_gui.wording.charts.response import Response
from linreg_gui.wording.notation import notation_of, target_notation
from linreg_gui.wording.predictions import predicted_name


class ResponsePlot(Plot):
    default_name = later("Response curve")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self._band = self.put(pg.PlotCurveItem())
        self.curve = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.accent, 2)))
        self._levels = self.put(pg.ScatterPlotItem(size=8, pen=None, brush=self.colours.accent))
        self._here = self.put(pg.ScatterPlotItem(size=11, pen=self.pen(self.colours.base), brush=self.colours.warning))

    def legend_entries(self) -> Legend:
        line = self.curve if self.curve.isVisible() else self._levels
        return [(line, tr("Prediction")), (self._band, tr("95% interval")), (self._here, tr("Your values"))]

    @replayed
    def show_response(self, response: Response) -> None:
        sample, feature, known = response.sample, response.feature, np.isfinite(response.ys)
        xs, ys = response.xs[known], response.ys[known]
        lows, highs = np.fmin(response.lows[known], ys), np.fmax(response.highs[known], ys)
        if feature.levels:
            self._band.setPen(self.pen(self.colours.accent, 5, alpha=60))
            self._band.setData(np.repeat(xs, 2), np.column_stack([lows, highs]).ravel(), connect="pairs")
        else:
            self._band.setPen(self.pen(self.colours.accent, 1, Qt.PenStyle.DashLine, alpha=150))
            self._band.setData(
                np.concatenate([xs, [np.nan], xs]), np.concatenate([lows, [np.nan], highs]), connect="finite"
            )
        self.curve.setData(xs, ys)
        self._levels.setData(xs, ys)
        self.curve.setVisible(not feature.levels)
        self._levels.setVisible(bool(feature.levels))
        if np.isfinite(response.here).all():
            self._here.setData([response.here[0]], [response.here[1]])
        else:
            self._here.setData([], [])
        self.set_notation(notation_of(feature), target_notation(sample))
        self.axes["bottom"].set_names(feature.levels)
        self.name_axes(feature.name, predicted_name(sample), sample.table.short_names)
        room = 0.5 if feature.levels else 0
        self.set_home(
            (response.xs[0] - room, response.xs[-1] + room), (lows.min(initial=np.inf), highs.max(initial=-np.inf))
        )


class Thumbnail(QWidget):
    """All thumbnails share one vertical scale, so a steeper one is a feature that matters more."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(84, 28)
        self.response: Response | None = None
        self._span = (0.0, 1.0)

    def show_response(self, response: Response | None, span: tuple[float, float]) -> None:
        self.response, self._span = response, span
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(theme().window))
            if (response := self.response) is None:
                return
            points = [
                self._point(response, x, y) for x, y in zip(response.xs, response.ys, strict=True) if np.isfinite(y)
            ]
            painter.setPen(
                QPen(QColor(theme().accent), 4 if response.feature.levels else 1.5, c=Qt.PenCapStyle.RoundCap)
            )
            if response.feature.levels:
                painter.drawPoints(points)
            else:
                painter.drawPolyline(points)
            if np.isfinite(response.here).all():
                painter.setPen(QPen(QColor(theme().warning), 6, c=Qt.PenCapStyle.RoundCap))
                painter.drawPoint(self._point(response, *response.here))

    def _point(self, response: Response, x: float, y: float) -> QPointF:
        across = (x - response.xs[0]) / (np.ptp(response.xs) or 1)
        up = (y - self._span[0]) / (self._span[1] - self._span[0] or 1)
        return QPointF(5 + across * (self.width() - 10), self.height() - 4 - up * (self.height() - 8))

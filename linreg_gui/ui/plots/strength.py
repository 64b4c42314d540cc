"""The coefficients, and the cross-validated error, against a penalty's strength."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPen

from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed
from linreg_gui.wording.charts.strength import StrengthCurves

_TERM_LINES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)


class StrengthPlot(Plot):
    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.curves: list[Any] = []
        self._names: Sequence[str] = ()
        self._in_use = self.guide(90, self.colours.text)
        self.axes["bottom"].logMode = True

    def legend_entries(self) -> Legend:
        return list(zip(self.curves, self._names, strict=False))

    @replayed
    def show_curves(self, chart: StrengthCurves) -> None:
        self.take_away(self.curves)
        xs, curves, self._names = np.log10(chart.strengths), chart.curves, chart.legend
        for at, ys in enumerate(curves[: len(chart.names)]):
            pen = self._term_pen(at) if at < len(self._names) else self.pen(self.colours.muted, alpha=70)
            self.curves.append(self.put(pg.PlotCurveItem(xs, ys, pen=pen)))
        self._in_use.setValue(here := math.log10(chart.in_use))
        self.name_axes(tr("Strength λ (dashed: in use)"), chart.y_name)
        self.set_legend(self.legend_entries())
        self.set_home((min(xs.min(), here), max(xs.max(), here)), (curves.min(), curves.max()))

    def _term_pen(self, place: int) -> QPen:
        """Colours stand for runs, so terms are told apart by their lines."""
        line = _TERM_LINES[place % len(_TERM_LINES)]
        if place < len(_TERM_LINES):
            return self.pen(self.colours.text, 2.5, line)
        return self.pen(self.colours.muted, 1.3, line)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if vars(self).get("curves"):
            self.set_legend(self.legend_entries())

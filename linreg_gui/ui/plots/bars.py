"""Named values on one scale, with or without intervals."""

from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from linreg_gui.analysis.study import Study
from linreg_gui.i18n import tr
from linreg_gui.model.design import Array
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.theme import Theme

_MOST_BARS = 12


@dataclass(frozen=True, eq=False)
class Bars:
    names: list[str]
    values: Array
    lows: Array
    highs: Array
    value_name: str
    guide: float = 0.0
    total: int = 0
    """How many there are, of which the largest are shown."""


def effect_bars(study: Study) -> Bars:
    """Standardised, so that columns in different units can be compared."""
    values, order = study.inference.standardised, _largest(study.inference.standardised)
    margins = np.nan_to_num(study.inference.standardised_margin[order])
    name = tr("Standardised, with 95% interval")
    names = [study.terms.name(at) for at in order]
    return Bars(
        names,
        values[order],
        values[order] - margins,
        values[order] + margins,
        name,
        total=int(np.isfinite(values).sum()),
    )


def vif_bars(study: Study) -> Bars:
    order, values = _largest(study.inference.vif), study.inference.vif
    names = [study.terms.name(at) for at in order]
    return Bars(
        names, values[order], np.zeros(len(order)), values[order], tr("VIF"), 10, int(np.isfinite(values).sum())
    )


def error_bars(study: Study) -> Bars:
    values = np.array([(2 * study.problem.minimum_cost) ** 0.5, study.influence.left_out_rmse])
    known = int(np.isfinite(values).sum())
    return Bars(
        [tr("Fitted rows"), tr("New rows")][:known], values[:known], np.zeros(known), values[:known], tr("RMSE")
    )


def _largest(values: Array) -> list[int]:
    return np.argsort(-np.abs(values))[: min(_MOST_BARS, int(np.isfinite(values).sum()))].tolist()


class BarPlot(Plot):
    def __init__(self, name: str, colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self._guide = self.guide(90)
        self.intervals = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.accent, 2.5), connect="pairs"))
        self.dots = self.put(pg.ScatterPlotItem(size=9, pen=None, brush=self.colours.accent))
        self._note = self.corner_note()

    def show_bars(self, bars: Bars) -> None:
        places = -np.arange(float(len(bars.names)))
        self.intervals.setData(np.column_stack([bars.lows, bars.highs]).ravel(), np.repeat(places, 2), connect="pairs")
        self.dots.setData(bars.values, places)
        self._guide.setValue(bars.guide)
        names = [
            self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, max(int(0.36 * self.width()), 130))
            for name in bars.names
        ]
        self.axes["left"].setTicks([list(zip(places.tolist(), names, strict=True))])
        self.axes["left"].setWidth(max(map(self.fontMetrics().horizontalAdvance, names), default=0) + 14)
        cut = (
            " " + tr("(largest {shown} of {total})", shown=len(names), total=bars.total)
            if bars.total > len(names)
            else ""
        )
        self.name_axes(bars.value_name + cut, "")
        self._note.setText("" if names else tr("The data don't determine these values."))
        self.set_home(
            (bars.lows.min(initial=bars.guide), bars.highs.max(initial=bars.guide)), (0.5 - max(len(names), 1), 0.5)
        )

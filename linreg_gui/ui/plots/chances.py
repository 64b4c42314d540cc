"""Drawing observed shares and the gains curve."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.model.shares import Shares
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed
from linreg_gui.wording.charts.chances import Calibration, Gains, SharesAlong
from linreg_gui.wording.notation import Notation


class ShareMarks:
    """A dot for each band of rows, with its 95% interval."""

    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self.intervals = plot.put(pg.PlotCurveItem(connect="pairs"))
        self.dots = plot.put(pg.ScatterPlotItem(size=9, pen=plot.pen(plot.colours.base)))
        self.dots.setZValue(3)

    def show(self, shares: Shares, colour: str) -> None:
        ends = np.column_stack(shares.interval).ravel()
        self.intervals.setData(
            np.repeat(shares.places, 2), ends, connect="pairs", pen=self._plot.pen(colour, 1.5, alpha=150)
        )
        self.dots.setData(shares.places, shares.shares, brush=colour)

    def clear(self) -> None:
        self.intervals.setData([], [])
        self.dots.setData([], [])

    @property
    def legend_entry(self) -> tuple[Any, str]:
        return self.dots, tr("Observed share, with its 95% interval")


def top_of(shares: Shares) -> float:
    """A rare answer's chances would be lost in a corner of the whole square."""
    return float(min(max(shares.places.max(), shares.interval[1].max()), 1))


class CalibrationPlot(Plot):
    """Observed shares, and a line for those that the model expects."""

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.expected = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.text, 1, Qt.PenStyle.DashLine)))
        self._expected_name = ""
        self._expected_words = self.write("", 0, 0, (1, 1), self.colours.text)
        self.shares = ShareMarks(self)

    def legend_entries(self) -> Legend:
        return [self.shares.legend_entry, (self.expected, self._expected_name)]

    @replayed
    def show_calibration(self, calibration: Calibration) -> None:
        self._expected_name = tr("Predicted equals observed")
        self.expected.setData([0, 1], [0, 1])
        self._name_the_line(top_of(calibration.shares) / 2, top_of(calibration.shares) / 2)
        self._show_shares(calibration.shares, tr("Predicted chance"), Notation.PERCENTAGES)
        self.set_home(*[(0, top_of(calibration.shares))] * 2)

    @replayed
    def show_along(self, along: SharesAlong) -> None:
        places = along.shares.places
        self._expected_name = tr("Predicted chance")
        self.expected.setData(places, along.chances)
        self._show_shares(along.shares, along.name, along.notation, along.levels)
        if len(places):
            self._name_the_line(places[-1], along.chances[-1])
            room = 0.5 if along.levels or len(places) == 1 else 0
            top = max(along.chances.max(), along.shares.interval[1].max())
            self.set_home((places.min() - room, places.max() + room), (0, top))

    def _name_the_line(self, x: float, y: float) -> None:
        self._expected_words.setText(self._expected_name)
        self._expected_words.setPos(x, y)

    def _show_shares(self, shares: Shares, name: str, notation: Notation, levels: tuple[str, ...] = ()) -> None:
        self.set_notation(notation, Notation.PERCENTAGES)
        self.axes["bottom"].set_names(levels)
        self.name_axes(name, tr("Observed share"))
        self.shares.show(shares, self.colours.accent)


class GainsPlot(Plot):
    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        muted = self.colours.muted
        self._random = self.put(pg.PlotCurveItem([0, 1], [0, 1], pen=self.pen(muted, 1, Qt.PenStyle.DashLine)))
        self.write(tr("Picking at random"), 0.62, 0.6, (0, 0), muted)
        self.curve = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.accent, 2.5)))
        self.chosen = self.put(pg.ScatterPlotItem(size=12, pen=self.pen(self.colours.base), brush=self.colours.text))
        self._chosen_words = self.write("", 0, 0, (0, 0), self.colours.text)
        self.set_notation(Notation.PERCENTAGES, Notation.PERCENTAGES)
        self.name_axes(tr("Rows picked, the highest chance first"), tr("Cases found"))
        self.set_home((0, 1), (0, 1))

    def legend_entries(self) -> Legend:
        return [(self.curve, tr("This model")), (self._random, tr("Picking at random"))]

    @replayed
    def show_gains(self, gains: Gains) -> None:
        self.curve.setData(*gains.curve)
        picked, found = gains.chosen
        self.chosen.setData([picked], [found])
        words = tr(
            "{picked} of the rows, {found} of the cases",
            picked=numerals.percent(picked, 2),
            found=numerals.percent(found, 2),
        )
        self._chosen_words.setText(words)
        self._chosen_words.setAnchor((1.05, 1.2) if picked > 0.6 else (-0.05, -0.2))
        self._chosen_words.setPos(picked, found)

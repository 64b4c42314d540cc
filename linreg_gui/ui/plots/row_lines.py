"""One line for each of a few rows, which don't meet in one point."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed
from linreg_gui.wording.lesson.parts import RowLines


class RowLinesPlot(Plot):
    default_name = later("Each row is an equation")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.lines: list[Any] = []
        self._names: Sequence[str] = ()
        self._best = self.put(pg.ScatterPlotItem(symbol="star", size=20, pen=None, brush=self.colours.text))

    def legend_entries(self) -> Legend:
        return [*zip(self.lines, self._names, strict=True), (self._best, tr("Least squares"))]

    @replayed
    def show_lines(self, rows: RowLines) -> None:
        self.take_away(self.lines)
        lengths = np.linalg.norm(rows.normals, axis=1)
        misses = (rows.offsets - rows.normals @ rows.best) / lengths
        reach = 3 * float(np.abs(misses).max(initial=0))
        reach = reach if reach > 1e-9 * np.abs(rows.best).max() else float(np.abs(rows.best).max()) or 1
        for number, (normal, miss) in enumerate(zip(rows.normals / lengths[:, None], misses, strict=True), 1):
            ends = rows.best + miss * normal + np.outer([-3 * reach, 3 * reach], [-normal[1], normal[0]])
            self.lines.append(self.put(pg.PlotCurveItem(*ends.T, pen=self.run_pen(number))))
        self._names = rows.names
        self._best.setData(*rows.best[:, None])
        self.name_axes(*rows.axis_names)
        self.set_legend(self.legend_entries())
        self.set_home(*((centre - reach, centre + reach) for centre in rows.best))

"""One line for each of a few rows, which don't meet in one point."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed
from linreg_gui.wording.lesson.parts import RowLines

# Lines that miss the best point by less than this share of its size meet in it, but for rounding.
_ROUNDING_SHARE = 1e-9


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
        reach = _reach(misses, rows.best)
        for number, (normal, miss) in enumerate(zip(rows.normals / lengths[:, None], misses, strict=True), 1):
            nearest_point = rows.best + miss * normal
            direction = [-normal[1], normal[0]]
            ends = nearest_point + np.outer([-3 * reach, 3 * reach], direction)
            self.lines.append(self.put(pg.PlotCurveItem(*ends.T, pen=self.run_pen(number))))
        self._names = rows.names
        self._best.setData(*rows.best[:, None])
        self.name_axes(*rows.axis_names)
        self.set_legend(self.legend_entries())
        self.set_home(*((centre - reach, centre + reach) for centre in rows.best))


def _reach(misses: Array, best: Array) -> float:
    """How far the view goes to each side of the best point: well past the line that misses it most."""
    reach = 3 * float(np.abs(misses).max(initial=0))
    size = float(np.abs(best).max())
    if reach > _ROUNDING_SHARE * size:
        return reach
    return size or 1

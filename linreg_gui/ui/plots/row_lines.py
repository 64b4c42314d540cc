"""Lines over two coefficients: one for each of a few rows, or that of the equally good answers."""

from itertools import cycle
from typing import Any

import numpy as np
import pyqtgraph as pg

from linreg_gui.base.arrays import Array
from linreg_gui.base.phrases import later
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Plot, replayed
from linreg_gui.wording.lesson.parts import RowLines

# Lines that miss the best point by less than this share of its size meet in it, but for rounding.
_ROUNDING_SHARE = 1e-9
# How far along its line a name stands, as a share of the reach of the view.
_NAME_PLACE = 0.66


class RowLinesPlot(Plot):
    default_name = later("Each row is an equation")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.lines: list[Any] = []
        self.labels: list[Any] = []
        self._best_name = ""
        self._best = self.put(pg.ScatterPlotItem(symbol="star", size=20, pen=None, brush=self.colours.text))

    def legend_entries(self) -> Legend:
        return [(self._best, self._best_name)]

    @replayed
    def show_lines(self, rows: RowLines) -> None:
        self.take_away(self.lines)
        self.take_away(self.labels)
        lengths = np.linalg.norm(rows.normals, axis=1)
        misses = (rows.offsets - rows.normals @ rows.best) / lengths
        reach = _reach(misses, rows.best)
        # Neighbours in direction have their names on opposite sides.
        sides = cycle([1, -1])
        for normal, miss, name in zip(rows.normals / lengths[:, None], misses, rows.names, strict=True):
            nearest_point = rows.best + miss * normal
            direction = next(sides) * np.array([-normal[1], normal[0]])
            ends = nearest_point + np.outer([-3 * reach, 3 * reach], direction)
            # Colours are for runs.
            self.lines.append(self.put(pg.PlotCurveItem(*ends.T, pen=self.pen(self.colours.muted, 1.5))))
            label = self.put(pg.TextItem(name, self.colours.text, anchor=(0.5, 0.5), fill=self.colours.base))
            label.setPos(*(nearest_point + _NAME_PLACE * reach * direction))
            label.setZValue(1)
            self.labels.append(label)
        self._best_name = rows.best_name
        self._best.setZValue(2)
        self.set_heading(rows.title)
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

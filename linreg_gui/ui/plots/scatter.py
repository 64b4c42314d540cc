"""Drawing a `Scatter`."""

import numpy as np

from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, replayed
from linreg_gui.ui.plots.cloud import CloudPlot
from linreg_gui.ui.plots.series import Series
from linreg_gui.wording.charts.base import Scatter


class ScatterPlot(CloudPlot):
    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self._guide, self._line_name = self.guide(0), ""
        self.line = self.put(Series(pen=self.pen(self.colours.runs[3], 1.5)))

    def legend_entries(self) -> Legend:
        entries = list(super().legend_entries())
        if self._line_name:
            entries.append((self.line, self._line_name))
        return entries

    @replayed
    def show_scatter(self, scatter: Scatter) -> None:
        self._guide.setAngle(scatter.guide_angle)
        self._guide.setPos((0, scatter.guide_height))
        self.set_notation(*scatter.notations)
        self.axes["bottom"].set_names(scatter.levels)
        self.set_points(scatter.xs, scatter.ys, scatter.rows, self.colours.accent, scatter.drawn)
        self.mark_decisive(scatter.decisive_rows)
        self.name_axes(scatter.x_name, scatter.y_name)
        self._guide.setVisible(scatter.line is None)
        self.line.setData(*scatter.line or ([], []), connect="finite")
        self._line_name = scatter.line_name
        self.frame_points(with_zero=scatter.line is None, also=scatter.line or (np.empty(0), np.empty(0)))

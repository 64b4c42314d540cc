"""Drawing a `Scatter`."""

from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import replayed
from linreg_gui.ui.plots.cloud import CloudPlot
from linreg_gui.wording.charts.base import Scatter


class ScatterPlot(CloudPlot):
    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self._guide = self.guide(0)

    @replayed
    def show_scatter(self, scatter: Scatter) -> None:
        self._guide.setAngle(scatter.guide_angle)
        self._guide.setPos((0, scatter.guide_height))
        self.axes["bottom"].shows_dates = scatter.shows_dates
        self.axes["bottom"].set_names(scatter.levels)
        self.set_points(scatter.xs, scatter.ys, scatter.rows, self.colours.accent, scatter.drawn)
        self.name_axes(scatter.x_name, scatter.y_name)
        self.frame_points(with_zero=True)

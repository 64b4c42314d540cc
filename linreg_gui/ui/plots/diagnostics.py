"""The pictures behind the checklist. The points are prepared off the GUI thread; the plot only draws them."""

from dataclasses import dataclass, field

import numpy as np

from linreg_gui.analysis.checks import cook_limit
from linreg_gui.analysis.study import Study
from linreg_gui.data.cells import Rows
from linreg_gui.data.levels import levels_of
from linreg_gui.data.limits import MOST_LEVELS
from linreg_gui.data.table import Column
from linreg_gui.i18n import tr
from linreg_gui.model.design import Array
from linreg_gui.model.diagnostics import normal_quantiles
from linreg_gui.ui.plots.cloud import CloudPlot, worth_drawing
from linreg_gui.ui.theme import Theme


@dataclass(eq=False)
class Scatter:
    xs: Array
    ys: Array
    rows: Rows
    x_name: str
    y_name: str
    guide_angle: int = 0
    guide_height: float = 0.0
    levels: tuple[str, ...] = ()
    shows_dates: bool = False
    drawn: Rows | None = field(init=False)

    def __post_init__(self) -> None:
        self.drawn = worth_drawing(self.xs, self.ys)


def residuals_against_fitted(study: Study) -> Scatter:
    name = tr("Predicted {target}", target=study.target.name)
    return Scatter(study.influence.fitted, study.influence.residuals, study.rows, name, tr("Residual"))


def residuals_against(study: Study, column: Column) -> Scatter:
    xs, names = column.cells.numbers[study.rows], tuple[str, ...]()
    if column.kind == "text" and (levels := levels_of(column, MOST_LEVELS)):
        places = levels.of_rows[study.rows]
        # A little sideways scatter keeps the points of one category apart.
        xs = np.where(places < 0, np.nan, places + np.random.default_rng(0).uniform(-0.2, 0.2, len(places)))
        names = levels.names
    residuals, is_date = study.influence.residuals, column.kind == "date"
    return Scatter(xs, residuals, study.rows, column.name, tr("Residual"), levels=names, shows_dates=is_date)


def quantile_plot(study: Study) -> Scatter:
    values = study.influence.studentised
    order = np.argsort(values)[: np.isfinite(values).sum()]
    names = tr("Normal Q-Q: expected if normal"), tr("Standardised residual")
    return Scatter(normal_quantiles(len(order)), values[order], study.rows[order], *names, guide_angle=45)


def leverage_plot(study: Study) -> Scatter:
    influence, names = study.influence, (tr("Leverage"), tr("Cook's distance"))
    return Scatter(influence.leverage, influence.cook, study.rows, *names, guide_height=cook_limit(study))


class ScatterPlot(CloudPlot):
    def __init__(self, name: str, colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self._guide = self.guide(0)

    def show_scatter(self, scatter: Scatter) -> None:
        self._guide.setAngle(scatter.guide_angle)
        self._guide.setPos((0, scatter.guide_height))
        self.axes["bottom"].shows_dates = scatter.shows_dates
        self.axes["bottom"].setTicks(
            [[(at, name[:14]) for at, name in enumerate(scatter.levels)]] if scatter.levels else None
        )
        self.set_points(scatter.xs, scatter.ys, scatter.rows, self.colours.accent, scatter.drawn)
        self.name_axes(scatter.x_name, scatter.y_name)
        self.frame_points(with_zero=True)

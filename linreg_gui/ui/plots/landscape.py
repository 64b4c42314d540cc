"""Contours of the cost over two coefficients, with the runs' paths."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.run import Status
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, Span, replayed
from linreg_gui.ui.plots.trail import TrailPlot, box_around
from linreg_gui.wording.runs import legend_name
from linreg_gui.wording.terms import term_name

# The view follows a path out to this multiple of the minimum's largest coordinate.
_PATH_REACH = 3
# Contours that are less elongated than the first look round, and beyond the second they are parallel lines.
_ROUND_ELONGATION = 1.2
_ENDLESS_ELONGATION = 1e7


def landscape_scalings(lab: Lab) -> dict[str, ScalingKind]:
    """Those of the two landscapes, by the names under which their zoom is kept."""
    shown = [lab.featured, *lab.descents] if lab.featured else lab.descents
    scalings = (run.settings.scaling for _, run in shown)
    scaled = next((scaling for scaling in scalings if scaling != ScalingKind.NONE), ScalingKind.STANDARD)
    return {"unscaled": ScalingKind.NONE, "scaled": scaled}


class LandscapePlot(TrailPlot):
    default_name = later("Cost landscape")

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.contours = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.muted, alpha=130)))
        self.minimum = self.put(pg.ScatterPlotItem(symbol="star", size=20, pen=None, brush=self.colours.text))
        self.minimum.setZValue(4)
        # Stretching either axis would make a bowl of the valley, or the reverse.
        self.view.setAspectLocked(True)

    def legend_entries(self) -> Legend:
        return [*super().legend_entries(), (self.minimum, tr("Minimum")), (self.contours, tr("Equal cost"))]

    @replayed
    def show_lab(self, lab: Lab, scaling: ScalingKind, pair: tuple[int, int]) -> None:
        landscape = lab.landscape(scaling, pair)
        paths = [(kept, run, lab.path_on(run, scaling, pair)) for kept, run in lab.descents]
        self.trail_names = [legend_name(kept, run) for kept, run in lab.descents]
        bounded_paths = [path for _, run, path in paths if run.status != Status.DIVERGED]
        x_span, y_span = _square_around(landscape.minimum, bounded_paths)
        self.contours.setData(*_joined_with_gaps(landscape.contours), connect="finite")
        self.minimum.setData(*landscape.minimum[:, None])
        for trail, (kept, run, path) in zip(self.make_trails(len(paths)), paths, strict=True):
            assert run.history is not None
            trail.fill(run.history, path[0], path[1], self.run_pen(kept.id), box_around(x_span, y_span))
        self.set_heading(_heading(scaling, landscape.elongation))
        self.name_axes(*(f"θ  {term_name(lab.sample.terms, at)}" for at in pair))
        self.set_home(x_span, y_span)


def _square_around(minimum: Array, paths: Sequence[Array]) -> tuple[Span, Span]:
    """It holds the origin, where the runs start, the minimum and the paths between them."""
    reach = _PATH_REACH * float(np.abs(minimum).max()) or 1.0
    origin = np.zeros((2, 1))
    points = np.hstack([origin, minimum[:, None], *(np.clip(path, -reach, reach) for path in paths)])
    half_side = 0.6 * float(np.ptp(points, axis=1).max()) or 1.0
    x, y = (points.min(axis=1) + points.max(axis=1)) / 2
    return (x - half_side, x + half_side), (y - half_side, y + half_side)


def _joined_with_gaps(contours: Sequence[Array]) -> Array:
    gap = np.full((2, 1), np.nan)
    return np.hstack([np.hstack([contour, gap]) for contour in contours])


def _heading(scaling: ScalingKind, elongation: float) -> str:
    title = tr("Unscaled") if scaling == ScalingKind.NONE else tr("Scaled")
    if elongation < _ROUND_ELONGATION:
        return tr("{title}: this slice is round", title=title)
    times = numerals.rounded(elongation, 2) if elongation < _ENDLESS_ELONGATION else "∞"
    return tr("{title}: this slice is {times} times as long as wide", title=title, times=times)

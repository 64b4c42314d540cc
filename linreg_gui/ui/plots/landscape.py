"""Contours of the cost over two coefficients, with the runs' paths."""

import numpy as np
import pyqtgraph as pg

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.run import Status
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, replayed
from linreg_gui.ui.plots.trail import TrailPlot, box_around
from linreg_gui.wording.runs import legend_name
from linreg_gui.wording.terms import term_name


def landscape_scalings(lab: Lab) -> dict[str, ScalingKind]:
    """Those of the two landscapes, by the names under which their zoom is kept."""
    shown = (run.settings.scaling for _, run in (*filter(None, [lab.featured]), *lab.descents))
    scaled = next((scaling for scaling in shown if scaling != ScalingKind.NONE), ScalingKind.STANDARD)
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
        land = lab.landscape(scaling, pair)
        paths = [(kept, run, lab.path_on(run, scaling, pair)) for kept, run in lab.descents]
        self.trail_names = [legend_name(*entry) for entry in lab.descents]
        reach = 3 * float(np.abs(land.minimum).max()) or 1.0
        travelled = [np.clip(path, -reach, reach) for _, run, path in paths if run.status != Status.DIVERGED]
        seen = np.hstack([np.zeros((2, 1)), land.minimum[:, None], *travelled])
        half = 0.6 * float(np.ptp(seen, axis=1).max()) or 1.0
        x_span, y_span = ((centre - half, centre + half) for centre in (seen.min(axis=1) + seen.max(axis=1)) / 2)
        gap = np.full((2, 1), np.nan)
        self.contours.setData(*np.hstack([np.hstack([ring, gap]) for ring in land.contours]), connect="finite")
        self.minimum.setData(*land.minimum[:, None])
        for trail, (kept, run, path) in zip(self.make_trails(len(paths)), paths, strict=True):
            assert run.history is not None
            trail.fill(run.history, path[0], path[1], self.run_pen(kept.id), box_around(x_span, y_span))
        times = numerals.rounded(land.elongation, 2) if land.elongation < 1e7 else "∞"
        shape = (
            later("{title}: this slice is round")
            if land.elongation < 1.2
            else later("{title}: this slice is {times} times as long as wide")
        )
        self.set_heading(tr(shape, title=tr("Unscaled") if scaling == ScalingKind.NONE else tr("Scaled"), times=times))
        self.name_axes(*(f"θ  {term_name(lab.sample.terms, at)}" for at in pair))
        self.set_home(x_span, y_span)

"""Contours of the cost over two coefficients, with the runs' paths."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.landscape import Landscape
from linreg_gui.model.run import Run, Status
from linreg_gui.project.model import KeptRun
from linreg_gui.ui.plots.trail import TrailPlot, box_around


class LandscapePlot(TrailPlot):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.contours = self.put(pg.PlotCurveItem(pen=self.pen(self.colours.muted, alpha=130)))
        self.minimum = self.put(pg.ScatterPlotItem(symbol="star", size=20, pen=None, brush=self.colours.text))
        self.minimum.setZValue(4)
        self.note = self.corner_note()
        # Stretching either axis would make a bowl of the valley, or the reverse.
        self.view.setAspectLocked(True)

    def show_landscape(
        self, land: Landscape, paths: Sequence[tuple[KeptRun, Run, Array]], names: Sequence[str], title: str
    ) -> None:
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
            later("{title}: a round bowl") if land.elongation < 1.2 else later("{title}: {times} times as long as wide")
        )
        self.note.setText(tr(shape, title=title, times=times))
        self.name_axes(*(f"θ  {name}" for name in names))
        self.set_home(x_span, y_span)

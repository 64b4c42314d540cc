"""One run's coefficients on their way to the exact values."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg

from linreg_gui.i18n import tr
from linreg_gui.model.design import Array
from linreg_gui.model.history import History
from linreg_gui.ui.plots.trail import TrailPlot, box_around

MOST_PATHS = 8


class CoefficientPlot(TrailPlot):
    """Each is drawn as a multiple of its exact value, since their units have nothing in common."""

    def __init__(self) -> None:
        super().__init__(tr("Paths of the coefficients"))
        self.guide(0, self.colours.text).setValue(1)
        self._labels: list[Any] = []

    def show_paths(self, history: History | None, ratios: Array, names: Sequence[str], run_id: int) -> None:
        self.take_away(self._labels)
        self.name_axes(tr("Iterations"), tr("Coefficient ÷ exact value"))
        if history is None:
            self.make_trails(0)
            return
        xs = np.log10(np.maximum(history.iterations, 0.5))
        self.axes["bottom"].logMode = True
        x_span = xs[0], max(xs[-1], 0.3)
        y_span = (
            max(np.fmin.reduce(ratios, axis=None, initial=0), -3),
            min(np.fmax.reduce(ratios, axis=None, initial=1.1), 4),
        )
        # They all belong to one run, so they keep its colour, and are told apart by a name on each.
        pen = self.pen(self.colours.run_colour(run_id), 1.5)
        spots: list[Array] = []
        for trail, ratio, name in zip(self.make_trails(len(names)), ratios.T, names, strict=True):
            trail.fill(history, xs, ratio, pen, box_around(x_span, y_span))
            points = np.column_stack([(xs - x_span[0]) / np.ptp(x_span) / 3, (ratio - y_span[0]) / np.ptp(y_span)])
            frame = _clearest(points, ratios, ratio, y_span, spots)
            spots.append(points[frame])
            text = self.put(pg.TextItem(name[:22], self.colours.text, anchor=(0, 0.5), fill=self.colours.base + "b0"))
            text.setPos(xs[frame], float(np.clip(np.nan_to_num(ratio[frame]), *y_span)))
            self._labels.append(text)
        self.set_home(x_span, y_span)


def _clearest(points: Array, ratios: Array, ratio: Array, y_span: tuple[float, float], taken: list[Array]) -> int:
    """The frame at which a path stands furthest from the others and from the names already placed."""
    with np.errstate(all="ignore"):
        gaps = np.sort(np.abs(ratios - ratio[:, None]), axis=1)[:, min(1, ratios.shape[1] - 1)] / np.ptp(y_span)
        room = np.min([np.full(len(points), 0.1), *(np.abs(points - spot).max(axis=1) for spot in taken)], axis=0)
        usable = (points[:, 1] >= 0) & (points[:, 1] <= 1) & (points[:, 0] > 0) & (points[:, 0] < 0.27)
        return int(np.where(usable, 10 * room + np.nan_to_num(gaps), -1).argmax())

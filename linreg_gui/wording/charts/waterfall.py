"""Steps that lead from one value to another."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.wording.charts.traces import Scale, Series, Stroke, Trace, Traced


@dataclass(frozen=True, eq=False)
class Waterfall:
    names: list[str]
    """Of the start, each step, and the end."""
    texts: list[str]
    """Their values as they are shown."""
    start: float
    steps: Array
    scale: Scale

    @property
    def totals(self) -> Array:
        """At the start, and after each step."""
        return self.start + np.append(0, np.cumsum(self.steps))

    def traced(self, most: int) -> Traced:
        """Each step is an upright line, with a break after it."""
        totals, places = self.totals, np.arange(len(self.steps) + 1.0)
        ends = np.column_stack([totals[:-1], totals[1:], np.full(len(self.steps), np.nan)])
        rises = (self.steps >= 0)[:, None]
        upright = [
            Trace(tr("Raises it"), np.where(rises, ends, np.nan).ravel()),
            Trace(tr("Lowers it"), np.where(rises, np.nan, ends).ravel()),
        ]
        running = Series(places, [Trace(tr("So far"), totals, Stroke.POINTS)])
        x = Scale(tr("Step (0 is the average row)"))
        return Traced(x, self.scale, [Series(np.repeat(places[1:], 3), upright), running])

"""Curves against a penalty's strength."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.wording.charts.traces import Scale, Series, Stroke, Trace, Traced


@dataclass(frozen=True, eq=False)
class StrengthCurves:
    strengths: Array
    curves: Array
    """One in each row, the most important first."""
    names: Sequence[str]
    """Of those that are drawn, which are the first."""
    legend: Sequence[str]
    """For the first few, which stand out from the others."""
    in_use: float
    y_name: str

    def traced(self, most: int) -> Traced:
        traces = [
            Trace(name, self.curves[place], Stroke.LINE if place < len(self.legend) else Stroke.GUIDE)
            for place, name in enumerate(self.names)
        ]
        heights = np.array([self.curves.min(), self.curves.max()])
        in_use = Series(np.full(2, self.in_use), [Trace(tr("In use"), heights, Stroke.GUIDE)])
        x = Scale(tr("Strength λ"), is_log=True)
        return Traced(x, Scale(self.y_name), [Series(self.strengths, traces), in_use])

"""Several named lines over the same values of x."""

from collections.abc import Sequence
from dataclasses import dataclass

from linreg_gui.base.arrays import Array
from linreg_gui.wording.charts.traces import Scale, Series, Trace, Traced


@dataclass(frozen=True, eq=False)
class Lines:
    x: Scale
    y: Scale
    xs: Array
    traces: Sequence[Trace]
    is_stacked: bool = False
    """They are parts of a whole, so a plot may put each on top of the last."""

    def traced(self, most: int) -> Traced:
        return Traced(self.x, self.y, [Series(self.xs, self.traces)])

"""Steps that lead from one value to another."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.wording.charts.traces import Scale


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

    def layers(self) -> "Layers":
        totals = self.totals
        lows, highs = np.minimum(totals[:-1], totals[1:]), np.maximum(totals[:-1], totals[1:])
        above = np.maximum(highs, 0) - np.maximum(lows, 0)
        below = np.minimum(lows, 0) - np.minimum(highs, 0)

        def of_steps(lengths: Array, applies: Mask) -> Array:
            return np.pad(np.where(applies, lengths, 0), 1)

        rises = self.steps >= 0
        return Layers(
            gaps=np.pad(np.clip(0, lows, highs), 1),
            ends=np.concatenate([totals[:1], np.zeros(len(self.steps)), totals[-1:]]),
            rises_above=of_steps(above, rises),
            rises_below=of_steps(below, rises),
            falls_above=of_steps(above, ~rises),
            falls_below=of_steps(below, ~rises),
        )


class Layers(NamedTuple):
    """A waterfall as stacked bars, with a length for each name.

    Those stack away from zero on either side, so a step has a part above zero and a part below.
    """

    gaps: Array
    """Unseen: from zero to the nearer end of a step."""
    ends: Array
    rises_above: Array
    rises_below: Array
    falls_above: Array
    falls_below: Array

"""Rows that decide the result: without them, a column's effect is clearly another."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.fitting.conclusions.effects import ColumnEffect
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.model.design import TINY
from linreg_gui.model.outliers import DECISIVE_SHIFT

Columns = Mapping[int, ColumnEffect]


@dataclass(frozen=True, eq=False)
class Decisive:
    places: Rows
    """In the sample, the strongest first."""
    feature: Feature
    """The one whose effect they move most."""
    effect_with: float
    effect_without: float


def decided_by(
    places: Rows, columns: Columns, without: Sequence[Columns], over_other_rows: Callable[[int], float]
) -> Decisive | None:
    """`without` has the effects without these rows, under several kinds of errors, of which the largest counts.

    `over_other_rows` gives a column's slope by the whole fit, averaged over the other rows only. On a curve, leaving
    out the rows where it is steep changes the average slope though the curve stays, and that decides nothing.
    """
    largest_shift, decisive = float(DECISIVE_SHIFT), None
    for key, column in columns.items():
        estimates = [estimate for refitted in without if key in refitted and (estimate := refitted[key].effect)]
        if column.effect is None or not estimates or math.isclose(column.effect.value, estimates[0].value):
            continue
        if not any(effect.low * effect.high > 0 for effect in (column.effect, *estimates)):
            # It can't be told from zero either way, so nothing is concluded from it.
            continue
        # Where the other rows fit perfectly, any change is beyond their error.
        error = max(float(np.max([estimate.error for estimate in estimates])), TINY)
        effect_with, effect_without = column.effect.value, estimates[0].value
        shift = abs(effect_with - effect_without) / error
        if shift > largest_shift and abs(over_other_rows(key) - effect_without) > DECISIVE_SHIFT * error:
            largest_shift, decisive = shift, Decisive(places, column.feature, effect_with, effect_without)
    return decisive

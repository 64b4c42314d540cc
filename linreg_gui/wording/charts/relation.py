"""The target against another column: points, with boxes for categories."""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.sample.exploring import Glance
from linreg_gui.wording.charts.base import Scatter, jittered
from linreg_gui.wording.notation import notation_of


def relation(glance: Glance, target: Glance) -> Scatter:
    xs, line, boxes_name = glance.values, (np.empty(0), np.empty(0)), ""
    if glance.levels:
        boxes = [_box(place, target.values[xs == place]) for place in range(len(glance.levels))]
        line = np.concatenate([across for across, _ in boxes]), np.concatenate([up for _, up in boxes])
        xs, boxes_name = jittered(xs), tr("Median and middle half")
    return Scatter(
        xs,
        target.values,
        glance.rows,
        glance.column.name,
        target.column.name,
        levels=glance.levels,
        notations=(notation_of(glance.column), notation_of(target.column)),
        line=line,
        line_name=boxes_name,
    )


def _box(place: int, values: Array) -> tuple[Array, Array]:
    if not len(known := values[~np.isnan(values)]):
        return np.empty(0), np.empty(0)
    low, middle, high = np.quantile(known, [0.25, 0.5, 0.75])
    across = place + 0.3 * np.array([-1, 1, 1, -1, -1, np.nan, -1, 1, np.nan])
    return across, np.array([low, low, high, high, low, np.nan, middle, middle, np.nan])

"""The target against another column: points, with boxes for categories; or the shares of a yes/no target."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.sample.exploring import Glance
from linreg_gui.model.shares import Shares, observed_shares, shares_by_level
from linreg_gui.wording.charts.base import Scatter, jittered
from linreg_gui.wording.notation import notation_of


@dataclass(frozen=True, eq=False)
class AnswerShares:
    shares: Shares
    along: Glance
    name: str
    """Of what is counted."""


def answer_shares(glance: Glance, target: Glance, yes: str | None) -> AnswerShares | None:
    """None unless the target has just two values. `yes` is the one to count, where a model says which."""
    is_known = ~np.isnan(target.values) & np.isfinite(glance.values)
    values, first_rows = np.unique(target.values[is_known], return_index=True)
    if glance is target or len(values) != 2 or len(np.unique(target.values[~np.isnan(target.values)])) != 2:
        return None
    names = [target.column.shown(row) for row in target.rows[is_known][first_rows].tolist()]
    counted = names.index(yes) if yes in names else 1
    along, answers = glance.values[is_known], (target.values[is_known] == values[counted]).astype(float)
    shares = shares_by_level(along, answers, np.ones(len(along))) if glance.levels else observed_shares(along, answers)
    name = tr("Share with {target} = {answer}", target=target.column.name, answer=names[counted])
    return AnswerShares(shares, glance, name)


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

"""The step in which a column is best spoken of."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import spread_of
from linreg_gui.base.i18n import tr
from linreg_gui.data.calendar import YEAR
from linreg_gui.data.formats import Kind
from linreg_gui.data.roles.headings import holds_years
from linreg_gui.fitting.sample.base import Sample
from linreg_gui.fitting.sample.terms import Feature

_SAMPLED_ROWS = 2000
# In days: dates that span more than these are spoken of in years, and in months.
_SPAN_FOR_YEARS, _SPAN_FOR_MONTHS = 1095, 120


@dataclass(frozen=True)
class Step:
    size: float
    """In the column's own units."""
    words: str


def step_of(sample: Sample, feature: Feature, usual_change: float | None = None) -> Step:
    """A round amount a little below the column's usual scatter, or its usual change if that is given."""
    values = sample.values[feature.key][sample.rows[:: max(1, len(sample) // _SAMPLED_ROWS)]]
    if feature.kind == Kind.DATE:
        return _step_of_dates(float(np.ptp(values)))
    if holds_years(sample.table.column(feature.key), values):
        return Step(1, "1")
    size = 10.0 ** math.floor(math.log10(usual_change or spread_of(values) or 1))
    if (values == np.rint(values)).all():
        size = max(size, 1)
    return Step(size, feature.unit.difference(size))


def _step_of_dates(span: float) -> Step:
    if span > _SPAN_FOR_YEARS:
        return Step(YEAR, tr("1 year"))
    if span > _SPAN_FOR_MONTHS:
        return Step(YEAR / 12, tr("1 month"))
    return Step(1, tr("1 day"))

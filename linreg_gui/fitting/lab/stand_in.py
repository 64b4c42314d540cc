"""A long table's stand-in, for questions that take dozens of runs in which every step passes over the rows."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from linreg_gui.base.notices import Refusal
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.surfaces.by_rows import MOST_ROWS_UNSKETCHED, SKETCHED_ROWS, spread_rows

_GROWTH = 4


def with_fewer_rows(lab: Lab) -> Lab:
    """The lab itself if it is quick enough, or if no sample is like it: one may lack a rare answer or level."""
    sample, count = lab.sample, SKETCHED_ROWS
    if sample.family.is_quadratic or len(sample) <= MOST_ROWS_UNSKETCHED:
        return lab
    spec = replace(sample.spec, penalty=lab.exact.analysis.penalty, search=None, by=None)
    while 2 * count < len(sample):
        rows = np.zeros(len(sample.table), dtype=bool)
        rows[sample.rows[spread_rows(len(sample), count)]] = True
        with suppress(Refusal):
            smaller = Lab(lab.model, fit(spec, sample.table, rows), {})
            if smaller.has_minimum == lab.has_minimum and smaller.sample.terms.unknowns == sample.terms.unknowns:
                return smaller
        count *= _GROWTH
    return lab

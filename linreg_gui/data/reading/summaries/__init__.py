"""Finding rows that total or average the others. A label alone is never enough: "Average" may be a rating."""

from collections.abc import Sequence

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.reading.summaries.ends import mark_closing_rows, mark_closing_statistics, mark_opening_row
from linreg_gui.data.reading.summaries.groups import mark_labelled_groups, mark_whole_levels
from linreg_gui.data.reading.summaries.search import Search
from linreg_gui.data.reading.summaries.totals import mark_subtotals, mark_totals
from linreg_gui.data.table import Column


def summary_rows(columns: Sequence[Column], counted: Mask) -> Mask:
    search = Search(columns, counted)
    with np.errstate(all="ignore"):
        for mark in (
            mark_whole_levels,
            mark_closing_statistics,
            mark_closing_rows,
            mark_labelled_groups,
            mark_opening_row,
            mark_totals,
            mark_subtotals,
        ):
            checkpoint()
            mark(search)
    return counted & ~search.plain

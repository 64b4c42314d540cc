"""The waterfall as a chart of Excel's own."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.wording.charts.traces import Scale
from linreg_gui.wording.charts.waterfall import Waterfall
from linreg_gui.wording.topics.cases import ask_why
from tests.export.test_answer_sheets import asking, book_of
from tests.helpers import flats
from tests.project.test_cases import with_cases


@given(st.lists(st.integers(-9, 9), min_size=2))
def test_the_stacked_layers_cover_each_step_also_across_zero(totals):
    steps = np.diff(totals).astype(float)
    layers = Waterfall([], [], totals[0], steps, Scale("")).layers()
    assert layers.ends.tolist() == [totals[0], *[0] * len(steps), totals[-1]]
    for place, step in enumerate(steps, 1):
        reached, covered = {True: 0, False: 0}, {"gaps": set(), "rises": set(), "falls": set(), "ends": set()}
        for name, layer in layers._asdict().items():
            length = int(layer[place])
            start = reached[length > 0]
            reached[length > 0] += length
            covered[name.partition("_")[0]].update(range(*sorted([start, start + length])))
        drawn, other = ("rises", "falls") if step > 0 else ("falls", "rises")
        assert covered[drawn] == set(range(*sorted(totals[place - 1 : place + 1]))) and not covered[other]


def test_the_workbook_has_floating_bars_with_the_columns_names(tmp_path):
    project = with_cases()
    book = book_of(asking(project, ask_why(project.cases[1])), tmp_path)
    (chart,) = book.worksheets[1]._charts
    assert (chart.tagname, chart.grouping) == ("barChart", "stacked") and chart.series[0].spPr.noFill
    names = [point.v for point in chart.series[0].cat.strRef.strCache.pt]
    assert (names[0], names[-1]) == ("Average row", "Large") and "Area = 80" in names
    assert float(chart.series[1].val.numRef.numCache.pt[0].v) == pytest.approx(flats()["Price"].mean())

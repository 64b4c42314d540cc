"""Rows that decide the result are marked in the plots, and go in one step."""

import numpy as np

from linreg_gui.ui.kit.theme import LIGHT
from linreg_gui.ui.plots.charts import new_plot
from linreg_gui.ui.plots.cloud import CloudPlot
from linreg_gui.wording.charts.residuals import RESIDUALS
from tests.fitting.test_decisive_rows import BARGAINS, MODEL, houses
from tests.helpers import as_csv, fit_of


def marked_rows(user):
    """In each plot of rows that is on screen."""
    plots = [plot for plot in user.window.findChildren(CloudPlot) if plot.isVisible()]
    return [
        plot.rows[np.isin(plot.xs, plot.marks.data["x"]) & np.isin(plot.ys, plot.marks.data["y"])].tolist()
        for plot in plots
    ]


def test_they_are_marked_on_every_page_until_one_click_leaves_them_out(user):
    user.open(as_csv(**houses()))
    for page in (("Overview",), ("Data", "Explore"), ("Model", "Check")):
        user.go(*page)
        plots = marked_rows(user)
        assert plots and all(sorted(rows) == BARGAINS for rows in plots), page
    user.press_button("Leave out rows 12, 202 and 203")
    assert len(user.document.results.sample) == 597
    assert not any(marked_rows(user))
    user.menu("undo")
    assert len(user.document.results.sample) == 600


def test_a_report_marks_and_names_them_in_a_density_picture(qtbot):
    plot = new_plot(RESIDUALS.picture(fit_of(houses(2500), *MODEL)), LIGHT)
    qtbot.addWidget(plot)
    np.testing.assert_array_equal(plot.marks.data["y"], plot.ys[BARGAINS])
    assert "Decides the result" in [name for _, name in plot.legend_entries()]

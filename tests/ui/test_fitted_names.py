"""Names that are cut to the room on screen."""

import pytest
from PySide6.QtGui import QFontMetrics

from linreg_gui.data.short_names import GAP, ShortNames
from linreg_gui.ui.kit.text import fitted_item
from linreg_gui.ui.plots.predictions import PredictionPlot
from tests.helpers import as_csv, flats

ALIKE = [
    ["Contract renewed but cancelled within thirty days", "Contract renewed by post", "Contract renewed"],
    ["Sales Division North Team Alpha", "Sales Division North Team Beta", "Sales Division South Team Alpha"],
    ["Premium subscription plan annual", "Premium subscription plan annual plus"],
]


@pytest.mark.parametrize("names", ALIKE)
def test_a_cut_always_shows_as_one_gap(qapp, names):
    for width in range(40, 260, 2):
        for name in names:
            shown = fitted_item(name, ShortNames(names), QFontMetrics(qapp.font()), width)
            assert (shown == name or GAP in shown) and 2 * GAP not in shown


def test_an_axis_keeps_the_word_that_tells_its_column_from_the_others(user):
    values = [column for column in flats().values() if not isinstance(column[0], str)][-3:]
    question = "How satisfied are you with the {} of your current apartment overall"
    user.open(as_csv(**dict(zip(map(question.format, ["size", "noise", "price"]), values, strict=True))))
    (plot,) = (plot for plot in user.window.findChildren(PredictionPlot) if plot.isVisible())
    assert all("price" in axis.labelText for axis in plot.axes.values())

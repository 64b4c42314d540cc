"""A yes/no target in the window: its Ranking page, and its pictures."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from linreg_gui.ui.model.ranking import RankingPage
from linreg_gui.ui.plots.chances import CalibrationPlot
from linreg_gui.ui.plots.scatter import ScatterPlot
from tests.fitting.test_chances import customers
from tests.helpers import as_csv, flats


def counts_on(page):
    return [row[1:] for row in page.section.parts["counts"].rows]


def test_a_higher_threshold_picks_fewer_rows_and_the_four_counts_hold_every_row(user):
    data = customers()
    user.open(as_csv(**data))
    user.go("Model", "Ranking")
    (page,) = user.visible(RankingPage)
    picked, _ = counts_on(page)
    QTest.keyClick(page.slider, Qt.Key.Key_PageUp)
    fewer, rest = counts_on(page)
    assert sum(fewer) < sum(picked) and sum(fewer + rest) == 600
    assert fewer[0] + rest[0] == (data["Left"] == "yes").sum()


def test_a_number_has_no_ranking(user):
    user.open(as_csv(**flats()))
    assert "Ranking" not in user.every_page()


def test_check_shows_shares_in_place_of_residuals(user):
    user.open(as_csv(**customers()))
    user.go("Model", "Check")
    assert user.visible(CalibrationPlot) and not user.visible(ScatterPlot)
    user.open(as_csv(**flats()))
    user.go("Model", "Check")
    assert len(user.visible(ScatterPlot)) == 2 and not user.visible(CalibrationPlot)

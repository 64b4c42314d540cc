"""Typing each period's own inputs."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox

from linreg_gui.ui.kit.listing_view import ListingView
from tests.helpers import as_csv
from tests.project.test_looking_back import SAVED_BEFORE

DATES = pd.date_range("2022-01-01", periods=24, freq="MS").strftime("%Y-%m-%d")
ADS = np.array([31, 75, 22, 58, 90, 14, 47, 66, 39, 83, 27, 52, 71, 18, 95, 44, 60, 35, 12, 29, 80, 55, 68, 40])
TEXT = as_csv(Date=DATES, Ads=ADS, Sales=100 + 3 * ADS)


def open_periods(user, text=TEXT):
    user.open(text)
    user.document.choose(user.document.project.spec.without_columns({0}))
    user.go("Predict", "Next periods")


def click_period(user, period, position=4, modifier=Qt.KeyboardModifier.NoModifier):
    view = user.see("Next periods", ListingView)
    view.setFocus()
    user.click(view.viewport(), view.visualRect(view.model().index(period, position)).center(), modifier)


def predictions(user, count=4):
    return [row[1] for row in user.see("Next periods", ListingView).listing.rows[:count]]


def test_each_period_takes_its_own_input_and_keeps_it_in_a_new_window(user):
    open_periods(user)
    click_period(user, 1)
    user.type("50\n60\n")
    assert predictions(user) == pytest.approx([220, 250, 280, 220])
    user.switch("theme_dark")
    assert predictions(user) == pytest.approx([220, 250, 280, 220])
    click_period(user, 1)
    user.key(Qt.Key.Key_Delete)
    assert predictions(user) == pytest.approx([220, 220, 280, 220])


def test_typing_fills_the_selection_and_a_plan_can_be_pasted(user):
    open_periods(user)
    click_period(user, 0)
    click_period(user, 2, modifier=Qt.KeyboardModifier.ShiftModifier)
    user.type("20\n")
    assert predictions(user) == pytest.approx([160, 160, 160, 220])
    click_period(user, 2)
    QGuiApplication.clipboard().setText("70\r\n200\r\n")
    user.key(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert predictions(user) == pytest.approx([160, 160, 310, 700]) and "Outside the data: Ads" in user.screen()


def test_what_cannot_be_read_gives_no_number(user):
    open_periods(user)
    click_period(user, 0)
    user.type("lots\n")
    assert np.isnan(predictions(user)[0]) and "“lots” is not a value of Ads" in user.screen()


def test_typing_in_a_planned_period_changes_the_table(user):
    open_periods(user, TEXT + "2024-01-01,84,\n2024-02-01,20,\n")
    assert predictions(user) == pytest.approx([352, 160, 160, 160])
    click_period(user, 0)
    user.type("30\n")
    assert predictions(user, 2) == pytest.approx([190, 160])
    assert user.document.results.exact.predicted_rows.value == pytest.approx([190, 160])
    user.menu("undo")
    assert predictions(user, 1) == pytest.approx([352])


def test_each_series_has_its_own_inputs(user):
    ads = np.append(ADS, ADS[::-1])
    open_periods(user, as_csv(Date=np.tile(DATES, 2), Shop=np.repeat(["East", "West"], 24), Ads=ads, Sales=3 * ads))
    user.choose(user.see("Series", QComboBox), "East")
    click_period(user, 0)
    user.type("50\n")
    user.switch("theme_dark")
    assert predictions(user, 2) == pytest.approx([150, 120])
    user.choose(user.see("Series", QComboBox), "West")
    assert predictions(user, 2) == pytest.approx([93, 93])


def test_a_category_is_picked_for_one_period(user):
    promotion = np.where(ADS > 60, "TV", "none")
    open_periods(user, as_csv(Date=DATES, Promotion=promotion, Sales=100 + 50 * (ADS > 60)))
    user.document.choose(user.document.project.spec.with_family("linear"))
    user.settle()
    click_period(user, 1)
    user.key(Qt.Key.Key_F2)
    user.choose(user.see("Promotion", QComboBox), "TV")
    assert predictions(user, 3) == pytest.approx([100, 150, 100])


def test_a_project_whose_result_has_changed_says_so_first(user):
    user.menu("open", SAVED_BEFORE)
    assert "For the earlier results, write LAGROWS in place of LAG." in user.screen()
    user.press_button("Keep")
    assert "LAGROWS" not in user.screen() and "ISBLANK is now true for the blanks" in user.screen()

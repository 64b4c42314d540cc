"""Units and dates, typed in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QLineEdit

from linreg_gui.base import numerals


@pytest.mark.parametrize(("locale", "text"), [("en_US", "2/3/2024"), ("en_GB", "3/2/2024"), ("ja_JP", "24/02/03")])
def test_a_date_is_typed_as_the_region_writes_it(user, monkeypatch, locale, text):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(locale))
    user.switch("theme_dark")
    user.open("Date,y\n2024-01-05,3\n2024-02-20,5\n2024-03-11,4\n2024-04-11,8\n")
    user.click_cell(1, 0)
    user.type(text + "\n")
    assert user.table.table_model.index(1, 0).data() == "2024-02-03"


def test_what_if_converts_a_unit(user):
    user.open("Weight (kg),Price\n1,12\n2,21\n3,33\n5,48\n")
    slope, intercept = np.polyfit([1, 2, 3, 5], [12, 21, 33, 48], 1)
    user.go("Predict")
    user.settle()
    user.fill_in(user.see("Weight (kg)", QLineEdit), "2500 g")
    assert numerals.rounded(intercept + 2.5 * slope, 5) in user.screen()


def test_a_marked_cell_is_mended_by_typing_it_again(user):
    user.open("Rate,y\n0.6%,3\n0.007,5\n0.9%,4\n1.1%,8\n")
    assert user.document.table.columns[0].value(1) == "0.007"
    user.click_cell(1, 0)
    user.type("0.007\n")
    assert user.table.table_model.index(1, 0).data() == "0.007%"

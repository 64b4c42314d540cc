"""A column of percentages looks and types as it does in a spreadsheet."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtWidgets import QLineEdit

from linreg_gui.base import numerals
from linreg_gui.data.parsing.numbers import typed_number

OFFERS = "Discount,Sales\n5%,110\n7.5%,116\n10%,119\n29%,160\n20%,141\n15%,129\n"


@given(st.floats(-1e6, 1e6).filter(lambda value: not 0 < abs(value) < 1e-12))
def test_the_editor_keeps_every_digit(value):
    assert typed_number(numerals.editable(value, "%"), ".", "%") == value


def test_in_the_table_and_in_predict(user):
    user.open(OFFERS)
    model = user.table.table_model
    assert [model.index(row, 0).data() for row in (0, 1, 3)] == ["5.0%", "7.5%", "29.0%"]
    user.click_cell(0, 0)
    user.type("4\n")
    assert model.index(0, 0).data() == "4.0%"
    slope, intercept = np.polyfit([0.04, 0.075, 0.1, 0.29, 0.2, 0.15], [110, 116, 119, 160, 141, 129], 1)
    np.testing.assert_allclose(user.document.results.exact.coefficients, [intercept, slope])
    user.go("Predict")
    field = user.see("Discount", QLineEdit)
    assert field.text().endswith("%")
    user.fill_in(field, "12")
    assert numerals.rounded(intercept + 0.12 * slope, 5) in user.screen()


@pytest.mark.parametrize("share", [0.8, -0.005, 1.5, 0.12345])
def test_a_percentage_that_is_cut_and_pasted_stays_the_same(user, share):
    user.open(OFFERS.replace("29%", numerals.editable(share, "%")))
    user.click_cell(3, 0)
    user.menu("cut")
    user.menu("paste")
    assert user.document.table.columns[0].value(3) == share

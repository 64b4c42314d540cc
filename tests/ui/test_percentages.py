"""A column of percentages looks and types as it does in a spreadsheet."""

import re

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from linreg_gui.base import numerals
from linreg_gui.data.search import containing
from linreg_gui.data.units import PERCENT, Peers
from linreg_gui.export.table_file import write_table
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.plots.base import Plot
from tests.helpers import project_of, values

OFFERS = "Discount,Sales\n5%,110\n7.5%,116\n10%,119\n29%,160\n20%,141\n15%,129\n"


@given(st.floats(-1e6, 1e6).filter(lambda value: not 0 < abs(value) < 1e-12))
def test_the_editor_keeps_every_digit(value):
    assert PERCENT.read(PERCENT.editable(value), Peers()) == value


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
    user.open(OFFERS.replace("29%", PERCENT.editable(share)))
    user.click_cell(3, 0)
    user.menu("cut")
    user.menu("paste")
    assert user.document.table.columns[0].value(3) == share


def test_plots_mark_percentages_as_the_table_does(user):
    user.open(OFFERS)
    for pages, name in ((["Overview"], "Predictions"), (["Predict"], "Response curve")):
        user.go(*pages)
        axes = user.see(name, Plot).axes
        assert axes["bottom"].tickStrings([0, 0.05, 0.125], 1, 0.025) == ["0%", "5%", "12.5%"]
        assert axes["left"].tickStrings([120], 1, 20) == ["120"]


RATES = "Month,Ads,Rate\n" + "".join(f"2024-{n}-1,{n * n % 7},{10 + n * n % 7 + n % 2}%\n" for n in range(1, 13))


def test_predicted_percentages_are_listed_and_copied_as_percentages(user):
    user.open(RATES + "2025-1-1,3,\n")
    expected = user.document.results.exact.predicted_rows.value[0]
    user.table.go_to(12, 2)
    user.menu("copy")
    copied = QGuiApplication.clipboard().text().split("\t")[0]
    assert copied.endswith("%") and float(copied[:-1]) == pytest.approx(100 * expected)
    user.go("Predict", "Next periods")
    user.settle()
    (listing,) = user.visible(ListingView)
    assert all(re.fullmatch(r"1\d\.\d+%", listing.model().index(0, at).data()) for at in (1, 2, 3))


def test_a_saved_and_a_predicted_workbook_show_percentages(user):
    user.open(RATES)
    write_table(user.document.table, user.folder / "in.xlsx")
    user.menu("other_file", user.folder / "in.xlsx")
    user.press_button("Save…", user.folder / "out.xlsx")
    cells = openpyxl.load_workbook(user.folder / "out.xlsx").active[2]
    assert [cell.number_format.endswith("%") for cell in cells[:6]] == [False, False, True, True, True, True]
    assert cells[2].value == 0.12 and cells[3].value == pytest.approx(0.12, abs=0.01)


def test_other_columns_pasted_over_percentages_are_read_afresh(user):
    user.open(OFFERS)
    QGuiApplication.clipboard().setText("Area\tPrice\n" + "".join(f"{50 + n}\t{200 + n * n}\n" for n in range(6)))
    user.click_cell(0, 0)
    user.menu("paste", "names")
    assert values(user.document.table)["Area"] == [50, 51, 52, 53, 54, 55]
    assert user.table.table_model.index(0, 0).data() == "50"


def test_an_earlier_value_a_selection_and_a_search_are_in_percentages_too(user):
    user.open(RATES)
    user.go("Model", "Over time")
    user.press_button("Add the previous value")
    user.go("Data")
    assert user.table.table_model.index(1, 3).data() == "12%"
    user.click_cell(0, 2)
    user.click_cell(1, 2, Qt.KeyboardModifier.ShiftModifier)
    user.settle()
    assert "Mean: 13%" in user.screen()
    assert np.flatnonzero(containing("14")(user.document.table.columns[3])).tolist() == [2]


def test_small_percentages_keep_their_digits_in_a_workbook(tmp_path):
    write_table(project_of("a,y\n0.0012%,1\n0.0025%,3\n").table, tmp_path / "t.xlsx")
    assert openpyxl.load_workbook(tmp_path / "t.xlsx").active["A2"].number_format == "0.0###%"

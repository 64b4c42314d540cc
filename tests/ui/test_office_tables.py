"""Tables as offices keep them, where the first reading needs one click to come right."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit

from linreg_gui.data.days import date_text
from linreg_gui.project.fixes import AddColumn
from linreg_gui.state.fixes import carry_out
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.wording.listing import shown
from tests.helpers import as_csv

RNG = np.random.default_rng(5)
MONTHS = pd.date_range("2021-01-01", periods=36, freq="MS")
ADS = RNG.integers(20, 90, 36)
SALES = (300 + 4 * ADS + RNG.normal(0, 10, 36)).round()


def feature_names(user):
    return [user.document.table.names[key] for key in user.document.project.spec.features]


def test_taking_numbers_out_keeps_the_target(user):
    walks = [f"徒歩{minutes}分" for minutes in RNG.integers(1, 30, 36)]
    user.open(as_csv(家賃=SALES, 面積=ADS, 交通=walks))
    user.press_button("Take the numbers out")
    assert user.document.results.sample.target.name == "家賃" and feature_names(user) == ["面積", "交通"]


def test_a_guessed_target_becomes_a_feature_when_another_is_chosen(user):
    user.open(as_csv(Staff=RNG.integers(2, 9, 36), Sales=SALES, Ads=ADS, Calls=RNG.integers(0, 9, 36)))
    target, before = user.see("Predict (target)", QComboBox), feature_names(user)
    first = target.currentText()
    user.choose(target, "Staff")
    assert feature_names(user) == ["Sales", "Ads", "Calls"]
    user.choose(target, first)
    assert feature_names(user) == before


def test_a_season_is_named_by_the_checks_and_by_the_search(user):
    user.open(as_csv(Month=MONTHS.strftime("%Y-%m"), Ads=ADS, Sales=SALES + 200 * (MONTHS.month == 12)))
    assert "A seasonal pattern is left" in user.screen()
    user.menu("improve")
    assert "in the same months every year" in user.screen()
    user.press_button("Add months")
    assert user.document.results.exact.rmse < 12 and "in the same months" not in user.screen()


def test_a_missing_month_is_named_and_the_lag_is_blank_after_it(user):
    def previous_by_month():
        month, *_, previous = user.document.table.columns
        return dict(zip(map(date_text, month.cells.numbers), previous.cells.numbers, strict=True))

    kept = MONTHS != "2022-09-01"
    user.open(as_csv(Month=MONTHS[kept].strftime("%Y-%m"), Ads=ADS[kept], Sales=SALES[kept]))
    user.go("Model", "Over time")
    user.press_button("Add the previous value")
    assert np.isnan(previous_by_month()["2022-10-01"]) and previous_by_month()["2022-11-01"] == SALES[21]
    user.go("Data")
    assert "Month skips 2022-09-01" in user.screen()
    user.press_button("Count rows instead")
    assert previous_by_month()["2022-10-01"] == SALES[19] and "skips" not in user.screen()


@pytest.mark.parametrize("first", [1, 4, 10])
def test_a_year_and_a_month_make_a_date(user, first):
    months = pd.date_range(f"2021-{first}-01", periods=36, freq="MS")
    years = months.year - (months.month < first)
    user.open(as_csv(Year=years, Month=months.month, Sales=100 * (years - 2020) + months.month))
    user.go("Model", "Explain")
    user.press_button("Add the date")
    assert list(map(date_text, user.document.table.columns[-1].cells.numbers)) == list(months.strftime("%Y-%m-%d"))
    user.go("Predict", "Next periods")
    ahead = [row[1] for row in user.see("Next periods", ListingView).listing.rows]
    assert ahead == pytest.approx(400 + months.month[:12])


def test_either_answer_can_be_the_one_that_is_predicted(user):
    leaves = ADS + RNG.normal(0, 20, 36) > 55
    user.open(as_csv(Calls=ADS, Age=RNG.integers(20, 60, 36), 解約=np.where(leaves, "有", "無")))
    user.choose(user.see("Predict (target)", QComboBox), "解約")
    user.go("Model", "Explain")
    leaving = user.document.results.exact.coefficients
    user.option("Predict the chance of “無”")
    np.testing.assert_allclose(user.document.results.exact.coefficients, -leaving)
    assert leaving[1] > 0


def test_a_standards_name_and_its_replicate_are_no_features(user):
    dose = np.repeat([0, 0.5, 1, 2, 5, 10], 3)
    signal = (0.08 * dose + RNG.normal(0, 0.003, 18)).round(4)
    user.open(as_csv(Sample=np.repeat(list("ABCDEF"), 3), Rep=[1, 2, 3] * 6, Conc=dose, Absorbance=signal))
    np.testing.assert_allclose(user.document.results.exact.coefficients, np.polyfit(dose, signal, 1)[::-1])


def test_a_searched_model_says_which_input_it_holds_and_at_what(user):
    area = RNG.integers(20, 191, 120)
    user.open(as_csv(Area=area, Price=(np.maximum(area - 100, 0) * 9 + area + RNG.normal(0, 9, 120)).round()))
    user.menu("improve")
    user.press_button("Use this model")
    user.go("Predict", "What if")
    user.fill_in(user.see("Area", QLineEdit), "300")
    assert f"This model takes Area as {area.max()}" in user.screen()


def test_a_blank_row_does_not_freeze_the_season_or_the_year(user):
    kept = MONTHS != "2022-09-01"
    names, sales = MONTHS.strftime("%b"), 100 * (MONTHS.year - 2020) + 50 * (MONTHS.month == 12)
    table = as_csv(
        Date=MONTHS[kept].strftime("%Y-%m-%d"), Year=MONTHS.year[kept], Season=names[kept], Sales=sales[kept]
    )
    user.open(table + "2022-09-01,,,\n")
    user.document.choose(user.document.project.spec.without_columns({0}))
    user.go("Predict", "Next periods")
    assert [row[1] for row in user.see("Next periods", ListingView).listing.rows] == pytest.approx([400] * 11 + [450])


def test_a_computed_target_does_not_bring_back_what_it_is_computed_from(user):
    user.open(as_csv(Staff=RNG.integers(2, 9, 36), Ads=ADS, Sales=SALES))
    carry_out(AddColumn("Each", "[Sales]/[Staff]", ""), user.document)
    user.settle()
    user.choose(user.see("Predict (target)", QComboBox), "Each")
    assert feature_names(user) == ["Staff", "Ads"]


def test_a_chosen_target_outlives_a_fix(user):
    sales = [f"approx {count:.0f} pcs" for count in SALES]
    user.open(as_csv(Cost=SALES + ADS % 7, Staff=ADS % 9, Visits=ADS, Sales=sales))
    target = user.see("Predict (target)", QComboBox)
    chosen = next(name for name in ("Cost", "Visits") if name != target.currentText())
    user.choose(target, chosen)
    user.press_button("Take the numbers out")
    assert user.document.results.sample.target.name == chosen and "Sales" in feature_names(user)


@pytest.mark.parametrize("targets", [["Each"], ["Age", "Each"]])
def test_a_computed_target_is_not_predicted_from_all_of_its_parts(user, targets):
    user.open(as_csv(Area=ADS, Age=ADS % 11, Price=SALES))
    carry_out(AddColumn("Each", "[Price]/[Area]", ""), user.document)
    for name in targets:
        user.choose(user.see("Predict (target)", QComboBox), name)
    assert feature_names(user) == ["Area", "Age"]


def test_a_long_name_leaves_the_numbers_of_each_group_in_view(user):
    user.open(as_csv(Shop=["A", "B"] * 18, **{"How satisfied were you with the advice " * 4: ADS}, Sales=SALES))
    user.go("Model", "By group")
    user.choose(user.see("Fit separately for each", QComboBox), "Shop")
    listing = user.see("By group", ListingView)
    assert [listing.drawn_text(2, at) for at in range(2, 6)] == list(map(shown, listing.listing.rows[2][2:6]))

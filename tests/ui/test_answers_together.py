"""Where one page of answers meets another."""

from datetime import date, timedelta

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from linreg_gui.fitting.estimators.contest import shared_tests
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.project.spec import ErrorKind
from linreg_gui.project.storage.file import load_project, save_project
from linreg_gui.ui.plots.exploring import AnswerSharesPlot
from linreg_gui.wording.listing import MeasuredShare, RoughShare, shown
from linreg_gui.wording.sections.explore import descriptives_section
from tests.helpers import as_csv, flats, project_of


def why_steps(user):
    return user.see("What each column adds").listing.rows


def double_click(user, view, row):
    where = view.visualRect(view.model().index(row, 1)).center()
    user.click(view.viewport(), where)
    user.bot.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=where)
    user.settle()


@pytest.mark.parametrize("is_another_file", [False, True])
def test_a_double_click_explains_the_new_row_under_it_in_any_order(user, is_another_file):
    new = "30,20,East,\n95,2,West,\n60,9,East,\n"
    user.open(as_csv(**flats()) + ("" if is_another_file else new))
    if is_another_file:
        (user.folder / "new.csv").write_text("Area,Age,Ward,Price\n" + new)
        user.menu("other_file", user.folder / "new.csv")
    user.go("Predict", "New rows")
    user.choose(user.see("Order of the rows"), "Highest prediction first")
    listing = user.see("New rows")
    number, *_, predicted, _, _, _ = listing.listing.rows[0]
    double_click(user, listing, 0)
    assert "Area = 95" in [step[0] for step in why_steps(user)]
    assert (why_steps(user)[-1][0], why_steps(user)[-1][2]) == (f"Row {number}", pytest.approx(predicted))


def test_the_row_that_is_explained_is_the_one_in_sight_after_sorting(user):
    user.open()
    user.column_menu("Price", "Furthest below its prediction first")
    user.click_cell(0, 0)
    user.menu("why_row")
    data = flats()
    x = np.column_stack([data["Area"], data["Age"], *(data["Ward"] == ward for ward in np.unique(data["Ward"]))])
    fitted = x @ np.linalg.lstsq(x.astype(float), data["Price"])[0]
    lowest = (data["Price"] - fitted).argmin()
    assert (why_steps(user)[-1][0], why_steps(user)[-1][2]) == ("Row 2", pytest.approx(fitted[lowest]))


def test_time_that_runs_on_is_told_once_and_a_real_extreme_keeps_its_remark_in_sight(user):
    rng = np.random.default_rng(0)
    days, heat = [date(2020, 1, 1) + timedelta(days=n) for n in range(600)], rng.uniform(10, 20, 600).round(1)
    heat[300:], heat[500] = heat[300:].clip(11, 19), 60
    use = [*(5 * heat + np.arange(600) / 10 + rng.normal(0, 2, 600)).round(1)[:300], *[""] * 300]
    user.open(as_csv(Date=days, Heat=heat, Use=use))
    user.go("Predict", "New rows")
    view = user.see("New rows")
    assert [row[0] for row in view.listing.rows if row[-1]] == ["502"]
    assert "The model uses Date, which has run on" in user.screen()
    user.window.resize(900, 720)
    user.bot.wait(20)
    assert view.horizontalScrollBar().maximum() == 0
    assert view.drawn_text(200, len(view.listing.headings) - 1) == "Outside the data"


def customers():
    rng = np.random.default_rng(1)
    plan = rng.choice(["Basic", "Plus"], 200)
    left = np.where(rng.random(200) < np.where(plan == "Basic", 0.6, 0.2), "Yes", "No")
    return {"Customer ID": np.arange(10_001, 10_201), "Plan": plan, "Age": rng.integers(20, 70, 200), "Left": left}


def test_check_offers_no_picture_against_the_target_or_an_id(user):
    user.open(as_csv(**customers()))
    user.go("Model", "Check")
    box = user.see("Picture", QComboBox)
    by_column = [name for name in map(box.itemText, range(box.count())) if name.startswith("Shares and chances by")]
    assert by_column == ["Shares and chances by Plan", "Shares and chances by Age"]
    user.choose(box, "Shares and chances by Age")
    assert user.window.workspace.visible_section_page().question().details == {"column": 2}


def test_new_rows_give_an_id_as_it_is_written(user):
    user.open(as_csv(**customers()) + "10201,Plus,44,\n")
    user.go("Predict", "New rows")
    assert user.see("New rows").listing.rows[0][1] == "10201"


def test_explore_shows_the_shares_of_a_yes_no_target(user):
    data = customers()
    user.open(as_csv(**data))
    user.go("Data", "Explore")
    (plot,) = user.visible(AnswerSharesPlot)
    shares = [(data["Left"][data["Plan"] == plan] == "Yes").mean() for plan in ("Basic", "Plus")]
    assert sorted(plot.shares.dots.getData()[1]) == pytest.approx(sorted(shares))


def test_a_solver_that_was_run_stays_run(user):
    user.open()
    model = user.document.project.model
    assert not model.has_own_runs
    for run in reversed(model.runs):
        user.document.run(run.settings)
    user.settle()
    save_project(user.document.project, user.folder / "p.linreg")
    assert load_project(user.folder / "p.linreg").model.has_own_runs


def test_a_category_that_a_larger_model_holds_does_not_cluster_the_table():
    rng = np.random.default_rng(2)
    district, area = rng.integers(0, 25, 500), rng.integers(40, 200, 500)
    price = (10 * area + rng.normal(0, 300, 25)[district] + rng.normal(0, 100, 500)).round()
    project = project_of(as_csv(Area=area, Zone=[f"Z{chr(65 + code)}" for code in district], Price=price))
    small, large = (fit(spec, project.table) for spec in (project.spec.without_columns({1}), project.spec))
    assert shared_tests([small]).kind == ErrorKind.CLUSTER
    tests = shared_tests([small, large])
    assert (tests.kind, tests.entered_later, len(tests.errors)) == (large.analysis.errors.kind, "Zone", 2)


def test_descriptives_have_the_digits_that_suit():
    project = project_of(as_csv(**{"Year built": [1950, 1987, 2004], "Price": [101.234, 140.5, 188.1]}))
    years, prices = descriptives_section(project.table, project.spec).parts["descriptives"].rows
    assert list(map(shown, years[3:])) == ["1980.3", "28", "1950", "1987", "2004"]
    assert list(map(shown, prices[3:6])) == ["143", "43", "101.234"]


def test_chances_have_three_digits_and_never_round_to_certainty():
    assert [shown(RoughShare(share)) for share in (0.88666, 0.78, 0.99996, 0)] == ["88.7%", "78.0%", "99.9960%", "0%"]
    assert shown(MeasuredShare(0.123456, 0.021)) == "12.3%"

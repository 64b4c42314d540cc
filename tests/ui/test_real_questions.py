"""From a question to its answer, in the window alone."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox

from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.wording.lesson import lesson
from tests.helpers import as_csv, flats, flats_matrix, values
from tests.oracle import exact_fit

DATA = flats(90)
X, Y = flats_matrix(DATA), DATA["Price"]


def coefficients(user):
    return user.document.results.exact.coefficients


def test_the_verdict_comes_first_and_a_doubt_brings_its_cure(user):
    user.open(as_csv(Area=DATA["Area"], Price=Y - 800 * X[:, 2] + 25 * X[:, 1] + (DATA["Area"] - 60.0) ** 2))
    verdict = user.see("Verdict")
    assert verdict.text().startswith("On new rows, typically off by") and verdict.y() < user.see("Equation").y()
    assert "A curve is left in the residuals." in user.screen()
    user.press_button("Add the curve")
    assert "Area²" in user.equation and "A curve is left" not in user.screen()


def test_pinning_the_errors_and_seeing_excels_beside_them(user):
    user.open(as_csv(**DATA))
    user.go("Model", "Statistics")
    user.option("Standard errors", "Robust to uneven spread (HC3)")
    user.click(user.see("As in Excel"), QPoint(8, 8))
    peer, rows = sm.OLS(Y, sm.add_constant(X)).fit(), user.coefficients
    np.testing.assert_allclose([[row[2] for row in rows], [row[-2] for row in rows]], [peer.HC3_se, peer.bse])


def test_codes_are_offered_as_categories(user):
    user.open(as_csv(Area=DATA["Area"], Region=np.resize([1, 2, 3], 90), Price=Y))
    assert "looks like codes" not in user.screen()
    user.go("Model")
    user.press_button("Treat as categories")
    assert len(coefficients(user)) == 4


def test_a_concentration_is_read_off_its_line(user):
    user.open("Dose,Signal\n0,0.1\n2,4\n4,8.1\n6,11.9\n8,16.1\n,10.04\n")
    user.go("Predict", "From a result")
    user.type("8.04")
    assert user.see("Value found").text() == "4"
    assert user.see("Rows of the table").listing.rows[0][2] == pytest.approx(4 + 2 / 1.995)


def test_a_formula_is_completed_previewed_and_becomes_the_target(user):
    user.open(as_csv(**DATA))
    user.go("Data")
    user.press_button("Add a formula column…")
    user.type("[pri\n/[Aera]")
    assert "which is no column" in user.screen() and not user.dialog.confirm.isEnabled()
    user.fill_in(user.dialog.formula.field, "[pri\n/[ar\n")
    assert float(user.see("Preview").listing.rows[0][-1]) == pytest.approx(Y[0] / X[0, 0])
    user.choose(user.see("Use it"), "As the target")
    user.press_button("Add")
    np.testing.assert_allclose(coefficients(user), exact_fit(X, Y / X[:, 0])[0])
    user.menu("undo")
    assert len(user.document.table.columns) == 4


def test_a_filter_by_ticks_and_a_range_stays_in_sight(user):
    user.open(as_csv(**DATA))
    user.menu("filter")
    user.fill_in(user.see("From"), "40")
    user.choose(user.see("Column"), "Ward")
    user.see("Values to keep").item(2).setCheckState(Qt.CheckState.Unchecked)
    user.press_button("Apply")
    kept = (X[:, 0] >= 40) & (DATA["Ward"] != "West")
    np.testing.assert_allclose(coefficients(user), exact_fit(X[kept, :3], Y[kept])[0])
    assert f"{kept.sum()} of 90 rows used" in user.screen()
    user.press_button('Filter: AND([Area]>=40, [Ward]<>"West")')
    user.press_button("Remove the filter")
    assert "90 of 90 rows used" in user.screen()


def test_cleaning(user):
    user.open("Ward,x,y\nEast,1,2\nEest,2,5\nWest,,7\nWest,9,20\n,6,11\nEast,3,9\nNorth,5,8\nWest,4,9\nEast,7,15\n")
    user.menu("replace")
    user.type("eest")
    user.fill_in(user.see("Replace with", QLineEdit), "East")
    user.press_button("Replace all")
    user.column_menu("Ward", "Merge or rename categories…")
    user.see("Rare means fewer rows than", QSpinBox).setValue(2)
    user.press_button("Tick the rare ones")
    user.press_button("Apply")
    user.menu("blanks")
    assert [row[1:] for row in user.dialog.listing.listing.rows] == [[1, 1], [1, 1]]
    user.press_button("Make “(blank)” a category")
    user.press_button("Fill with…", "4.5")
    user.dialog.close()
    table = user.document.table
    assert values(table)["Ward"][:7] == ["East", "East", "West", "West", "(blank)", "East", "Other"]
    assert (table.columns[1].value(2), table.columns[1].cells.is_filled_in(2), len(user.document.results.sample)) == (
        4.5,
        True,
        9,
    )


def test_explore_lists_the_strongest_first_and_ticks_a_feature(user):
    user.open(as_csv(**DATA | {"Age": np.where(np.arange(90) == 7, 900, DATA["Age"])}))
    user.go("Data", "Explore")
    view = user.see("Columns")
    names = [view.model().index(at, 0).data() for at in range(4)]
    assert names[:2] == ["Price", "Area"]
    user.click(view.viewport(), view.visualRect(view.model().index(1, 0)).topLeft() + QPoint(10, 11))
    assert 0 not in user.document.project.spec.features
    user.click(view.viewport(), view.visualRect(view.model().index(names.index("Age"), 4)).center())
    assert user.table.current_cell == (7, 1)


def test_weights_after_one_question_and_groups_side_by_side(user):
    user.open(as_csv(**DATA))
    user.go("Model")
    user.answers.append("reliability")
    user.option("Weights", "Age")
    np.testing.assert_allclose(coefficients(user), sm.WLS(Y, sm.add_constant(X[:, [0, 2, 3]]), X[:, 1]).fit().params)
    user.go("By group")
    user.choose(user.see("Fit separately for each"), "Ward")
    assert [row[0] for row in user.see("By group", ListingView).listing.rows[:3]] == ["East", "North", "West"]


def test_a_year_ahead_with_growth_and_season(user):
    days = pd.date_range("2018-01-01", periods=72, freq="MS")
    sales = 100 * np.exp((days - days[0]).days / 3000) * np.where(days.month == 12, 1.5, 1)
    user.open(as_csv(Date=days[:60].strftime("%Y-%m-%d"), Sales=sales[:60]))
    user.go("Model", "Over time")
    for step in ("Add months", "Predict its logarithm", "Predict the next periods"):
        user.press_button(step)
    np.testing.assert_allclose([row[1] for row in user.see("Next periods", ListingView).listing.rows], sales[60:])


def test_a_better_model_is_added_beside_the_users_own(user):
    user.open(as_csv(**DATA | {"Price": Y + 3 * X[:, 0] * X[:, 1]}))
    own = user.document.project.spec
    user.go("Model")
    user.press_button("Find a better model")
    assert "The effect of Area depends on Age." in user.screen()
    user.press_button("Use the model “Richer”")
    assert "no p-values" in user.see("In plain words").toPlainText()
    assert [model.spec == own for model in user.document.project.models] == [True, False]
    user.go("Models")
    user.press_button("Rename…", "Best so far")
    listing = user.see("Predicting new rows").listing
    assert (listing.headings[1:], listing.rows[0][1:]) == (["My model", "Best so far"], ["Worse", "Best"])
    user.press_button("Delete")
    assert user.document.project.spec == own
    user.menu("undo")
    assert user.document.project.model.name == "Best so far"


def test_nothing_better_is_an_answer(user):
    user.open(as_csv(**DATA))
    user.menu("improve")
    assert "Nothing better was found" in user.screen()


def test_a_report_takes_a_title_and_a_note_and_a_table_copies_formatted(user):
    user.open(as_csv(**DATA))
    user.window.commands.actions["report"].trigger()
    user.settle()
    user.fill_in(user.see("Title"), "Flats <2025>")
    user.see("Note").setPlainText("For Monday")
    user.bot.waitUntil(lambda: user.see("Preview").toPlainText().startswith("Flats <2025>"))
    user.press_button("Save…", user.folder / "r.html")
    assert (
        "<h1>Flats &lt;2025&gt;</h1>" in (page := (user.folder / "r.html").read_text("utf-8")) and "For Monday" in page
    )
    user.see("Coefficients", ListingView).setFocus()
    user.menu("copy_formatted")
    assert QGuiApplication.clipboard().mimeData().html().count("<tr>") == 6
    QGuiApplication.clipboard().clear()


@pytest.mark.parametrize(
    ("penalty", "solver", "method"),
    [("Lasso", "Exact lasso", "one θ at a time"), ("Ridge", "Normal equation", "with the ridge penalty")],
)
def test_a_penalised_result_names_the_method_that_made_it(user, penalty, solver, method):
    user.open(as_csv(**DATA))
    user.go("Model", "Statistics")
    user.option("Penalty", penalty)
    explained = repr(lesson(user.document.fresh.lab))
    assert method in explained and "Cholesky factorisation with" not in explained
    user.go("Overview")
    assert f"Result: {solver}" in user.screen() and user.see("Solver", QComboBox).itemText(0) == solver

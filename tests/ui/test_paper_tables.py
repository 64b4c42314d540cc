"""Tables for a paper, in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtWidgets import QCheckBox, QComboBox

from linreg_gui.base import digits
from linreg_gui.base.i18n import tr
from linreg_gui.model.run import DESCENT, SolverSettings
from linreg_gui.project.storage.file import load_project, save_project
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.wording.listing import decimal_tail, lacking_tails
from tests.helpers import as_csv, flats


def salaries():
    rng = np.random.default_rng(1)
    gender, school, years = rng.choice(["F", "M"], 120), rng.integers(10, 20, 120), rng.integers(0, 30, 120)
    salary = (22_000 + 2000 * (gender == "M") + 1500 * school + 600 * years + rng.normal(0, 4000, 120)).round()
    known_years = np.where(np.arange(120) % 30, years.astype(str), "")
    return as_csv(Gender=gender, Education=school, Experience=known_years, Salary=salary)


def open_steps(user):
    user.open(salaries())
    user.go("Model", "Models")
    user.press_button("Nested models…")
    grid = user.see("Columns of each model")
    assert not user.dialog.confirm.isEnabled()
    for place in (0, 1):
        user.click(grid.viewport(), grid.visualRect(grid.model().index(place, place)).center())


def models(user):
    rows = user.see("Models side by side").listing.rows
    return {row[0]: [value for value in row[1:] if value != ""] for row in rows}


def right_click(user, view, item):
    view.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
    user.pick(item)


def visible_headings(view):
    return [heading for at, heading in enumerate(view.listing.headings) if not view.isColumnHidden(at)]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_three_nested_models_take_two_ticks_and_one_undo(user, language):
    user.switch(f"language_{language}")
    open_steps(user)
    user.press_button("Build the models")
    assert models(user)[tr("Rows used (n)")] == [116] * 3 and len(models(user)[tr("p of the change")]) == 2
    save_project(user.document.project, user.folder / "pay.linreg")
    saved = load_project(user.folder / "pay.linreg")
    assert [model.spec for model in saved.models] == [model.spec for model in user.document.project.models]
    user.menu("undo")
    assert len(user.document.project.models) == 1


def test_the_warning_about_different_rows_has_the_button_that_ends_it(user):
    open_steps(user)
    user.bot.keyClick(user.dialog.findChild(QCheckBox), Qt.Key.Key_Space)
    user.press_button("Build the models")
    assert models(user)["Rows used (n)"] == [120, 120, 116] and "use different rows" in user.screen()
    user.press_button("Fit all on the 116 rows that they share")
    assert models(user)["Rows used (n)"] == [116] * 3 and "use different rows" not in user.screen()


def test_the_table_with_intervals_is_copied_as_one_table(user):
    open_steps(user)
    user.press_button("Build the models")
    user.choose(user.see("Beside each coefficient", QComboBox), "95% interval")
    view = user.see("Models side by side")
    assert view.listing.headings[:5] == ["Salary", "Model 1", "95% low", "95% high", "p"]
    right_click(user, view, "Copy formatted, for Word or PowerPoint")
    html = QGuiApplication.clipboard().mimeData().html()
    assert html.count("<table") == 1 and html.count("<td") == 13 * (len(view.listing.rows) + 1)


def test_the_kind_of_errors_is_chosen_for_the_whole_table_and_for_this_file_only(user):
    open_steps(user)
    user.press_button("Build the models")
    user.choose(user.see("Standard errors in the table"), "Robust to uneven spread (HC3)")
    assert models(user)["Standard errors"] == ["HC3"] * 3 and "You chose this kind" in user.screen()
    user.menu("undo")
    user.open()
    user.go("Model", "Models")
    assert models(user)["Standard errors"] == ["Classical"]


def test_more_digits_is_in_both_menus_and_is_remembered(user):
    user.open()
    view = user.see("Coefficients", ListingView)
    before = view.drawn_text(1, 1)
    right_click(user, view, "More digits")
    assert len(view.drawn_text(1, 1)) == len(before) + 3
    assert user.window.commands.actions["more_digits"].isChecked()
    digits.setting.wants_more = False
    user.switch("theme_dark")
    assert len(user.see("Coefficients", ListingView).drawn_text(1, 1)) == len(before) + 3
    user.menu("more_digits")
    assert user.see("Coefficients", ListingView).drawn_text(1, 1) == before


def test_numbers_are_aligned_and_stay_by_their_names(user):
    user.open()
    user.go("Model", "Statistics")
    view = user.see("Coefficients", ListingView)
    measure, rows = view.fontMetrics().horizontalAdvance, view.listing.rows
    assert len({decimal_tail(row[1]) for row in rows}) > 1
    assert len({view.indent(at, 1) + measure(decimal_tail(row[1])) for at, row in enumerate(rows)}) == 1
    assert view.columnWidth(0) < max(measure(row[0]) for row in rows) + 30


def test_overview_keeps_p_and_the_names_and_shows_a_run_that_differs(user):
    data = flats()
    user.open(as_csv(**{"Floor area of the flat in square metres": data.pop("Area")}, **data))
    view = user.see("Coefficients", ListingView)
    assert {"Coefficient", "p"} <= set(visible_headings(view)) and "✓ Descent agrees" in user.screen()
    assert view.drawn_text(1, 0) == "Floor area of the flat in square metres"
    user.document.run(SolverSettings(DESCENT, limit=2))
    user.settle()
    assert visible_headings(view) == ["Term", "Exact coefficient", "Descent"] and "✓" not in user.screen()
    assert view.listing.rows[1][2] == user.document.fresh.lab.run.coefficients[1]


@pytest.mark.parametrize("is_yes_no", [False, True])
def test_no_name_is_cut_beside_a_column_that_can_give_way(user, is_yes_no):
    rng = np.random.default_rng(0)
    rank, years = rng.choice(["Assistant", "Associate", "Professor"], 200), rng.integers(0, 30, 200)
    pay = 90_000 + 900 * years + 9000 * (rank == "Professor") + rng.normal(0, 9000, 200).round()
    user.open(as_csv(Rank=rank, Years=years, Result=np.where(pay > 105_000, "Yes", "No") if is_yes_no else pay))
    listing, view = user.see("Coefficients", ListingView).listing, ListingView("")
    user.bot.addWidget(view)
    view.show_listing(listing)
    view.show()
    for width in range(250, 900, 10):
        view.resize(width, 200)
        if not all(map(view.isColumnHidden, listing.dispensable)):
            assert [view.drawn_text(at, 0) for at in range(4)] == [row[0] for row in listing.rows]
        assert "Odds ratio" not in visible_headings(view) or "Effect (points)" in visible_headings(view)
    assert ("Odds ratio" in visible_headings(view)) == is_yes_no


def test_the_figures_under_the_models_stand_flush_right_once_each_and_r2_has_three_decimals(user):
    open_steps(user)
    user.press_button("Build the models")
    view = user.see("Models side by side")
    listing, footer = view.listing, range(view.listing.footer, len(view.listing.rows))
    assert not any(view.indent(row, 1) or any(lacking_tails(listing)[row]) for row in footer)
    for name in ("R²", "Adjusted R²", "Change in R²"):
        assert {len(decimal_tail(value)) for value in models(user)[name]} == {len(".123")}
    assert not models(user).keys() & {row[0] for row in user.see("Predicting new rows").listing.rows}

"""Picking columns, and reading the source again."""

import numpy as np
import openpyxl
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QListView

from tests.data.awkward import GROUPS, PLAIN, column_text
from tests.helpers import as_csv, flats, flats_matrix, values
from tests.oracle import digits, exact_fit


def terms(user):
    return [row[0] for row in user.coefficients[1:]]


def test_the_target_is_found_by_typing_a_part_of_its_name(user):
    user.open()
    user.fill_in(user.see("Predict (target)").lineEdit(), "ge\n")
    assert user.equation.startswith("Age = ")


def test_features_are_ticked_all_none_or_by_selection(user):
    user.open()
    user.press_button("Tick none")
    assert "There is no feature" in user.screen()
    features = user.see("From (features)", QListView)
    features.setFocus()
    features.setCurrentIndex(features.model().index(0))
    user.key(Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    user.key(Qt.Key.Key_Space)
    assert terms(user) == ["Area", "Age"]
    features.clearSelection()
    user.press_button("Tick all")
    user.add_term("Logarithm", "Age", "Use only ln(Age)")
    assert terms(user) == ["Area", "ln(Age)", "Ward = North (vs East)", "Ward = West (vs East)"]


def test_a_typed_prediction_outlives_another_reference_level(user):
    user.open()
    user.go("Predict")
    user.choose(user.see("Ward", QComboBox), "North")
    predicted = user.see("Prediction").text()
    user.go("Overview")
    user.add_term("Categories", "Ward", "Reference level", "West")
    user.go("Predict")
    assert (user.see("Ward", QComboBox).currentText(), user.see("Prediction").text()) == ("North", predicted)


def test_reload_is_offered_keeps_the_model_by_name_and_says_what_it_discards(user):
    user.open()
    user.add_term("Powers", "Area", "2")
    user.click_cell(0, 0)
    user.type("77\n")
    before, new = terms(user), flats(40, seed=1)
    (user.folder / "flats.csv").write_text(as_csv(Extra=np.arange(40) % 7, **dict(reversed(new.items()))))
    user.bot.waitUntil(lambda: "The file has changed." in user.screen())
    user.press_button("Reload", "reload")
    assert "1 cell that you changed" in user.asked[-1]
    assert terms(user) == before and "40 of 40 rows" in user.screen() and "has changed" not in user.screen()
    x = np.insert(flats_matrix(new), 1, new["Area"] ** 2, axis=1)
    assert digits([row[1] for row in user.coefficients], exact_fit(x, new["Price"])[0]) >= 13
    user.menu("undo")
    assert values(user.document.table)["Area"][0] == 77
    user.bot.waitUntil(lambda: "The file has changed." in user.screen())
    user.press_button("Reload", None)
    assert user.asked[-1] == user.asked[-2]


def test_reading_a_saved_table_another_way_keeps_its_project_file(user):
    user.open("a;y\n1.000;2.500\n3.000;4.100\n7.000;4.900\n")
    user.menu("save", user.folder / "p.linreg")
    user.choose(user.see("Decimal mark"), "Comma (1,5)")
    assert user.window.windowTitle().startswith("p.linreg") and user.window.isWindowModified()


def test_a_guess_is_undone_by_its_button_and_stays_so_on_reload(user):
    user.open(column_text([*PLAIN, -999]))
    assert "7 of 8 rows" in user.screen()
    user.go("Data")
    user.press_button("It is a real value")
    user.menu("reload")
    assert "8 of 8 rows" in user.screen() and "far from" not in user.screen()


def test_a_reshaping_that_was_guessed_is_undone_in_one_step(user):
    user.open(GROUPS)
    user.go("Data")
    user.press_button("Read as written")
    assert values(user.document.table)["g"][1] == ""
    user.menu("undo")
    assert values(user.document.table)["g"][1] == "N"


def test_the_users_reshaping_is_one_step_and_is_applied_again_on_reload(user):
    text = "Town,2019,2020,2021,2022\nA,5,7,6,9\nB,4,8,9,9\nC,7,5,8,6\nD,6,6,5,7\n"
    user.open(text)
    user.press_button("Unpivot")
    assert "16 of 16 rows" in user.screen()
    (user.folder / "flats.csv").write_text(text + "E,1,2,2,4\n")
    user.menu("reload")
    assert "20 of 20 rows" in user.screen() and "in a grid" not in user.screen()
    user.menu("undo")
    user.menu("undo")
    user.menu("reshape_transpose")
    assert list(values(user.document.table)) == ["Town", *"ABCD"]


def test_what_was_not_understood_is_quoted_and_can_be_read_by_a_pattern(user):
    user.open(column_text([f"{day} of 03, 2024" for day in (5, 9, 21, 14, 2, 30)]))
    user.go("Data")
    assert "“5 of 03, 2024” hold digits" in user.screen()
    user.press_button("Give a date pattern…", "YY")
    assert "fits no cell" in user.screen()
    user.press_button("Give a date pattern…", "DD of MM, YYYY")
    assert values(user.document.table)["a"][0] == "2024-03-05" and len(user.document.project.spec.terms) == 2


def test_read_as_shows_the_sheet_and_takes_a_range_and_a_header(user):
    user.open("Title\nx,y,z\np,q,r\n1,5,2\n2,7,1\n4,8,7\n3,1,3\n")
    user.go("Data", "Original sheet")
    grid = user.see("The sheet as it stands")
    assert "A title." in grid.model().index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    user.click(grid.viewport(), grid.visualRect(grid.model().index(2, 0)).center())
    user.press_button("This row is the header")
    assert list(values(user.document.table)) == [*"pqr"]
    for cell, modifier in (((2, 1), Qt.KeyboardModifier.NoModifier), ((5, 2), Qt.KeyboardModifier.ShiftModifier)):
        user.click(grid.viewport(), grid.visualRect(grid.model().index(*cell)).center(), modifier)
    user.press_button("Read only the selection")
    assert values(user.document.table) == {"q": [5, 7, 8], "r": [2, 1, 7]}


def test_hidden_rows_are_said_and_left_out_in_a_click(user):
    book = openpyxl.Workbook()
    for row in [["x", "y"], [1, 2], [3, 5], [4, 9], [7, 8]]:
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save(user.folder / "b.xlsx")
    user.menu("open", user.folder / "b.xlsx")
    user.press_button("Leave them out")
    assert "3 of 4 rows" in user.screen()


def test_in_a_toss_up_the_rival_is_one_click_away(user):
    user.open("Price,Units\n1,9\n2,7\n4,2\n")
    assert "A guess" in user.screen()
    user.press_button("Price")
    assert user.equation.startswith("Price") and "Units" in user.equation
    assert "A guess" not in user.screen()

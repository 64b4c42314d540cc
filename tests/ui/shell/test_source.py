"""Picking columns, and reading the source again."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QListView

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


def test_reading_a_saved_table_another_way_keeps_its_project_file(user):
    user.open("a;y\n1.000;2.500\n3.000;4.100\n7.000;4.900\n")
    user.menu("save", user.folder / "p.linreg")
    user.choose(user.see("Decimal mark"), "Comma (1,5)")
    assert user.window.windowTitle().startswith("p.linreg") and user.window.isWindowModified()

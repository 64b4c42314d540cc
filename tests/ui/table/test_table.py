"""The table edits like a spreadsheet."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent
from PySide6.QtWidgets import QApplication, QListView

from linreg_gui.state import document as document_module
from tests.helpers import as_csv, values

SMALL = "a,b,y\n3,x,7\n1,z,2\n2,x,6\n9,z,17\n"
CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def table(user):
    return values(user.document.table)


def test_typing_into_a_blank_table_with_tab_and_enter_gives_a_result(user):
    user.press_button("Blank table")
    user.type("1\t3\n2\t5\n4\t9\n")
    assert user.document.results.lab.run.coefficients.tolist() == [1, 2]
    assert "3 of 3 rows used" in user.screen()


def test_capitals_do_not_break_the_return_to_the_first_column(user):
    user.press_button("Blank table")
    user.type("1\t")
    user.key(Qt.Key.Key_Shift)
    user.type("A\t3\n")
    assert user.table.current_cell == (1, 0)


def test_names_typed_into_the_first_row_become_the_header_in_a_click(user):
    user.press_button("Blank table")
    user.type("size\tprice\n1\t3\n2\t5\n4\t9\n")
    user.press_button("Use as column names")
    assert user.equation == "price = 1 + 2 × size"


def test_pasting_a_table_with_its_own_header_asks_before_overwriting(user):
    user.open(SMALL)
    QGuiApplication.clipboard().setText("p\tq\n1\t2\n3\t5\n4\t4\n")
    user.menu("paste", "new")
    assert table(user) == {"p": [1, 3, 4], "q": [2, 5, 4]}


def test_a_header_menu_acts_on_all_selected_columns(user):
    user.open(SMALL)
    user.click_cell(0, 0)
    user.click_cell(0, 1, SHIFT)
    user.click_column_arrow(1)
    user.pick("Delete columns")
    assert list(table(user)) == ["y"]


def test_typing_in_the_last_row_makes_room_within_the_same_undo_step(user):
    user.open(SMALL)
    user.click_cell(3, 0)
    user.type("8\n")
    assert table(user)["a"] == [3, 1, 2, 8, ""]
    user.key(Qt.Key.Key_Z, CTRL)
    assert (table(user)["a"], user.window.isWindowModified()) == ([3, 1, 2, 9], False)


def test_input_method_text_reaches_the_cell(user):
    user.open(SMALL)
    user.click_cell(0, 1)
    QApplication.sendEvent(user.table, QInputMethodEvent("とうきょう", []))
    commit = QInputMethodEvent()
    commit.setCommitString("東京")
    QApplication.sendEvent(user.window.focusWidget(), commit)
    user.type("\n")
    assert table(user)["b"][0] == "東京"


def test_a_table_pasted_into_an_empty_window_keeps_its_header(user):
    QGuiApplication.clipboard().setText("面積\t家賃\r\n20\t¥60,000\r\n35\t¥95,000\r\n50\t¥1,200,000\r\n")
    user.press_button("Paste")
    assert table(user) == {"面積": [20, 35, 50], "家賃": [60_000, 95_000, 1_200_000]}
    assert user.window.isWindowModified()


def test_cut_and_paste_a_range_that_grows_the_table(user):
    user.open(SMALL)
    user.click_cell(0, 0)
    user.click_cell(1, 1, SHIFT)
    user.key(Qt.Key.Key_X, CTRL)
    assert QGuiApplication.clipboard().text() == "3\tx\r\n1\tz\r\n"
    user.click_cell(3, 2)
    user.key(Qt.Key.Key_V, CTRL)
    assert table(user) == {
        "a": ["", "", 2, 9, ""],
        "b": ["", "", "x", "z", ""],
        "y": [7, 2, 6, 3, 1],
        "Column 4": ["", "", "", "x", "z"],
    }


@pytest.mark.parametrize("in_background", [False, True])
@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ("fill_down", [3, 1, 1, 9]),
        ("clear", [3, "", "", 9]),
        ("delete_rows", [3, 9]),
        ("insert_above", [3, "", "", 1, 2, 9]),
        ("insert_below", [3, 1, 2, "", "", 9]),
        ("sort_down", [9, 3, 2, 1]),
    ],
)
def test_each_change_is_one_undo_step(user, monkeypatch, action, expected, in_background):
    monkeypatch.setattr(document_module, "_QUICK_CELLS", 0 if in_background else 100)
    user.open(SMALL)
    before = user.document.table
    user.click_cell(1, 0)
    user.click_cell(2, 0, SHIFT)
    user.menu(action)
    assert table(user)["a"] == expected
    user.menu("undo")
    assert user.document.table is before
    user.menu("redo")
    assert table(user)["a"] == expected


def test_columns_are_renamed_retyped_added_and_deleted_from_their_header(user):
    user.open(SMALL)
    for position, item, answers in (
        (0, "Rename column…", ["Size"]),
        (0, "Text", []),
        (1, "Delete columns", []),
        (1, "Insert column right", []),
    ):
        user.answers.extend(answers)
        user.click_column_arrow(position)
        user.pick(item)
    assert [(column.name, column.kind) for column in user.document.table.columns] == [
        ("Size", "text"),
        ("y", "number"),
        ("Column 3", "number"),
    ]
    assert "Mean: 8, SD: 6.37704" in user.table.model().headerData(
        1, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole
    )


def test_marked_cells_are_counted_jumped_to_and_predicted(user):
    user.open("a,y\n1,3\n2,5\nask,1\n4,9\n10,\n")
    model = user.table.table_model
    assert "3 of 5 rows used" in user.screen()
    for expected in ((2, 0), (4, 1)):
        user.menu("next_marked")
        assert user.table.current_cell == expected
    assert (model.index(4, 1).data(), model.index(4, 1).data(Qt.ItemDataRole.EditRole)) == ("≈ 21", "")


def test_find_and_the_delete_key(user):
    user.open(SMALL)
    user.key(Qt.Key.Key_F, CTRL)
    user.type("17\n")
    user.key(Qt.Key.Key_Escape)
    user.key(Qt.Key.Key_Delete)
    assert table(user)["y"] == [7, 2, 6, ""]


def test_a_total_row_comes_back_in_a_click_and_any_row_can_be_left_out(user):
    user.open(SMALL + "15,Total,32\n")
    user.go("Data")
    user.press_button("Bring back")
    user.click_cell(0, 0)
    user.menu("leave_out")
    assert user.document.results.sample.rows.tolist() == [1, 2, 3, 4]


def test_saving_the_table_leaves_the_opened_file_alone(user):
    user.open(SMALL)
    user.type("4\n")
    user.menu("save_table", user.folder / "edited.csv")
    assert (user.folder / "flats.csv").read_text() == SMALL
    assert (user.folder / "edited.csv").read_text("utf-8-sig") == SMALL.replace("3,x", "4,x")


def test_the_widest_table_needs_no_widget_per_column(user):
    names = [f"c{number}" for number in range(16_384)]
    user.open(
        ",".join(names)
        + "\n"
        + "".join(",".join(str(row**2 * (n % 7 + 1) + n % (row + 2)) for n in range(16_384)) + "\n" for row in range(4))
    )
    user.fill_in(user.see("Search the columns"), "c1638")
    assert len(user.document.results.lab.run.coefficients) > 16_000
    assert user.see("From (features)", QListView).model().rowCount() == 4
    user.go("Predict")
    assert len(QApplication.allWidgets()) < 2000


def test_ctrl_and_an_arrow_leaps_to_the_edge_of_the_filled_cells(user):
    user.open("a,b,y\n3,1,7\n1,5,2\n,4,6\n9,2,17\n4,4,9\n")
    keys = Qt.Key
    for key, modifier, cell in (
        (keys.Key_Down, CTRL, (1, 0)),
        (keys.Key_Down, CTRL, (3, 0)),
        (keys.Key_Right, CTRL, (3, 2)),
        (keys.Key_Home, Qt.KeyboardModifier.NoModifier, (3, 0)),
        (keys.Key_End, CTRL, (4, 2)),
        (keys.Key_Home, CTRL, (0, 0)),
    ):
        user.key(key, modifier)
        assert user.table.current_cell == cell


def test_the_status_bar_sums_the_selection(user):
    user.open(SMALL)
    user.key(Qt.Key.Key_Down, CTRL | SHIFT)
    assert "Count: 4    Sum: 15    Mean: 3.75" in user.screen()


def test_numbers_in_a_column_line_up(user):
    user.open("a,y\n1.5,2\n10.25,5\n3,7\n")
    assert [user.table.model().index(row, 0).data() for row in range(3)] == ["1.50", "10.25", "3.00"]


def test_a_column_is_fitted_to_its_contents_and_the_first_can_be_frozen(user):
    user.open(as_csv(**{f"c{n}": np.random.default_rng(n).normal(size=40).round(3) for n in range(25)}))
    fitted = user.table.columnWidth(0)
    user.table.setColumnWidth(0, 30)
    user.menu("fit_columns")
    assert user.table.columnWidth(0) == fitted
    user.menu("freeze")
    user.key(Qt.Key.Key_End)
    frozen = user.see("Frozen first column")
    assert frozen.columnViewportPosition(0) == 0 > user.table.columnViewportPosition(0)


def test_a_column_is_found_by_its_own_full_width_name(user):
    names = [*(f"c{number}" for number in range(40)), "ＧＤＰ（千円）", "y"]
    rows = [[(row * row + at * row) % 13 for at in range(len(names))] for row in range(6)]
    user.open("".join(",".join(map(str, line)) + "\n" for line in [names, *rows]))
    user.see("Search the columns").setText("ＧＤＰ（")
    assert user.see("From (features)", QListView).model().rowCount() == 1

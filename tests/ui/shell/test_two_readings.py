"""A question about the layout shows both readings, and either can be chosen there."""

from PySide6.QtWidgets import QPushButton, QTableWidget

from linreg_gui.ui.shell.two_readings import TwoReadingsDialog
from tests.data.sheets import NAMES, as_text, shops, workbook

DOUBTFUL = as_text([NAMES, *shops(9), [], [None, 4, 200], [None, 5, 260]])
GRID = "Town,2019,2020,2021,2022\nA,5,7,6,9\nB,4,8,9,9\nC,7,5,8,6\nD,6,6,5,7\n"


def shown(user, text):
    user.open(text)
    user.press_button("Show both…")
    dialog = user.window.findChild(TwoReadingsDialog)
    user.bot.waitUntil(lambda: all(grid.rowCount() for grid in dialog.findChildren(QTableWidget)))
    return dialog, dialog.findChildren(QTableWidget)


def choose(user, dialog, text):
    user.click(next(button for button in dialog.findChildren(QPushButton) if button.text() == text))


def test_rows_under_a_blank_row_are_shown_with_and_without(user):
    dialog, grids = shown(user, DOUBTFUL)
    numbers = [[grid.verticalHeaderItem(row).text() for row in range(grid.rowCount())] for grid in grids]
    assert numbers == [["8", "9", "10", "12", "13"], ["8", "9", "10"]]
    choose(user, dialog, "Leave them out")
    user.menu("reload")
    assert len(user.document.table) == 9
    user.go("Data")
    user.press_button("Read as written")
    assert len(user.document.table) == 11 and "blank row" not in user.screen()


def test_keeping_them_ends_the_question(user):
    choose(user, shown(user, DOUBTFUL)[0], "Keep")
    user.menu("reload")
    assert len(user.document.table) == 11 and "blank row" not in user.screen()


def test_a_grid_is_shown_as_it_is_and_unpivoted(user):
    dialog, grids = shown(user, GRID)
    assert [[grid.item(1, at).text() for at in range(3)] for grid in grids] == [["B", "4", "8"], ["A", "2020", "7"]]
    choose(user, dialog, "Unpivot")
    assert "16 of 16 rows" in user.screen()


def test_the_first_sheet_can_be_had_after_all(user):
    contents = [["Page", "Topic"], [1, "Shops"], [2, "Notes"], [4, "Sources"]]
    user.menu("open", workbook(user.folder / "t.xlsx", contents, [NAMES, *shops(9)]))
    user.go("Data")
    user.press_button("Read the first sheet", "reload")
    assert list(user.document.table.names.values()) == contents[0]

"""What Add rows shows and asks, and taking sources away, in the window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStyle, QStyleOptionComboBox

from tests.sources import cells, workbook, written


def year(folder):
    def sheet(month):
        heading = "店舗名" if month == 3 else "店舗"
        return [[heading, "売上"], *([f"{shop}店", 100 * month + at**2] for at, shop in enumerate("ABCD"))]

    spending = [["店舗", "広告費"], ["A店", 4], ["B店", 9], ["C店", 6]]
    return workbook(folder / "y.xlsx", **{f"{month}月": sheet(month) for month in range(1, 13)}, 広告=spending)


def test_a_month_with_a_renamed_column_is_added_and_an_unticked_sheet_is_named(user):
    user.menu("open", year(user.folder))
    user.menu("add_rows")
    assert user.dialog.sources.verticalScrollBar().value() == 0
    assert "not added: y.xlsx [広告]." in user.dialog.remarks.text()
    assert "店舗名 → 店舗 (y.xlsx [3月])" in user.dialog.remarks.text()
    user.press_button("Add")
    project = user.document.project
    assert cells(project, "売上")[::4] == list(range(100, 1300, 100))
    assert cells(project, "店舗") == ["A店", "B店", "C店", "D店"] * 12


def test_the_japanese_decimal_mark_is_shown_whole(user):
    user.switch("language_ja")
    user.menu("open", year(user.folder))
    user.menu("add_rows")
    box = user.dialog.read_as.boxes["decimal"]
    assert text_room(box) >= box.fontMetrics().horizontalAdvance("ピリオド（1.5）")
    user.press_button("Cancel")


def text_room(box):
    option = QStyleOptionComboBox()
    box.initStyleOption(option)
    field = QStyle.SubControl.SC_ComboBoxEditField
    return box.style().subControlRect(QStyle.ComplexControl.CC_ComboBox, option, field, box).width() + 2


def test_a_month_that_is_nearly_the_last_is_asked_about(user):
    january = "Room,Rent\n" + "".join(f"R{room},{500 + 13 * room}\n" for room in range(10))
    user.open(january, "jan.csv")
    user.menu("add_rows", [written(user.folder, "feb.csv", january.replace("539", "560"))])
    assert "Is that another period?" in user.screen()
    assert not user.dialog.confirm.isEnabled()
    user.bot.keyClick(user.see("Also add the rows that repeat earlier ones"), Qt.Key.Key_Space)
    user.settle()
    user.press_button("Add")
    assert cells(user.document.project, "Rent")[3::10] == [539, 560]


def test_the_first_source_is_removed_from_a_reopened_project_and_reload_reads_the_next(user):
    user.open("x,y\n1,2\n2,5\n4,7\n", "april.csv")
    may = written(user.folder, "may.csv", "x,y\n5,11\n6,14\n8,15\n")
    user.menu("add_rows", [may])
    user.press_button("Add")
    user.menu("save", user.folder / "p.linreg")
    user.menu("open", user.folder / "p.linreg")
    user.go("Data", "Sources")
    user.press_button("Remove")
    assert cells(user.document.project, "x") == [5, 6, 8]
    assert "It can't be removed, since the table would have no rows." in user.screen()
    may.write_text("x,y\n5,11\n6,14\n8,15\n9,20\n")
    user.menu("reload", "reload")
    assert cells(user.document.project, "x") == [5, 6, 8, 9]
    user.menu("undo")
    user.menu("undo")
    assert cells(user.document.project, "x") == [1, 2, 4, 5, 6, 8]

"""Two sheets, twelve sheets and next month's file, in the window."""

import datetime
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel

from linreg_gui.data import edits
from linreg_gui.project.formulas.parsing import parse_formula
from tests.sources import cells, workbook, written

MONTHS = [datetime.date(2023 + at // 12, at % 12 + 1, 1) for at in range(24)]


def two_sheets(path, seed=0):
    """The workbook, and the coefficients of sales on the month and the spending."""
    rng = np.random.default_rng(seed)
    ads = rng.integers(10, 90, 24)
    sales = (200 + 3 * ads + rng.normal(0, 9, 24)).round()
    spending = [[f"{month.year}年{month.month:02}月", spent] for month, spent in zip(MONTHS, ads.tolist(), strict=True)]
    sheets = {
        "Sales": [["Month", "Sales"], *zip(MONTHS, sales.tolist(), strict=True)],
        "Staff": [["Name", "Age"], ["Kim", 31], ["Lee", 45], ["Ito", 28]],
        "Spending": [["Period", "Ads"], *spending[:1:-1]],
    }
    design = np.column_stack([np.ones(24), [(month - datetime.date(1899, 12, 30)).days for month in MONTHS], ads])
    return workbook(path, **sheets), np.linalg.lstsq(design[2:], sales[2:])[0]


def coefficients(user):
    return list(user.document.fresh.exact.coefficients)


def take(steps):
    for step in steps:
        step()
    return len(steps)


@pytest.fixture
def joined(user):
    user.menu("open", two_sheets(user.folder / "april.xlsx")[0])
    user.menu("add_columns")
    user.press_button("Add")
    return user


@pytest.mark.parametrize(
    ("language", "matched"), [("en", "22 of 24 rows matched"), ("ja", "24行のうち22行が一致しました")]
)
def test_two_sheets_reach_a_fit_and_next_months_file_a_report(user, language, matched):
    user.switch(f"language_{language}")
    april, expected = two_sheets(user.folder / "april.xlsx")

    def confirm():
        assert matched in user.screen()
        assert "2023-01-01" in user.dialog.remarks.text()
        user.press_button("Add")

    steps = [
        lambda: user.menu("open", april),
        lambda: user.go("Data"),
        lambda: user.press_button("Add columns…"),
        confirm,
    ]
    assert take(steps) <= 5
    assert coefficients(user) == pytest.approx(expected)

    user.menu("save", user.folder / "sales.linreg")
    april.unlink()
    user.menu("open", user.folder / "sales.linreg")
    (may, expected), report = two_sheets(user.folder / "may.xlsx", seed=1), user.folder / "may.html"
    user.answers.append(may)
    steps = [
        lambda: user.menu("use_with", "use"),
        lambda: user.menu("report"),
        lambda: user.press_button("Save…", report),
    ]
    # The answer to the question is a step too.
    assert take(steps) + len([asked for asked in user.asked if "may.xlsx" in asked]) <= 4
    assert coefficients(user) == pytest.approx(expected)
    assert "may.xlsx" in report.read_text(encoding="utf-8")


def test_someone_with_one_table_meets_nothing_new_on_overview(user):
    user.open()
    shown = [widget.text() for kind in (QAbstractButton, QLabel) for widget in user.visible(kind)]
    assert not {"Add columns…", "Add rows…", "Summarise…", "Sources", "Sources and steps"} & set(shown)


def test_a_step_is_listed_changed_and_removed_and_each_is_one_undo(joined):
    user = joined
    user.go("Data", "Sources")
    assert "Columns from april.xlsx [Spending], by Month: Ads" in user.screen()
    before = user.document.project
    user.press_button("Change…")
    user.choose(user.dialog.theirs[0], "Ads")
    assert "0 of 24 rows matched" in user.screen()
    user.press_button("Cancel")
    user.press_button("Remove")
    assert list(user.document.table.names.values()) == ["Month", "Sales"]
    user.menu("undo")
    assert user.document.project.has_same_work(before)
    user.menu("undo")
    assert (user.document.project.steps, user.document.history.can_undo) == ((), False)


def test_several_rows_of_a_key_are_asked_about(user):
    user.open("Shop,Sales\nA,10\nB,25\nC,31\n")
    user.menu("add_columns", written(user.folder, "ads.csv", "Shop,Ads\nA,1\nB,2\nB,4\nC,9\n"))
    assert "several rows for B" in user.screen()
    assert not user.dialog.confirm.isEnabled()
    user.choose(user.see("Several rows of one key"), "Sum")
    user.press_button("Add")
    assert cells(user.document.project, "Ads") == [1, 6, 9]
    assert user.document.is_modified


def test_twelve_sheets_are_added_at_once_and_the_total_is_not(user):
    sheets = {
        f"{month}月": [["Ads", "Sales"], *([month + at, 9 * month + at**2] for at in range(4))]
        for month in range(1, 13)
    }
    sheets["合計"] = [["Ads", "Sales"], [78, 702], [90, 714], [102, 750]]
    user.menu("open", workbook(user.folder / "year.xlsx", **sheets))
    user.menu("add_rows")
    assert "44 rows are added to 4" in user.screen()
    box = user.see("Record in a column where each row came from")
    user.bot.keyClick(box, Qt.Key.Key_Space)
    user.settle()
    user.press_button("Add")
    assert cells(user.document.project, "Came from")[::4] == [f"year.xlsx [{month}月]" for month in range(1, 13)]
    user.menu("undo")
    assert len(user.document.table) == 4


def test_the_picker_matches_another_name_and_asks_about_the_unit(user):
    user.open("Size,Rent\n20,6.5万円\n30,8.1万円\n45,11万円\n")
    user.menu("add_rows", [written(user.folder, "may.csv", "Floor area,Rent\n25,70000\n50,120000\n")])
    assert not user.dialog.confirm.isEnabled()
    user.choose(user.see("“70000” in Rent of may.csv", QComboBox), "means 7万円")
    user.choose(user.see("Floor area", QComboBox), "→ Size")
    user.press_button("Add")
    project = user.document.project
    assert (cells(project, "Size"), cells(project, "Rent")) == ([20, 30, 45, 25, 50], [6.5, 8.1, 11, 7, 12])
    user.menu("reload")
    assert cells(user.document.project, "Rent") == cells(project, "Rent")


def test_summarise_makes_one_row_for_each_month(user):
    days = np.arange("2024-01-01", "2024-04-11", dtype="datetime64[D]")
    user.open("Date,Price,Sales\n" + "".join(f"{day},{at % 2 + 0.5},{at % 3 + 0.5}\n" for at, day in enumerate(days)))
    user.menu("summarise")
    user.choose(user.see("Price", QComboBox), "Largest")
    assert "101 rows become 4" in user.screen()
    assert "2024-04" in user.dialog.remarks.text()
    user.click(user.dialog.confirm)
    project = user.document.project
    assert (cells(project, "Price"), cells(project, "Sales")) == ([1.5] * 4, [45.5, 44.5, 45.5, ""])


def test_a_file_that_the_filter_empties_is_offered_to_new_rows(user):
    user.open("Year,Ads,Sales\n" + "".join(f"2023,{at},{3 * at + at % 3}\n" for at in range(12)))
    user.document.choose(replace(user.document.project.spec, filter=parse_formula("[Year]=2023", user.document.table)))
    user.settle()
    before = user.document.table
    user.menu(
        "use_with", written(user.folder, "next.csv", "Year,Ads,Sales\n2024,3,9\n2024,5,17\n2024,6,21\n"), "predict"
    )
    assert "leaves none of its rows" in user.asked[-1]
    assert user.document.table is before
    assert user.document.project.other_rows.name == "next.csv"


def test_new_rows_get_the_columns_that_the_project_looks_up(user):
    user.open(
        "Shop,Sales\n"
        + "".join(f"{shop},{2 * area + 5}\n" for shop, area in zip("ABCDE", (10, 25, 30, 47, 52), strict=True))
    )
    user.menu("add_columns", written(user.folder, "shops.csv", "Shop,Area\nA,10\nB,25\nC,30\nD,47\nE,52\nF,40\n"))
    user.press_button("Add")
    user.answers.append(written(user.folder, "new.csv", "Shop,Note\nF,new\nB,old\n"))
    user.menu("other_file")
    user.press_button("Save…", user.folder / "out.csv")
    saved = pd.read_csv(user.folder / "out.csv")
    assert list(saved.Shop) == ["F", "B"]
    assert list(saved.filter(like="Sales").iloc[:, 0]) == pytest.approx([85, 55])


def test_reload_goes_on_without_a_file_that_is_gone_and_no_export_replaces_one(user):
    user.open("x,y\n1,2\n2,5\n4,7\n", "april.csv")
    may, june = (
        written(user.folder, "may.csv", "x,y\n5,11\n6,14\n"),
        written(user.folder, "june.csv", "x,y\n7,15\n8,16\n"),
    )
    user.menu("add_rows", [may, june])
    user.press_button("Add")
    user.menu("save_table", june, None)
    assert "never replaces" in user.asked[-1]
    may.unlink()
    june.write_text("x,y\n7,15\n8,16\n9,20\n")
    user.bot.waitUntil(lambda: "The file has changed." in user.screen(), timeout=5000)
    user.menu("reload", "keep")
    assert cells(user.document.project, "x") == [1, 2, 4, 5, 6, 7, 8, 9]


@pytest.mark.parametrize(("ours", "theirs", "target"), [("Gas", "Frost", "Gas"), ("Ads", "Sales", "Sales")])
def test_a_looked_up_column_becomes_the_target_by_its_name_but_not_by_its_place(user, ours, theirs, target):
    user.open(f"Town,{ours}\nA,10.5\nB,25.1\nC,31.7\nD,18.2\n")
    user.menu("add_columns", written(user.folder, "other.csv", f"Town,{theirs}\nA,1.5\nB,4.2\nC,9.1\nD,2.3\n"))
    user.press_button("Add")
    assert user.document.fresh.sample.target.name == target


def test_a_saved_project_holds_no_column_that_was_not_looked_up(user):
    user.open("Shop,Sales\nA,10\nB,25\nC,31\nD,17\n")
    staff = "Shop,Area,Manager\nA,50,Okamoto\nB,80,Lindqvist\nC,95,Okamoto\nD,60,Lindqvist\n"
    user.menu("add_columns", written(user.folder, "shops.csv", staff))
    user.press_button("Add")
    user.document.edit(lambda table: replace(table, columns=table.columns[:-1]))
    user.settle()
    user.menu("save", user.folder / "sales.linreg")
    with zipfile.ZipFile(user.folder / "sales.linreg") as archive:
        stored = b"".join(map(archive.read, archive.namelist()))
    assert b"Area" in stored and b"Lindqvist" not in stored
    user.menu("open", user.folder / "sales.linreg")
    user.document.edit(lambda table: edits.put(table, 0, 0, [["B"]]))
    assert cells(user.document.project, "Area") == [80, 80, 95, 60]


def test_a_reopened_lookup_keeps_its_way_and_tells_how_to_reach_its_other_columns(user):
    user.open("Shop,Sales\nA,10\nB,25\nC,31\n")
    weather = "Shop,Rain,Temperature\nA,1,10\nA,2,20\nB,3,30\nB,4,50\nC,5,60\n"
    user.menu("add_columns", written(user.folder, "weather.csv", weather))
    user.choose(user.see("Several rows of one key"), "Sum")
    user.dialog.columns.item(0).setCheckState(Qt.CheckState.Unchecked)
    user.settle()
    user.press_button("Add")
    user.menu("save", user.folder / "sales.linreg")
    user.menu("open", user.folder / "sales.linreg")
    user.go("Data", "Sources")
    user.press_button("Change…")
    assert user.dialog.columns.count() == 1 and "Reload first" in user.screen()
    user.press_button("Change")
    assert cells(user.document.project, "Temperature") == [15, 40, 60]


def test_after_reopening_next_months_sheet_is_known_by_all_its_headings(user):
    def month(name, staff):
        shops = [["Shop", "Staff", "Area", "Floors", "Rent"]]
        shops += [
            [shop, count, 50 + count, 1 + count % 2, 9 * count] for shop, count in zip("ABCD", staff, strict=True)
        ]
        sales = [["Shop", "Sales"], *zip("ABCD", [10, 25, 31, 17], strict=True)]
        return workbook(user.folder / f"{name}.xlsx", **{"Sales": sales, f"Shops {name}": shops})

    user.menu("open", month("April", [1, 4, 6, 3]))
    user.menu("add_columns")
    for place in (1, 2, 3):
        user.dialog.columns.item(place).setCheckState(Qt.CheckState.Unchecked)
    user.settle()
    user.press_button("Add")
    user.menu("save", user.folder / "sales.linreg")
    user.menu("open", user.folder / "sales.linreg")
    user.menu("use_with", month("May", [2, 8, 12, 5]), "use")
    assert cells(user.document.project, "Staff") == [2, 8, 12, 5]

"""What leaves the app is right."""

import base64
import csv
import datetime
import re
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pytest
import statsmodels.api as sm
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from PySide6.QtCore import QPointF
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QComboBox, QPushButton

from tests.calc import needs_calc, opened_csv, recalculated
from tests.helpers import as_csv, flats, flats_matrix, values

DATA = flats()
NAMES = [f"Flat {letter}{number}" for letter in "ABC" for number in range(10)]
ASKING = as_csv(Name=NAMES, **DATA, Notes=[f"call {name}" for name in NAMES]) + "Mine,70,10,North,,secret\n"
RNG = np.random.default_rng(1)
MINUTES, MONTHS, DAYS = (
    RNG.integers(5, 900, 24).tolist(),
    RNG.permutation(24).tolist(),
    RNG.integers(1, 28, 24).tolist(),
)
WINGS = np.resize(["Ａ棟", "A棟", "a棟 ", "B棟", "Ｂ棟", 'C "new"\nwing'], 24).tolist()
Y = RNG.normal(100, 20, 24).round(2).tolist()


def least_squares_fit(*columns):
    wings = [np.array([wing[0] in letters for wing in WINGS]) for letters in ("BＢ", "C")]
    return sm.OLS(Y, sm.add_constant(np.column_stack([*columns, *wings]).astype(float))).fit().fittedvalues


def formula_filled_down(user, sheet, first_row, folder):
    user.menu("copy_formula")
    formula = QGuiApplication.clipboard().text()
    assert f"row {first_row}," in user.screen() and "\n" not in formula
    for row in range(first_row, first_row + 24):
        sheet[f"Z{row}"] = openpyxl.formula.translate.Translator(formula, f"Z{first_row}").translate_formula(f"Z{row}")
    found = recalculated(sheet.parent, folder).active
    return [found[f"Z{row}"].value for row in range(first_row, first_row + 24)]


@needs_calc
@pytest.mark.parametrize("epoch", [None, CALENDAR_MAC_1904])
def test_the_formula_is_right_beside_the_cells_of_the_users_workbook(user, epoch):
    book = openpyxl.Workbook()
    book.epoch = epoch or book.epoch
    months = [datetime.date(2022 + month // 12, month % 12 + 1, 1) for month in MONTHS]
    days = [datetime.date(2024, 3, day) for day in DAYS]
    columns = {
        "C": ("Spare", range(24)),
        "D": ("Took", [datetime.time(*divmod(minutes, 60)) for minutes in MINUTES]),
        "F": ("Month", [100 * month.year + month.month for month in months]),
        "G": ("Day", days),
        "H": ("Size", [f"{day**2} m2" for day in DAYS]),
        "I": ("Wing", WINGS),
        "J": ("y", Y),
    }
    book.active["C2"] = "Invented figures"
    for letter, (name, cells) in columns.items():
        for row, value in enumerate([name, *cells], 4):
            book.active[f"{letter}{row}"] = value
    book.save(user.folder / "b.xlsx")
    user.menu("open", user.folder / "b.xlsx")
    user.menu("delete_columns")
    user.menu("sort_up")
    expected = least_squares_fit(MINUTES, [month.toordinal() - 738_000 for month in months], DAYS, np.square(DAYS))
    assert formula_filled_down(user, book.active, 5, user.folder) == pytest.approx(expected, rel=1e-9)


@needs_calc
def test_the_formula_is_right_in_a_csv_as_a_spreadsheet_opens_it(user):
    rows = [
        [f"{m // 60}:{m % 60:02}", f"{n}%", f"202403{d:02}", f"{d**2 * 1000:,}円", wing, y]
        for m, n, d, wing, y in zip(MINUTES, MONTHS, DAYS, WINGS, Y, strict=True)
    ]
    with (user.folder / "t.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Title"], [], ["Took", "Share", "Day", "Rent", "Wing", "y"], *rows])
    user.menu("open", user.folder / "t.csv")
    found = formula_filled_down(user, opened_csv(user.folder / "t.csv").active, 4, user.folder)
    assert found == pytest.approx(least_squares_fit(MINUTES, MONTHS, DAYS, np.square(DAYS)), rel=1e-9)


def test_for_a_pasted_table_the_formula_asks_where_it_stands(user):
    QGuiApplication.clipboard().setText("a\tb\ty\n1\t5\t3\n2\t1\t5\n4\t4\t9\n7\t0\t16\n")
    user.menu("paste")
    user.menu("copy_formula", "c7")
    assert set(re.findall(r"[A-Z]\d+", QGuiApplication.clipboard().text())) == {"C7", "D7"}
    user.menu("copy_formula", "seven")
    assert "is not a cell" in user.screen()


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["▲3", "5", "8", "1"], "“▲3”"),
        (["05/01/2024", "25/01/2024", "07/02/2024", "09/03/2024"], "“05/01/2024”"),
        (["1.234,5", "2.000", "7,5", "3"], "“1.234,5”"),
        (["10%", "20%", "35%", "40"], "“40”"),
        (["x" * 256, "b", "x" * 256, "b"], "255 characters"),
        (["001", "01", "001", "01"], "“01”"),
    ],
)
def test_a_formula_that_could_be_wrong_is_refused_and_the_workbook_offered(user, cells, cause):
    user.open("a\ty\n" + "".join(f"{cell}\t{y}\n" for cell, y in zip(cells, (2, 5, 4, 9), strict=True)))
    QGuiApplication.clipboard().setText("before")
    user.menu("copy_formula")
    assert cause in user.screen() and QGuiApplication.clipboard().text() == "before"
    user.press_button("Export workbook…", user.folder / "r.xlsx")
    assert "Predict" in openpyxl.load_workbook(user.folder / "r.xlsx")


def test_a_cell_that_was_corrected_in_linreg_alone_still_rules_the_formula_out(user):
    user.open("a,y\n20,3\n10%,2\n30%,5\n40%,7\n")
    user.type("20%\n")
    user.menu("copy_formula")
    assert "may not read “20”" in user.screen()


def test_a_typed_time_is_read_and_the_formula_says_that_the_sheet_lacks_it(user):
    user.open("a,y\n1:00:00,3\n2:00:00,2\n3:30:00,5\n4:00:00,7\n")
    user.type("1:30\n")
    user.menu("copy_formula")
    assert values(user.document.table)["a"][0] == 1.5 and "not changed in your sheet: a" in user.screen()


def test_a_predicted_row_outside_the_data_says_so(user):
    a = np.random.default_rng(1).integers(1, 20, 30)
    user.open(as_csv(a=[400, *a], y=["", *(2 * a + np.random.default_rng(2).normal(size=30)).round(1)]))
    user.click_cell(0, 1)
    user.menu("copy")
    assert "outside the data" in QGuiApplication.clipboard().text() and "row 2 is for values outside" in user.screen()


def test_a_column_that_is_not_in_the_sheet_rules_the_formula_out(user):
    user.open("a,y\n1,2\n2,5\n4,7\n")
    QGuiApplication.clipboard().setText("10\n20\n50\n")
    user.menu("paste")
    user.menu("copy_formula")
    assert "moved or overwritten" in user.screen()


def test_predicted_rows_are_copied_and_exported_with_their_intervals(user):
    fit = sm.OLS(DATA["Price"], sm.add_constant(flats_matrix(DATA))).fit().get_prediction([1, 70, 10, 1, 0])
    expected = pytest.approx([*fit.predicted_mean, *fit.conf_int(obs=True)[0]])
    user.open(ASKING)
    user.click_cell(30, 4)
    user.menu("copy")
    *numbers, remark = QGuiApplication.clipboard().text().split("\t")
    assert ([*map(float, numbers)], "Prediction" in remark) == (expected, True)
    user.click_cell(0, 4)
    user.menu("paste")
    assert values(user.document.table)["Price"][0] == ""
    user.menu("undo")

    user.menu("workbook", user.folder / "r.xlsx")
    book = openpyxl.load_workbook(user.folder / "r.xlsx")
    headings, *_, last = book["Data"].values
    assert (headings[:3], last[:2], last[-4:-1], last[-1]) == (
        ("Row", "Name", "Area"),
        (32, "Mine"),
        expected,
        "Prediction",
    )
    assert "Notes" not in headings and list(book["Predictions"].values)[1][2:5] == expected
    user.menu("html", user.folder / "r.html")
    page = (user.folder / "r.html").read_text("utf-8")
    assert "unreadable" not in page and "Mine" in page and f"{fit.predicted_mean[0]:,.2f}" in page


def predicted_csv(user, source, answer=None):
    user.menu("other_file", source)
    if answer:
        user.choose(next(box for box in user.visible(QComboBox) if box.findText(answer) >= 0), answer)
        user.press_button("Use these matches")
    user.press_button("Save…", user.folder / "out.csv")
    with (user.folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))[1:]


@pytest.mark.parametrize("repeats", [1, 1500])
def test_a_predicted_file_gets_its_cells_back_as_they_were(user, csv_file, repeats):
    user.open("Size,y\n1,3\n2,5\n4,9.5\n")
    rows = [
        ["007", "30 m2", "5/1/2024", "-1.50", "1,200", "-"],
        ["012", "45 m2", "25/1/2024", "+2", "▲3", "x"],
    ] * repeats
    text = "Id,Size,Day,Gap,Sum,Note\n" + "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows)
    found = predicted_csv(user, csv_file(text))
    assert [row[:6] for row in found] == rows
    assert float(found[0][6]) == pytest.approx(np.polyval(np.polyfit([1, 2, 4], [3, 5, 9.5], 1), 30))


def test_a_predicted_workbook_keeps_its_dates_times_and_texts(user):
    user.open("Size,y\n1,3\n2,5\n4,9.5\n")
    cells = ["30 m2", datetime.datetime(2024, 1, 5), datetime.timedelta(hours=30), "012", 202301, True]
    book = openpyxl.Workbook()
    for row in ([], [None, "Size", *"abcde"], [None, *cells], [None, *cells]):
        book.active.append(row)
    book.save(user.folder / "in.xlsx")
    user.menu("other_file", user.folder / "in.xlsx")
    user.press_button("Save…", user.folder / "out.xlsx")
    assert list(list(openpyxl.load_workbook(user.folder / "out.xlsx").active.values)[2][:6]) == cells


@pytest.mark.parametrize(
    ("fitted", "given", "answer", "expected"),
    [
        ("{}%", "20", "20%", 41),
        ("{}%", "0.2", "20%", 41),
        ("{}", "20%", "20", 41),
        ("{}万円", "20", "20万円", 41),
        ("0.{}", "20", "0.2", 41),
        ("{}", "0.2", "20", 41),
    ],
)
def test_a_unit_that_only_one_file_has_is_asked_about(user, csv_file, fitted, given, answer, expected):
    user.open("Rate,y\n" + "".join(f"{fitted.format(x)},{2 * x + 1}\n" for x in (10, 15, 30)))
    found = predicted_csv(user, csv_file(f"Name,Rate\np,{given}\nq,{given}\n"), answer)
    assert (found[0][1], float(found[0][2])) == (given, pytest.approx(expected))


def report_pictures(user):
    user.menu("html", path := user.folder / f"r{len(user.asked)}.html")
    return [QImage.fromData(base64.b64decode(png)) for png in re.findall('base64,([^"]*)', path.read_text("utf-8"))]


def test_the_reports_cost_plot_is_the_one_on_screen(user):
    user.open(as_csv(Size=DATA["Area"] * 30, Age=DATA["Age"], Price=DATA["Price"]))
    user.menu("compare_scalings")
    user.go("Solvers", "Compare")
    above = report_pictures(user)[-1]
    assert report_pictures(user)[-1] == above
    user.see("Above the minimum").click()
    plain = report_pictures(user)[-1]
    user.scroll(user.see("Cost of each run"))
    assert above != plain != report_pictures(user)[-1]


def test_a_saved_picture_holds_no_hover_readout(user):
    user.open()
    plot = user.see("Cost of each run")
    trail = plot.trails[0]
    plot.scene().sigMouseMoved.emit(plot.view.mapViewToScene(QPointF(trail.xs[1], trail.ys[1])))
    assert "Step 1" in plot.heading
    user.plot_menu(plot, "Save as SVG…", user.folder / "p.svg")
    assert "Step 1" not in "".join(ElementTree.parse(user.folder / "p.svg").getroot().itertext())


def test_check_offers_to_leave_out_only_a_row_that_is_fitted(user):
    user.open()
    user.menu("insert_above")
    for row, offer in ((0, "Click a point to select its row"), (1, "Leave out row 3")):
        user.go("Data")
        user.click_cell(row, 1)
        user.go("Model", "Check")
        assert [b.isEnabled() for b in user.visible(QPushButton) if b.text() == offer] == [bool(row)]

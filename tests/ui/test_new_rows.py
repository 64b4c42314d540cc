"""Predict ▸ New rows, and Predicted and Difference beside the table."""

import csv
import datetime
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QComboBox

from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.ui.predict.new_rows import NewRowsPage
from linreg_gui.wording.topics import TOPICS
from tests.helpers import as_csv, flats, flats_matrix, values

FLATS = flats()
DESIGN = np.column_stack([np.ones(30), flats_matrix(FLATS)])
THETA = np.linalg.lstsq(DESIGN, FLATS["Price"])[0]
LISTINGS = "Name,Area m2,Age,Ward,Agent\nOak,50,3,North_,Ann\nElm,60,,East,Bob\nAsh,70,9,Harbour,Ann\n"

TEMPERATURE = np.resize([2.0, 4, 9, 14, 19, 23, 27, 28, 23, 17, 11, 5], 36)
USE = (900 - 20 * TEMPERATURE + np.random.default_rng(0).normal(0, 15, 36) - 70 * (np.arange(36) >= 24)).round()
MONTHS = [f"{2015 + at // 12}-{at % 12 + 1:02}-01" for at in range(36)]
ENERGY = as_csv(Month=MONTHS, Temp=TEMPERATURE, Use=[f"{use:g} kWh" for use in USE])


def page_of(user):
    return user.window.findChild(NewRowsPage)


def fit_before_2017(user):
    user.open(ENERGY)
    document = user.document
    spec = document.project.spec
    only_temperature = tuple(term for term in spec.terms if term.keys == (1,))
    document.choose(replace(spec, terms=only_temperature, filter=parse_formula("YEAR([Month]) < 2017", document.table)))
    user.settle()
    return np.polyval(np.polyfit(TEMPERATURE[:24], USE[:24], 1), TEMPERATURE)


def saved_rows(user):
    user.press_button("Save…", user.folder / "out.csv")
    with (user.folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_without_new_rows_it_invites_a_file(user, csv_file):
    user.open()
    user.go("Predict", "New rows")
    assert page_of(user).question() is None
    user.press_button("Predict for another file…", csv_file("Area,Age,Ward\n50,3,East\n"))
    assert f"{THETA @ [1, 50, 3, 0, 0]:,.0f}" in user.see("New rows in short").text()
    user.press_button("Remove the file")
    assert "Predict many rows at once" in user.screen()


def test_the_rows_outside_the_filter_give_the_saving(user):
    expected = fit_before_2017(user)[24:]
    user.go("Predict", "New rows")
    saving = (expected - USE[24:]).sum()
    opening = f"The total of Use is {saving:,.0f} kWh ({saving / expected.sum():.0%}) below expected; the data allow"
    assert user.see("New rows in short").text().startswith(opening)
    rows = user.see("New rows").listing.rows
    assert [row[4] for row in rows] == pytest.approx(USE[24:] - expected)
    assert [row[-1] == "Below its interval" for row in rows] == [row[2] < row[5] for row in rows]
    assert user.see("Running total").line.getData()[1][-1] == pytest.approx(-saving)
    assert [float(row["Difference"]) for row in saved_rows(user)] == pytest.approx(USE[24:] - expected)


def test_rows_with_a_blank_target_are_listed_and_one_can_be_picked(user):
    user.open(as_csv(**FLATS) + "30,20,East,\n90,5,North,\n")
    user.go("Predict", "New rows")
    user.choose(user.see("Order of the rows"), "Highest prediction first")
    listing, page = user.see("New rows"), page_of(user)
    user.click(listing.viewport(), listing.visualRect(listing.model().index(0, 1)).center())
    assert page.chosen.new.point(page.selected_row) == {0: 90, 1: 5, 2: 1}
    assert "the highest for row 33" in user.see("New rows in short").text()


def test_likely_matches_wait_to_be_confirmed_and_are_one_undo_step(user, csv_file):
    user.open()
    user.menu("other_file", csv_file(LISTINGS))
    assert page_of(user).section is None
    boxes = page_of(user).picker.findChildren(QComboBox)
    assert [box.currentText() for box in boxes if box.isVisible()][:2] == ["Area m2", "North"]
    user.press_button("Use these matches")
    rows = saved_rows(user)
    assert (rows[0]["Ward"], float(rows[0]["Predicted Price"])) == ("North_", pytest.approx(THETA @ [1, 50, 3, 1, 0]))
    assert [row["Remark"] for row in rows[1:]] == [
        "No prediction: Age is blank",
        "No prediction: the model has not seen this value of Ward",
    ]
    user.press_button("Matches…")
    user.choose(user.see("Which Ward is “Harbour”?"), "West")
    user.press_button("Use these matches")
    assert page_of(user).chosen.new.expected[2] == pytest.approx(THETA @ [1, 70, 9, 0, 1])
    user.menu("undo")
    user.menu("undo")
    assert page_of(user).section is None and page_of(user).picker.isVisible()


def test_a_heading_like_none_of_ours_can_be_picked(user, csv_file):
    user.open()
    user.menu("other_file", csv_file("Floor,Age,Ward\n50,3,East\n"))
    user.press_button("Use these matches")
    assert "The file has no column Area" in user.screen()
    user.choose(user.see("Which of the file's columns is Area?"), "Floor")
    user.press_button("Use these matches")
    assert page_of(user).chosen.new.expected == pytest.approx([THETA @ [1, 50, 3, 0, 0]])


def test_the_answer_reopens_without_the_other_file(user, csv_file):
    user.open()
    user.menu("other_file", source := csv_file(LISTINGS))
    user.press_button("Use these matches")
    asked, answer = page_of(user).question(), user.see("New rows in short").text()
    user.menu("save", path := user.folder / "p.linreg")
    source.unlink()
    user.menu("open", path)
    assert list(user.document.project.other_rows.table.names.values()) == ["Name", "Area m2", "Age", "Ward"]
    assert TOPICS[asked.topic].answer(user.document.fresh, asked.details).sentences()[0] == answer
    user.switch("theme_dark")
    user.go("Predict", "New rows")
    assert [row["Name"] for row in saved_rows(user)] == ["Oak", "Elm", "Ash"]


def test_a_saved_workbook_keeps_its_number_formats(user):
    user.open()
    formats = ["#,##0.00", '0" yrs"', "General", "d mmm yyyy", "0000"]
    book = openpyxl.Workbook()
    book.active.append(["Area", "Age", "Ward", "Listed", "Code"])
    for row in range(2, 5):
        book.active.append([50.5, 3, "East", datetime.datetime(2024, 1, row), row])
        for cell, code in zip(book.active[row], formats, strict=True):
            cell.number_format = code
    book.save(user.folder / "in.xlsx")
    user.menu("other_file", user.folder / "in.xlsx")
    user.press_button("Save…", user.folder / "out.xlsx")
    cells = openpyxl.load_workbook(user.folder / "out.xlsx").active[2][:5]
    assert [cell.number_format for cell in cells] == formats
    assert cells[3].value == datetime.datetime(2024, 1, 2)


def shown_beside(user, position):
    model = user.see("Predicted and Difference").model()
    texts = (model.index(row, position).data() for row in range(model.rowCount()))
    return [float(text.replace(",", "").replace("−", "-")) for text in texts]


def test_the_row_furthest_below_its_prediction_takes_two_clicks(user):
    user.open()
    differences = FLATS["Price"] - DESIGN @ THETA
    user.column_menu("Price", "Furthest below its prediction first")
    assert values(user.document.table)["Price"] == FLATS["Price"][np.argsort(differences)].tolist()
    assert shown_beside(user, 1) == pytest.approx(np.sort(differences), abs=0.5)
    header = user.see("Predicted and Difference").horizontalHeader()
    user.click(header.viewport(), QPoint(header.sectionViewportPosition(1) + 20, 10))
    assert shown_beside(user, 1) == pytest.approx(np.sort(differences)[::-1], abs=0.5)
    assert list(values(user.document.table)) == list(FLATS)


def test_the_predicted_column_follows_the_model_outside_the_filter_too(user):
    expected = fit_before_2017(user)
    user.menu("predicted_columns")
    assert shown_beside(user, 0) == pytest.approx(expected, abs=0.05)
    user.menu("undo")
    exact = user.document.fresh.exact
    assert shown_beside(user, 0) == pytest.approx(exact.fitted_values, abs=0.05)

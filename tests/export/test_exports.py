import csv
import errno
import io
import json
import os
from html.parser import HTMLParser

import numpy as np
import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from linreg_gui import numerals
from linreg_gui.analysis.choices import Feature
from linreg_gui.analysis.prediction import predict
from linreg_gui.data.reading import read_file, read_pasted
from linreg_gui.data.words import guarded, unguarded
from linreg_gui.export import equation, sheets
from linreg_gui.export.coefficients import coefficient_cells, write_coefficients_xlsx
from linreg_gui.export.delimited import write_csv
from linreg_gui.export.excel_formula import excel_formula
from linreg_gui.export.formats import WRITERS
from linreg_gui.export.report import report_html
from linreg_gui.export.table_file import write_table
from linreg_gui.export.workbook import write_workbook
from linreg_gui.model.run import Settings
from tests.calc import needs_calc, recalculated
from tests.helpers import as_csv, flats, refusal_of, results_of, values

DATA = flats()
HOSTILE = as_csv(
    **{"=1+1": DATA["Area"], "<b>x": DATA["Age"], "<r>区</r>": np.resize(["@a", "=b", "+c&"], 30), "-y": DATA["Price"]}
)


def test_every_format_holds_every_digit(tmp_path):
    results = results_of(as_csv(**DATA))
    for suffix in (".csv", ".json", ".xlsx"):
        WRITERS[suffix](results, tmp_path / f"r{suffix}")
    found = [
        [float(row[1]) for row in list(csv.reader(io.StringIO((tmp_path / "r.csv").read_text("utf-8-sig"))))[1:]],
        [term["estimate"] for term in json.loads((tmp_path / "r.json").read_text("utf-8"))["coefficients"]],
        [cell.value for cell in openpyxl.load_workbook(tmp_path / "r.xlsx")["Coefficients"]["B"][1:]],
        [float(line.split("\t")[1]) for line in coefficient_cells(results).splitlines()[1:]],
    ]
    assert found == [results.run.coefficients.tolist()] * 4
    assert (tmp_path / "r.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_comma_locale_gets_cells_that_its_excel_reads_as_numbers(tmp_path):
    numerals.set_marks(",", ".")
    WRITERS[".csv"](results_of("a\tb\n1\t1,5\n3\t2,5\n7\t4,5\n"), tmp_path / "r.csv")
    assert (tmp_path / "r.csv").read_text("utf-8-sig").splitlines()[2].startswith("a;0,5;")


def test_users_text_stays_text(tmp_path):
    results = results_of(HOSTILE, Feature(2))
    write_workbook(results, tmp_path / "r.xlsx")
    cells = [cell for sheet in openpyxl.load_workbook(tmp_path / "r.xlsx") for row in sheet.iter_rows() for cell in row]
    assert {"=1+1", "<b>x", "<r>区</r>", "=b"} <= {cell.value for cell in cells if cell.data_type == "s"}
    assert not any("1+1" in cell.value or "=b" in cell.value for cell in cells if cell.data_type == "f")
    assert coefficient_cells(results).splitlines()[2].startswith("'=1+1\t")
    assert equation.as_text(results).startswith("'-y = ")
    assert r"\text{\textless{}b\textgreater{}x}" in equation.as_latex(results)

    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(report_html(results, []))
    assert "table" in tags and not {"b", "r"} & set(tags)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_saved_table_reads_back_the_same(tmp_path, suffix):
    text = "Day\t=x\tName\tSerial\n2024/1/5\t0.1\t=1+1\t12345678901234567891\n"
    text += '2024/1/6 12:30\task\t"a\nb"\t2\n2024/1/7\t0.30000000000000004\t東京\t3\n'
    table = read_pasted(text).table
    write_table(table, tmp_path / f"t{suffix}")
    assert values(read_file(tmp_path / f"t{suffix}").table) == values(table)


def test_a_diverged_run_is_refused_and_a_stopped_one_labelled(tmp_path):
    diverged, stopped = (
        results_of(as_csv(**DATA), settings=Settings("gd", **how)) for how in ({"rate": 9}, {"limit": 2})
    )
    for write in (WRITERS[".csv"], WRITERS[".json"], write_workbook, write_coefficients_xlsx):
        assert refusal_of(write, diverged, tmp_path / "r").code == "diverged_export"
    assert not list(tmp_path.iterdir())
    assert coefficient_cells(stopped).splitlines()[0] == "Term\tCoefficient (Stopped: not the final answer)"
    for copy in (equation.as_text, equation.as_latex, lambda results: excel_formula(results, "A2").text):
        assert "stopped early" in copy(stopped)
        assert refusal_of(copy, diverged).code == "diverged_export"
    assert "Std. error" not in report_html(stopped, [])


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize(
    ("step", "error", "code"), [("fsync", errno.ENOSPC, "disk_full"), ("replace", errno.EACCES, "file_locked")]
)
def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch, suffix, step, error, code):
    def fail(*_):
        raise OSError(error, os.strerror(error))

    path = tmp_path / f"r{suffix}"
    path.write_text("old")
    monkeypatch.setattr(os, step, fail)
    assert refusal_of(WRITERS[suffix], results_of(as_csv(**DATA)), path).code == code
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_rows_past_excels_limit_go_on_in_further_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "EXCEL_ROWS", 13)
    results = results_of(as_csv(**DATA))
    write_workbook(results, tmp_path / "r.xlsx")
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    rows = [row for name in ("Data", "Data 2", "Data 3") for row in list(book[name].values)[1:]]
    assert [row[4] for row in rows] == DATA["Price"].tolist()
    np.testing.assert_allclose([row[5] + row[6] for row in rows], DATA["Price"])


@needs_calc
def test_calc_recalculates_the_predict_sheet_and_the_copied_formula(tmp_path):
    results = results_of(as_csv(**DATA), Feature(0, degree=2), Feature(1, log=True), products=[(0, 2)])
    write_workbook(results, tmp_path / "r.xlsx")
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    assert book["Predict"].data_validations.dataValidation[0].sqref == "B8"
    cases = {
        "good": (70.5, 12, "North"),
        "outside": (500, 12, "East"),
        "unknown": (70, 12, "South"),
        "blank": (None, 12, "East"),
    }
    for name, inputs in cases.items():
        sheet, table = book.copy_worksheet(book["Predict"]), book.create_sheet(f"{name} row")
        sheet.title = name
        sheet["B6"], sheet["B7"], sheet["B8"] = table["A2"], table["B2"], table["C2"] = inputs
        table["F2"] = excel_formula(results, "A2").text
    found = recalculated(book, tmp_path)
    expected = predict(results, {0: np.array([70.5, 500]), 1: np.array([12.0, 12]), 2: np.array([1.0, 0])}).value
    expected = [*(pytest.approx(value, rel=1e-12) for value in expected), "#N/A", "#N/A"]
    assert (
        [found[name]["B3"].value for name in cases] == [found[f"{name} row"]["F2"].value for name in cases] == expected
    )
    assert found["outside"]["E6"].value == "Outside the data"


@needs_calc
def test_a_polynomial_in_years_survives_a_spreadsheets_fifteen_digits(tmp_path):
    years = np.arange(1990, 2025)
    results = results_of(as_csv(Year=years, y=np.sin(years / 4)), Feature(0, degree=8))
    write_workbook(results, tmp_path / "r.xlsx", {0: 2000.0})
    found = recalculated(openpyxl.load_workbook(tmp_path / "r.xlsx"), tmp_path)["Predict"]["B3"].value
    assert found == pytest.approx(np.polynomial.Polynomial.fit(years, np.sin(years / 4), 8)(2000), rel=1e-9)


@given(st.text(" ,;\t\r\n'\"=+-@a1＝", max_size=8))
@example("a;=1+1")
def test_no_way_of_splitting_a_csv_makes_a_formula(tmp_path, text):
    write_csv([["x", text, 5]], tmp_path / "t.csv")
    written = (tmp_path / "t.csv").read_bytes().decode("utf-8-sig")
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(written, newline=""), delimiter=separator) for cell in row]
        assert not any(cell.lstrip(' "').startswith(tuple("=+-@＝")) for cell in cells)
    assert unguarded(guarded(text)) == text


def test_the_predict_sheet_says_how_to_type_a_time_and_takes_percentages(tmp_path):
    results = results_of("Run,Share,y\n1:30,20%,3\n2:15,35%,4\n0:45,10%,9\n3:00,15%,1\n")
    write_workbook(results, tmp_path / "r.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "r.xlsx")["Predict"]
    assert "1.5 for 1:30" in sheet["A6"].value and sheet["B7"].number_format.endswith("%")

import csv
import errno
import io
import json
import os
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from linreg_gui.base import numerals
from linreg_gui.data.reading.files import read_file, read_pasted
from linreg_gui.data.words import guarded, unguarded
from linreg_gui.export import sheets
from linreg_gui.export.delimited import write_csv
from linreg_gui.export.formats import EXPORTS, export_for
from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.coefficients import COEFFICIENT_CELLS
from linreg_gui.export.formats.equation import EQUATION_LATEX, EQUATION_TEXT
from linreg_gui.export.formats.excel_formula import EXCEL_FORMULA
from linreg_gui.export.formats.report import report_html
from linreg_gui.export.formats.workbook import WORKBOOK
from linreg_gui.export.plain_text import plain_text
from linreg_gui.export.summary import summary_json
from linreg_gui.export.table_file import write_table
from linreg_gui.model.run import SolverSettings
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.report import Report
from tests.calc import needs_calc, recalculated
from tests.helpers import as_csv, flats, log_of, powers_of, product_of, refusal_of, results_of, values

DATA = flats()
HOSTILE = as_csv(
    **{"=1+1": DATA["Area"], "<b>x": DATA["Age"], "<r>区</r>": np.resize(["@a", "=b", "+c&"], 30), "-y": DATA["Price"]}
)


def write(results, path):
    export_for(path).write(Inputs(results), path)


def copied(export, results):
    return export.copy(Inputs(results, first_cell="A2")).text


def test_every_format_holds_every_digit(tmp_path):
    results = results_of(as_csv(**DATA))
    for suffix in (".csv", ".json", ".xlsx"):
        write(results, tmp_path / f"r{suffix}")
    found = [
        [float(row[1]) for row in list(csv.reader(io.StringIO((tmp_path / "r.csv").read_text("utf-8-sig"))))[1:]],
        [term["estimate"] for term in json.loads((tmp_path / "r.json").read_text("utf-8"))["coefficients"]],
        [cell.value for cell in openpyxl.load_workbook(tmp_path / "r.xlsx")["Coefficients"]["B"][1:]],
        [float(line.split("\t")[1]) for line in copied(COEFFICIENT_CELLS, results).splitlines()[1:]],
    ]
    assert found == [results.lab.run.coefficients.tolist()] * 4
    assert (tmp_path / "r.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_comma_locale_gets_cells_that_its_excel_reads_as_numbers(tmp_path):
    numerals.set_marks(",", ".")
    write(results_of("a\tb\n1\t1,5\n3\t2,5\n7\t4,5\n"), tmp_path / "r.csv")
    assert (tmp_path / "r.csv").read_text("utf-8-sig").splitlines()[2].startswith("a;0,5;")


def test_users_text_stays_text(tmp_path):
    results = results_of(HOSTILE, Variable(2))
    write(results, tmp_path / "r.xlsx")
    cells = [cell for sheet in openpyxl.load_workbook(tmp_path / "r.xlsx") for row in sheet.iter_rows() for cell in row]
    assert {"=1+1", "<b>x", "<r>区</r>", "=b"} <= {cell.value for cell in cells if cell.data_type == "s"}
    assert not any("1+1" in cell.value or "=b" in cell.value for cell in cells if cell.data_type == "f")
    assert copied(COEFFICIENT_CELLS, results).splitlines()[2].startswith("'=1+1\t")
    assert copied(EQUATION_TEXT, results).startswith("'-y = ")
    assert r"\text{\textless{}b\textgreater{}x}" in copied(EQUATION_LATEX, results)

    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    titled = replace(results.project, report=Report(title="<b>t", note="<r>n"))
    parser.feed(report_html(Inputs(replace(results, project=titled)), []))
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
        results_of(as_csv(**DATA), settings=SolverSettings("gd", **how)) for how in ({"rate": 9}, {"limit": 2})
    )
    for export in (export for export in EXPORTS if not export.takes_diverged):
        for suffix in export.writers:
            assert refusal_of(export.write, Inputs(diverged), tmp_path / f"r{suffix}").code == "diverged_export"
    assert not list(tmp_path.iterdir())
    assert copied(COEFFICIENT_CELLS, stopped).startswith("Term\tCoefficient (Stopped: not the final answer)\t")
    for export in (EQUATION_TEXT, EQUATION_LATEX, EXCEL_FORMULA):
        assert "stopped early" in copied(export, stopped)
        assert refusal_of(copied, export, diverged).code == "diverged_export"
    assert "Std. error" not in report_html(Inputs(stopped), [])


@pytest.mark.parametrize(("limit", "is_labelled"), [(2, True), (None, False)])
def test_conclusions_beside_an_unfinished_equation_say_whose_they_are(tmp_path, limit, is_labelled):
    results = results_of(as_csv(**DATA), settings=SolverSettings("gd", limit=limit))
    WORKBOOK.write(Inputs(results), tmp_path / "r.xlsx")
    summary = str(list(openpyxl.load_workbook(tmp_path / "r.xlsx").active.values))
    for text in (summary, plain_text(results), summary_json(results), copied(COEFFICIENT_CELLS, results)):
        assert ("for the exact solution, not for this unfinished run" in text.split("typically off")[0]) == is_labelled


@pytest.mark.parametrize("suffix", [".csv", ".json", ".xlsx", ".linreg"])
@pytest.mark.parametrize(
    ("step", "error", "code"), [("fsync", errno.ENOSPC, "disk_full"), ("replace", errno.EACCES, "file_locked")]
)
def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch, suffix, step, error, code):
    def fail(*_):
        raise OSError(error, os.strerror(error))

    path = tmp_path / f"r{suffix}"
    path.write_text("old")
    monkeypatch.setattr(os, step, fail)
    assert refusal_of(write, results_of(as_csv(**DATA)), path).code == code
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_rows_past_excels_limit_go_on_in_further_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "EXCEL_ROWS", 13)
    results = results_of(as_csv(**DATA))
    write(results, tmp_path / "r.xlsx")
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    rows = [row for name in ("Data", "Data 2", "Data 3") for row in list(book[name].values)[1:]]
    assert [row[4] for row in rows] == DATA["Price"].tolist()
    np.testing.assert_allclose([row[5] + row[6] for row in rows], DATA["Price"])


@needs_calc
def test_calc_recalculates_the_predict_sheet_and_the_copied_formula(tmp_path):
    results = results_of(as_csv(**DATA), powers_of(0, 2), log_of(1), product_of(0, 2))
    write(results, tmp_path / "r.xlsx")
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    assert "B8" in book["Predict"].data_validations.dataValidation[0].sqref
    cases = {
        "good": (70.5, 12, "North"),
        "outside": (500, 12, "East"),
        "unknown": (70, 12, "South"),
        "blank": (None, 12, "East"),
    }
    found = {}
    for name, inputs in cases.items():
        sheet, table = book["Predict"], book.create_sheet(f"{name} row")
        sheet["B6"], sheet["B7"], sheet["B8"] = table["A2"], table["B2"], table["C2"] = inputs
        table["F2"] = copied(EXCEL_FORMULA, results)
        found[name] = recalculated(book, tmp_path)
    expected = results.fitted.predict_values(
        {0: np.array([70.5, 500]), 1: np.array([12.0, 12]), 2: np.array([1.0, 0])}
    ).value
    expected = [*(pytest.approx(value, rel=1e-12) for value in expected), "#N/A", "#N/A"]
    assert (
        [found[name]["Predict"]["B3"].value for name in cases]
        == [found[name][f"{name} row"]["F2"].value for name in cases]
        == expected
    )
    assert found["outside"]["Predict"]["E6"].value == "Outside the data"


@needs_calc
def test_a_polynomial_in_years_survives_a_spreadsheets_fifteen_digits(tmp_path):
    years = np.arange(1990, 2025)
    results = results_of(as_csv(Year=years, y=np.sin(years / 4)), powers_of(0, 8))
    WORKBOOK.write(Inputs(results, {0: 2000.0}), tmp_path / "r.xlsx")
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
    write(results, tmp_path / "r.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "r.xlsx")["Predict"]
    assert "1.5 for 1:30" in sheet["A6"].value and sheet["B7"].number_format.endswith("%")

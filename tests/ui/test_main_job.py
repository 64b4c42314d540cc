"""From a file to exported coefficients, and what happens when that goes wrong."""

import csv
import sys
import threading

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QLabel, QLineEdit, QListView, QPushButton

from linreg_gui.project.samples import SAMPLES
from linreg_gui.project.storage.file import load_project
from linreg_gui.state import document as document_module
from linreg_gui.ui.kit import preferences
from linreg_gui.ui.shell.unexpected import Reporter
from tests.helpers import as_csv, flats, flats_matrix, values
from tests.oracle import digits, exact_fit
from tests.shared import CASES, needs_cases

DATA = flats()


def on_screen(user, column=1):
    return [row[column] for row in user.coefficients]


def test_open_edit_rescale_descend_and_export(user):
    user.open()
    assert digits(on_screen(user, -1), exact_fit(flats_matrix(DATA), DATA["Price"])[0]) >= 6
    user.click_cell(2, 3)
    user.type("1234\n")
    user.choose(user.see("Scaling"), "Range")
    user.press_button("Run")
    user.menu("coefficients", user.folder / "out.csv")
    with (user.folder / "out.csv").open(encoding="utf-8-sig") as file:
        exported = [float(row["Coefficient"]) for row in csv.DictReader(file)]
    run = user.document.results.lab.run
    assert (run.settings.solver, run.settings.scaling, run.status, run.coefficients.tolist()) == (
        "gd",
        "range",
        "converged",
        exported,
    )
    assert digits(exported, exact_fit(flats_matrix(DATA), np.where(np.arange(30) == 2, 1234, DATA["Price"]))[0]) >= 6


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_shows_both_solvers_with_no_further_click(user, name):
    user.menu(f"sample_{name}")
    assert [run.status for _, run in user.document.finished.lab.runs] == ["exact", "converged"]
    assert "invented" in user.window.windowTitle()
    assert ("not unique" in user.screen()) == (name == "exam_scores")


def test_a_dropped_file_opens(user, csv_file):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(csv_file(as_csv(**DATA), "dropped.csv"))])
    user.window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    )
    user.settle()
    assert user.window.windowTitle().startswith("dropped.csv")
    assert preferences.recent_files()[0].name == "dropped.csv"


def test_target_features_intercept_and_terms_are_changed_by_clicking(user):
    user.open()
    features = user.see("From (features)", QListView)
    user.click(features.viewport(), features.visualRect(features.model().index(2)).topLeft() + QPoint(8, 7))
    user.click(user.see("Intercept"), QPoint(6, 8))
    user.choose(user.see("Predict (target)"), "Age")
    user.add_term("Powers", "Area", "2")
    user.add_term("Product", "Area", "Price")
    x = np.column_stack([DATA["Area"], DATA["Area"] ** 2, DATA["Price"], DATA["Area"] * DATA["Price"]])
    assert digits(on_screen(user), exact_fit(x, DATA["Age"], intercept=False)[0]) >= 13
    assert "uncentred" in user.screen()


@pytest.mark.parametrize("fix", ["Scale the features", "Use a safe rate"])
def test_divergence_is_explained_cannot_be_exported_and_is_fixed_in_a_click(user, fix):
    user.open("a,y\n1,2\n2,5\n4,7\n9,20\n")
    user.choose(user.see("Scaling"), "Unscaled")
    user.fill_in(user.see("Step size (learning rate α)"), "3\n")
    assert "largest stable rate is 0.0765" in user.screen()
    assert not user.window.commands.actions["coefficients"].isEnabled()
    user.press_button(fix)
    assert user.document.results.lab.run.status == "converged"
    assert user.window.commands.actions["coefficients"].isEnabled()


def test_stop_ends_a_long_run_that_was_shown_live(user):
    user.open(as_csv(a=DATA["Area"] * 1e6, b=DATA["Age"], y=DATA["Price"]))
    user.go("Solvers")
    user.choose(user.see("Scaling"), "Unscaled")
    user.see("Iteration limit").setValue(10**8)
    next(b for b in user.visible(QPushButton) if b.text() == "Run").click()
    user.bot.waitUntil(lambda: user.document.results.lab.run.status == "running")
    assert len(user.see("Cost of each run").trails) == 2
    user.press_button("Stop")
    assert (user.document.results.lab.run.status, user.document.results.lab.run.reason) == ("stopped", "user")


def test_a_result_is_out_of_date_until_the_refit_which_runs_off_the_gui_thread(user, monkeypatch):
    user.open()
    gate, compute, threads = threading.Event(), document_module.compute, []
    monkeypatch.setattr(
        document_module,
        "compute",
        lambda *a: (threads.append(threading.current_thread()), gate.wait(30), compute(*a))[2],
    )
    model = user.table.table_model
    model.setData(model.index(0, 0), "1")
    assert "Out of date" in user.screen()
    assert not user.window.commands.actions["workbook"].isEnabled()
    gate.set()
    user.settle()
    assert user.window.commands.actions["workbook"].isEnabled()
    assert threading.main_thread() not in threads


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "empty_file"),
        ("<html>", "web_page"),
        ("a,b\nx,y\n", "no_numeric_column"),
        ("a,b\n1,2\n3,2\n", "constant_target"),
        ("a,b\n1,2\n", "too_few_rows"),
    ],
)
def test_bad_input_leaves_the_open_table_untouched(user, text, code):
    user.open()
    table = user.document.table
    user.open(text, "bad.csv")
    assert (user.window.banner.notice.code, user.window.banner.isVisible(), user.document.table) == (code, True, table)


def test_an_unwritable_path_is_explained(user):
    user.open()
    user.menu("workbook", user.folder / "no such folder" / "r.xlsx")
    assert user.window.banner.notice.code == "folder_missing"


def test_read_as_shows_itself_in_doubt_and_reads_the_file_another_way(user):
    user.open("10;20\n1.000;2.500\n3.000;4.100\n7.000;4.900\n")
    assert "ambiguous" in user.screen()
    user.choose(user.see("Decimal mark"), "Comma (1,5)")
    user.see("Header row").stepUp()
    user.settle()
    assert values(user.document.table) == {"10": [1000, 3000, 7000], "20": [2500, 4100, 4900]}


def test_another_sheet_is_a_click_away(user):
    book = openpyxl.Workbook()
    for sheet, name in ((book.active, "first"), (book.create_sheet("Other"), "second")):
        for row in [["a", name], [1, 2], [3, 5], [4, 9]]:
            sheet.append(row)
    book.save(user.folder / "b.xlsx")
    user.menu("open", user.folder / "b.xlsx")
    user.choose(user.see("Sheet"), "Other")
    assert user.equation.startswith("second = ")


def test_markup_in_a_name_is_shown_as_typed(user):
    user.open(as_csv(**{"<b>x": DATA["Area"], "<i>y": DATA["Price"]}))
    assert user.see("Predictions").axes["bottom"].label.toPlainText().strip() == "<b>x"
    for _ in user.every_page():
        showing = [label for label in user.visible(QLabel) if "<b>x" in label.text() or "<i>y" in label.text()]
        assert all(label.textFormat() == Qt.TextFormat.PlainText for label in showing)
    assert showing
    user.go("Model", "Explain")
    assert "<i>y" in user.see("In plain words").toPlainText() and "<b>x" in user.screen()
    user.menu("copy_coefficients")
    assert QGuiApplication.clipboard().text().splitlines()[2].startswith("<b>x\t")


def test_closing_with_unsaved_edits_asks_and_can_save(user):
    user.open()
    user.click_cell(0, 0)
    user.type("77")
    user.answers.append(None)
    assert not user.window.close()
    assert user.window.isWindowModified()
    user.answers.extend(["save", user.folder / "p.linreg"])
    user.window.close()
    user.bot.waitUntil(lambda: not user.window.isVisible())
    assert load_project(user.folder / "p.linreg").table.columns[0].value(0) == 77


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_shown_and_logged_and_the_app_stays_up(user, monkeypatch):
    user.open()
    monkeypatch.setattr(sys, "excepthook", reporter := Reporter())
    with monkeypatch.context() as broken:
        broken.setattr(document_module, "compute", lambda *_: 1 / 0)
        user.click_cell(0, 0)
        user.type("5\n")
    assert reporter.box.isVisible() and "ZeroDivisionError" in reporter.log_path.read_text()
    reporter.box.close()
    user.menu("undo")
    assert user.document.finished


@needs_cases
def test_flats_from_opening_to_a_predicting_workbook_in_six_steps(user):
    """Open and the file (2), the tab (3), typing the three values (4), Export and Save (6)."""
    user.menu("open", CASES / "made" / "flats.xlsx")
    user.go("Predict")
    user.type("70\t10\tM")
    assert user.see("Prediction").text() == "¥45,253,590"
    user.answers.append(user.folder / "r.xlsx")
    user.see("Age", QLineEdit).setFocus()
    user.key(Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)
    assert round(openpyxl.load_workbook(user.folder / "r.xlsx", data_only=True)["Predict"]["B3"].value) == 45_253_590

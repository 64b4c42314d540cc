"""The report is made of what the user looked at."""

import datetime
import io

import numpy as np
import openpyxl
import pypdf
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QPushButton

from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.section_page import SectionPage
from tests.export.test_answer_sheets import CALIBRATION, UNKNOWNS, read_back
from tests.helpers import as_csv


def buttons(user):
    user.bot.wait(5)
    return [button.text() for button in user.visible(QPushButton)]


def add_to_report(user):
    assert tr("Add to the report") in buttons(user)
    user.press_button("Add to the report")


def sections(user):
    items = user.see("Sections")
    listed = map(items.item, range(items.count()))
    return {item.text(): item.checkState() == Qt.CheckState.Checked for item in listed}


def saved_html(user):
    user.menu("html", path := user.folder / f"r{len(user.asked)}.html")
    return path.read_text("utf-8")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_five_unknowns_go_from_the_file_to_a_pdf_and_a_workbook(user, language, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()))
    user.switch(f"language_{language}")
    user.open(CALIBRATION)
    user.menu("report")
    user.press_button("Save with the Excel workbook…", user.folder / "r.pdf")
    first_page = pypdf.PdfReader(io.BytesIO((user.folder / "r.pdf").read_bytes())).pages[0].extract_text()
    assert datetime.date.today().isoformat() in first_page
    sheet = openpyxl.load_workbook(user.folder / "r.xlsx", data_only=True)[f"1. {tr('From a result')}"]
    answers = [row[2] for row in sheet.values if row[1] in UNKNOWNS]
    assert answers == pytest.approx([read_back(signal)[0] for signal in UNKNOWNS])
    assert all(str(answer)[:3] in first_page for answer in answers)
    for name in ("r.pdf", "r.xlsx"):
        user.press_button(tr("Open {name}", name=name))
    assert opened == [(user.folder / name).as_posix() for name in ("r.pdf", "r.xlsx")]


def test_a_workbook_beside_the_report_replaces_no_file_unasked(user):
    user.open()
    (user.folder / "r.xlsx").write_text("mine")
    user.menu("report")
    user.press_button("Save with the Excel workbook…", user.folder / "r.html", user.folder / "other.xlsx")
    assert (user.folder / "r.xlsx").read_text() == "mine"
    assert "Data" in openpyxl.load_workbook(user.folder / "other.xlsx")


def test_leaving_out_the_data_sheet_is_a_file_type(user, monkeypatch):
    def choose_second_type(dialog):
        dialog.selectNameFilter(dialog.nameFilters()[1])
        dialog.selectFile(str(user.folder / "r.xlsx"))
        return True

    user.open()
    monkeypatch.undo()
    monkeypatch.setattr(prompts, "_answered", choose_second_type)
    user.menu("workbook")
    assert "Data" not in openpyxl.load_workbook(user.folder / "r.xlsx")


def test_an_answer_is_copied_added_and_taken_out_with_a_click_each(user):
    user.open(CALIBRATION)
    assert "Add to the report" not in buttons(user) and "Copy the answer" not in buttons(user)
    user.go("Predict", "From a result")
    user.fill_in(user.see("Result wanted"), "0.7")
    add_to_report(user)
    user.press_button("Copy the answer")
    assert "Row 13" in QGuiApplication.clipboard().text()
    page = saved_html(user)
    assert page.count("Row 13") == 1 and f"{read_back(0.7)[0]:.4f}" in page
    user.menu("undo")
    assert not user.document.project.report.added
    user.menu("redo")
    assert "Remove from the report" in buttons(user)
    user.plot_menu(next(iter(user.visible(SectionPage))).plot, "Remove from the report")
    assert not user.document.project.report.added


def test_the_previews_choices_are_one_undo_step_and_are_saved(user):
    user.open()
    user.menu("report")
    assert not list(sections(user).values())[-1]
    user.fill_in(user.see("Title"), "Flats")
    items = user.see("Sections")
    items.item(list(sections(user)).index("Plots")).setCheckState(Qt.CheckState.Unchecked)
    user.press_button("Move down")
    chosen = sections(user)
    user.press_button("Close")
    user.menu("undo")
    assert not user.document.is_modified
    user.menu("redo")
    user.menu("save", user.folder / "p.linreg")
    user.menu("open", user.folder / "p.linreg")
    user.menu("report")
    assert list(sections(user).items()) == list(chosen.items())
    user.dialog.reject()
    page = saved_html(user)
    assert "<h1>Flats</h1>" in page and "How does Price depend" in page and "<img" not in page
    assert page.index("What matters most") < page.index("Verdict")


def test_the_solver_section_is_ticked_once_one_was_run(user):
    user.open()
    assert "Gradient descent" not in saved_html(user)
    user.menu("compare_scalings")
    assert "Gradient descent" in saved_html(user)


def monthly():
    rng = np.random.default_rng(0)
    months, ads = [f"{2020 + at // 12}-{at % 12 + 1:02}-01" for at in range(48)], rng.integers(10, 90, 48)
    return as_csv(Month=months, Ads=ads, Sales=(200 + 3 * ads + rng.normal(0, 5, 48)).round(1))


def churn():
    rng = np.random.default_rng(0)
    calls = rng.integers(0, 10, 200)
    return as_csv(Calls=calls, Left=np.where(rng.random(200) < 0.1 + 0.07 * calls, "Yes", "No"))


@pytest.mark.parametrize(
    ("table", "pages"),
    [
        (monthly, ["Model/Check", "Model/Statistics", "Model/Over time", "Predict/Next periods", "Solvers/Questions"]),
        (churn, ["Model/Ranking"]),
    ],
)
def test_the_report_and_the_workbook_say_what_the_pages_said(user, table, pages):
    user.open(table())
    said = []
    for path in pages:
        user.go(*path.split("/"))
        said += user.window.workspace.visible_section_page().section.sentences()
        add_to_report(user)
    user.menu("report")
    preview = user.see("Preview").toPlainText()
    assert said and [sentence for sentence in said if sentence.replace("\xa0", " ") not in preview] == []
    user.press_button("Save with the Excel workbook…", user.folder / "r.html")
    names = openpyxl.load_workbook(user.folder / "r.xlsx").sheetnames
    assert sum(name[0].isdigit() for name in names) == len(pages) and "no longer" not in preview

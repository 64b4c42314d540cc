"""Whatever answer is on screen can be handed on."""

import csv
import io
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
import statsmodels.api as sm
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QLineEdit, QTextBrowser

from linreg_gui.base.i18n import tr
from linreg_gui.export.section_sheets import SectionSheets
from linreg_gui.export.sheets import new_book
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.section_page import SectionPage
from tests.helpers import as_csv, flats, flats_matrix

DATA = flats(60)
PEER = sm.OLS(DATA["Price"], sm.add_constant(flats_matrix(DATA))).fit()
MONTHS = [f"{2020 + month // 12}-{month % 12 + 1:02}-01" for month in range(60)]
# Each page, with words that only it has, and how many pictures.
PAGES = {
    ("Model", "Explain"): ("How far to trust it", 4),
    ("Model", "Check"): ("Checklist", 2),
    ("Model", "Statistics"): ("Unique answer", 0),
    ("Model", "By group"): ("95% low", 1),
    ("Model", "Over time"): ("Fitted", 1),
    ("Model", "Penalty"): ("Strength λ", 2),
    ("Model", "Models"): ("My model", 0),
    ("Predict", "What if"): ("Input", 1),
    ("Predict", "From a result"): ("Type the result, and a value for each other input.", 1),
    ("Predict", "Next periods"): ("This assumes that the past pattern goes on.", 1),
}


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    yield
    qapp.clipboard().clear()


def copied_rows():
    return list(csv.reader(io.StringIO(QGuiApplication.clipboard().text()), delimiter="\t"))


def copied_pairs():
    return {row[0]: row[1] for row in copied_rows() if len(row) > 1}


def right_click(user, widget, item):
    QApplication.sendEvent(widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(2, 2), QPoint(2, 2)))
    user.pick(tr(item))


def open_with_every_page(user):
    user.open(as_csv(Month=MONTHS, **DATA))
    spec = user.document.project.spec
    user.document.choose(replace(spec, by=3, penalty=Penalty(PenaltyKind.RIDGE, None)))
    user.settle()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_page_goes_to_the_clipboard_and_into_a_workbook(user, language):
    if language == "ja":
        user.switch("language_ja")
    open_with_every_page(user)
    for titles, (words, pictures) in PAGES.items():
        user.go(*titles)
        (page,) = user.visible(SectionPage)
        right_click(user, page, "Copy the page")
        assert tr(words) in QGuiApplication.clipboard().text(), titles
        right_click(user, page, "Copy the page formatted, for Word or PowerPoint")
        html = QGuiApplication.clipboard().mimeData().html()
        assert page.section.title in html and html.count("<img") == pictures, titles
        with new_book(user.folder / "page.xlsx") as book:
            sheets = SectionSheets(book)
            sheets.add_page("Page", page.section)
            sheets.add_chart_data()
        book = openpyxl.load_workbook(user.folder / "page.xlsx")
        assert tr(words) in str([list(sheet.values) for sheet in book]), titles
        assert len(book["Page"]._charts) == pictures, titles


def test_what_if_is_copied_with_its_inputs_and_every_digit(user):
    user.open(as_csv(**DATA))
    user.go("Predict", "What if")
    user.fill_in(user.see("Area", QLineEdit), "70\t10")
    user.menu("copy")
    copied = copied_pairs()
    assert (copied["Area"], copied["Age"], copied["Ward"]) == ("70", "10", "East")
    assert float(copied["Predicted Price"]) == pytest.approx(PEER.predict([1, 70, 10, 0, 0])[0], rel=1e-12)


def test_a_value_read_back_is_copied_with_the_rows_that_lack_it(user):
    user.open(as_csv(**DATA) + ",10,East,2000\n")
    user.go("Predict", "From a result")
    user.fill_in(user.see("Age", QLineEdit), "10")
    user.fill_in(user.see("Result wanted"), "2000")
    user.menu("copy")
    area = pytest.approx((2000 - PEER.params[0] - 10 * PEER.params[2]) / PEER.params[1])
    assert float(copied_pairs()["The Area at which this result is predicted"]) == area
    assert "Area" not in copied_pairs() and copied_pairs()["Price should be"] == "2000"
    assert copied_rows()[-1][0] == "Row 62" and float(copied_rows()[-1][2]) == area


def test_a_page_that_is_only_a_chart_is_copied_as_its_numbers(user):
    user.open(as_csv(Month=MONTHS, **DATA))
    user.go("Model", "Over time")
    right_click(user, user.see("Actual (points) and fitted (line) over time").viewport(), "Copy the page")
    rows = [row for row in copied_rows() if len(row) > 1][1:]
    assert [row[0] for row in rows] == MONTHS
    np.testing.assert_array_equal([float(row[1]) for row in rows], DATA["Price"])


def test_copy_takes_what_is_selected_and_otherwise_the_page(user):
    user.open(as_csv(**DATA))
    user.go("Model", "Statistics")
    listing = user.see("Coefficients", ListingView)
    listing.setFocus()
    user.key(Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert copied_rows()[0] == ["Statistics"] and float(copied_pairs()["R²"]) == pytest.approx(PEER.rsquared)
    listing.setCurrentIndex(listing.model().index(1, 1))
    user.key(Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert float(QGuiApplication.clipboard().text()) == pytest.approx(PEER.params[1])

    user.go("Explain")
    words = user.see("In plain words", QTextBrowser)
    words.setFocus()
    user.key(Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert ["How far to trust it"] in copied_rows()
    words.find("associations")
    user.key(Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QGuiApplication.clipboard().text() == "associations"


def test_an_answer_that_is_out_of_date_is_not_copied(user):
    user.open(as_csv(**DATA))
    user.go("Model", "Explain")
    QGuiApplication.clipboard().setText("earlier")
    user.document.choose(replace(user.document.project.spec, intercept=False))
    user.window.commands.actions["copy"].trigger()
    assert QGuiApplication.clipboard().text() == "earlier"
    user.settle()
    user.menu("copy")
    assert "there is no intercept" in QGuiApplication.clipboard().text()


def test_a_hidden_page_builds_no_section(user):
    user.open(as_csv(**DATA))
    user.go("Model", "Explain")
    user.go("Statistics")
    user.document.choose(replace(user.document.project.spec, intercept=False))
    user.settle()
    assert [page for page in user.window.findChildren(SectionPage) if page.section] == user.visible(SectionPage)

"""The tabs show the right numbers and follow the user."""

import re
import shutil
import subprocess
import unicodedata
from xml.etree import ElementTree

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLineEdit, QSlider

from linreg_gui.ui.plots.base import Plot
from tests.helpers import as_csv, flats
from tests.oracle import exact_fit

DATA = flats()
X, Y = np.column_stack([DATA["Area"] * 30, DATA["Age"]]).astype(float), DATA["Price"]
TEXT = as_csv(Size=X[:, 0], Age=X[:, 1], Price=Y)


def test_one_feature_shows_the_chart_known_from_spreadsheets(user):
    user.open(as_csv(Age=X[:, 1], Price=Y))
    plot, fit = user.see("Predictions"), sm.OLS(Y, sm.add_constant(X[:, 1])).fit()
    xs, ys = plot.line.getData()
    np.testing.assert_allclose(ys, fit.predict(sm.add_constant(xs)))
    upper = fit.get_prediction(sm.add_constant(xs)).conf_int(obs=True)[:, 1]
    np.testing.assert_allclose(plot.band.getData()[1][: len(xs)], upper)
    assert f"R² = {fit.rsquared:.4g}" in plot.heading and f"y = {fit.params[0]:,.2f}" in plot.heading


def test_plots_zoom_reset_and_save(user):
    user.switch("theme_dark")
    user.open(TEXT)
    plot = user.see("Cost of each run")
    home = plot.view.viewRange()
    user.scroll(plot)
    for item, answers in (
        ("Reset zoom", []),
        ("Save as PNG…", [user.folder / "p.png"]),
        ("Save as SVG…", [user.folder / "p.svg"]),
    ):
        user.plot_menu(plot, item, *answers)
    assert plot.view.viewRange() == home
    picture = QImage(str(user.folder / "p.png"))
    assert (picture.width(), picture.height(), picture.pixelColor(1, 1).name()) == (1920, 1200, "#ffffff")
    assert {"Cost of each run", "Cost J", "Steps", "Gradient descent"} <= {
        text.strip() for text in ElementTree.parse(user.folder / "p.svg").getroot().itertext()
    }


def test_a_point_and_its_row_select_each_other_and_leaving_it_out_can_be_undone(user):
    user.open(as_csv(Size=X[:, 0], Age=X[:, 1], Price=Y + 9000 * (np.arange(30) == 11)))
    user.go("Model", "Check")
    assert user.see("Checklist").currentItem().text() == "1 row decides the result"
    plot = user.see("Residuals against leverage", Plot)
    user.click(plot.viewport(), plot.mapFromScene(plot.view.mapViewToScene(QPointF(plot.xs[11], plot.ys[11]))))
    user.press_button("Leave out row 13")
    np.testing.assert_allclose(
        user.document.results.lab.run.coefficients, exact_fit(np.delete(X, 11, 0), np.delete(Y, 11))[0]
    )
    user.menu("undo")
    user.go("Data")
    assert user.table.current_cell[0] == 11
    user.click_cell(4, 0)
    user.go("Model")
    assert np.ravel(plot.ring.getData()).tolist() == [plot.xs[4], plot.ys[4]]


def test_the_prediction_form_and_another_file(user, csv_file):
    user.open(TEXT)
    user.go("Predict")
    size, value, theta = user.see("Size", QLineEdit), user.see("Prediction"), exact_fit(X, Y)[0]
    user.fill_in(size, "90000")
    user.see("Age", QSlider).setValue(0)
    user.settle()
    assert value.text() == f"{theta @ [1, 90000, X[:, 1].min()]:,.0f}"
    assert "Outside the data: Size" in user.screen()
    user.fill_in(size, "big")
    assert (value.text(), "Size" in user.screen()) == ("–", True)
    user.press_button("Predict for another file…", csv_file("age,size\n10,1500\n20,1800\n"))
    user.press_button("Save…", user.folder / "out.csv")
    assert float((user.folder / "out.csv").read_text("utf-8-sig").splitlines()[1].split(",")[2]) == pytest.approx(
        theta @ [1, 1500, 10]
    )
    assert len(user.see("New rows").listing.rows) == 2


def test_the_html_report_is_self_contained(user):
    user.open(TEXT + "100,,5\n")
    user.menu("html", user.folder / "r.html")
    page = (user.folder / "r.html").read_text("utf-8")
    assert page.count('src="') == page.count('src="data:image/png') == 5
    assert "Row 32 is not used." in page and "flats.csv" in page and str(user.folder) not in page


def test_the_reports_preview_shows_its_pictures(user):
    user.open(TEXT)
    user.window.commands.actions["report"].trigger()
    user.settle()
    page = user.dialog.preview.document()
    pictures = [
        page.resource(page.ResourceType.ImageResource, name) for name in re.findall('src="(.*?)"', page.toHtml())
    ]
    assert len(pictures) > 2 and all(picture.width() > 400 for picture in pictures)
    user.dialog.reject()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler-utils is not installed")
def test_the_pdf_report_holds_japanese_text(user):
    user.open(TEXT.replace("Price", "販売価格"))
    user.menu("pdf", user.folder / "r.pdf")
    text = subprocess.run(["pdftotext", user.folder / "r.pdf", "-"], capture_output=True, check=True).stdout.decode()
    assert "販売価格" in unicodedata.normalize("NFKC", text) and "Analysis of variance" in text

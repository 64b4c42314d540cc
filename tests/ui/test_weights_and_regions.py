"""A new row's weight in Predict, and what is handed over under another region or screen."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QLineEdit

from linreg_gui.base import numerals
from linreg_gui.fitting.results import compute
from linreg_gui.project.spec import WeightKind, Weights
from linreg_gui.project.storage.file import save_project
from linreg_gui.ui.plots.predictions import PredictionPlot
from tests.fitting.test_reliability import CLASSICAL, DATA, textbook
from tests.helpers import as_csv, project_with

PICTURES = """
import math, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from linreg_gui.ui.plots.pictures import picture_of, svg_of
from linreg_gui.ui.plots.predictions import PredictionPlot
from tests.helpers import results_of
app = QApplication([])
plot = PredictionPlot()
plot.show_lab(results_of("x,y\\n1,2\\n2,5\\n4,7\\n9,20\\n").lab)
plot.show_moment(math.inf)
picture_of(plot).save(sys.argv[1] + ".png")
Path(sys.argv[1] + ".svg").write_bytes(svg_of(plot))
print(plot.devicePixelRatioF())
"""


def open_weighted(user, kind=WeightKind.RELIABILITY):
    project = project_with(as_csv(**DATA), *CLASSICAL)
    save_project(project.with_spec(replace(project.spec, weights=Weights(1, kind))), user.folder / "w.linreg")
    user.menu("open", user.folder / "w.linreg")
    user.go("Predict")


def interval_shown(user):
    return [float(end) for end in re.search(r"One row \(95%\): (\S+) to (\S+)", user.screen()).groups()]


def weight_fields(user):
    return [field for field in user.visible(QLineEdit) if field.accessibleName() == "Weight (w)"]


def test_what_if_takes_a_weight_and_hands_it_to_the_workbook(user):
    open_weighted(user)
    user.fill_in(user.see("x", QLineEdit), "5")
    assumed = float(re.search(r"assumes a weight of (\S+)\.", user.screen())[1])
    assert interval_shown(user) == pytest.approx(textbook([5], [assumed])[0], rel=1e-3)
    user.fill_in(*weight_fields(user), "16")
    assert interval_shown(user) == pytest.approx(textbook([5], [16])[0], rel=1e-3)
    assert "assumes a weight" not in user.screen()
    user.press_button("Excel workbook…", user.folder / "w.xlsx")
    sheet = openpyxl.load_workbook(user.folder / "w.xlsx", data_only=True)["Predict"]
    assert [sheet[address].value for address in ("B7", "B4", "C4")] == pytest.approx([16, *textbook([5], [16])[0]])


def test_from_a_result_takes_a_weight_and_shares_it_with_what_if(user):
    open_weighted(user)
    user.go("From a result")
    user.fill_in(user.see("Result wanted", QLineEdit), "14")
    assert "assumes a weight" in user.screen()
    user.fill_in(*weight_fields(user), "16")
    assert textbook(interval_shown(user), [16, 16])[0, 1] == pytest.approx(14, rel=1e-3)
    user.go("What if")
    assert [field.text() for field in weight_fields(user)] == ["16"]


@pytest.mark.parametrize("follows_from_x", [False, True])
def test_the_band_around_a_line_follows_the_weight_or_names_it(qtbot, follows_from_x):
    options = ("--column", "w=1/[x]^2") if follows_from_x else ()
    data = {"x": DATA["x"], "y": DATA["y"]} if follows_from_x else DATA
    results = compute(project_with(as_csv(**data), *options, *CLASSICAL))
    qtbot.addWidget(plot := PredictionPlot())
    plot.show_lab(results.lab)
    plot.show_moment(np.inf)
    (x, *_), (high, *_) = plot.band.getData()
    assumed = results.exact.reliability.assumed
    expected = textbook([x], [x**-2], DATA["x"] ** -2) if follows_from_x else textbook([x], [assumed])
    assert high == pytest.approx(expected[0, 1])
    assert plot.legend_entries()[-1][1].endswith("interval" if follows_from_x else f"at weight {assumed}")


def test_a_surveys_weight_is_not_asked_for(user):
    open_weighted(user, WeightKind.SURVEY)
    assert interval_shown(user) and not weight_fields(user) and "assumes a weight" not in user.screen()


def test_under_a_decimal_comma_the_copied_formula_offers_the_workbook(user):
    user.open()
    user.menu("copy_formula")
    assert "Paste it" in user.screen() and "function names" not in user.screen()
    numerals.set_marks(",", ".")
    user.menu("copy_formula")
    assert ";NA())" in QGuiApplication.clipboard().text() and "function names are English" in user.screen()
    user.press_button("Export workbook…", user.folder / "r.xlsx")
    assert "Predict" in openpyxl.load_workbook(user.folder / "r.xlsx").sheetnames


def test_a_saved_plot_has_the_same_lines_at_any_density(tmp_path):
    widths, inks = [], []
    for density in ("1", "2"):
        command = [sys.executable, "-c", PICTURES, tmp_path / density]
        environment = os.environ | {"QT_SCALE_FACTOR": density}
        done = subprocess.run(command, env=environment, cwd=Path(__file__).parents[2], capture_output=True, check=True)
        assert float(done.stdout) == float(density)
        widths.append(re.findall(r'stroke-width="([\d.]+)"', (tmp_path / f"{density}.svg").read_text("utf-8")))
        image = QImage(str(tmp_path / f"{density}.png")).convertToFormat(QImage.Format.Format_Grayscale8)
        # Inside the axes, where there are no letters.
        pixels = np.array(image.constBits()).reshape(image.height(), -1)[200:-300, 200:-100]
        inks.append(int((pixels < 180).sum()))
    assert widths[0] == widths[1] and len(set(widths[0])) > 1
    assert inks[0] > 0 and inks[1] == pytest.approx(inks[0], rel=0.03)

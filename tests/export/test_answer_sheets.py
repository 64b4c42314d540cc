"""The report's answers in the workbook, with Calc as the oracle of their formulas."""

from dataclasses import replace

import numpy as np
import openpyxl
import pytest
import statsmodels.api as sm
from scipy.optimize import brentq

from linreg_gui.cli.command import main
from linreg_gui.data.days import date_text
from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.report import report_html
from linreg_gui.export.formats.workbook import WORKBOOK
from linreg_gui.fitting.results import compute
from linreg_gui.project.report import Asked, Report
from linreg_gui.project.storage.file import save_project
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.live import Holds, predicted
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.topics import TOPICS
from linreg_gui.wording.topics.base import Topic
from tests.calc import needs_calc, recalculated
from tests.helpers import as_csv, codes, flats, flats_matrix, powers_of, project_of, results_of

STANDARDS = np.array([0.0, 2, 4, 6, 8, 10, 12])
SIGNALS = np.array([0.012, 0.208, 0.395, 0.611, 0.797, 1.013, 1.196])
UNKNOWNS = [0.155, 0.342, 0.53, 0.874, 1.101]
CALIBRATION = as_csv(Conc=STANDARDS, Signal=SIGNALS) + "".join(f",{signal}\n" for signal in UNKNOWNS)
DATA = flats()


def read_back(signal):
    """The concentration, and those at which the prediction band's ends equal the signal."""
    peer = sm.OLS(SIGNALS, sm.add_constant(STANDARDS)).fit()

    def end(side):
        return brentq(lambda x: peer.get_prediction([1, x]).conf_int(obs=True)[0, side] - signal, -50, 50, xtol=1e-13)

    return [(signal - peer.params[0]) / peer.params[1], end(1), end(0)]


def book_of(results, folder):
    WORKBOOK.write(Inputs(results), folder / "r.xlsx")
    return openpyxl.load_workbook(folder / "r.xlsx")


def row_named(sheet, name):
    return next(row for row in sheet.iter_rows() if row[0].value == name)


def values_of(sheet, name):
    return [cell.value for cell in row_named(sheet, name)]


def asking(project, *questions):
    return compute(replace(project, report=Report(questions)))


@needs_calc
def test_unknown_samples_are_read_back_by_live_formulas(tmp_path):
    book = book_of(results_of(CALIBRATION), tmp_path)
    row_named(book["1. From a result"], "Row 9")[1].value = 1.5
    sheet = recalculated(book, tmp_path)["1. From a result"]
    for number, signal in enumerate([1.5, *UNKNOWNS[1:]], 9):
        assert values_of(sheet, f"Row {number}")[2:5] == pytest.approx(read_back(signal), rel=1e-8)
    assert (values_of(sheet, "Row 9")[5], values_of(sheet, "Row 10")[5]) == ("Outside the data", None)


def test_what_is_read_from_a_curve_stays_as_values(tmp_path):
    sheet = book_of(results_of(CALIBRATION, powers_of(0, 2)), tmp_path)["1. From a result"]
    assert np.polyval(np.polyfit(STANDARDS, SIGNALS, 2), values_of(sheet, "Row 9")[2]) == pytest.approx(UNKNOWNS[0])


def test_the_report_gives_the_unknown_samples_before_the_equation_and_does_not_call_them_unused():
    page = report_html(Inputs(results_of(CALIBRATION)), [])
    assert page.index(f"{read_back(UNKNOWNS[0])[0]:.2f}"[:3], page.index("Row 9")) < page.index('class="equation"')
    assert "unreadable" not in page and "are not used" not in page


def valuations(results, _):
    points = [{0: 50.0, 1: 10.0, 2: 0}, {0: 70.0, 1: 5.0, 2: 1}, {0: 30.0, 1: 20.0, 2: 2}]
    rows, running = [], 0.0
    for name, point, actual in zip("ABC", points, (2000.0, 4100.0, 1300.0), strict=True):
        prediction = results.exact.predict_point(point)
        value, low, high = (float(ends[0]) for ends in (prediction.value, prediction.low, prediction.high))
        running += actual - value
        change = value - rows[0][2] if rows else 0.0
        rows.append([name, actual, value, low, high, actual - value, running, change, "fair"])
    held = Holds.ACTUAL, Holds.PREDICTION, Holds.LOW, Holds.HIGH, Holds.DIFFERENCE, Holds.RUNNING_TOTAL, Holds.CHANGE
    listing = Listing("", list("nabcdefgr"), rows)
    return Section("Valued", {"rows": predicted(listing, points, dict(enumerate(held, 1)), has_totals=True)})


@needs_calc
def test_a_listing_of_points_follows_its_inputs(tmp_path, monkeypatch):
    monkeypatch.setitem(TOPICS, "valued", Topic("valued", "What's [it] worth: a very long name?", valuations))
    book = book_of(asking(project_of(as_csv(**DATA)), Asked("valued"), Asked("valued", {"again": 1})), tmp_path)
    changed, same = book.sheetnames[1:3]
    area, _, ward = row_named(book[changed], "B")[9:12]
    area.value, ward.value = 90, "West"
    book = recalculated(book, tmp_path)

    peer = sm.OLS(DATA["Price"], sm.add_constant(flats_matrix(DATA))).fit()
    for name, second in ((changed, [1, 90, 5, 0, 1]), (same, [1, 70, 5, 1, 0])):
        expected = peer.get_prediction([[1, 50, 10, 0, 0], second, [1, 30, 20, 0, 1]])
        mean, actual = expected.predicted_mean, np.array([2000, 4100, 1300])
        gaps = actual - mean
        table = np.column_stack([actual, mean, expected.conf_int(obs=True), gaps, gaps.cumsum(), mean - mean[0]])
        np.testing.assert_allclose([values_of(book[name], row)[1:8] for row in "ABC"], table, rtol=1e-8)
        totals = values_of(book[name], "Total")
        assert [totals[1], totals[2], totals[5]] == pytest.approx([actual.sum(), mean.sum(), gaps.sum()])
    assert [values_of(book[changed], row)[8] for row in "ABC"] == ["fair", None, "fair"]


@needs_calc
def test_the_next_periods_keep_what_was_typed_and_follow_their_inputs(tmp_path):
    rng = np.random.default_rng(0)
    days, ads = 44_000 + 7 * np.arange(40), rng.integers(10, 90, 40)
    sales = (200 + 0.1 * (days - 44_000) + 3 * ads + rng.normal(0, 5, 40)).round(1)
    typed = [[float(days[-1] + 7), 1, "55"]]
    project = project_of(as_csv(Week=list(map(date_text, days.tolist())), Ads=ads, Sales=sales))
    book = book_of(asking(project, Asked("future", {"count": 2, "series": "", "typed": typed})), tmp_path)
    assert book["1. Next periods"]["E5"].value == 55
    book["1. Next periods"]["E6"] = 20
    sheet = recalculated(book, tmp_path)["1. Next periods"]
    peer = sm.OLS(sales, sm.add_constant(np.column_stack([days, ads]))).fit()
    expected = peer.predict([[1, days[-1] + 7, 55], [1, days[-1] + 14, 20]])
    assert [sheet["B5"].value, sheet["B6"].value] == pytest.approx(expected)


def test_a_blank_beside_a_loose_line_is_a_gap_and_no_unknown_sample():
    results = results_of(as_csv(Age=DATA["Age"], Price=DATA["Price"]) + ",2500\n")
    assert "rows_skipped" in codes(results.notices) and "From a result" not in report_html(Inputs(results), [])


def test_the_command_line_exports_the_ticked_answers_in_their_order(tmp_path):
    check, hidden = Asked("check", {"column": 0}, 0), Asked("check", {"column": 1}, 0)
    statistics = Asked("statistics", {"with_classical": False}, 0)
    report = Report((check, hidden, statistics), (statistics.key, check.key), {hidden.key: False}, title="Flats")
    save_project(replace(project_of(as_csv(**DATA)), report=report), tmp_path / "p.linreg")
    assert main(["fit", str(tmp_path / "p.linreg"), "--export", str(tmp_path / "r.xlsx")]) == 0
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    assert book.sheetnames[:4] == ["Summary", "1. Statistics", "2. Checklist", "Coefficients"]
    assert book["Summary"]["A1"].value == "Flats"


def test_an_entry_is_answered_by_its_own_model_and_says_so_once_that_is_gone():
    project = project_of(as_csv(**DATA))
    project = project.with_new_model(project.spec.without_terms(*project.spec.terms[1:]), "Small")
    project = replace(project, report=Report((Asked("statistics", {"with_classical": False}, project.active),)))
    slope = np.polyfit(DATA["Area"], DATA["Price"], 1)[0]
    page = report_html(Inputs(compute(replace(project, active=0))), [])
    assert f">{int(slope)}." in page[page.index("Statistics (Small)") : page.index("Verdict")]

    project = project.without_model(project.active)
    page = report_html(Inputs(compute(project.with_new_model(project.spec, "Another"))), [])
    assert "has been deleted" in page and "Statistics (Another)" not in page


@pytest.mark.parametrize(
    "asked",
    [
        Asked("of a later version"),
        Asked("penalty"),
        Asked("ranking", {"target": 3, "threshold": 0.5}),
        Asked("backwards", {"target": 3, "input": 0, "wanted": 2000, "others": {"1": 10, "2": "South"}}),
        Asked("backwards", {"target": 1, "input": 0, "wanted": 20, "others": {}}),
    ],
)
def test_an_entry_that_does_not_apply_is_said(asked, tmp_path):
    results = asking(project_of(as_csv(**DATA)), asked)
    assert "no longer has an answer" in report_html(Inputs(results), [])
    assert "no longer has an answer" in book_of(results, tmp_path).worksheets[1]["A2"].value

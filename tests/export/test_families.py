"""What leaves the app for a chance or a count."""

import json
import re

import numpy as np
import pytest

from linreg_gui.base import numerals
from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.equation import EQUATION_LATEX
from linreg_gui.export.formats.excel_formula import EXCEL_FORMULA
from linreg_gui.export.formats.report import report_html
from linreg_gui.export.number_formats import format_for
from linreg_gui.export.plain_text import plain_text
from linreg_gui.export.summary import summary_json
from linreg_gui.fitting.results import compute
from linreg_gui.fitting.sample.reliability import WEIGHT
from linreg_gui.wording.coefficients import coefficient_listing
from linreg_gui.wording.fit_figures import r2_text
from linreg_gui.wording.listing import Ratio, shown
from linreg_gui.wording.tables import column_listing
from tests.calc import needs_calc
from tests.export.test_live_formulas import block_of
from tests.export.test_workbook import workbook_of
from tests.helpers import as_csv, project_with

RNG = np.random.default_rng(5)
X = RNG.uniform(0, 10, 200).round(2)
ANSWERS = np.where(RNG.random(200) < 1 / (1 + np.exp(3 - 0.6 * X)), "yes", "no")
COUNTS = RNG.poisson(np.exp(-1 + 0.4 * X) * RNG.gamma(5, 0.2, 200))
POISSON = ("--family", "poisson")
CASES = {
    "chance": (ANSWERS, ()),
    "separated": (np.where(X > 5, "yes", "no"), ()),
    "chance in time": (ANSWERS, ("--errors", "time")),
    "count": (COUNTS, POISSON),
    "amount": (COUNTS * 12.345, POISSON),
    "shrunk count": (COUNTS, (*POISSON, "--penalty", "ridge", "--strength", "0.1")),
}


def results_for(y, *options, features=("x",), **columns):
    return compute(project_with(as_csv(x=X, **columns, y=y), "--target", "y", "--features", *features, *options))


def assert_same_figures(block, expected):
    figures = np.array([row[:3] for row in block], dtype=float)
    np.testing.assert_allclose(figures, np.c_[expected.value, expected.low, expected.high], rtol=1e-9, atol=1e-200)


def columns_of(listing):
    return dict(zip(listing.headings, zip(*listing.rows, strict=True), strict=True))


@needs_calc
@pytest.mark.parametrize("name", CASES)
def test_the_workbook_and_the_copied_formula_give_the_apps_figures(name, tmp_path):
    results = results_for(CASES[name][0], *CASES[name][1])
    xs, extremes = np.array([-40, -2, 0, 2, 5, 9, 30]), np.array([-1e6, 1e6, 1e200])
    book = workbook_of(results, tmp_path)
    own = book.create_sheet("Own")
    for x in (*xs, *extremes):
        row = own.max_row + 1
        own[f"A{row}"] = x
        own[f"B{row}"] = EXCEL_FORMULA.copy(Inputs(results, first_cell=f"A{row}")).text
    sheet, block = block_of(book, np.r_[xs, extremes][:, None].tolist(), tmp_path)
    expected = results.exact.predict_inputs({0: xs})
    assert_same_figures(block[: len(xs)], expected)
    usual = results.exact.predict_point(results.sample.typical_point)
    assert_same_figures([[sheet[address].value for address in ("B3", "B4", "C4")]], usual)
    copied = [cell.value for cell in sheet.parent["Own"]["B"][1:]]
    np.testing.assert_allclose(copied[: len(xs)], expected.value, rtol=1e-9, atol=1e-200)

    lowest, highest, huge = block[len(xs) :]
    is_chance = results.sample.family.predicts_a_chance
    assert lowest[0] < 1e-300 and copied[-3] < 1e-300
    assert (highest[0], copied[-2]) == ((1, 1) if is_chance else (None, "#N/A"))
    assert (lowest[3], highest[3], huge[3]) == ("Outside the data", "Outside the data", "Missing or unusable")
    assert not any(str(value).startswith("#") for row in block for value in row)


@needs_calc
def test_counts_that_are_fitted_perfectly_have_no_width_from_rounding(tmp_path):
    counts = [426, 223, 307, 7, 19, 1000, 64, 123_457]
    kinds = np.resize(list("abcdefgh"), 200)
    results = results_for(np.resize(counts, 200), *POISSON, features=("kind",), kind=kinds)
    predicted = results.exact.predict_inputs({1: np.arange(8.0)})
    np.testing.assert_allclose([predicted.low, predicted.high], [counts, counts], rtol=1e-12)
    _, block = block_of(workbook_of(results, tmp_path), [[kind] for kind in kinds[:8].tolist()], tmp_path)
    assert_same_figures(block, predicted)


@needs_calc
def test_a_count_takes_its_rows_weight(tmp_path):
    results = results_for(COUNTS, *POISSON, "--weights", "w", "--weights-are", "reliability", w=np.resize([1, 4], 200))
    inputs = np.array([[2, 1], [8, 0.5], [8, 9]])
    _, block = block_of(workbook_of(results, tmp_path), inputs.tolist(), tmp_path)
    assert_same_figures(block, results.exact.predict_inputs({0: inputs[:, 0], WEIGHT: inputs[:, 1]}))


@needs_calc
@pytest.mark.parametrize(("y", "options"), [(COUNTS + 1, POISSON), (ANSWERS, ("--cluster", "shop"))])
def test_a_level_that_rests_on_one_row_or_group_has_the_apps_interval(y, options, tmp_path):
    shops = np.arange(200) // 10
    kinds = np.where(np.arange(200) < (1 if options == POISSON else 10), "rare", "usual")
    results = results_for(y, *options, features=("x", "kind"), kind=kinds, shop=shops)
    _, block = block_of(workbook_of(results, tmp_path), [[5, "rare"], [5, "usual"]], tmp_path)
    assert_same_figures(block, results.exact.predict_inputs({0: np.array([5.0, 5]), 1: np.array([0.0, 1])}))


def test_a_shrunk_chance_has_no_interval_to_show(tmp_path):
    sheet = workbook_of(results_for(ANSWERS, "--penalty", "ridge", "--strength", "0.1"), tmp_path)["Predict"]
    assert sheet["A4"].value is None and [cell.value for cell in sheet[5][7:9]] == ["Chance of y = yes", "Remark"]


def test_the_odds_ratio_is_that_of_the_two_by_two_table():
    data = as_csv(x=np.repeat([0, 0, 1, 1], [30, 10, 15, 25]), y=np.repeat([0, 1, 0, 1], [30, 10, 15, 25]))
    results = compute(project_with(data, "--target", "y", "--features", "x", "--errors", "classical"))
    columns = columns_of(coefficient_listing(results))
    ratio, error = 25 * 30 / (15 * 10), np.sqrt(1 / 30 + 1 / 10 + 1 / 15 + 1 / 25)
    figures = [columns[name][1] for name in ("Odds ratio", "Ratio, 95% low", "Ratio, 95% high", "z")]
    assert figures == pytest.approx([*ratio * np.exp(np.array([0, -1.959964, 1.959964]) * error), np.log(5) / error])
    assert np.isnan(columns["Odds ratio"][0])


@pytest.mark.parametrize(("name", "statistics"), [("chance", {"z"}), ("count", {"t"}), ("separated", set())])
def test_what_has_no_meaning_is_absent(name, statistics, tmp_path):
    results = results_for(CASES[name][0], *CASES[name][1])
    book = workbook_of(results, tmp_path)
    assert "ToolPak" not in book.sheetnames
    assert {cell.value for cell in book["Coefficients"][1]} & {"z", "t"} == statistics
    cells = {value for sheet in book for row in sheet.values for value in row}
    of_a_line = {"R²", "Adjusted R²", "Residual SD", "R² lost without it", "Sum of squares", "Standardised"}
    assert not cells & {*of_a_line, "p as in Excel"} and not any(words in plain_text(results) for words in of_a_line)
    assert "Deviance explained" in cells
    assert ("95% prediction interval" in cells) == (name == "count")
    summary = json.loads(summary_json(results))
    assert summary["anova"] is summary["residual_sd"] is summary["coefficients"][1]["standardised"] is None


def test_the_headline_figure_suits_the_family():
    chance = results_for(ANSWERS)
    assert r2_text(chance.fitted) == f"AUC on new rows = {numerals.rounded(chance.exact.analysis.ranking.auc, 3)}"
    assert r2_text(results_for(COUNTS, *POISSON).fitted).startswith("Deviance explained = ")


def test_a_counts_average_slope_is_in_counts():
    fitted = results_for(COUNTS, *POISSON).exact
    assert columns_of(column_listing(fitted))["Average slope"][0] == pytest.approx(
        fitted.coefficients[1] * COUNTS.mean()
    )


def test_latex_says_which_answer_the_chance_is_of():
    assert EQUATION_LATEX.copy(Inputs(results_for(ANSWERS))).text.startswith(
        r"\widehat{P}(\text{y} = \text{yes}) = \frac{1}{1 + \exp"
    )


def test_a_ratio_near_one_keeps_its_distance_from_it():
    assert (shown(Ratio(1.00000547)), format_for(Ratio(1.00000547))) == ("1.00000547", "#,##0.00000000")


def test_the_report_gives_the_ratios_a_table_of_their_own():
    heads = re.findall("<thead>(.*?)</thead>", report_html(Inputs(results_for(ANSWERS)), []))
    assert [re.findall(">([^<]+)</th>", head) for head in heads[:2]] == [
        ["Term", "Coefficient", "Std. error", "z", "p", "95% low", "95% high"],
        ["Term", "Odds ratio", "Ratio, 95% low", "Ratio, 95% high"],
    ]


@pytest.mark.parametrize("border", [0.2, 5])
def test_under_separation_each_p_agrees_with_its_interval(border):
    columns = columns_of(coefficient_listing(results_for(np.where(border < X, "yes", "no"))))
    for p, low, high in zip(columns["p"], columns["95% low"], columns["95% high"], strict=True):
        assert (p < 0.05) == (low * high > 0)

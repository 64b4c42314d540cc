"""Formulas stay within Excel's limits, and take a row's weight."""

import re

import numpy as np
import pytest

from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.excel_formula import EXCEL_FORMULA
from linreg_gui.export.formula_limits import checked
from linreg_gui.fitting.results import compute
from linreg_gui.fitting.sample.reliability import WEIGHT
from tests.calc import needs_calc, recalculated
from tests.export.test_workbook import workbook_of
from tests.fitting.test_reliability import CLASSICAL, DATA, RELIABLE, ends, measured, textbook
from tests.helpers import as_csv, project_with, refusal_of

BUILDERS = {
    "characters": (8192, lambda count: "=1" + " " * (count - 2)),
    "text": (255, lambda count: '=LEN("' + '""(' + "," * (count - 2) + '")'),
    "arguments": (255, lambda count: "=MAX(" + ",".join(["MIN(1,2)"] * count) + ")"),
    "nesting": (64, lambda count: "=" + "LOG10((" * count + "1" + "))" * count),
}


@pytest.mark.parametrize("name", BUILDERS)
def test_a_formula_may_reach_each_limit_but_not_pass_it(name):
    limit, build = BUILDERS[name]
    assert checked(build(limit)) == build(limit)
    assert refusal_of(checked, build(limit + 1)).code == "formula_too_long"


def test_a_decimal_comma_is_no_separator():
    assert checked("=MAX(" + ";".join(["1,5"] * 255) + ")", ";")


def formulas_of(book):
    return [cell.value for sheet in book for row in sheet.iter_rows() for cell in row if cell.data_type == "f"]


def block_of(book, inputs, folder):
    """The prediction, its interval and the remark for each row that is typed beside the form."""
    for row, values in enumerate(inputs, 6):
        for column, value in enumerate(values, 7):
            book["Predict"].cell(row, column, value)
    first = 7 + len(inputs[0])
    sheet = recalculated(book, folder)["Predict"]
    return sheet, list(sheet.iter_rows(6, 5 + len(inputs), first, first + 3, values_only=True))


@needs_calc
@pytest.mark.parametrize("formula", ['"shop "&INT([n]/3)', "INT([n]/3)/8", "DATE(2020,1,1+INT([n]/3))"])
def test_a_formula_column_of_200_levels_predicts(formula, tmp_path):
    y = np.random.default_rng(0).normal(size=600).round(3)
    options = ("--column", f"g={formula}", "--target", "y", "--features", "g", "--categories", "g")
    book = workbook_of(compute(project_with(as_csv(n=np.arange(600), y=y), *options)), tmp_path)
    assert 0 < max(map(len, formulas_of(book))) < 1000
    _, block = block_of(book, [[4], [598], [700]], tmp_path)
    assert [row[0] for row in block[:2]] == pytest.approx([y[3:6].mean(), y[597:].mean()])
    assert block[2][3] == "Missing or unusable"


@needs_calc
def test_each_of_140_computed_features_is_judged(tmp_path):
    rng = np.random.default_rng(0)
    columns = [part for at in range(139) for part in ("--column", f"c{at}=MOD([x]*{at + 2},997)")]
    options = (*columns, "--column", "last=LN([x])", "--features", *(f"c{at}" for at in range(139)), "last")
    data = as_csv(x=rng.uniform(1, 900, 400).round(1), y=rng.normal(size=400).round(3))
    results = compute(project_with(data, "--target", "y", *options))
    book = workbook_of(results, tmp_path)
    assert max(map(len, formulas_of(book))) < 1000
    _, block = block_of(book, [[50.3], [-1]], tmp_path)
    assert block[0][0] == pytest.approx(results.exact.predict_point({0: 50.3}).value[0])
    assert block[1] == (None, None, None, "Missing or unusable")


@needs_calc
def test_a_category_of_decimals_is_read_with_its_point_in_any_region(tmp_path):
    options = ("--column", "r=[x]*[w]", "--target", "y", "--features", "r", "w", "--categories", "w")
    results = compute(project_with(as_csv(**DATA), *options))
    book = workbook_of(results, tmp_path)
    assert not any(re.search(r"\bVALUE\(", formula) for formula in formulas_of(book))
    _, block = block_of(book, [[2, "0.25"]], tmp_path)
    assert block[0][0] == pytest.approx(results.exact.predict_point({0: 2, 1: 0}).value[0])


def test_a_column_that_excel_cannot_hold_costs_only_the_predict_sheet(tmp_path):
    formula = f'g=IF([x]>5,"{"a" * 256}","b")'
    results = compute(project_with(as_csv(**DATA), "--column", formula, "--target", "y", "--features", "g"))
    book = workbook_of(results, tmp_path)
    assert not formulas_of(book) and "beyond Excel's limits" in book["Predict"]["A1"].value
    assert book["Data"].max_row == 81
    assert refusal_of(EXCEL_FORMULA.copy, Inputs(results, first_cell="A2")).code == "formula_too_long"


@needs_calc
def test_the_live_interval_takes_a_weight(tmp_path):
    results = compute(project_with(as_csv(**DATA), *CLASSICAL))
    book, assumed = workbook_of(results, tmp_path), results.exact.reliability.assumed
    assumption = f"The interval assumes a weight of {assumed}."
    assert workbook_of(results, tmp_path, data_only=True)["Predict"]["C3"].value == assumption
    assert book["Predict"]["A7"].value == "Weight (w)"
    book["Predict"]["B6"], book["Predict"]["B7"] = 2, 0.25
    sheet, block = block_of(book, [[2, 0.25], [5, 100], [7, None], [50, None], [7, -1]], tmp_path)
    expected = textbook([2, 5, 7, 50], [0.25, 100, assumed, assumed])
    np.testing.assert_allclose([row[1:3] for row in block[:4]], expected)
    assert [row[3] for row in block] == [
        None,
        None,
        assumption,
        f"Outside the data · {assumption}",
        "Missing or unusable",
    ]
    assert [sheet["B4"].value, sheet["C4"].value] == pytest.approx(expected[0])


@needs_calc
def test_the_live_interval_works_out_a_weight_that_follows_from_the_inputs(tmp_path):
    results = compute(project_with(as_csv(x=DATA["x"], y=DATA["y"]), "--column", "w=1/[x]^2", *CLASSICAL))
    _, block = block_of(workbook_of(results, tmp_path), [[2], [5], [0]], tmp_path)
    weights = [1 / 4, 1 / 25, results.exact.reliability.assumed]
    np.testing.assert_allclose([row[1:3] for row in block], textbook([2, 5, 0], weights, DATA["x"] ** -2))
    assert ["assumes" in (row[3] or "") for row in block] == [False, False, True]


@needs_calc
def test_the_live_interval_takes_a_weight_under_uneven_spread(tmp_path):
    results = compute(project_with(as_csv(**measured(400, fan=1)), *RELIABLE))
    assert results.exact.recipe.spread
    _, block = block_of(workbook_of(results, tmp_path), [[2, 0.25], [9, 16]], tmp_path)
    expected = results.exact.predict_inputs({0: np.array([2.0, 9]), WEIGHT: np.array([0.25, 16])})
    np.testing.assert_allclose([row[1:3] for row in block], ends(expected))

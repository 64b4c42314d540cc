"""Recalculated by a spreadsheet, the workbook's intervals are the app's."""

import numpy as np
import pytest

from linreg_gui.fitting.results import compute
from linreg_gui.model.run import Status
from tests.calc import needs_calc
from tests.export.test_live_formulas import block_of
from tests.export.test_workbook import workbook_of
from tests.fitting.test_intervals import growing, visits
from tests.helpers import as_csv, project_with

GROWING = growing(300, 2)
CASES = {
    "uneven": ({"x": GROWING["x"], "y": GROWING["y"]}, ()),
    "logarithm": ({"x": GROWING["x"], "y": np.exp(GROWING["y"] / 20)}, ("--log-target",)),
    "counts": (visits(), ()),
}


@needs_calc
@pytest.mark.parametrize("name", CASES)
def test_within_the_data_and_far_beyond(name, tmp_path):
    data, options = CASES[name]
    results = compute(project_with(as_csv(**data), "--target", "y", "--features", "x", *options))
    assert results.exact.recipe.spread
    xs = np.array([-40, -2, -0.5, 0, 0.5, 1, 2, 5, 9, 90])
    _, block = block_of(workbook_of(results, tmp_path), xs[:, None].tolist(), tmp_path)
    expected = results.exact.predict_inputs({0: xs})
    np.testing.assert_allclose([row[:3] for row in block], np.c_[expected.value, expected.low, expected.high])


@needs_calc
@pytest.mark.parametrize("is_yes_no", [False, True])
def test_a_prediction_that_the_data_do_not_determine_has_no_interval_and_says_so(is_yes_no, tmp_path):
    random = np.random.default_rng(0)
    a, b = random.integers(0, 20, (2, 80))
    y = (a - b + random.normal(0, 8, 80)).round(1)
    table = as_csv(a=a, b=b, both=0.1 * a + b, y=np.where(y > 0, "yes", "no") if is_yes_no else y)
    results = compute(project_with(table, "--target", "y", "--features", "a", "b", "both"))
    _, (tied, untied) = block_of(workbook_of(results, tmp_path), [[7, 9, 9.7], [7, 9, 9.8]], tmp_path)
    expected = results.exact.predict_point({0: 7, 1: 9, 2: 9.7})
    assert tied[:3] == pytest.approx([expected.value[0], expected.low[0], expected.high[0]])
    assert not tied[3]
    assert not any(untied[1:3]) and untied[3] == "Not determined by the data"


@needs_calc
@pytest.mark.parametrize("columns", [4, 7])
def test_a_prediction_from_too_few_rows_is_not_given_without_a_remark(columns, tmp_path):
    x = np.random.default_rng(1).integers(1, 20, (columns + 1, 4))
    names = [f"x{at}" for at in range(columns)]
    table = as_csv(**dict(zip([*names, "y"], x, strict=True)))
    results = compute(project_with(table, "--target", "y", "--features", *names))
    _, (row,) = block_of(workbook_of(results, tmp_path), [[9] * columns], tmp_path)
    assert not results.exact.predict_point(dict.fromkeys(range(columns), 9)).determined[0]
    assert any("determined by the data" in str(cell) for cell in row)


@needs_calc
@pytest.mark.parametrize("options", [(), ("--log-target",), ("--degree", "3"), ("--degree", "2", "--no-intercept")])
def test_a_converged_descent_has_its_own_predictions_in_every_row(options, tmp_path):
    table = as_csv(**CASES["logarithm"][0])
    results = compute(project_with(table, "--target", "y", "--features", "x", "--solver", "gd", *options))
    xs = np.array([-1, 0.5, 3])
    _, block = block_of(workbook_of(results, tmp_path), xs[:, None].tolist(), tmp_path)
    expected = results.fitted.predict_inputs({0: xs})
    assert results.lab.run.status == Status.CONVERGED
    np.testing.assert_allclose(
        [row[:3] for row in block], np.c_[expected.value, expected.low, expected.high], rtol=1e-11
    )

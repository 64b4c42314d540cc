"""Rows that decide the result are named first, and rows at the end of a curve are not blamed."""

import numpy as np
import pytest

from linreg_gui.data.fixes import LeaveOut
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.wording.charts.leverage import LEVERAGE
from tests.helpers import fit_of

MODEL = ("--target", "y", "--features", "x")
BARGAINS = [10, 200, 201]


def houses(rows=600):
    """Prices scatter more as houses grow, and three huge ones went for next to nothing."""
    rng = np.random.default_rng(0)
    x = rng.uniform(5, 30, rows).round(1)
    y = 80 * x + 10 * x * rng.normal(size=rows)
    x[BARGAINS], y[BARGAINS] = [56, 51, 47], [900, 1000, 1100]
    return {"x": x, "y": y.round(1)}


def finding_of(data, *options):
    return next(item.finding for item in checklist(fit_of(data, *MODEL, *options)) if item.check.code == "outlier")


def test_they_are_named_first_with_both_effects_and_left_out_together():
    data = houses()
    slope = np.polyfit(data["x"], data["y"], 1)[0]
    other_slope = np.polyfit(np.delete(data["x"], BARGAINS), np.delete(data["y"], BARGAINS), 1)[0]
    finding = finding_of(data)
    assert finding.advice.startswith(
        f"Rows 12, 202 and 203 decide the result. As x rises by 1, y changes by +{slope:.3g} with these rows, and by "
        f"+{other_slope:.3g} without them."
    )
    assert LeaveOut(tuple(BARGAINS), (12, 202, 203)) in finding.fixes


def test_a_chart_carries_them_into_a_workbook_however_few_rows_that_takes():
    chart = LEVERAGE.make(fit_of(houses(), *MODEL))
    np.testing.assert_array_equal(chart.traced(most=20).series[1].xs, chart.xs[BARGAINS])


def test_a_far_row_that_moves_nothing_decides_nothing():
    rng = np.random.default_rng(0)
    x = np.linspace(-1, 1, 201)
    y = x + rng.normal(size=201)
    y[[100, 101]] += [12, 9]
    advice = finding_of({"x": x, "y": y}).advice
    assert advice.startswith(f"Row 102: y is {y[100]:.6g},") and advice.endswith("Row 103 stands out too.")


def test_one_typo_among_exact_values_decides_the_result():
    x = np.arange(20.0)
    advice = finding_of({"x": x, "y": np.where(x == 18, 360, 2 * x)}).advice
    assert advice.startswith("Row 20: y is 360, where the other rows predict 36. This row decides the result.")
    assert "by +2 without it" in advice


@pytest.mark.parametrize("typo", [0, 30])
def test_on_a_curve_only_a_row_that_is_off_the_curve_is_named(typo):
    rng = np.random.default_rng(0)
    x = np.append(rng.uniform(-2, 2, 79), 3.4).round(2)
    y = 3 * x**2 + rng.normal(size=80)
    y[5] += typo
    assert finding_of({"x": x, "y": y}).rows == ((5,) if typo else ())

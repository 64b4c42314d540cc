"""Where the changes are tested, a p-value stands beside their slope, and never beside that of the levels."""

import numpy as np
import pandas as pd
import pytest

from linreg_gui.fitting.estimators.trials import try_fixes
from linreg_gui.fitting.results import compute
from linreg_gui.wording.advice import advised_checklist
from linreg_gui.wording.coefficients import coefficient_listing, side_by_side_listing
from linreg_gui.wording.sections.explain import conclusions
from linreg_gui.wording.tables import column_listing
from tests.helpers import as_csv, project_with

STEPS, OTHER_STEPS, NOISE = np.random.default_rng(2).normal(size=(3, 120))
X = 200 + np.cumsum(STEPS + 0.5)
DRIFT = np.cumsum(NOISE / 2 + 3)
Y = DRIFT - 2 * X
DATES = pd.date_range("2010-01-01", periods=120, freq="MS").strftime("%Y-%m-%d")
SLOPE_OF_CHANGES, SLOPE_OF_LEVELS = np.polyfit(np.diff(X), np.diff(Y), 1)[0], np.polyfit(X, Y, 1)[0]


def results_for(*features, y=Y, options=()):
    text = as_csv(date=DATES, x=X, other=np.cumsum(OTHER_STEPS), y=y)
    return compute(project_with(text, "--target", "y", "--features", *features, *options))


def last_row(listing):
    return dict(zip(listing.headings, listing.rows[-1], strict=True))


def test_tables_give_the_slope_of_the_changes_with_its_own_p_and_interval():
    results = results_for("x")
    row = last_row(coefficient_listing(results))
    assert (row["Coefficient"], row["Slope of changes"]) == pytest.approx((SLOPE_OF_LEVELS, SLOPE_OF_CHANGES))
    assert row["Its 95% low"] < SLOPE_OF_CHANGES < row["Its 95% high"] < 0 < SLOPE_OF_LEVELS
    assert row["Its p"] < 0.001 and row["Its std. error"] > 0
    overview = last_row(side_by_side_listing(results.lab))
    assert list(overview)[2:4] == ["Slope of changes", "Its p"] and "p" not in overview | row
    assert overview["Slope of changes"] == pytest.approx(SLOPE_OF_CHANGES)
    assert last_row(column_listing(results.exact))["Average slope of changes"] == pytest.approx(SLOPE_OF_CHANGES)


def test_the_sentence_is_about_the_changes_and_a_trend_is_offered():
    results = results_for("x")
    text = "\n".join(conclusions(results.exact))
    assert f"by 1 from one row to the next, the change in y tends to be {-SLOPE_OF_CHANGES:.3g} lower." in text
    assert "opposite sign" in text and "Its coefficient is" not in text and "Its coefficient, for" not in text
    try_fixes(results.exact)
    assert "Add a trend" in [fix.label for outcome in advised_checklist(results.exact) for fix in outcome.finding.fixes]


def test_a_logarithm_has_the_slope_of_its_changes_too():
    slope = np.polyfit(np.diff(np.log(X)), np.diff(Y), 1)[0]
    text = "\n".join(conclusions(results_for("x", options=["--log", "x"]).exact))
    assert f"by 1% from one row to the next, the change in y tends to be {-slope * np.log(1.01):.3g} lower." in text


def test_drift_is_warned_of_once():
    text = "\n".join(conclusions(results_for("x", "other", y=DRIFT).exact))
    assert text.count("mere drift") == 1 and "tends to be" not in text


def test_the_time_has_no_p_even_in_a_product():
    fitted = results_for("date", "x", options=["--errors", "changes", "--product", "date", "x"]).exact
    (about_date,) = (line for line in conclusions(fitted) if line.startswith("As date"))
    assert "the changes can't test it" in about_date and "(p" not in about_date
    (row,) = (row for row in column_listing(fitted).rows if row[0] == "date")
    assert np.isnan(row[2]) and row[3] == ""

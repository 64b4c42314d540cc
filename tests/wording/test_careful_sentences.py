"""Sentences agree with their own figures, and say what was excused, held equal or left to a few rows."""

import re

import numpy as np
import pytest
import statsmodels.api as sm

from linreg_gui.base.i18n import all_of, any_of
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.time_offers import time_offers
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.estimators.trials import Trial
from linreg_gui.project.fixes import USE_LOG_TARGET, AddTerm, DropColumn
from linreg_gui.wording.advice import about_the_trial
from linreg_gui.wording.amounts import range_ends
from linreg_gui.wording.sections.explain import conclusions
from tests.helpers import fit_of

X, OTHER, NOISE = np.random.default_rng(1).normal(size=(3, 80))


def fitted_on(data, *options):
    features = [name for name in data if name not in ("y", "Date", "Shop")]
    return fit_of(data, "--target", "y", "--features", *features, *options)


def said(data, *options):
    return "\n".join(conclusions(fitted_on(data, *options)))


def check(fitted, code):
    return next(outcome for outcome in checklist(fitted) if outcome.check.code == code)


def test_no_sentence_contradicts_the_interval_beside_it():
    hints = unclear_averages = 0
    for slope in np.linspace(0, 0.6, 25):
        text = said({"x": X, "y": slope * X + NOISE}, "--degree", 2, "--errors", "classical")
        text += said({"x": X, "z": OTHER, "y": slope * X + X * OTHER + NOISE}, "--product", "x", "z")
        for line in text.splitlines():
            if interval := re.search(r"The data allow (\S+) to (\S+)", line):
                holds_zero = interval[1].startswith("−") and interval[2].startswith("+")
                assert holds_zero == ("told from zero" in line or "no clear direction" in line)
        hints += "This is only a hint" in text
        unclear_averages += "no clear direction" in text
    assert hints and unclear_averages


def test_the_curve_of_a_logarithm_is_its_square():
    x, y = np.exp(X), X + X**2 + 0.2 * NOISE
    fitted = fitted_on({"x": x, "y": y}, "--log", "x")
    (fix,) = [fix for fix in check(fitted, "curve").finding.fixes if isinstance(fix, AddTerm)]
    table = fitted.sample.table
    curved = fit(fix.edited(fitted.sample.spec, table), table)
    assert curved.coefficients == pytest.approx(sm.OLS(y, np.vander(X, 3, increasing=True)).fit().params)
    assert check(curved, "curve").finding.fired is False
    assert "It follows a curve" in "\n".join(conclusions(curved))


def test_a_file_nearly_sorted_by_its_target_is_not_asked_about():
    rows = np.argsort(X + 2 * NOISE)
    rows[[30, 31]] = rows[[31, 30]]
    dependence = fitted_on({"x": X[rows], "y": (X + 2 * NOISE)[rows]}).analysis.dependence
    assert dependence.kind is None and not dependence.is_order_unknown


def test_a_missed_curve_in_a_nearly_sorted_file_is_not_time():
    x = np.sort(X)
    x[[30, 31, 50, 51]] = x[[31, 30, 51, 50]]
    assert fitted_on({"x": x, "y": x**2 + 0.3 * NOISE}).analysis.dependence.kind is None


def test_two_series_that_nearly_always_grow_are_not_taken_for_sorted():
    data = {"x": np.cumsum(X + 1.8), "y": np.cumsum(NOISE + 1.8)}
    assert fitted_on(data).analysis.dependence.kind is not None


def test_the_group_that_owns_the_error_is_named():
    shops = np.repeat(list("ABCDEFGHIJ"), 8)
    data = {"Shop": shops, "x": X, "y": X + NOISE + 40 * (shops == "C")}
    assert "Most of the error is from Shop = C; elsewhere" in said(data, "--cluster", "Shop")


def test_the_row_that_owns_the_error_is_named():
    y = X + NOISE
    assert "Most of the error" not in said({"x": X, "y": y})
    y[10] += 60
    left_out = sm.OLS(y, sm.add_constant(X)).fit().get_influence().resid_press
    elsewhere = np.sqrt(np.mean(np.delete(left_out, 10) ** 2))
    fitted = fitted_on({"x": X, "y": y})
    assert f"from row 12; elsewhere it is {elsewhere:.3g}." in "\n".join(conclusions(fitted))
    assert check(fitted, "outlier").title == "1 row stands out"


def test_a_column_is_not_held_equal_while_its_square_rises():
    age = np.rint(40 + 8 * X)
    fitted = fitted_on({"age": age, "agesq": age**2, "z": OTHER, "y": age - age**2 / 100 + OTHER + NOISE})
    text = "\n".join(conclusions(fitted))
    assert text.count("agesq is calculated from age.") == 1 and "As age" not in text and "As z rises" in text
    assert not any(isinstance(fix, DropColumn) for fix in check(fitted, "overlap").finding.fixes)


def test_a_logarithm_gets_no_second_one():
    y = 5 + X + 0.3 * X**2 + 0.05 * NOISE
    data = {"x": X, "price": np.exp(y), "lprice": y}
    fitted = fit_of(data, "--target", "lprice", "--features", "x")
    finding = check(fitted, "curve").finding
    assert finding.fired and USE_LOG_TARGET not in finding.fixes


def test_an_excused_row_is_named():
    outcome = check(fitted_on({"x": [1, 2, 3, 4, 5, 9], "y": [1.1, 1.9, 3.1, 3.9, 5.1, 9.3]}), "outlier")
    assert outcome.finding.fired is False and "Row 7 pulls the fit strongly" in outcome.finding.advice


def test_quarters_are_not_called_months():
    dates = [f"{2000 + at // 4}-{1 + 3 * (at % 4):02}-01" for at in range(80)]
    fitted = fitted_on({"Date": dates, "x": X, "y": X + np.resize([3, 0, -3, 0], 80) + NOISE})
    finding = check(fitted, "season").finding
    assert "same quarters" in finding.advice and finding.fixes[0].label == "Add quarters"
    previous = time_offers(fitted.sample)[-1]
    assert "last value to be known" in about_the_trial(previous, Trial(-0.5, -0.5, True))
    assert "over ten times" in about_the_trial(previous, Trial(2100, 0, True))


def test_a_deciding_row_is_named_beside_its_effect_and_in_the_same_step():
    x = 1000 + 100 * X
    y = x + 30 * NOISE
    x[5] = 9000
    fitted = fitted_on({"x": x, "y": y})
    text = "\n".join(conclusions(fitted))
    assert "Row 7 decides this result" in text and "For a rise of 100," in text
    assert "As x rises by 100," in check(fitted, "outlier").finding.advice


def test_a_fall_has_an_interval_without_signs():
    y = -2 * X + NOISE
    low, high = sm.OLS(y, sm.add_constant(2 * X)).fit().conf_int()[1]
    assert f"allow {-high:.3g} to {-low:.3g} lower (95% interval)" in said(
        {"x": 2 * X, "y": y}, "--errors", "classical"
    )


@pytest.mark.parametrize(("low", "shown"), [(-1.0003, "−1.0003"), (-1.00001, "−1.0000")])
def test_close_ends_have_equal_decimals(low, shown):
    sample = fitted_on({"x": X, "y": NOISE}).sample
    assert range_ends(sample, low, -0.9997) == {"low": shown, "high": "−0.9997"}


def test_many_unclear_effects_are_gathered():
    idle = dict(zip("abcdef", np.random.default_rng(2).normal(size=(6, 80)), strict=True))
    text = said({"x": X, **idle, "y": X + NOISE})
    assert text.count("told from zero") == 1 and all(f" in {name} (" in text for name in "abc")


def test_lists_in_sentences():
    assert (all_of(["a"]), all_of(["a", "b", "c"]), any_of(["a", "b"])) == ("a", "a, b and c", "a or b")

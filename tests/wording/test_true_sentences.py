"""Sentences that must be true of the data that they are about."""

import re

import numpy as np
import pytest
import statsmodels.api as sm

from linreg_gui.data.doubts import table_notices
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.suggestions import suggestions
from linreg_gui.fitting.results import compute
from linreg_gui.wording.check_lines import check_lines
from linreg_gui.wording.predictions import remarks_on
from linreg_gui.wording.sections.explain import conclusions
from linreg_gui.wording.sections.what_if import what_if_section
from tests.helpers import as_csv, codes, fit_of, project_of, project_with

X, OTHER, NOISE = np.random.default_rng(1).normal(size=(3, 60))
FLAG = np.resize([0, 1, 1], 60)


def said(data, *options):
    return "\n".join(conclusions(fit_of(data, "--target", "y", *options)))


def signed(value):
    return f"{value:+.3g}".replace("-", "−")


def few_rows(data):
    fitted = fit_of(data, "--target", "y", "--features", *(name for name in data if name != "y"))
    return next(outcome.finding for outcome in checklist(fitted) if outcome.check.code == "few_rows")


@pytest.mark.parametrize(("low", "high"), [(0, 1), (1, 2), (5, 25)])
def test_a_column_of_two_values_compares_them_and_does_not_rise(low, high):
    y = 3 * FLAG + NOISE
    gap = y[FLAG == 1].mean() - y[FLAG == 0].mean()
    text = said({"dose": np.where(FLAG, high, low), "y": y})
    assert f"With dose = {high}, y tends to be {gap:.3g} higher than with dose = {low}." in text
    assert "rises" not in text


@pytest.mark.parametrize("column", [OTHER, FLAG, np.where(FLAG, "q", "p")], ids=["number", "flag", "category"])
def test_an_effect_that_may_be_chance_has_its_size_stated(column):
    numbers = column if column is OTHER else FLAG
    step = 10 ** np.floor(np.log10(OTHER.std())) if column is OTHER else 1
    text = said({"a": column, "y": NOISE})
    assert "can't be told from zero" in text
    assert f" in y is {signed(step * np.polyfit(numbers, NOISE, 1)[0])}." in text


def test_each_of_a_few_levels_has_its_difference_and_of_many_the_largest():
    group = np.resize(list("pqr"), 60)
    y = NOISE + 4 * (group == "r")
    peer = sm.OLS(y, np.column_stack([np.ones(60), group == "q", group == "r"])).fit()
    text = said({"g": group, "y": y})
    for level, gap, (low, high) in zip("qr", peer.params[1:], peer.conf_int()[1:], strict=True):
        assert f"{signed(gap)} for {level} (95%: {signed(low)} to {signed(high)})" in text
    group = np.resize(list("pqrstu"), 60)
    assert re.search(r"largest difference is −\S+ for s \(", said({"g": group, "y": NOISE - 9 * (group == "s")}))


def test_the_ends_of_a_narrow_range_differ():
    low, high = re.search(r"allow (\S+) to (\S+) \(95%", said({"x": X, "y": X + NOISE / 10_000})).groups()
    assert low != high


def test_a_fit_is_not_put_down_to_chance_beside_a_significant_column():
    seen = set()
    for seed in range(40):
        values = np.random.default_rng(seed).normal(size=(7, 40))
        data = dict(zip("abcdefy", values, strict=True))
        text = said(data, "--features", *"abcdef")
        is_chance, has_claim = "come about by chance" in text, "tends to be" in text
        assert not (is_chance and has_claim)
        seen.add((is_chance, "only a hint" in text))
    assert {(True, False), (False, True)} <= seen


def test_a_close_fit_that_robust_errors_cannot_confirm_is_not_called_chance():
    x, y = np.r_[np.abs(X[:20]), 300, 1000], np.r_[np.abs(NOISE[:20]), 700, 900]
    text = said({"x": x, "y": y}, "--features", "x", "--errors", "hc3")
    assert "can't confirm it" in text and "by chance" not in text


def test_a_caveat_that_several_columns_share_is_given_once():
    text = said({"a": X, "b": X + OTHER / 99, "c": X + OTHER[::-1] / 99, "y": X + NOISE}, "--features", *"abc")
    assert text.count("may hide") == 1
    text = said({"a": X, "b": OTHER, "c": X + OTHER, "y": X + NOISE}, "--features", *"abc")
    assert text.count("can't separate") == 1


def test_many_levels_do_not_crowd_out_the_column_that_repeats_them():
    day = np.arange(60) % 9
    data = {"day": np.array(list("abcdefghi"))[day], "hours": day**2, "y": NOISE}
    (notice,) = fit_of(data, "--target", "y", "--features", "day", "hours").notices
    assert "each of day, hours follows" in notice.text


def test_few_rows_are_no_fault_where_the_fit_holds():
    standards = np.array([0.0, 1, 2, 4, 6, 8])
    assert few_rows({"x": standards, "y": standards + NOISE[:6] / 20}).fired is False
    assert few_rows({"a": X[:12], "b": OTHER[:12], "y": 4 * X[:12] + 3 * OTHER[:12] + NOISE[:12]}).fired is False


def test_few_rows_are_a_fault_where_noise_is_fitted():
    tables = (np.random.default_rng(seed).normal(size=(5, 10)) for seed in range(30))
    assert sum(few_rows(dict(zip("abcdy", values, strict=True))).fired for values in tables) >= 29
    assert few_rows({"x": [1.5, 2.5], "y": [3.2, 7.1]}).fired


def test_few_rows_are_a_fault_where_one_row_makes_the_fit():
    finding = few_rows({"x": [*X[:7], 40], "y": [*NOISE[:7], 40]})
    assert finding.fired and "much worse for rows that are left out" in finding.advice


def test_a_check_that_could_not_be_made_does_not_read_as_passed():
    text = "\n".join(check_lines(fit_of({"x": X[:6], "y": X[:6] + NOISE[:6]})))
    assert "Can't tell whether a curve is left" in text and "No curve" not in text


def test_no_power_is_added_that_the_lower_ones_already_give():
    data = {"x": X, "flag": FLAG, "dose": np.resize([1, 2, 2, 5], 60), "y": NOISE}
    fitted = fit_of(data, "--target", "y", "--features", "x", "flag", "dose", "--degree", 3)
    terms = fitted.sample.terms
    assert [terms.label(at) for at in range(terms.unknowns - 1)] == ["x", "x²", "x³", "flag", "dose", "dose²"]
    assert fitted.is_unique
    without_intercept = fit_of({"x": FLAG + 1, "y": NOISE}, "--features", "x", "--degree", 3, "--no-intercept")
    assert len(without_intercept.coefficients) == 2 and without_intercept.is_unique


def test_a_count_with_an_uneven_effect_is_not_called_codes():
    children = np.resize([0, 1, 2, 3], 60)
    ((text, _),) = suggestions(fit_of({"children": children, "y": 5 * (children > 0) + NOISE}, "--target", "y"))
    assert text.startswith("The steps of children don't all have the same effect.")


@pytest.mark.parametrize(
    ("texts", "is_asked"),
    [
        ([f"第{number}営業所" for number in range(1, 16)], False),
        ([f"Sales Office {number}" for number in range(10, 0, -1)] + ["East 11", "East 12", "East 13"], False),
        ([f"{city}{1 + at % 3}課" for at, city in enumerate("札仙東横名京阪神広福熊那金新")], False),
        ([f"{number:03}" for number in range(1, 15)] + ["013A", "014A"], False),
        ([f"roughly {number} or so" for number in range(20, 95, 5)], True),
    ],
)
def test_names_with_a_number_in_them_are_not_taken_for_unread_amounts(texts, is_asked):
    table = project_of(as_csv(a=np.resize(texts, 60), y=NOISE)).table
    assert ("not_understood" in codes(table_notices(table))) == is_asked


def test_what_if_says_whose_mean_it_gives():
    results = compute(project_with(as_csv(x=X, y=X + NOISE)))
    assert any(line.startswith("Mean of many such rows") for line in what_if_section(results, {0: 0.5}).sentences())


def test_the_edge_of_the_data_is_not_given_to_a_dozen_decimals():
    fitted = fit_of({"x": X, "y": X**2 + NOISE / 9}, "--improve")
    text = " ".join([*remarks_on(fitted, {0: 99.0}, fitted.predict_point({0: 99.0})), *conclusions(fitted)])
    assert "takes x as" in text and not re.search(r"\.\d{9}", text)


def test_a_range_names_its_unit_once():
    text = said({"x": X, "y": np.where(X + NOISE > 0, "yes", "no")})
    assert re.search(r"The data allow \+[\d.]+ to \+[\d.]+ percentage points \(95% interval\)\.", text)

import numpy as np
import pytest
import statsmodels.api as sm

from linreg_gui.wording.sections.explain import conclusions
from tests.helpers import fit_of, flats

A, B = np.tile([1.0, 2, 4, 7, 9], 4), np.repeat([3.0, 5, 6, 10], 5)
NOISE = np.random.default_rng(0).normal(size=20)


def said(data, *options):
    return "\n".join(conclusions(fit_of(data, *options)))


def test_numbers_and_levels():
    group = np.resize(["p", "q"], 20)
    text = said({"a": A, "g": group, "y": 1200 * A - 7 * (group == "q")})
    assert "As a rises by 1, y tends to be 1,200 higher." in text and "Its coefficient is" not in text
    assert "With g = q, y tends to be 7 lower than with g = p." in text and "5,520 for p; 5,513 for q" in text


@pytest.mark.parametrize(
    ("values", "sentence"),
    [
        ([f"${1000 * a:.0f}" for a in A], "As a rises by $1,000, y tends to be 6 higher."),
        ([f"{a}%" for a in A], "As a rises by 1 percentage point, y tends to be 6 higher."),
        ([f"{2000 + a:.0f}-01-01" for a in A], "As a rises by 1 year, y tends to be 6 higher."),
    ],
)
def test_the_step_suits_the_column_and_carries_its_unit(values, sentence):
    assert sentence in said({"a": values, "y": 6 * A})


def test_logarithms_are_told_in_percent():
    assert "As a rises by 10%, y tends to be 5 higher." in said(
        {"a": A, "y": 5 * np.log(A) / np.log(1.1)}, "--log", "a"
    )
    assert "As a rises by 1, y tends to be 20% higher." in said({"a": A, "y": 1.2**A}, "--log-target")


def test_under_a_product_no_sentence_is_about_the_other_column_being_zero():
    text = said({"a": A, "b": B, "y": 2 * A + B + 3 * A * B}, "--product", "a", "b")
    assert "As a rises by 1, y tends to be 20 higher, on average over the rows." in text
    assert "It depends on b: +11 where b = 3; +32 where b = 10." in text and "coefficient is" not in text


def test_a_curve_is_told_at_a_low_and_a_high_value():
    assert "a curve, whose slope per 1 is −6 where a = 1; +10 where a = 9." in said(
        {"a": A, "y": (A - 4) ** 2}, "--degree", 2
    )


def test_an_effect_that_may_be_chance_comes_with_the_range_that_the_data_allow():
    low, high = sm.OLS(NOISE, sm.add_constant(A)).fit().conf_int()[1]
    text = said({"a": A, "y": NOISE})
    assert "can't be told from zero" in text and f"−{-low:.3g} to +{high:.3g}" in text
    assert text.startswith("It predicts no better than guessing the mean") and "by chance" in text


def test_a_yes_no_target_is_told_in_percentage_points():
    text = said({"a": A, "won": np.where(A + NOISE > 4.5, "yes", "no")}, "--target", "won", "--family", "linear")
    slope = np.polyfit(A, A + NOISE > 4.5, 1)[0]
    assert f"the chance of won = yes tends to be {100 * slope:.3g} percentage points higher" in text


def test_the_ranking_goes_by_columns_and_one_feature_needs_none():
    assert "Most important: Area, then " in said(flats(200))
    assert "Most important" not in said(flats(200), "--features", "Area")

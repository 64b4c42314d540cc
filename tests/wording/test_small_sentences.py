"""Lists, openings and the ends of intervals read as a person would write them."""

import math

import numpy as np
from scipy.stats import poisson

from linreg_gui.wording.hand_over import row_facts
from linreg_gui.wording.sections.backwards import backwards_section
from tests.helpers import as_csv, fit_of, flats, results_of

RNG = np.random.default_rng(0)
X = RNG.uniform(-3, 3, 400).round(2)


def test_rows_are_listed_with_and():
    data = flats()
    data["Age"] = np.where(np.isin(np.arange(30), [1, 4, 7]), "", data["Age"].astype(str))
    results = results_of(as_csv(**data))
    assert any("(3, 6 and 9)" in notice.text for notice in results.exact.notices)
    assert "3 rows are not used: rows 3, 6 and 9." in " ".join(row_facts(results))


def test_from_a_result_asks_for_a_chance_and_for_no_inputs_that_are_not_there():
    fitted = fit_of({"x": X, "Left": np.where(RNG.logistic(size=400) < X, "Yes", "No")}, "--target", "Left")
    section = backwards_section(fitted, {0: 0.0}, fitted.sample.inputs.features[0], math.nan)
    assert section.parts["wanted"].name == "The chance of Left = Yes should be"
    assert section.sentences() == ["Type the result that you want."]


def test_the_interval_of_one_count_has_whole_ends_and_holds_most_counts():
    counts = np.random.default_rng(1).poisson(np.exp(1 + X))
    fitted = fit_of({"x": X, "y": counts}, "--target", "y", "--family", "poisson")
    xs = np.linspace(-3, 3, 25)
    predicted, means = fitted.predict_values({0: xs}), np.exp(1 + xs)
    assert not (predicted.low % 1).any() and not (predicted.high % 1).any()
    assert (predicted.low <= predicted.mean_low).all() and (predicted.mean_high <= predicted.high).all()
    assert (poisson.cdf(predicted.high, means) - poisson.cdf(predicted.low - 1, means)).min() > 0.93

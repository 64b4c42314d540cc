import numpy as np

from linreg_gui.project.expressions.column import Variable
from linreg_gui.wording.explanation import about_the_fit, about_the_terms
from tests.helpers import (
    as_csv,
    log_of,
    powers_of,
    product_of,
    results_of,
)

A, B = np.tile([1.0, 2, 4, 7, 9], 4), np.repeat([3.0, 5, 6, 10], 5)


def fitted_of(*given, **options):
    return results_of(*given, **options).fitted


def test_sentences_for_numbers_and_levels():
    group = np.resize(["p", "q"], 20)
    assert about_the_terms(fitted_of(as_csv(a=A, g=group, y=1200 * A - 7 * (group == "q")))) == [
        "Each extra 1 of a goes with 1,200 more y.",
        "g = q: 7 less than p.",
    ]


def test_sentences_stay_right_for_powers_logarithms_products_and_percentages():
    curve = about_the_terms(fitted_of(as_csv(a=A, y=(A - 4) ** 2), powers_of(0, 2)))
    assert curve[0] == "a follows a curve: from 1 to 4 the predicted y changes by −9, and from there to 9 by +25."
    logged = about_the_terms(fitted_of(as_csv(a=A, y=5 * np.log(A) / np.log(1.1)), log_of(0), without=[Variable(0)]))
    assert logged == ["Each 10% more of a goes with 5 more y."]
    product = about_the_terms(fitted_of(as_csv(a=A, b=B, y=2 * A + B + 3 * A * B), product_of(0, 1)))
    assert product[0] == "Each extra 1 of a goes with 2 more y. This holds where b = 0."
    assert product[2] == "a × b: with each 1 more of b, the change in y for 1 more of a shifts by 3."
    shares = about_the_terms(fitted_of(as_csv(a=[f"{a}%" for a in A], y=6 * A)))
    assert shares == ["Each extra percentage point of a goes with 6 more y."]


def test_an_effect_that_may_be_chance_says_so():
    results = fitted_of(as_csv(a=A, y=B + 0.01 * A))
    assert "can't be told from zero" in about_the_terms(results)[0]
    assert any("by chance" in sentence for sentence in about_the_fit(results))

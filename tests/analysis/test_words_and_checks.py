from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.analysis.checks import checklist
from linreg_gui.analysis.choices import Feature
from linreg_gui.analysis.explanation import about_the_fit, about_the_terms
from linreg_gui.analysis.other_file import predict_table
from linreg_gui.analysis.prediction import predict, remarks_on, spans
from linreg_gui.data.reading import read_pasted
from tests.helpers import as_csv, codes, flats, flats_matrix, refusal_of, results_of, values
from tests.oracle import exact_fit

A, B = np.tile([1.0, 2, 4, 7, 9], 4), np.repeat([3.0, 5, 6, 10], 5)


def test_sentences_for_numbers_and_levels():
    group = np.resize(["p", "q"], 20)
    assert about_the_terms(results_of(as_csv(a=A, g=group, y=1200 * A - 7 * (group == "q")))) == [
        "Each extra 1 of a goes with 1,200 more y, the other columns held equal.",
        "g = q: 7 less than p, the other columns held equal.",
    ]


def test_sentences_stay_right_for_powers_logarithms_products_and_percentages():
    curve = about_the_terms(results_of(as_csv(a=A, y=(A - 4) ** 2), Feature(0, degree=2)))
    assert curve[0] == "a follows a curve: going from 1 to 4 goes with 9 less y, and from there to 9 with 25 more y."
    logged = about_the_terms(results_of(as_csv(a=A, y=5 * np.log(A) / np.log(1.1)), Feature(0, degree=0, log=True)))
    assert logged == ["Each 10% more of a goes with 5 more y."]
    product = about_the_terms(results_of(as_csv(a=A, b=B, y=2 * A + B + 3 * A * B), products=[(0, 1)]))
    assert product[0] == "Each extra 1 of a goes with 2 more y, where b is 0, the other columns held equal."
    assert product[2] == "a × b: with each extra 1 of b, the change in y for each extra 1 of a shifts by 3."
    shares = about_the_terms(results_of(as_csv(a=[f"{a}%" for a in A], y=6 * A)))
    assert shares == ["Each extra percentage point of a goes with 6 more y."]


def test_an_effect_that_may_be_chance_says_so():
    results = results_of(as_csv(a=A, y=B + 0.01 * A))
    assert "can't be told from zero" in about_the_terms(results)[0]
    assert any("by chance" in sentence for sentence in about_the_fit(results))


def with_fault(fault, seed, rows=120):
    rng = np.random.default_rng(seed)
    (a, b), noise = rng.uniform(1, 10, (2, rows)), rng.normal(size=rows)
    if fault == "overlap":
        b = a + 0.05 * b
    y = 3 * a + b + noise * (a**1.5 / 5 if fault == "spread" else 1) + (0.3 * a**2 if fault == "curve" else 0)
    if fault == "influence":
        a[7], y[7] = 25, y[7] + 30
    return results_of(as_csv(a=a, b=b, y=y)).study


def fired(study):
    return {check.code: check for check in checklist(study) if check.fired}


@pytest.mark.parametrize("seed", range(5))
def test_each_check_fires_on_its_fault(seed):
    assert list(fired(with_fault("curve", seed))) == ["curve"]
    assert fired(with_fault("curve", seed))["curve"].key == 0
    assert list(fired(with_fault("spread", seed))) == ["spread"]
    assert list(fired(with_fault("overlap", seed))) == ["overlap"]
    assert fired(with_fault("influence", seed))["influence"].rows == (7,)
    assert "rows" in fired(with_fault(None, seed, rows=10))


@pytest.mark.parametrize("rows", [25, 120, 3000])
def test_well_behaved_data_nearly_always_gets_a_clean_list(rows):
    assert sum(bool(fired(with_fault(None, seed, rows))) for seed in range(40)) <= 1


def test_a_curve_that_is_in_the_model_is_not_a_fault():
    a = np.linspace(2000, 2020, 80)
    y = (a - 2005) ** 2 + np.random.default_rng(0).normal(size=80)
    assert not fired(results_of(as_csv(a=a, y=y), Feature(0, degree=2)).study)


DATA = flats()
THETA = exact_fit(flats_matrix(DATA), DATA["Price"])[0]


def test_rows_with_a_blank_target_are_predicted_unless_a_value_is_missing_or_unknown():
    found = results_of(as_csv(**DATA) + "70,10,north,\n70,,North,\n70,10,South,\n").study.predicted
    assert (found.rows.tolist(), found.value.tolist()) == ([30], [pytest.approx(THETA @ [1, 70, 10, 1, 0])])


def test_another_file_is_matched_by_name_and_nothing_unknown_counts_as_zero():
    results = results_of(as_csv(**DATA))
    table = read_pasted("ward,AGE,Area\nWest,5,50\nSouth,5,50\nEast,5,500\n").table
    added, notices = predict_table(results, table)
    table = replace(table, columns=tuple(added))
    assert values(table)["Predicted Price"] == [
        pytest.approx(THETA @ [1, 50, 5, 0, 1]),
        "",
        pytest.approx(THETA @ [1, 500, 5, 0, 0]),
    ]
    assert values(table)["Remark"] == ["", "No prediction", "Outside the data"]
    assert (codes(notices), notices[0].params["levels"]) == (["unknown_levels", "rows_not_predicted"], ["South"])
    assert refusal_of(predict_table, results, read_pasted("Area,Ward\n1,East\n").table).params == {"columns": ["Age"]}


def test_a_prediction_says_when_it_is_undetermined_or_outside_the_data():
    def remark(results, *point):
        found = predict(results, {key: np.array([value]) for key, value in enumerate(point)})
        return " ".join(remarks_on(results.study, spans(results.study), dict(enumerate(point)), found))

    twins, close = (results_of(as_csv(a=A, b=2 * A + gap * B, y=A + B**2)) for gap in (0, 0.01))
    assert remark(twins, 3.0, 6.0) == ""
    assert "don't determine" in remark(twins, 3.0, 7.0)
    assert "Outside the data: a, b" in remark(twins, 30.0, 60.0)
    assert "no fitted row combines" in remark(close, 2.0, 17.0)

"""Which column is predicted first, and which columns would give it away."""

import numpy as np
import pytest

from linreg_gui.project.defaults import with_chosen_target
from tests.helpers import as_csv, codes, project_of

ROWS = 60
RNG = np.random.default_rng(3)
A, B, C = RNG.integers(20, 90, (3, ROWS))
NOISY = (A + B + RNG.normal(0, 9, ROWS)).round(2)
FLAGS = RNG.integers(0, 2, (3, ROWS))
FLAGS[0] = A + RNG.normal(0, 15, ROWS) > 55
YES_OR_NO = np.where(FLAGS[0], "yes", "no")


def picks(**columns):
    """The target, its rivals and the features."""
    project = project_of(as_csv(**columns))
    names = project.table.names
    rivals, features = ([names[key] for key in keys] for keys in (project.model.rivals, project.spec.features))
    return names[project.spec.target], rivals, features


@pytest.mark.parametrize(
    "calculated",
    [A**2, A**2 / 100, np.log(A).round(4), A * B, (100 * A / B).round(1), (1e4 * A / B**2).round(1), np.roll(A, 1)],
)
def test_a_calculated_column_is_a_feature_and_no_target(calculated):
    assert picks(a=A, b=B, z=NOISY, last=calculated) == ("z", [], ["a", "b", "last"])


def test_a_column_that_only_comes_close_to_a_calculation_is_a_target():
    assert picks(a=A, b=B, c=C, last=(A * B + RNG.normal(0, 3, ROWS)).round(1))[0] == "last"


def test_a_column_whose_square_was_added_is_a_feature():
    assert picks(z=NOISY, a=A, b=B, bsq=B**2)[0] == "z"


def test_a_table_of_nothing_but_a_law_predicts_its_result():
    assert picks(Amps=A, Ohms=B, Volts=A * B) == ("Volts", [], ["Amps", "Ohms"])


def test_what_was_calculated_from_the_target_is_no_feature():
    columns = {"lwage": np.log(NOISY).round(6), "a": A, "b": B, "wage": NOISY}
    assert picks(**columns) == ("wage", [], ["a", "b"])
    assert "not_picked_calculated" in codes(project_of(as_csv(**columns)).model.passed_over)


def test_a_chosen_target_is_not_predicted_from_its_logarithm():
    project = project_of(as_csv(a=A, la=np.log(A).round(5), b=B, z=NOISY))
    assert list(with_chosen_target(project.spec, project.table, 0).features) == [2, 3]


def test_a_product_with_the_name_of_an_outcome_is_a_rival_unless_nothing_predicts_the_alternative():
    target, rivals, features = picks(Ads=B + C // 3, Price=A, Units=B, Revenue=A * B)
    assert (target, rivals[0], features) == ("Units", "Revenue", ["Ads", "Price"])
    target, rivals, features = picks(Ads=C, Price=A, Units=B, Revenue=A * B)
    assert (target, rivals[0], features) == ("Revenue", "Units", ["Ads", "Price", "Units"])


@pytest.mark.parametrize(
    "last",
    [
        {"Total": np.full(ROWS, 7)},
        {"Lo 95": NOISY - A / 7, "Hi 95": NOISY + C / 7},
        {"Subject": 300 + 7 * (np.arange(ROWS) // 6)},
        {"Forecast(z)": NOISY + C / 9},
        {"Time": np.arange(ROWS) % 7},
        {"Pressure": np.tile([5, 10, 20], ROWS // 3)},
        {"確認済": FLAGS[0]},
        {"Arm": np.where(FLAGS[0], "left", "right")},
    ],
)
def test_constants_bounds_groups_settings_and_status_flags_are_no_target(last):
    assert picks(a=A, z=NOISY, **last)[:2] == ("z", [])


@pytest.mark.parametrize("answers", [FLAGS[0], YES_OR_NO, np.where(FLAGS[0], "はい", "いいえ")])
def test_a_last_yes_or_no_is_the_target_unless_another_has_the_name(answers):
    assert picks(a=A, z=NOISY, Renewed=answers) == ("Renewed", ["z"], ["a", "z"])
    assert picks(a=A, Sales=NOISY, Renewed=answers)[:2] == ("Sales", ["Renewed"])
    assert picks(a=A, Charges=NOISY, Churn=answers)[:2] == ("Churn", ["Charges"])


def test_a_yes_or_no_that_goes_with_nothing_is_only_a_rival():
    assert picks(a=A, z=NOISY, Inspected=FLAGS[1])[:2] == ("z", ["Inspected"])


def test_the_last_of_a_run_of_flags_is_no_answer():
    assert picks(a=A, z=NOISY, p=FLAGS[0], q=FLAGS[1], r=FLAGS[2])[0] == "z"


def test_a_price_is_not_beaten_by_a_count_after_flags():
    assert picks(price=NOISY, lot=A, drive=YES_OR_NO, gas=FLAGS[1], garage=C % 4)[0] == "price"


@pytest.mark.parametrize("name", ["Sales per month", "Visits per week", "Sales last year", "Visits per store"])
def test_an_amount_per_period_is_no_calendar_column(name):
    assert picks(a=A, b=B, **{name: C // 2})[0] == name
